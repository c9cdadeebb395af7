"""Choosing from a list of names, three to a page."""

import math
from collections.abc import Hashable, Sequence

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Next, Screen, Tile

ROWS = 3


class NameList(Screen):
    def __init__(self, context: Context, title: Wording, names: Sequence[str]) -> None:
        super().__init__(context)
        self.title, self.names, self.page = title, names, 0

    def choose(self, name: str) -> Next:
        raise NotImplementedError

    def note(self, name: str) -> str:
        return ""

    def footer(self) -> dict[int, Tile]:
        return {4: Tile("Next", self._turn_the_page), WHITE: Tile("Back", lambda: Go.BACK)}

    @property
    def scene(self) -> Hashable:
        return tuple((name, self.note(name)) for name in self._on_show.values())

    def is_choice(self, key: int) -> bool:
        tile = self.footer().get(key)
        return tile.is_choice if tile else True

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, self.title, f"{self.page + 1}/{self._pages}")
        widgets.choices(frame, {key: tile.label for key, tile in sorted(self.footer().items())})
        widgets.rows(frame, {key: (name, self.note(name)) for key, name in self._on_show.items()})

    def press(self, key: int) -> Next:
        if key in self._on_show:
            return self.choose(self._on_show[key])
        tile = self.footer().get(key)
        return tile.choose() if tile else None

    def _turn_the_page(self) -> None:
        self.page = (self.page + 1) % self._pages

    @property
    def _pages(self) -> int:
        return max(1, math.ceil(len(self.names) / ROWS))

    @property
    def _on_show(self) -> dict[int, str]:
        return dict(enumerate(self.names[ROWS * self.page :][:ROWS], 1))
