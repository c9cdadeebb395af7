"""What a contest's screen tells the result screen, which knows no contest itself."""

from collections.abc import Callable
from typing import NamedTuple

from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.screens.base import Chooser, Next, Tile


class Verdict(NamedTuple):
    """The usual words for a result, and when it was first shown."""

    headline: Wording
    margin: Wording
    totals: Wording
    since: float


class ContestScreen(Chooser):
    """`after` is the match whose result it is opened from."""

    landing = True
    needs_records = True  # if so it waits while the matches are being counted

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context)
        self.mode = mode

    @classmethod
    def result_tiles(
        cls, context: Context, sheet: Scoresheet, come_here: Callable[[], Next]
    ) -> dict[int, Tile]:
        """Its own keys on the result of one of its matches. `come_here` opens this screen."""
        return {}

    @classmethod
    def draw_result(cls, frame: Frame, context: Context, sheet: Scoresheet, verdict: Verdict) -> bool:
        """Draw that result in a way of its own, if it has one, and say whether it did."""
        return False

    @classmethod
    def result_notes(cls, context: Context, sheet: Scoresheet) -> list[Wording]:
        """Lines for that result, in place of the usual ones."""
        return []

    @classmethod
    def may_go_on(cls, context: Context, sheet: Scoresheet) -> bool:
        """Whether whoever is playing now may play on in that match, or from its result."""
        return True
