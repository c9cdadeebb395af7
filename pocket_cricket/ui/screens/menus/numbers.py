"""Choosing a number in a few presses."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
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
        self._spans = spans
        self._steps = [range(1, most + 1)]  # the numbers still in question, after each press

    @property
    def scene(self) -> Hashable:
        return self._steps[-1]

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self.title, f"{self._most} at most")

    def tiles(self) -> dict[int, Tile]:
        numbers, presses = self._steps[-1], len(self._steps) - 1
        if presses == len(self._spans):
            tiles = [Tile(str(each), partial(self._use, each), is_choice=True) for each in numbers]
        else:
            span = self._spans[presses]
            parts = (numbers[at : at + span] for at in range(0, len(numbers), span))
            tiles = [Tile(f"{part[0]}-{part[-1]}", partial(self._steps.append, part)) for part in parts]
        if not presses:
            return in_order(*tiles, self._extra)
        return in_order(*tiles) | {WHITE: Tile("Back", self._step_back)}

    def _step_back(self) -> None:
        self._steps.pop()
