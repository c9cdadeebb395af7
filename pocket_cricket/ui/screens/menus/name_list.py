"""Choosing from a list of names, three to a page."""

import math
from collections.abc import Hashable, Sequence

from pocket_cricket.engine.names import Name
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import BACK, Next, Screen, Tile

ROWS = 3


class NameList(Screen):
    def __init__(self, context: Context, title: Wording, names: Sequence[Name]) -> None:
        super().__init__(context)
        self.title, self.names, self.page = title, names, 0

    def choose(self, name: Name) -> Next:
        raise NotImplementedError

    def note(self, name: Name) -> str:
        return ""

    def first_row(self) -> Tile | None:
        """Something other than a name, to head the list."""
        return None

    def footer(self) -> dict[int, Tile]:
        return {4: Tile("Next", self._turn_the_page), WHITE: BACK}

    @property
    def scene(self) -> Hashable:
        return tuple((row, self._note(row)) for row in self._on_show.values() if isinstance(row, Name))

    def is_choice(self, key: int) -> bool:
        tile = self.footer().get(key)
        return tile.is_choice if tile else True

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, self.title, f"{self.page + 1}/{self._pages}")
        widgets.choices(frame, {key: tile.label for key, tile in sorted(self.footer().items())})
        widgets.rows(frame, {key: (self._label(row), self._note(row)) for key, row in self._on_show.items()})

    def press(self, key: int) -> Next:
        row = self._on_show.get(key) or self.footer().get(key)
        if isinstance(row, Name):
            return self.choose(row)
        return row.choose() if row else None

    def _label(self, row: Name | Tile) -> Wording:
        return naming("{}", row, among=self.names) if isinstance(row, Name) else row.label

    def _note(self, row: Name | Tile) -> str:
        return self.note(row) if isinstance(row, Name) else ""

    def _turn_the_page(self) -> None:
        self.page = (self.page + 1) % self._pages

    @property
    def _rows(self) -> list[Name | Tile]:
        first = self.first_row()
        return [first, *self.names] if first else [*self.names]

    @property
    def _pages(self) -> int:
        return max(1, math.ceil(len(self._rows) / ROWS))

    @property
    def _on_show(self) -> dict[int, Name | Tile]:
        return dict(enumerate(self._rows[ROWS * self.page :][:ROWS], 1))
