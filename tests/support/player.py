"""Somebody at the keys of a mock handheld, who checks every frame that goes by.

Given a panel or wiring, each frame also goes over the bus and is checked on the glass. Without, it stops at
the app, which is all that most tests need and is much quicker.
"""

import json
import math
import sqlite3
from collections import deque
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import ClassVar, NamedTuple

from pocket_cricket.common.messages import Mended
from pocket_cricket.common.settings import PanelType, Settings
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.odds import Odds, solver_key
from pocket_cricket.computer.solver import solve
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.engine import notation, players
from pocket_cricket.engine.dice import FACES, Die, Roll
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Decision, Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.records import Records
from pocket_cricket.records.summary import summarise
from pocket_cricket.store import queries
from pocket_cricket.store.database import RowKind
from pocket_cricket.store.reader import left_behind
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Mode, Mover, Style
from pocket_cricket.table.seat import Call
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.draw.frame import BAND, HEIGHT
from pocket_cricket.ui.keypad import key_for
from pocket_cricket.ui.screens.base import Go
from pocket_cricket.ui.screens.device import Apology
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.rig import MockWiring, VirtualRig, VirtualWorker

IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None
FIXTURES = Path(__file__).with_name("fixtures")
WIDEST = "home=WWWWWWWWWWWW away=MMMMMMMMMMMM homebatters=[WWWWWWWWWWWW, MMMMMMMMMMMM, MWMWMWMWMWMW]"

WIDEST_SIDES = players.person(Name("W" * 12)), players.person(Name("M" * 12))


class LoadedDice(Random):
    """Seeded, but rolls the faces and calls the no-balls that it has been told to."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.faces = deque()
        self.no_ball = None

    def choice(self, options):
        return self.faces.popleft() if options is FACES and self.faces else super().choice(options)

    def randrange(self, *limits):
        return super().randrange(*limits) if self.no_ball is None else 0 if self.no_ball else 99


@cache
def odds_for(rules):
    return odds_for(solver_key(rules)) if rules != solver_key(rules) else Odds(rules, solve(rules))


def played(rules, seed, moves):
    match, rng = Match(rules), Random(seed)
    while match.move_count < moves and not match.result:
        move = rng.choice(match.choices)
        if isinstance(move, Die):
            move = Roll(move, rng.randint(1, 6))
        elif isinstance(move, int):
            move = Picks(move, rng.randint(1, 6), bool(match.innings) and rng.random() < 0.2)
        match = match.play(move)
    return match


def sheet_of(text, quick=False, real_dice=False, **details):
    match = notation.read(text)
    movers = tuple(
        tuple(
            Mover.COMPUTER if side is details.get("computer") else Mover.PERSON for side in m.before.to_move
        )
        for m in match.rewind()
    )[::-1]
    style = Style.SCORER if real_dice else Style.QUICK if quick else Style.of(match.rules.game)
    if side := details.get("computer"):
        name, rules = details.get("level", Level.TEST).billing, match.rules
        match = match.under(rules.with_player(side, players.computer(name, rules.player(side.other))))
    return Sheet(1, match, style, movers=movers, seats=(side,) * len(movers), **details)


def named(name):
    return players.person(Name(name))


def names(*spellings):
    return tuple(map(Name, spellings))


def rivalries(records):
    """Each tally by its two names, in lower case, and its game."""
    return {
        (*(records.names[each].key for each in pair), game): tally
        for (*pair, game), tally in records.rivalries.items()
    }


def give_stars(player, stop, *stars):
    """Save a win for each, by whoever is on the Tour."""
    for star in stars:
        match = Match(STOPS[stop].rules(star, player.settings.on_tour))
        if not match.innings:
            match = match.play(Picks(1, 1)).play(Decision.BAT)
        while not match.result:
            match = match.play(Picks(6, 5 if match.batting is Side.HOME else 6))
        sheet = sheet_of(notation.write(match), computer=Side.AWAY, occasion=TourMatch(stop))
        archive = player.context.matches.archive
        archive.save(archive.numbered(replace(sheet, match=match)))
    return player.after(0)


def beat_the_habit(player, win=True, until=lambda match: match.result):
    """Play on, having fixed the opponent's picks so as to win, or else to lose."""
    player.dice.no_ball, player.dice.random = False, lambda: 0
    while not until(match := player.ready().match):
        expected = (match.innings and player.in_hand.sheet.occasion.opponent.expected(match, Side.AWAY)) or 1
        wants_a_wicket = match.innings and (match.batting is Side.HOME) != win
        pick = expected if wants_a_wicket else 5 if expected == 6 else 6
        player.tap(pick if pick in player.frame.keys else 1)
    del player.dice.random
    return player


