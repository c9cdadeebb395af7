"""Choosing a chase: a famous finish, or the position on the real scoreboard."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pocket_cricket.contests.finishes import FINISHES, FamousFinish, Finish
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.engine import phrases
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import BALLS_AN_OVER, HIGHEST_TARGET, MOST_BALLS, MOST_WICKETS, Rules
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import HEADLINES
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import BACK, Go, Menu, Next, Tile, press_tile
from pocket_cricket.ui.screens.menus.starting import start_tiles

from .base import ContestScreen


class ChaseCard(ContestScreen):
    """Shows a position and its chance, and starts it."""

    waits_for_the_count = False

    def tiles(self) -> dict[int, Tile]:
        raise NotImplementedError

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        return press_tile(self.tiles(), key)

    def draw_position(self, frame: Frame, position: Position, note: Wording) -> None:
        rules = position.rules(self.mode.game)
        frame.centred(phrases.equation(rules), 30, HEADLINES)
        wickets = phrases.count(position.wickets, "wicket")
        odds = self.context.queries.odds(rules)
        chance = f" Chance {_percent(odds.chance_to_show(Match(rules)))}" if odds else ""
        frame.centred([f"{wickets} left.{chance}", f"{wickets}.{chance}"], 41)
        frame.centred(note, 51)
        widgets.choices(frame, {key: tile.label for key, tile in self.tiles().items()})

    def play(self, position: Position, occasion: Occasion = FRIENDLY) -> Next:
        settings = self.context.settings
        rules = replace(position.rules(self.mode.game), home=settings.home, away=settings.away)
        tiles = start_tiles(self.context, self.mode, rules, occasion)
        return tiles[1].choose() if len(tiles) == 1 else WhoBowls(self.context, rules, tiles)


class FamousFinishes(ChaseCard):
    """Opens on the first that the home side has not won."""

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode)
        self._all, self._turned_at = list(FINISHES.values()), context.now
        self._at = next((at for at, finish in enumerate(self._all) if not self._is_won(finish)), 0)

    @classmethod
    def result_notes(cls, context: Context, sheet: Scoresheet) -> list[Wording]:
        match = sheet.match
        if not (isinstance(sheet.occasion, FamousFinish) and match.result):
            return []
        finish, chasers = FINISHES[sheet.occasion.title], match.rules.name(match.batting)
        return [
            f"In {finish.title[-4:]} they {finish.what_happened}",
            naming(f"{{}} did {finish.compare(match.result)}", chasers, among=match.rules.names),
        ]

    def tiles(self) -> dict[int, Tile]:
        finish = self._all[self._at]
        return {
            1: Tile("Play", partial(self.play, finish.position, FamousFinish(finish.title))),
            3: Tile("Own", lambda: OwnChase(self.context, self.mode)),
            4: Tile("Next", self._turn_the_page),
            WHITE: BACK,
        }

    def draw(self, frame: Frame) -> None:
        finish = self._all[self._at]
        widgets.heading(frame, finish.title, f"{self._at + 1}/{len(self._all)}")
        notes: list[Wording] = [f"{finish.chasers} v {finish.bowlers}", finish.occasion]
        if self._is_won(finish):
            notes = [naming("Won by {}!", self.context.settings.home.name)]
        self.draw_position(
            frame, finish.position, glance.in_turn(frame, notes, self._turned_at, glance.TURN_OVER)
        )

    def _is_won(self, finish: Finish) -> bool:
        honour = FamousFinish(finish.title).won_by(self.context.settings.home, self.mode.game)
        return self.context.records is not None and honour in self.context.records.honours

    def _turn_the_page(self) -> None:
        self._at, self._turned_at = (self._at + 1) % len(self._all), self.context.now


class OwnChase(ChaseCard):
    def tiles(self) -> dict[int, Tile]:
        return {
            1: Tile("Play", partial(self.play, self.context.settings.own_chase)),
            3: Tile("Change", lambda: Entry(self.context)),
            WHITE: BACK,
        }

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "Your own chase")
        self.draw_position(frame, self.context.settings.own_chase, "Change it to the real score")


class Entry(Menu):
    """Sets the runs, the balls and the wickets in turn, each by a big and a small step."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._step = 0

    @property
    def scene(self) -> Hashable:
        return self._step

    def heading(self, frame: Frame) -> None:
        target, balls, wickets = self.context.settings.own_chase
        headings = (
            f"{phrases.count(target, 'run')} to win",
            f"{phrases.count(balls, 'ball')} left" if balls else "No limit on balls",
            f"{phrases.count(wickets, 'wicket')} left",
        )
        widgets.heading(frame, headings[self._step], f"{self._step + 1}/3")

    def tiles(self) -> dict[int, Tile]:
        big = (10, BALLS_AN_OVER, 3)[self._step]
        steps = {1: big, 2: 1, 4: -big, 5: -1}
        return {key: Tile(f"{step:+}", partial(self._add, step)) for key, step in steps.items()} | {
            3: Tile("Done" if self._step == 2 else "Next", partial(self._move, 1), is_choice=True),
            WHITE: Tile("Back", partial(self._move, -1)),
        }

    def _add(self, step: int) -> None:
        target, balls, wickets = self.context.settings.own_chase
        if self._step == 0:
            target = min(HIGHEST_TARGET, max(1, target + step))
        elif self._step == 1:  # no limit lies beyond both ends
            balls = (balls or (0 if step > 0 else MOST_BALLS + 1)) + step
            balls = balls if 1 <= balls <= MOST_BALLS else None
        else:
            wickets = min(MOST_WICKETS, max(1, wickets + step))
        self.context.settings.own_chase = Position(target, balls, wickets)

    def _move(self, steps: int) -> Next:
        if not 0 <= self._step + steps <= 2:
            return Go.BACK
        self._step += steps
        return None


class WhoBowls(Menu):
    def __init__(self, context: Context, rules: Rules, tiles: dict[int, Tile]) -> None:
        super().__init__(context)
        self.title = naming(["{} to chase", "{} to bat"], rules.home.name)
        self._tiles = tiles

    def tiles(self) -> dict[int, Tile]:
        return self._tiles


def _percent(chance: float) -> str:
    """Nothing is certain, or impossible, until it has happened."""
    return f"{min(0.999, chance):.1%}" if chance >= 0.0005 else "under 0.1%"
