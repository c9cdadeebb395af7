"""Picking people, in their batting order. A name's key puts it in next, and again takes it out."""

from collections.abc import Callable, Sequence

from pocket_cricket.common.presets import PEOPLE
from pocket_cricket.engine.names import Name, distinct
from pocket_cricket.engine.players import MOST_BATTERS
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Next, Tile

from .name_list import NameList
from .typing import Typing


class Picking(NameList):
    def __init__(
        self,
        context: Context,
        title: str,
        picked: Sequence[Name],
        done: Callable[[Sequence[Name]], Next],
        opponents: Sequence[Name] = (),
        back: Callable[[], Next] = lambda: Go.BACK,
        fewest: int = 1,
        most: int = MOST_BATTERS,
    ) -> None:
        """With `fewest` above one the people will be drawn by lot, so their order is not shown."""
        names = distinct(*picked, *context.settings.typed_names, *context.equipment.names, *PEOPLE)
        super().__init__(context, title, names)
        self._picked, self._done, self._back = list(picked), done, back
        self._opponents, self._fewest, self._most = opponents, fewest, most

    def first_row(self) -> Tile:
        return Tile("Type a new name", lambda: Typing(self.context, self._typed, several=True))

    def note(self, name: Name) -> str:
        if name in self._picked:
            return f"in, No. {self._picked.index(name) + 1}" if self._fewest == 1 else "in"
        return "other team" if name in self._opponents else ""

    def choose(self, name: Name) -> Next:
        if name in self._picked:
            self._picked.remove(name)
        elif name in self._opponents:
            self.context.notify("IN THE OTHER TEAM", "Nobody can play for both")
        elif len(self._picked) == self._most:
            self.context.notify(f"{self._most} IS THE MOST", "Take somebody out first")
        else:
            self._picked.append(name)
        return None

    def footer(self) -> dict[int, Tile]:
        tiles = super().footer() | {WHITE: Tile("Back", self._back)}
        if len(self._picked) >= self._fewest:
            tiles[5] = Tile("Done", lambda: self._done(self._picked), is_choice=True)
        return tiles

    def _typed(self, name: Name) -> None:
        self.context.settings.remember(name)
        self.names, self.page = distinct(name, *self.names), 0
        if name not in self._picked:
            self.choose(name)
