"""Numbers matches, has them saved, and holds the records as the store last gave them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import Stored
from pocket_cricket.table.sheet import Sheet

from .saving import Saving

if TYPE_CHECKING:
    from pocket_cricket.table.bests import Marks


class Archive:
    def __init__(self, stored: Stored, saving: Saving) -> None:
        self.figures, self.last_id = stored.figures, stored.last_id
        self.latest_id = stored.latest_id  # of the match that was played last
        self._saving = saving
        self._unsaved: dict[int, Sheet] = {}  # played while the saves would not open

    def numbered(self, sheet: Sheet) -> Sheet:
        self.last_id += 1
        return replace(sheet, id=self.last_id)

    def save(self, sheet: Sheet) -> None:
        if sheet.begun:
            self.latest_id = sheet.id
        if self._saving.opened:
            self._saving.add(sheet)
        else:
            self._unsaved[sheet.id] = sheet

    def marks(self, sheet: Sheet) -> "Marks | None":
        """The records that this match could break, if they are known."""
        return self.figures.records_before(sheet.id).marks(sheet.match.rules) if self.figures else None

    def adopt(self, stored: Stored) -> None:
        """Take on saves that opened late, and save the matches played meanwhile with ids after theirs."""
        self.figures, self.last_id = stored.figures, stored.last_id + self.last_id
        self.latest_id = stored.latest_id
        unsaved, self._unsaved = self._unsaved, {}
        for sheet in unsaved.values():
            self.save(sheet.renumbered(stored.last_id))
