"""Records, against a plain recount of the saved balls that shares none of their code."""

import errno
import json
from collections import Counter, defaultdict, deque
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from ground import Ground
from player import Player, everything_in, names, sql
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests.base import Fixture
from pocket_cricket.contests.everyone import Round, first_innings
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.contests.super_over import super_over
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.contests.urn import Urn, UrnMatch
from pocket_cricket.engine import notation
from pocket_cricket.engine.rules import Chase, Side
from pocket_cricket.store import database, queries
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.screens.base import Go

KINDS = ("urn", "left", "everyone bats", "friendly", "finish", "chase", "tour", "online")
PEOPLE = ("Mum", "MUM", "Dad", "Alexander", "Alexandra", "Lions", "I\u015f\u0131l", "\u0131\u015f\u0131l")


def fold(name):
    return str(name).lower().replace("\u0131", "i")


def who(player):
    return (player.kind, *sorted(map(fold, player.line_up if player.kind == "team" else [player.name])))


def is_fair(fields, match):
    """Whether nobody has played from the computer's own seat."""
    if not (own := match.rules.computer):
        return True
    picks = [word for word in fields["movers"].split() if len(word) == 2]
    return set(fields["seats"]) == {own[0]} and all("c" in word for word in picks)


def is_head_to_head(fields, saved):
    match, occasion, seats = notation.read(fields["notation"]), fields["occasion"], fields["seats"]
    if occasion["kind"] == "super over":
        if not is_head_to_head(json.loads(saved[occasion["settles"]]), saved):
            return False
    elif occasion["kind"] not in ("friendly", "urn") or match.rules.target:
        return False
    return is_fair(fields, match) if match.rules.computer else seats.count("-") >= len(seats) / 2


