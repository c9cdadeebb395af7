"""Numbers matches, has them saved, and keeps the records up to date."""

from dataclasses import replace

from pocket_cricket.engine.match import Match
from pocket_cricket.table.bests import Best, bests
from pocket_cricket.table.ledger import Ledger
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import Stored

from .saving import Saving


class Archive:
    def __init__(self, stored: Stored, saving: Saving, keeps_records: bool) -> None:
        self.ledger = stored.ledger if keeps_records else Ledger()
        self.last_id = stored.last_id
        self._saving, self._keeps_records = saving, keeps_records
        self._unsaved: dict[int, Sheet] = {}  # played while the saves would not open

    def numbered(self, sheet: Sheet) -> Sheet:
        self.last_id += 1
        return replace(sheet, id=self.last_id)

    def save(self, sheet: Sheet) -> None:
        if not self._saving.opened:
            self._unsaved[sheet.id] = sheet
            return
        latest = self.ledger.latest
        sheet = replace(sheet, order=max(self.last_id, latest.order if latest else 0) + 1)
        self._saving.add(sheet)
        # A match with no move yet leaves the last result open, in case it was started by mistake.
        if self._keeps_records and (sheet.movers or sheet.series or self.ledger.is_latest(sheet.id)):
            is_another_match = not self.ledger.is_latest(sheet.id)
            self.ledger = self.ledger.after(sheet)
            if is_another_match:
                self._saving.add(self.ledger)

    def bests(self, sheet: Sheet, match: Match) -> list[Best]:
        """The records broken by the last ball of `match`, which is `sheet` as far as it has been shown."""
        if not match.ball or match.move_count > sheet.match.move_count:
            return []
        # An online match is shown under the server's names, and recorded under ours.
        shown = sheet.match.after_move(match.move_count)
        return bests(self.ledger.to_beat(sheet.id), sheet.back_to(shown))

    def adopt(self, stored: Stored) -> None:
        """Take on saves that opened late, and save the matches played meanwhile with ids after theirs."""
        self.ledger, self.last_id = stored.ledger, stored.last_id + self.last_id
        unsaved, self._unsaved = self._unsaved, {}
        for sheet in unsaved.values():
            self.save(sheet.renumbered(stored.last_id))
