"""Choosing from a list of names, three to a page."""

import math
from collections.abc import Hashable, Sequence
from functools import partial

from pocket_cricket.engine.names import Name
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Next, Pager, Tile

ROWS = 3


class NameList(Pager):
    """`extra`, if there is one, is a row at the head of the list."""

    def __init__(
        self, context: Context, title: Wording, names: Sequence[Name], extra: Tile | None = None
    ) -> None:
        super().__init__(context)
        self.title, self.names, self._extra = title, names, extra

    def choose(self, name: Name) -> Next:
        raise NotImplementedError

    def note(self, name: Name) -> str:
        return ""

    @property
    def page_count(self) -> int:
        return max(1, math.ceil(len(self._rows) / ROWS))

    @property
    def scene(self) -> Hashable:
        return tuple((row, self.note(row)) for row in self._on_show.values() if isinstance(row, Name))

    def tiles(self) -> dict[int, Tile]:
        return {
            key: Tile("", partial(self.choose, row) if isinstance(row, Name) else row.choose, is_choice=True)
            for key, row in self._on_show.items()
        }

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self.title, self.page_number)
        widgets.rows(frame, {key: self._words(row) for key, row in self._on_show.items()})

    def _words(self, row: Name | Tile) -> tuple[Wording, str]:
        return (
            (naming("{}", row, among=self.names), self.note(row))
            if isinstance(row, Name)
            else (row.label, "")
        )

    @property
    def _rows(self) -> list[Name | Tile]:
        return [self._extra, *self.names] if self._extra else [*self.names]

    @property
    def _on_show(self) -> dict[int, Name | Tile]:
        return dict(enumerate(self._rows[ROWS * self.page :][:ROWS], 1))
