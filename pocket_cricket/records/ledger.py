"""The records as the store keeps them: the latest match is held apart, since it may still be taken back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .records import Records
from .summary import Summary

COUNTING_RULES = 2
"""Raise this whenever a saved match would be summarised or counted differently. The store then recounts."""


class Figures(NamedTuple):
    """What the app is told of the records. Nothing changes them afterwards."""

    records: Records
    before_latest: Records
    latest_id: int | None  # of the match in which a move was last made

    def records_before(self, match_id: int) -> Records:
        """The records that an unfinished match, or the latest, is measured against."""
        return self.before_latest if match_id == self.latest_id else self.records


@dataclass
class Ledger:
    earlier: Records = field(default_factory=Records)  # of every match but the latest
    latest: Summary | None = None

    def add(self, match: Summary) -> None:
        """Count a match that has been saved. One with no moves leaves the last result open."""
        if not match.begun:
            self.earlier.add(match)
            return
        if self.latest and self.latest.id != match.id:
            self.earlier.add(self.latest)
        self.latest = match

    def may_change_with(self, match: Summary) -> bool:
        """False for one more ball of the latest match, since totals count only once there is a result."""
        if match.result or self.latest is None:
            return True
        return self.latest._replace(totals=match.totals) != match

    def figures(self) -> Figures:
        records = self.earlier.copy()
        if self.latest:
            records.add(self.latest)
        return Figures(records, self.earlier.copy(), self.latest.id if self.latest else None)
