"""The wait for the records, which are not there until the saves have opened and been counted."""

from collections.abc import Callable

from pocket_cricket.common.messages import Trouble
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Chooser, Next, Replace, Screen


def why_unreadable(context: Context) -> str:
    return f"{Trouble.UNREADABLE if context.saving.opened else context.saving.trouble}."


class Counting(Chooser):
    """Stands in for a screen that needs the records, for as long as they are being counted."""

    def __init__(self, context: Context, title: str, then: Callable[[], Screen]) -> None:
        super().__init__(context)
        self._title, self._then = title, then

    def update(self) -> Next:
        return Replace(self._then()) if self.context.records or not self.context.saving.opened else None

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self._title)
        widgets.message(frame, "Counting your matches.\nYou can play meanwhile.")
