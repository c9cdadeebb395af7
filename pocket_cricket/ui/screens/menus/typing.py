"""Typing a name, at two presses a letter."""

import re
from collections.abc import Callable, Hashable
from functools import partial

from pocket_cricket.engine.names import LONGEST_NAME, Name
from pocket_cricket.engine.players import COMPUTERS
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Menu, Next, Tile

GROUPS = ("ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "YZ '-\b")
FINISH = "finish"
CAPITAL_DUE = re.compile(r"(^|[ -]|\b[A-Z]')$")  # O'Brien, but Dad's


class Typing(Menu):
    """A keyboard that hands each typed name to `use`. With `several`, one name can follow another."""

    def __init__(self, context: Context, use: Callable[[Name], None], several: bool = False) -> None:
        super().__init__(context)
        self._use, self._typed, self._group = use, "", ""
        self._several = several

    @property
    def scene(self) -> Hashable:
        return self._typed, self._group

    def draw_body(self, frame: Frame) -> None:
        cursor = "_" if len(self._typed) < LONGEST_NAME else ""
        widgets.heading(frame, self._typed + cursor if self._typed else "Type a name")

    def tiles(self) -> dict[int, Tile]:
        if self._group == FINISH:
            another = {4: Tile("Another", partial(self._keep, None), is_choice=True)} if self._several else {}
            return another | {
                1: Tile("Done", partial(self._keep, Go.BACK), is_choice=True),
                2: Tile("Capital", self._change_case, "A/a"),
                3: Tile("Cancel", lambda: Go.BACK, is_choice=True),
                WHITE: Tile("Back", partial(self._open, "")),
            }
        if self._group:
            words = {" ": "Space", "\b": "Delete"}
            return {
                key: Tile(words.get(c, c), partial(self._type, c)) for key, c in enumerate(self._group, 1)
            }
        labels = (*GROUPS[:-1], "YZ Delete")
        tiles = {n + 1: Tile(labels[n], partial(self._open, group)) for n, group in enumerate(GROUPS)}
        return tiles | ({WHITE: Tile("Finish", partial(self._open, FINISH))} if self._typed else {})

    def _open(self, group: str) -> None:
        self._group = group

    def _type(self, letter: str) -> None:
        typed, self._group = self._typed, ""
        if letter == "\b":
            self._typed = typed[:-1]
        elif len(typed) < LONGEST_NAME:
            self._typed = (typed + (letter if CAPITAL_DUE.search(typed) else letter.lower())).lstrip()
            if self._typed.endswith(" Xi"):
                self._change_case()

    def _change_case(self) -> None:
        self._typed, self._group = self._typed[:-1] + self._typed[-1:].swapcase(), ""

    def _keep(self, then: Next) -> Next:
        name, self._group = Name.typed(self._typed), ""
        if name in COMPUTERS:
            self.context.notify("THAT NAME IS TAKEN", "It is the computer's")
            return None
        self._typed = ""
        self._use(name)
        return then
