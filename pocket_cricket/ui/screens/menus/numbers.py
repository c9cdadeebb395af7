"""Choosing a number in a few presses."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Menu, Next, Tile, in_order


class NumberPicker(Menu):
    """Finds a number from 1 to `most`. Each press narrows it to the next of `spans`, and the last to one.

    `extra` is a choice besides the numbers, which the first press offers.
    """

    def __init__(
        self,
        context: Context,
        title: str,
        most: int,
        spans: Sequence[int],
        use: Callable[[int], Next],
        extra: Tile | None = None,
    ) -> None:
        super().__init__(context)
        self.title, self._most, self._use, self._extra = title, most, use, extra
        self._numbers, self._spans = range(1, most + 1), spans

    @property
    def scene(self) -> Hashable:
        return self._numbers

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self.title, f"{self._most} at most")

    def tiles(self) -> dict[int, Tile]:
        numbers = self._numbers
        if not self._spans:
            return in_order(*(Tile(str(each), partial(self._use, each), is_choice=True) for each in numbers))
        parts = (numbers[at : at + self._spans[0]] for at in range(0, len(numbers), self._spans[0]))
        tiles = (Tile(f"{part[0]}-{part[-1]}", partial(self._narrow, part)) for part in parts)
        return in_order(*tiles, self._extra)

    def _narrow(self, part: range) -> None:
        self._numbers, self._spans, self._extra = part, self._spans[1:], None
