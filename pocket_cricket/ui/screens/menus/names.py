"""Naming the sides."""

from collections.abc import Callable

from pocket_cricket.common.presets import FIRST_SIDES, SIDES
from pocket_cricket.engine.names import Name, distinct
from pocket_cricket.engine.players import person
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Confirm, Go, Next, Replace, Screen, Tile

from .name_list import NameList
from .teams import Teams
from .typing import Typing

TEAMS_LISTED = 12


class Names(Screen):
    """Names the two sides. A game's own menu passes its `mode`, and may pass a tile for the `level`."""

    def __init__(
        self, context: Context, mode: Mode | None = None, level: Callable[[], Tile] | None = None
    ) -> None:
        super().__init__(context)
        self._mode, self._level = mode, level

    def draw(self, frame: Frame) -> None:
        title = f"{self._mode.title()} players" if self._mode else "Names"
        widgets.heading(frame, title, "for the next match" if self.context.in_hand.seats else "")
        widgets.choices(frame, {3: "Swap", 5: "Teams", WHITE: "Back"})
        names = [self.context.settings.player(side).name for side in Side]
        rows: dict[int, tuple[Wording, str]] = {
            key: (naming("{}", name, among=names), side)
            for key, name, side in zip((1, 2), names, Side, strict=True)
        }
        if self._level:
            rows[4] = (f"Level: {self._level().value}", "computer")
        elif self.context.settings.typed_names:
            rows[4] = ("Forget a typed name", "")
        widgets.rows(frame, rows)

    def is_choice(self, key: int) -> bool:
        return key in (3, 4)

    def press(self, key: int) -> Next:
        if key in (1, 2):
            return SideName(self.context, Side.HOME if key == 1 else Side.AWAY)
        if key == 3:
            self.context.settings.choose(Side.HOME, self.context.settings.away)
        if key == 4 and self._level:
            self._level().choose()
        elif key == 4 and self.context.settings.typed_names:
            return Forgetting(self.context)
        if key == 5:
            return Teams(self.context, self._mode)
        return Go.BACK if key == WHITE else None


class SideName(NameList):
    """Chooses who plays a side: one person, or one of the latest teams."""

    def __init__(self, context: Context, side: Side) -> None:
        settings = context.settings
        self._side, self._teams = side, {team.name: team for team in settings.teams[:TEAMS_LISTED]}
        names = distinct(*settings.typed_names, *context.equipment.names, *FIRST_SIDES, *self._teams, *SIDES)
        super().__init__(context, f"{side.capitalize()} side", names)

    def note(self, name: Name) -> str:
        return f"team of {len(self._teams[name].people)}" if name in self._teams else ""

    def choose(self, name: Name) -> Next:
        self.context.settings.choose(self._side, self._teams.get(name) or person(name))
        return Go.BACK

    def footer(self) -> dict[int, Tile]:
        return super().footer() | {5: Tile("Type", lambda: Replace(Typing(self.context, self._typed)))}

    def _typed(self, name: Name) -> None:
        self.context.settings.remember(name)
        self.choose(name)


class Forgetting(NameList):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Forget which?", context.settings.typed_names)

    def choose(self, name: Name) -> Next:
        def forget() -> Next:
            self.context.settings.typed_names = tuple(kept for kept in self.names if kept != name)
            return Go.BACK

        detail = f"{name}\nTeams and records keep it."
        return Replace(Confirm(self.context, "Take it off the list?", detail, Tile("Forget", forget), key=4))
