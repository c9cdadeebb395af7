"""Naming the sides."""

from collections.abc import Callable
from functools import partial

from pocket_cricket.common.presets import FIRST_SIDES, SIDES
from pocket_cricket.engine.names import Name, distinct
from pocket_cricket.engine.players import Player, person
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Chooser, Confirm, Go, Next, Replace, Tile

from .name_list import NameList
from .teams import Teams
from .typing import Typing

TEAMS_LISTED = 12


class Names(Chooser):
    """Shows who plays each side, in every game."""

    def tiles(self) -> dict[int, Tile]:
        context, settings = self.context, self.context.settings
        tiles = {key: Tile("", partial(self._ask, side)) for key, side in enumerate(Side, 1)}
        tiles[3] = Tile("Swap", lambda: settings.choose(Side.HOME, settings.away), is_choice=True)
        tiles[4] = Tile("Teams", lambda: Teams(context))
        return tiles | ({5: Tile("Forget", lambda: Forgetting(context))} if settings.typed_names else {})

    def _ask(self, side: Side) -> Next:
        return PlayerList(
            self.context, f"{side.capitalize()} side", partial(self.context.settings.choose, side)
        )

    def draw_body(self, frame: Frame) -> None:
        names = [self.context.settings.player(side).name for side in Side]
        widgets.heading(frame, "Names")
        notes = "you, at home", "your friend, away"
        entries = zip((1, 2), names, notes, strict=True)
        widgets.entries(frame, {key: (naming("{}", name, among=names), note) for key, name, note in entries})


class PlayerList(NameList):
    """Chooses who is to play: one person, or one of the latest teams."""

    def __init__(self, context: Context, title: str, keep: Callable[[Player], None]) -> None:
        settings = context.settings
        self._keep, self._teams = keep, {team.name: team for team in settings.teams[:TEAMS_LISTED]}
        names = distinct(*settings.typed_names, *context.equipment.names, *FIRST_SIDES, *self._teams, *SIDES)
        typing = Tile("Type a new name", lambda: Replace(Typing(context, self._typed)))
        super().__init__(context, title, names, typing)

    def note(self, name: Name) -> str:
        return f"team of {len(self._teams[name].people)}" if name in self._teams else ""

    def choose(self, name: Name) -> Next:
        self._keep(self._teams.get(name) or person(name))
        return Go.BACK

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
        return Replace(Confirm(self.context, "Take it off the list?", detail, Tile("Forget", forget)))