def ball_by_ball(fields, match):
    """Each person's visits and spells, and the sides that a stand-in batted for."""
    sides = {"home": match.rules.home, "away": match.rules.away}
    visits, spells, stood_in = {}, defaultdict(lambda: [0, 0]), set()
    for after in reversed(list(match.rewind())):
        before, ball = after.before, after.ball
        if not ball:
            continue
        letters = dict(zip(before.to_move, fields["movers"].split()[before.move_count], strict=True))
        for side, player in sides.items():
            by_computer = (
                letters[side] == "c" if side in letters else fields["seats"][before.move_count] == side[0]
            )
            batting = side == before.batting
            if batting and by_computer != (player.kind == "computer"):
                stood_in.add(side)
            if (
                by_computer
                or player.kind == "computer"
                or side != (fields["online"] or {"side": side})["side"]
            ):
                continue
            members = player.members if player.kind == "team" else [player.name]
            if batting:
                name = fold(after.faced_by.name if player.kind == "team" else player.name)
                runs, outs, reached = visits.get((name, after.faced_by.number), (0, 0, before.move_count))
                scored = ball.runs if match.rules.solo else ball.hit
                reached = before.move_count if ball.hit else reached
                visits[name, after.faced_by.number] = runs + scored, outs + bool(ball.wicket), reached
            else:
                spell = spells[fold(members[before.innings[-1].balls // 6 % len(members)])]
                spell[0] += ball.wicket not in (None, "run out")
                spell[1] += ball.hit + ball.no_ball
    return visits, spells, stood_in


def honours_of(fields, match):
    if not (match.move and is_fair(fields, match)):
        return
    occasion, (*_, stood_in) = fields["occasion"], ball_by_ball(fields, match)
    winner, rules = match.result and match.result.winner, match.rules
    if (
        occasion["kind"] == "famous finish"
        and winner == match.batting
        and winner not in {*stood_in, rules.computer}
    ):
        yield occasion["title"], rules.game, who(rules.player(winner))
    if occasion["kind"] == "tour":
        star = {None: "match", "home": "chase", "away": "defend"}[rules.opener]
        yield occasion["stop"], star if winner == "home" else "failure", "", who(rules.home)


def recount(saved):
    """From each saved match's notation, its occasion, and the letters that say where the computer was."""
    wins, careers, bests, honours = Counter(), defaultdict(lambda: defaultdict(list)), {}, Counter()

    def note_best(what, runs, by):
        if runs > bests.get(what, [0 if "score" in what else -1])[0]:
            bests[what] = runs, by

    for fields in sorted(map(json.loads, saved.values()), key=lambda fields: fields["order"]):
        match, occasion = notation.read(fields["notation"]), fields["occasion"]
        honours.update(honours_of(fields, match))
        if not (match.result and is_fair(fields, match)):
            continue
        game, sides = match.rules.game, {"home": match.rules.home, "away": match.rules.away}
        visits, spells, stood_in = ball_by_ball(fields, match)
        winner = match.result.winner
        sets_bests = occasion["kind"] in ("friendly", "urn") and not match.rules.target
        if sets_bests or (occasion["kind"] == "everyone bats" and not occasion["is_super_over"]):
            for (name, _), (runs, outs, _) in sorted(visits.items(), key=lambda visit: visit[1][2]):
                careers[name, game]["scores"].append((runs, outs, sets_bests))
                note_best((game, "score"), runs * sets_bests, ("person", name))
            for name, spell in spells.items():
                careers[name, game]["spells"].append((*spell, sets_bests))
        for innings in match.innings if sets_bests else ():
            if innings.side not in stood_in:
                note_best((game, "total"), innings.runs, who(sides[innings.side]))
                if innings is match.innings[1] and winner == innings.side:
                    note_best((game, "chase"), innings.runs, who(sides[innings.side]))
        if is_head_to_head(fields, saved):
            pair = frozenset(map(who, sides.values()))
            wins[pair, game, winner and who(sides[winner])] += 1
            wins[pair, game, None] -= occasion["kind"] == "super over"
    return +wins, {key: figures(**career) for key, career in careers.items()}, bests, honours


def figures(scores=(), spells=()):
    return (
        sum(runs for runs, _, _ in scores),
        sum(outs for _, outs, _ in scores),
        max(
            ((runs, out) for runs, out, best in scores if best), key=lambda it: (it[0], -it[1]), default=None
        ),
        sum(wickets for wickets, _, _ in spells),
        min((spell[:2] for spell in spells if spell[2]), key=lambda it: (-it[0], it[1]), default=None),
    )


def as_recounted(records):
    def parts(player_id):
        return tuple(player_id.split("\n"))

    wins = Counter()
    for (one, other, game), tally in records.rivalries.items():
        for winner, count in zip((parts(one), parts(other), None), tally, strict=True):
            wins[frozenset({parts(one), parts(other)}), game, winner] += count
    bests = {(game, "score"): (runs, parts(by)) for game, (by, runs, _) in records.top_scores.items()}
    for what, marks in (("total", records.highest), ("chase", records.chases)):
        bests |= {(game, what): (mark.total.runs, parts(mark.by)) for game, mark in marks.items()}
    careers = {(parts(by)[1], game): career for (by, game), career in records.careers.items()}
    return (
        +wins,
        careers,
        bests,
        {(*what, parts(by)): count for (_, *what, by), count in records.honours.items()},
    )


def choose_sides(player, rng):
    for side in Side:
        members = tuple(dict.fromkeys(names(*rng.sample(PEOPLE, rng.choice([1, 1, 2, 3])))))
        player.settings.choose(side, player.settings.team_of(members))
    player.settings.lengths = {mode: (1, rng.choice([1, 1, 3])) for mode in Mode}
    player.settings.quick = rng.random() < 0.3


def play_here(player, rng):
    """Play on, with hand-overs and take backs, until the result or a whim to leave."""
    unlucky = rng.random() < 0.3  # every ball is then out, which makes ties
    while rng.random() > 0.01:
        seat = player.in_hand.seats[rng.choice(list(Side))]
        if player.match.result and rng.random() > 0.2:
            return
        if player.match.result or rng.random() < 0.04:
            seat.send(Call.UNDO)
        elif rng.random() < 0.04:
            seat.send(Call.TAKE_BACK if player.view.computer else Call.HAND_OVER)
        elif keys := player.frame.keys:
            player.dice.faces = deque([1] if unlucky and player.match.innings else [])
            player.press(keys[0] if unlucky else rng.choice(keys))
        player.wait(2.7)
        assert player.match.move_count < 400


def play_online(player, rng):
    friend = Player().unchecked()
    choose_sides(friend, rng)
    friend.now = player.now
    friend.context.standby.touch(player.now)
    ground = Ground(*rng.sample([player, friend], 2))
    ground.meet("Private", "Hand").play(lambda match: match.move_count > 2)
    if rng.random() < 0.5:  # for long enough that the computer takes the seat
        ground.clients[at := ground.players.index(player)].cut()
        for _ in range(26):
            if ground.wait(1) and friend.frame.keys and not friend.match.result:
                friend.tap(1)
        ground.clients[at].mend()
    ground.wait(1).play().wait(1)


def begin(player, rng, kind):
    """Start a match of that kind, or the next of its series, or take up one that was left."""
    matches, mode = player.context.matches, rng.choice(list(Mode))
    rules, occasion, sheets = player.settings.rules(mode), FRIENDLY, all_sheets(player)
    latest = [sheets[number] for number in player.context.records.series.get((kind, mode), ())]
    left = [
        sheet
        for sheet in sheets.values()
        if not (sheet.match.result or sheet.is_online or sheet.occasion.is_lost_if_left)
    ]
    due = rng.choice(left) if kind == "left" and left else None
    if latest:
        due = (Urn if kind == "urn" else Round)(latest).next_match()
    if isinstance(due, Fixture):
        return matches.follow(latest[0], due)
    if due:
        matches.take_up(due)
        return player.in_hand.resume()
    if kind == "tour":
        rules = STOPS["Slogger Sam"].rules(rng.choice([Star.CHASE, Star.DEFEND]), rules.home)
        return matches.start(rules, Mode.HAND, TourMatch("Slogger Sam"), Level.VILLAGE)
    if kind == "everyone bats":
        rules, occasion = first_innings(matches.next_id, rules, 1, names("Mum", "Skipper", "Boomer"))
        return matches.start(rules, mode, occasion)
    if kind in ("finish", "chase"):
        rules = replace(rules, shape=Chase(rng.choice([1, 5]), 3))
    occasion = {"urn": UrnMatch(matches.next_id), "finish": FamousFinish("Madras 1986")}.get(kind, occasion)
    return matches.start(
        rules, mode, occasion, Level.TEST if mode != "scorer" and rng.random() < 0.3 else None
    )


def all_sheets(player):
    saved = everything_in(player.data).matches
    return {number: queries.read_match(number, text) for number, text in saved.items()}


def play(player, rng, kind):
    choose_sides(player, rng)
    if kind == "online":
        play_online(player, rng)
    else:
        begin(player, rng, kind)
        play_here(player.open(Go.MATCH), rng)
        while not player.view.result_stands and (tie := super_over(player.in_hand.sheet)):
            player.context.matches.follow(player.in_hand.sheet, tie)
            play_here(player.open(Go.MATCH), rng)
    leave(player)


def leave(player):
    if player.frame.locked:
        player.unlock()
    player.context.matches.leave()
    player.app._screens.clear()
    return player.after(1)


def interrupt(player, rng, how, monkeypatch):
    """Returns whoever plays on after a restart, a late opening, or a repair that may lose a match."""
    if how == "late":
        with monkeypatch.context() as failing:
            failing.setattr(database, "connect", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
            player = player.restart().unchecked()
            player.sit("dice wickets=1 K6 K1 bat R2 A3 R1", occasion=UrnMatch(1)).roll("R1")
        return leave(player.after(11))
    if how == "repair":
        (player.data / "matches.copy.db").unlink()
        lost = "json_extract(value, '$.notation') LIKE '%K_' OR json_extract(value, '$.notation') LIKE '%-1'"
        sql(player.data, f"UPDATE matches SET checksum = 0 WHERE value LIKE '%friendly%' AND ({lost})")
    return leave(player.restart().unchecked().after(1))


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_equals_a_recount(seed, monkeypatch):
    rng, player = Random(seed), Player(seed=seed).unchecked().after(1)
    steps = [*KINDS, *KINDS[:3], "restart", "late", "repair"]
    for step in ["friendly", *rng.sample(steps, len(steps))]:
        if step in KINDS:
            play(player, rng, step)
        else:
            player = interrupt(player, rng, step, monkeypatch)
        assert as_recounted(player.records()) == recount(everything_in(player.data).matches), step
    assert sum(sheet.match.result is not None for sheet in all_sheets(player).values()) > 5
