"""Keeps the records equal to a count of the saved matches.

A match is saved in one transaction with any change to the ledger, and with its summary once it has a result.
After each start, and whenever a change cannot simply be added on, every match is counted again in short
steps, and that count takes the ledger's place.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import Counted
from pocket_cricket.records.ledger import Figures, Ledger
from pocket_cricket.records.summary import Summary, summarise
from pocket_cricket.table.sheet import Sheet

from . import cache, queries, rows
from .database import FAULTS, RowKind, RowName, Unreadable
from .reader import LAST_PLAYED, LEDGER, Reader, order_of
from .sheets import sheet_fields

if TYPE_CHECKING:
    from .store import Store

BATCH = 10  # summaries read in one step. A match that has to be replayed is a step by itself.


class Bookkeeper:
    def __init__(
        self,
        saves: "Store",
        tell: Callable[[Counted], None],
        last_played: tuple[int, int],
        in_hand: Sheet | None,
    ) -> None:
        """`tell` is given the figures whenever they change. The recount begins at once."""
        self._saves, self._tell = saves, tell
        self._ledger: Ledger | None = None  # None while none can be trusted
        self._last_id, self._last_order = last_played
        self._saved_meanwhile: dict[int, Summary] = {}  # since the recount began, in order
        self._replay = False
        self._recount: Iterator[None] | None = None
        with suppress(*FAULTS):  # the recount will meet the same fault
            self._ledger = saves.ask(partial(_saved_ledger, in_hand=in_hand))
        self._note_last_played()
        self._begin_recount()

    @property
    def figures(self) -> Figures | None:
        return self._ledger.figures() if self._ledger else None

    def enter(self, sheet: Sheet) -> None:
        """Have a match written, with all that follows from it."""
        summary = summarise(sheet)
        if self._unmakes_a_count(summary):
            self.distrust()
        if summary.begun and sheet.id != self._last_id:
            self._last_id, self._last_order = sheet.id, self._last_order + 1
            self._note_last_played()
        row = rows.to_json(sheet_fields(sheet) | {"order": self._last_order if summary.begun else 0})
        self._saves.owe({(RowKind.MATCHES, sheet.id): row})
        if summary.result:  # until then, a replay when it is wanted costs less than a write at each move
            self._saves.owe({(RowKind.SUMMARIES, sheet.id): cache.write_summary(summary, row)})
        if self._recount:
            self._saved_meanwhile.pop(sheet.id, None)
            self._saved_meanwhile[sheet.id] = summary
        if (ledger := self._ledger) and ledger.may_change_with(summary):
            is_the_same_match = ledger.latest is not None and ledger.latest.id == sheet.id
            ledger.add(summary)
            if not is_the_same_match:
                self._write(ledger)
            self._tell(Counted(ledger.figures()))

    def distrust(self, replay: bool = False) -> None:
        """Throw the ledger away and count again, and with `replay`, trust no summary either."""
        self._ledger, self._replay = None, replay or self._replay
        self._saves.owe({LEDGER: "null"})
        self._note_last_played()
        self._begin_recount()

    def count_some(self) -> bool:
        """Take a step of the recount, and say whether there was one. After a fault it starts again."""
        if (steps := self._recount) is None:
            return False
        try:
            next(steps, None)
        except FAULTS:
            self._begin_recount()
            raise
        return True

    def _unmakes_a_count(self, new: Summary) -> bool:
        """Whether this takes back a match's every move, or changes a result that others have followed."""
        if new.begun and new.id == self._last_id:
            return False
        with suppress(*FAULTS):
            old = self._saves.ask(partial(queries.summary, number=new.id))
            return old is not None and old.begun and (old.result is not None or not new.begun)
        return True

    def _note_last_played(self) -> None:
        self._saves.owe({LAST_PLAYED: json.dumps([self._last_id, self._last_order])})

    def _begin_recount(self) -> None:
        self._saved_meanwhile = {}
        self._recount = self._count(self._saved_meanwhile)

    def _count(self, saved_meanwhile: dict[int, Summary]) -> Iterator[None]:
        orders: dict[int, int] = {}
        before = None
        while batch := self._saves.ask(partial(_orders, before=before)):
            orders |= batch
            before = min(batch)
            yield
        ledger, unreadable = Ledger(), dict[RowName, Unreadable]()
        for count, number in enumerate(sorted(orders, key=lambda number: (orders[number], number))):
            if number not in saved_meanwhile:
                cached = None if self._replay else self._saves.ask(partial(_cached_summary, number=number))
                found = cached or self._saves.ask(partial(self._summarise_anew, number=number))
                if isinstance(found, Unreadable):
                    unreadable[number] = found
                elif found:
                    ledger.add(found)
                if not cached or count % BATCH == 0:
                    yield
        yield  # so that a recount which has just been given up goes no further
        self._replay = False
        if unreadable:
            self._saves.mend(unreadable[min(unreadable)], unreadable)  # which begins another recount
            return
        for summary in saved_meanwhile.values():
            ledger.add(summary)
        self._ledger, self._recount = ledger, None
        self._write(ledger)
        self._tell(Counted(ledger.figures()))

    def _summarise_anew(self, saves: Reader, number: int) -> Summary | Unreadable | None:
        if (row := saves.get(RowKind.MATCHES, number)) is None:
            return None
        try:
            summary = summarise(queries.read_match(number, row))
        except Unreadable as error:
            return error
        self._saves.offer({(RowKind.SUMMARIES, number): cache.write_summary(summary, row)})
        return summary

    def _write(self, ledger: Ledger) -> None:
        self._saves.owe(
            {LEDGER: cache.write_ledger(ledger.earlier, ledger.latest.id if ledger.latest else None)}
        )


def _orders(saves: Reader, before: int | None) -> dict[int, int]:
    """The next few matches' ids, each with its place in the order of play."""
    return {
        int(number): order_of(text) for number, text in islice(saves.scan(RowKind.MATCHES, before), 5 * BATCH)
    }


def _saved_ledger(saves: Reader, in_hand: Sheet | None) -> Ledger | None:
    """None unless it and its latest match can both be read. `in_hand` spares that match a second replay."""
    if next(saves.scan(RowKind.MATCHES), None) is None:
        return Ledger()
    if (saved := cache.read_ledger(saves.get(*LEDGER) or "")) is None:
        return None
    earlier, latest_id = saved
    if latest_id is None:
        return Ledger(earlier)
    try:
        latest = (
            summarise(in_hand) if in_hand and in_hand.id == latest_id else queries.summary(saves, latest_id)
        )
    except Unreadable:  # which the recount will report
        return None
    return Ledger(earlier, latest) if latest else None


def _cached_summary(saves: Reader, number: int) -> Summary | None:
    row = saves.get(RowKind.MATCHES, number)
    return None if row is None else queries.cached_summary(saves, number, row)
