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
    """Leaving hands the people to `keep`, if they have changed and there are `fewest` of them."""

    def __init__(
        self,
        context: Context,
        title: str,
        picked: Sequence[Name],
        keep: Callable[[Sequence[Name]], None],
        opponents: Sequence[Name] = (),
        fewest: int = 1,
        most: int = MOST_BATTERS,
        numbered: bool = False,
    ) -> None:
        names = distinct(*picked, *context.settings.typed_names, *context.equipment.names, *PEOPLE)
        typing = Tile("Type a new name", lambda: Typing(context, self._typed, several=True))
        super().__init__(context, title, names, typing)
        self._at_first, self._picked, self._keep = list(picked), list(picked), keep
        self._opponents, self._fewest, self._most, self._numbered = opponents, fewest, most, numbered

    def note(self, name: Name) -> str:
        if name in self._picked:
            return f"bats No. {self._picked.index(name) + 1}" if self._numbered else "in"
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

    def tiles(self) -> dict[int, Tile]:
        return super().tiles() | ({WHITE: Tile("Done", self._done)} if self._picked != self._at_first else {})

    def _done(self) -> Next:
        if len(self._picked) < self._fewest:
            self.context.notify("NOTHING CHANGED", f"Pick {self._fewest} or more")
        else:
            self._keep(self._picked)
        return Go.BACK

    def _typed(self, name: Name) -> None:
        self.context.settings.remember(name)
        self.names, self.page = distinct(name, *self.names), 0
        if name not in self._picked:
            self.choose(name)
