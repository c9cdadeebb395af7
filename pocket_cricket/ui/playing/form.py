"""The records that the match in hand is measured against: those of every other match."""

from dataclasses import replace

from pocket_cricket.engine.match import Match
from pocket_cricket.table.records import Best, Records
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.summary import summarise

from .queries import Queries


class Form:
    """They are read once and then kept up, since reading thousands of matches would hold up a save."""

    def __init__(self, queries: Queries | None, last_id: int) -> None:
        """With no `queries`, there are no records."""
        self._queries, self._last_id = queries, last_id
        self._sheet: Sheet | None = None
        self.records: Records | None = None  # until they have been read

    def follow(self, sheet: Sheet) -> None:
        if self._sheet and self._sheet.id != sheet.id:
            if self.records and sheet.id > self._last_id:
                self.records.add(summarise(self._sheet))
            else:  # an old match may be in them already
                self.records = None
        self._sheet, self._last_id = sheet, max(self._last_id, sheet.id)
        if self.records is None and self._queries:
            self.records = self._queries.records(without=sheet.id)

    def bests(self, match: Match) -> list[Best]:
        """`match` is as it is being shown, which may be a move or so behind the sheet."""
        sheet = self._sheet
        if not (self.records and sheet and match.ball) or match.move_count > sheet.match.move_count:
            return []
        return self.records.beaten_by(replace(sheet, match=match, movers=sheet.movers[: match.move_count]))
