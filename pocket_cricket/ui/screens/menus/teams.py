"""Who bats for each side: splitting people into two teams, or changing one line-up."""

import math
from collections.abc import Sequence
from functools import partial

from pocket_cricket.engine.rules import LONGEST_NAME, Side
from pocket_cricket.engine.sides import usual_line_up
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording, naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Confirm, Go, Next, Replace, Screen, Tile
from pocket_cricket.ui.settings import Mode

from .picking import Picking
from .starting import start_tiles

ROWS = 4


def _named_after(batters: Sequence[str]) -> str:
    """Never just the opener's name, which would lend the team to them when they next play alone."""
    suffix = "'s XI"
    return batters[0][: LONGEST_NAME - len(suffix)].rstrip() + suffix if len(batters) > 1 else batters[0]


class Teams(Screen):
    """With a `mode`, it can start the match too."""

    def __init__(self, context: Context, mode: Mode | None) -> None:
        super().__init__(context)
        self._mode = mode

    def draw(self, frame: Frame) -> None:
        settings = self.context.settings
        widgets.heading(frame, "Teams")
        widgets.choices(frame, {3: "Pick teams"} | ({4: "Play"} if self._mode else {}) | {WHITE: "Back"})
        entries: dict[int, tuple[Wording, Wording]] = {}
        for key, side in enumerate(Side, 1):
            batters = settings.line_up(settings.name(side))
            fewer = [
                f"{', '.join(batters[:count])} +{len(batters) - count}"
                for count in range(len(batters) - 1, 0, -1)
            ]
            listed = [", ".join(batters), *fewer, f"{len(batters)} named"] if batters else "no line-up"
            entries[key] = naming("{}", settings.name(side)), listed
        widgets.entries(frame, entries)

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        if key in (1, 2):
            return LineUp(self.context, list(Side)[key - 1])
        if key == 3:
            return self._first_team(())
        if key == 4 and self._mode:
            return start_tiles(self.context, self._mode)[1].choose()
        return Go.BACK if key == WHITE else None

    def _first_team(self, picked: Sequence[str]) -> Screen:
        def then(first: Sequence[str]) -> Next:
            return Replace(self._second_team(first))

        return Picking(self.context, "Who's in team 1?", picked, then)

    def _second_team(self, first: Sequence[str]) -> Screen:
        """Nothing changes until both are picked. They are new sides, so Lions and Roos keep their elevens."""

        def keep(second: Sequence[str]) -> Next:
            home, away = _named_after(first), _named_after(second)
            away = "The Others" if away.casefold() == home.casefold() else away
            for side, name, batters in zip(Side, (home, away), (first, second), strict=True):
                self.context.settings.christen(side, name)
                self.context.settings.keep_line_up(name, batters)
            return Go.BACK

        return Picking(
            self.context, "Who's in team 2?", (), keep, first, back=lambda: Replace(self._first_team(first))
        )


class LineUp(Screen):
    def __init__(self, context: Context, side: Side) -> None:
        super().__init__(context)
        self._name = context.settings.name(side)
        self._opponents = context.settings.line_up(context.settings.name(side.other))

    @property
    def _batters(self) -> tuple[str, ...]:
        return self.context.settings.line_up(self._name)

    def _tiles(self) -> dict[int, Tile]:
        tiles = {3: Tile("New", partial(self._pick, ()))}
        if self._batters:
            tiles[4] = Tile("Change", partial(self._pick, self._batters))
        if self._batters != usual_line_up(self._name):
            tiles[5] = Tile("Reset", self._ask_to_reset)
        return tiles | {WHITE: Tile("Back", lambda: Go.BACK)}

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, naming("{}", self._name), "batting order")
        width = WIDTH // max(2, math.ceil(len(self._batters) / ROWS))
        for place, name in enumerate(self._batters):
            column, row = divmod(place, ROWS)
            frame.text(naming("{}", name), 25 + 9 * row, width * column, width * (column + 1) - 2)
        if not self._batters:
            widgets.message(frame, "Nobody is named, so they\nbat as No. 1, No. 2...")
        widgets.choices(frame, {key: tile.label for key, tile in self._tiles().items()})

    def press(self, key: int) -> Next:
        tile = self._tiles().get(key)
        return tile.choose() if tile else None

    def _pick(self, picked: Sequence[str]) -> Next:
        return Picking(self.context, "Who bats?", picked, self._keep, self._opponents)

    def _ask_to_reset(self) -> Next:
        reset = Tile("Reset", lambda: self._keep(usual_line_up(self._name)))
        return Confirm(self.context, "Reset the line-up?", "Their records are kept.", reset)

    def _keep(self, batters: Sequence[str]) -> Next:
        self.context.settings.keep_line_up(self._name, batters)
        return Go.BACK
