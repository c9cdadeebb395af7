"""A match whose table is on this device."""

import math
from collections.abc import Mapping
from random import Random

from pocket_cricket.common.messages import Bookmark
from pocket_cricket.common.settings import Settings
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.contests.base import Counts
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.records import Tally
from pocket_cricket.table.bests import Marks
from pocket_cricket.table.local import LocalSeats
from pocket_cricket.table.seat import Call, Seat, View
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.table import Briefing, Table

from .archive import Archive
from .in_hand import MatchInHand, Place
from .learning import Learning
from .queries import Queries
from .saving import Saving


class LocalMatch(MatchInHand):
    def __init__(
        self,
        sheet: Sheet,
        now: float,
        rng: Random,
        settings: Settings,
        saving: Saving,
        queries: Queries,
        learning: Learning,
        archive: Archive,
        *,
        saved: bool,
    ) -> None:
        """A match that is already `saved` is being taken up again, and begins paused."""
        self._rng, self._settings, self._saving = rng, settings, saving
        self._queries, self._learning, self._archive = queries, learning, archive
        self._saved = sheet if saved else None
        self._was_finished = saved and sheet.match.result is not None
        self._lay_table(sheet, now, paused=saved)

    @property
    def place(self) -> Place:
        return Place.HERE

    @property
    def seats(self) -> Mapping[Side, Seat]:
        return self._seats.by_side

    @property
    def view(self) -> View:
        return self._seats.by_side[Side.HOME].view

    @property
    def sheet(self) -> Sheet:
        return self.table.sheet

    @property
    def tally(self) -> Tally | None:
        rules = self.table.match.rules
        if rules.computer is None or Counts.HEAD_TO_HEAD not in self.sheet.counts_towards:
            return None
        figures = self._archive.figures
        return figures.records.tally(rules, rules.computer.other) if figures else Tally()

    def lesson(self) -> tuple[str, ...] | None:
        legend, side = self.table.briefing.opponent.legend, self.sheet.computer
        return legend.remark(self.table.match, side.other) if legend and side else None

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.table.sheet.id)

    @property
    def deadline(self) -> float:
        return self.table.deadline or math.inf

    def step(self, now: float) -> None:
        self._brief_the_table()
        self._seats.play(now)
        self._brief_the_table()  # Legend learns from a move in the transaction that saves it
        sheet = self.table.sheet
        if sheet is not self._saved:
            self._settings.follow(self._saved.match if self._saved else None, sheet.match)
            self._saved = sheet
            self._archive.save(sheet)
        self._seats.show(now, self._saving.may_show)

    def pause(self) -> None:
        if not self.table.match.result:
            self.seats[Side.HOME].send(Call.PAUSE)

    def resume(self) -> None:
        self.seats[Side.HOME].send(Call.RESUME)

    def renumber(self, shift: int) -> None:
        self.table.renumber(shift)

    def recover(self, now: float) -> None:
        self._lay_table(self.table.sheet, now, paused=True)

    def close(self) -> None:
        self._learning.keep()

    def _lay_table(self, sheet: Sheet, now: float, paused: bool) -> None:
        self.table = Table(sheet, self._rng, self._briefing(sheet))
        self.table.tick(now)
        if paused and not sheet.match.result:
            self.table.obey(Side.HOME, Call.PAUSE, now)
        self._seats = LocalSeats(self.table, now)

    def _brief_the_table(self) -> None:
        if self._news(self.sheet) != self._briefed_on:
            self.table.brief(self._briefing(self.sheet))

    def _news(self, sheet: Sheet) -> tuple[object, ...]:
        """What calls for a new briefing. Records that a recount has corrected wait for the next move."""
        return (
            sheet.match,
            sheet.computer,
            self._queries.changes,
            self._archive.figures is None,
            self._settings.countdown,
        )

    def _briefing(self, sheet: Sheet) -> Briefing:
        self._briefed_on, rules = self._news(sheet), sheet.match.rules
        needs_odds = sheet.computer and sheet.level_for(sheet.computer) is not Level.VILLAGE
        odds = self._queries.odds(rules) if needs_odds else None
        is_solving = bool(needs_odds) and odds is None and self._queries.is_solving(rules)
        return Briefing(
            Opponent(odds, is_solving, self._learning.follow(sheet, odds), sheet.occasion.opponent),
            self._settings.countdown,
            result_stands=sheet.is_online or (self._was_finished and self._archive.latest_id != sheet.id),
            marks=self._archive.marks(sheet) or Marks(),
        )
