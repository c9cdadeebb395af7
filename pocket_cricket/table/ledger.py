"""Running totals of the records, updated at each save so that old matches need no recount."""

from collections.abc import Callable
from functools import cached_property

from .records import Records
from .sheet import Sheet
from .summary import summarise


class Ledger:
    """The records, with the latest match held apart because its result may still be taken back."""

    def __init__(
        self, earlier: Records | None = None, read_latest: Callable[[], Sheet | None] = lambda: None
    ) -> None:
        """`read_latest` is called only when that match is wanted, so that a start need not replay it."""
        self.earlier = earlier or Records()  # of every match but the latest
        self._read_latest = read_latest

    @cached_property
    def latest(self) -> Sheet | None:
        """The match that was saved last."""
        return self._read_latest()

    @cached_property
    def records(self) -> Records:
        """The records of every match, the latest included."""
        return self.earlier.plus(summarise(self.latest)) if self.latest else self.earlier

    def is_latest(self, match_id: int) -> bool:
        return self.latest is not None and self.latest.id == match_id

    def to_beat(self, match_id: int) -> Records:
        """The records that an unfinished match, or the latest, is measured against."""
        return self.earlier if self.is_latest(match_id) else self.records

    def after(self, sheet: Sheet) -> "Ledger":
        """The ledger once `sheet` has been saved."""
        return Ledger(self.to_beat(sheet.id), lambda: sheet)
