"""What a contest's screen tells the result screen, which knows no contest itself."""

from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw.frame import Wording
from pocket_cricket.ui.screens.base import Chooser


class ContestScreen(Chooser):
    """`after` is the match whose result it is opened from."""

    landing = True
    needs_records = True  # if so it waits while the matches are being counted

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context)
        self.mode = mode

    @classmethod
    def result_keys(cls, context: Context, sheet: Scoresheet) -> dict[int, str]:
        """The keys, with their labels, that lead here from the result of one of its matches."""
        return {}

    @classmethod
    def result_notes(cls, context: Context, sheet: Scoresheet) -> list[Wording]:
        """Lines for that result, in place of the usual ones."""
        return []

    @classmethod
    def may_go_on(cls, context: Context, sheet: Scoresheet) -> bool:
        """Whether whoever is playing now may play on in that match, or from its result."""
        return True
