"""Choosing from a list of names, three to a page."""

from collections.abc import Hashable, Sequence
from functools import partial

from pocket_cricket.engine.names import Name
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Listing, Next, Tile


class NameList(Listing[Name | Tile]):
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
    def scene(self) -> Hashable:
        return tuple((row, self.note(row)) for row in self.on_show.values() if isinstance(row, Name))

    def tiles(self) -> dict[int, Tile]:
        return {
            key: Tile("", partial(self.choose, row) if isinstance(row, Name) else row.choose, is_choice=True)
            for key, row in self.on_show.items()
        }

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self.title, self.page_number)
        widgets.rows(frame, {key: self._words(row) for key, row in self.on_show.items()})

    def _words(self, row: Name | Tile) -> tuple[Wording, str]:
        return (
            (naming("{}", row, among=self.names), self.note(row))
            if isinstance(row, Name)
            else (row.label, "")
        )

    def rows(self) -> list[Name | Tile]:
        return [self._extra, *self.names] if self._extra else [*self.names]
