"""What can be asked of the saves. Each query is given a `Reader`."""

import heapq
import json
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from pocket_cricket.common.messages import MATCHES_A_PAGE, Stored
from pocket_cricket.engine import names
from pocket_cricket.records.summary import Summary, summarise
from pocket_cricket.table.sheet import Sheet

from . import cache, database, rows
from .database import RowKind, RowName, Rows, Unreadable


class Reader(NamedTuple):
    """The rows of a database, if there is one, under those that are yet to be written to it."""

    unwritten: Rows
    db: sqlite3.Connection | None = None

    def get(self, table: RowKind, name: RowName) -> str | None:
        if (table, name) in self.unwritten or not self.db:
            return self.unwritten.get((table, name))
        return dict(database.read(self.db, table, "WHERE name = ?", name)).get(name)

    def scan(self, table: RowKind, before: RowName | None = None) -> Iterator[tuple[RowName, str]]:
        """Names and values, the greatest name first."""
        unwritten = [
            (name, value)
            for (kind, name), value in self.unwritten.items()
            if kind is table and (before is None or name < before)  # type: ignore[operator]
        ]
        clause = ("ORDER BY name DESC",) if before is None else ("WHERE name < ? ORDER BY name DESC", before)
        saved = database.read(self.db, table, *clause) if self.db else ()
        current = (row for row in saved if (table, row[0]) not in self.unwritten)
        return heapq.merge(sorted(unwritten, reverse=True), current, reverse=True)


def left_behind(saves: Reader) -> Stored:
    ticket = rows.ticket_from(saves.get(RowKind.NOTES, "ticket") or "null")
    in_hand = (ticket and ticket.match_id) or json.loads(saves.get(RowKind.NOTES, "in hand") or "null")
    return Stored(
        settings=rows.settings_from(saves.scan(RowKind.SETTINGS)),
        in_hand=sheet(saves, in_hand) if in_hand else None,
        ticket=ticket,
        last_id=next((int(number) for number, _ in saves.scan(RowKind.MATCHES)), 0),
        habits={names.Name(str(name)): habits for name, habits in saves.scan(RowKind.HABITS)},
    )


def sheet(saves: Reader, number: int) -> Sheet | None:
    text = saves.get(RowKind.MATCHES, number)
    return None if text is None else read_match(number, text)


def sheets(saves: Reader, numbers: Iterable[int]) -> list[Sheet]:
    return [found for number in numbers if (found := sheet(saves, number))]


def browse(saves: Reader, before: int | None) -> list[Sheet]:
    found = (read_match(*row) for row in saves.scan(RowKind.MATCHES, before))
    return list(islice((sheet for sheet in found if sheet.begun), MATCHES_A_PAGE + 1))


def contest(saves: Reader, series: int) -> list[Sheet]:
    """The matches of any series, in order. This reads the summary of every match since its first."""
    since = takewhile(lambda match: match.id >= series, _summaries(saves))
    return sheets(saves, sorted(match.id for match in since if match.occasion.series == series))


def summaries(saves: Reader) -> list[Summary]:
    """Every match, the latest first."""
    return list(_summaries(saves))


def summary(saves: Reader, number: int) -> Summary | None:
    text = saves.get(RowKind.MATCHES, number)
    return None if text is None else _summary(saves, number, text)


def cached_summary(saves: Reader, number: int, match_row: str) -> Summary | None:
    return cache.read_summary(saves.get(RowKind.SUMMARIES, number) or "", number, match_row)


def read_match(number: RowName, text: str) -> Sheet:
    """Raises `Unreadable`, which has the store mend the file and say what was lost."""
    try:
        return rows.sheet_from(json.loads(text))
    except ValueError as error:
        raise Unreadable(f"match {number} cannot be read: {error}") from error


def _summaries(saves: Reader) -> Iterator[Summary]:
    return (_summary(saves, int(number), text) for number, text in saves.scan(RowKind.MATCHES))


def _summary(saves: Reader, number: int, text: str) -> Summary:
    return cached_summary(saves, number, text) or summarise(read_match(number, text))
