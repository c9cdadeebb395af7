"""Naming the sides: from a list, or typed at two presses a letter."""

import re
from collections.abc import Callable, Hashable
from functools import partial

from pocket_cricket.engine.rules import LONGEST_NAME, Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Menu, Next, Replace, Screen, Tile

PRESETS = (
    *("Lions", "Roos", "Mum", "Dad", "Gran", "Grandad", "England", "Australia", "India"),
    *(
        "Pakistan",
        "Kiwis",
        "Proteas",
        "Windies",
        "Sri Lanka",
        "Bangladesh",
        "Afghanistan",
        "Ireland",
        "Zimbabwe",
    ),
)
GROUPS = ("ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "YZ '-\b")
FINISH = "finish"
CAPITAL_DUE = re.compile(r"(^|[ -]|\b[A-Z]')$")  # O'Brien, but Dad's
ROWS = 3


def _christen(context: Context, side: Side, name: str) -> None:
    """Taking the other side's name swaps the two, since a scoreboard cannot tell namesakes apart."""
    if name.casefold() == getattr(context.settings, side.other).casefold():
        setattr(context.settings, side.other, getattr(context.settings, side))
    setattr(context.settings, side, name)


class Names(Screen):
    """With a `level`, it sets the computer's too."""

    def __init__(
        self, context: Context, title: str = "Names", level: Callable[[], Tile] | None = None
    ) -> None:
        super().__init__(context)
        self._title, self._level = title, level

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, self._title, "for the next match" if self.context.in_hand.seats else "")
        widgets.choices(frame, {3: "Swap", WHITE: "Back"})
        rows = {key: (getattr(self.context.settings, side), side.value) for key, side in enumerate(Side, 1)}
        if self._level:
            rows[4] = (f"Level: {self._level().value}", "computer")
        widgets.rows(frame, rows)

    def is_choice(self, key: int) -> bool:
        return key in (3, 4)

    def press(self, key: int) -> Next:
        if key in (1, 2):
            return Presets(self.context, list(Side)[key - 1])
        if key == 3:
            _christen(self.context, Side.HOME, self.context.settings.away)
        if key == 4 and self._level:
            self._level().choose()
        return Go.BACK if key == WHITE else None


class Presets(Screen):
    def __init__(self, context: Context, side: Side) -> None:
        super().__init__(context)
        self._side, self._page = side, 0
        names = list(dict.fromkeys((*context.equipment.names, *PRESETS)))
        self._pages = [dict(enumerate(names[at : at + ROWS], 1)) for at in range(0, len(names), ROWS)]

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, f"{self._side.capitalize()} side", f"{self._page + 1}/{len(self._pages)}")
        widgets.choices(frame, {4: "Next", 5: "Type", WHITE: "Back"})
        widgets.rows(frame, {key: (name, "") for key, name in self._pages[self._page].items()})

    def is_choice(self, key: int) -> bool:
        return key <= ROWS

    def press(self, key: int) -> Next:
        if name := self._pages[self._page].get(key):
            _christen(self.context, self._side, name)
            return Go.BACK
        if key == 4:
            self._page = (self._page + 1) % len(self._pages)
        if key == 5:
            return Replace(Typing(self.context, self._side))
        return Go.BACK if key == WHITE else None


class Typing(Menu):
    def __init__(self, context: Context, side: Side) -> None:
        super().__init__(context)
        self._side, self._typed, self._group = side, "", ""

    @property
    def scene(self) -> Hashable:
        return self._typed, self._group

    def heading(self, frame: Frame) -> None:
        cursor = "_" if len(self._typed) < LONGEST_NAME else ""
        widgets.heading(frame, self._typed + cursor if self._typed else "Type a name")

    def tiles(self) -> dict[int, Tile]:
        if self._group == FINISH:
            return {
                1: Tile("Done", self._keep, is_choice=True),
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

    def _keep(self) -> Next:
        _christen(self.context, self._side, self._typed.strip())
        return Go.BACK
