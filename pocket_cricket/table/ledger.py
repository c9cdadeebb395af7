"""Running totals of the records, updated at each save so that old matches need no recount."""

from dataclasses import dataclass, field
from functools import cached_property

from .records import Records
from .sheet import Sheet
from .summary import summarise


@dataclass(frozen=True)
class Ledger:
    """The records, with the latest match held apart because its result may still be taken back."""

    earlier: Records = field(default_factory=Records)  # of every match but the latest
    latest: Sheet | None = None  # the match that was saved last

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
        return Ledger(self.to_beat(sheet.id), sheet)