def sql(data, statement):
    with closing(sqlite3.connect(data / "matches.db")) as db, db:
        return db.execute(statement).fetchall()


class Everything(NamedTuple):
    settings: Settings
    habits: dict
    in_hand: int | None
    ticket: object
    matches: dict


def everything_in(data):
    with closing(Store(data)) as saves:
        stored = saves.ask(left_behind)
        matches = saves.ask(lambda read: dict(read.scan(RowKind.MATCHES)))
    return Everything(
        stored.settings, stored.habits, stored.in_hand and stored.in_hand.id, stored.ticket, matches
    )


def fail_if_mended(news):
    assert not isinstance(news, Mended)


def recount(store):
    """The records from the matches' own rows, with no use of the ledger or the summaries."""
    saved, records = store.ask(lambda read: dict(read.scan(RowKind.MATCHES))), Records()
    for number in sorted(saved, key=lambda number: json.loads(saved[number])["order"]):
        records.add(summarise(queries.read_match(number, saved[number])))
    return records


def check_layout(frame):
    width, height = frame.image.size
    boxes = [line.box for line in frame.lettering]
    for left, top, right, bottom in boxes:
        assert left >= 0, f"off the screen: {frame.words}"
        assert top >= 0, f"off the screen: {frame.words}"
        assert right <= width, f"off the screen: {frame.words}"
        assert bottom <= height, f"off the screen: {frame.words}"
        assert height != HEIGHT or not top < BAND < bottom, f"across the colour band: {frame.words}"
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], f"overlap: {frame.words} {a} {b}"


