"""Picking batters, in their order. A name's key puts it in next, and again takes it out."""

from collections.abc import Callable, Sequence

from pocket_cricket.engine.rules import MOST_BATTERS
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.presets import PEOPLE, distinct
from pocket_cricket.ui.screens.base import Go, Next, Tile

from .name_list import NameList
from .typing import Typing

TYPE = "Type a new name"  # too long to be one


class Picking(NameList):
    def __init__(
        self,
        context: Context,
        title: str,
        picked: Sequence[str],
        done: Callable[[Sequence[str]], Next],
        opponents: Sequence[str] = (),
        back: Callable[[], Next] = lambda: Go.BACK,
    ) -> None:
        names = distinct(TYPE, *picked, *context.settings.typed_names, *context.equipment.names, *PEOPLE)
        super().__init__(context, title, names)
        self._picked, self._done, self._back = list(picked), done, back
        self._opponents = {name.casefold() for name in opponents}

    def note(self, name: str) -> str:
        if name in self._picked:
            return f"in, No. {self._picked.index(name) + 1}"
        return "other team" if name.casefold() in self._opponents else ""

    def choose(self, name: str) -> Next:
        if name == TYPE:
            return Typing(self.context, self._typed)
        if name in self._picked:
            self._picked.remove(name)
        elif name.casefold() in self._opponents:
            self.context.notify("IN THE OTHER TEAM", "Nobody can play for both")
        elif len(self._picked) == MOST_BATTERS:
            self.context.notify("THE ELEVEN IS FULL", "Take somebody out first")
        else:
            self._picked.append(name)
        return None

    def footer(self) -> dict[int, Tile]:
        done = {5: Tile("Done", lambda: self._done(self._picked), is_choice=True)} if self._picked else {}
        return super().footer() | done | {WHITE: Tile("Back", self._back)}

    def _typed(self, typed: str) -> None:
        name = next((listed for listed in self.names if listed.casefold() == typed.casefold()), typed)
        self.names, self.page = distinct(TYPE, name, *self.names), 0
        if name not in self._picked:
            self.choose(name)