class Player(VirtualRig):
    everyone: ClassVar = []  # put away after each test

    def __init__(self, panel=None, seed=1, data=None, wiring=None):
        self.dice = LoadedDice(seed)
        # In memory where there is such a place, since most tests are not about the disk.
        self.scratch = None if data else TemporaryDirectory(dir=IN_MEMORY)
        self.data = data or Path(self.scratch.name)
        self.has_glass = bool(panel or wiring)
        wiring = wiring or MockWiring(Board(usual_panel=panel or PanelType.SH1106))
        super().__init__(wiring, self.data, self.dice)
        if not self.has_glass:
            self.handheld.panel.show = lambda *_: None
        self.after_step = self.check
        self.everyone.append(self)

    def put_away(self):
        if self in self.everyone:
            self.everyone.remove(self)
            self.close()
            if self.scratch:
                self.scratch.cleanup()

    def restart(self):
        """Cut the power, so that no job still waiting is done, and switch on again."""
        self.worker = self.handheld._worker = VirtualWorker(lambda: 0)
        self.handheld._store._owed.clear()
        self.close()
        return Player(data=self.data, wiring=MockWiring(self.wiring.board) if self.has_glass else None)

    def meddled(self):
        """Have the app take in whatever a test has changed behind its back."""
        self.app._due_at = -math.inf

    def picture(self):
        return super().picture() if self.has_glass else self.frame.image

    def unchecked(self):
        self.after_step = lambda: None
        return self

    def unlock(self):
        self.hold((1, 6), 1)
        return self.after(0.1)

    def check(self):
        assert not isinstance(self.screen, Apology), "a bug: see the log"
        check_layout(self.frame)
        if self.has_glass:
            self.check_the_glass()

    def check_the_glass(self):
        expected = self.frame.image.rotate(180) if self.frame.display.flip else self.frame.image
        assert self.picture().tobytes() == expected.tobytes(), "the panel differs from the frame"

    @property
    def app(self):
        return self.handheld.app

    @property
    def context(self):
        return self.app._context

    @property
    def in_hand(self):
        return self.context.in_hand

    @property
    def screen(self):
        return self.app._screens.top

    @property
    def view(self):
        return self.in_hand.view

    def open(self, answer):
        """As if the screen had answered so."""
        self.app._screens.follow(answer)
        return self.after(0)

    def told(self, *events):
        for event in events:
            self.app.event(event, self.now)
        return self.after(0)

    @property
    def settings(self):
        return self.context.settings

    def records(self):
        """The app's own, having checked them against a recount of the saves."""
        assert self.after(0).context.records == recount(self.handheld._store)
        return self.context.records

    def urn(self, mode):
        ids = self.records().series["urn", Mode(mode)]
        return self.handheld._store.ask(lambda read: queries.sheets(read, ids))

    @property
    def frame(self):
        return self.handheld.frame

    @property
    def text(self):
        return " | ".join(self.frame.words)

    @property
    def match(self):
        return self.in_hand.match

    @property
    def moves(self):
        return " ".join(map(notation.write_move, self.match.moves))

    def sit(self, text, **details):
        """Skip the menus, and take up a match at this point."""
        self.context.now = self.now
        self.context.matches.begin(sheet_of(text, **details))
        self.app._screens.follow(Go.MATCH)
        self.app._settle(by_the_player=True)
        return self.after(0)

    def tap(self, *keys, then=0.1):
        for key in keys:
            self.press(key)
            self.run_on(then)
        return self

    def roll(self, *rolls, then=1.5):
        """Press each die's key and have it come up as written, such as R5."""
        for letter, face in rolls:
            self.dice.faces.append(int(face))
            self.tap(key_for(Die(letter)), then=then)
        return self

    def pick(self, *numbers, then=0.1):
        for number in numbers:
            self.ready(number).tap(number, then=then)
        return self

    def ready(self, key=None):
        """Wait until the screen invites a key, or that one."""
        for _ in range(1500):
            if key in self.frame.keys or (key is None and self.frame.keys):
                return self
            self.run_on(0.1)
        raise AssertionError(f"no key was invited: {self.text}")

    def after(self, seconds):
        self.meddled()
        self.wait(seconds)
        return self

    def umpire(self):
        self.hold((6,), 0.9)
        return self.after(0.1)

    def awake(self):
        """Start the clock, by a key that plays nothing."""
        self.in_hand.seats[Side.HOME].send(Call.PRESENT)
        return self.after(0)

    def choose(self, *labels):
        """Press the key that the screen shows for each label."""
        for label in labels:
            words = self.ready().frame.words
            tiles = {word.split(":")[0]: key for key, word in pairwise(words) if key in tuple("123456")}
            footers = {
                word[2:].split(":")[0]: word[0] for word in words if word[0] in "123456" and word[1:2] == " "
            }
            keys = tiles | footers
            assert label in keys, f"no {label} in {self.text}"
            self.pick(int(keys[label]))
        return self

    def turn(self, pages=1):
        return self.pick(*[5 if pages > 0 else 4] * abs(pages))

    def find(self, label):
        """Turn the pages until one has that row, and choose it."""
        for _ in range(getattr(self.screen, "page_count", 1) - 1):
            if not any(word[2:] == label for word in self.frame.words):
                self.turn()
        return self.choose(label)

    def play_out(self, seed=1):
        """Finish the match from the invited keys alone."""
        whim = Random(seed)
        while not self.ready().match.result:
            self.tap(whim.choice(self.frame.keys), then=0.05)
        return self.ready()


def started_holding(key, board):
    wiring = MockWiring(board)
    pin = wiring.pins.pin(board.key_pins[key])
    pin.drive_high = lambda: None  # the finger wins against the pull-up
    player = Player(wiring=wiring).unchecked()
    del pin.drive_high
    return player
