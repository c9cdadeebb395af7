"""Reads the saves' rows, and the little of them that a start needs. queries.py has all else."""

import heapq
import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pocket_cricket.common.messages import Stored
from pocket_cricket.engine import names

from . import database, rows
from .database import RowKind, RowName, Rows

LEDGER = (RowKind.NOTES, "ledger")
LAST_PLAYED = (RowKind.NOTES, "last played")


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
    in_hand = None
    if match_id := (ticket and ticket.match_id) or json.loads(saves.get(RowKind.NOTES, "in hand") or "null"):
        from .queries import sheet  # here, since Home needs no notation and no contest

        in_hand = sheet(saves, match_id)
    return Stored(
        settings=rows.settings_from(saves.scan(RowKind.SETTINGS)),
        in_hand=in_hand,
        ticket=ticket,
        last_id=next((int(number) for number, _ in saves.scan(RowKind.MATCHES)), 0),
        habits={names.Name(str(name)): habits for name, habits in saves.scan(RowKind.HABITS)},
    )


def order_of(match_row: str) -> int:
    with suppress(*rows.NONSENSE):  # the recount finds such a row when it replays it
        return int(json.loads(match_row)["order"])
    return 0


def last_played(saves: Reader) -> tuple[int, int]:
    """The id and the order of the match that was played last. After a repair there is no note of them."""
    with suppress(*rows.NONSENSE):
        number, order = json.loads(saves.get(*LAST_PLAYED) or "")
        return int(number), int(order)
    order, number = max(
        ((order_of(text), int(number)) for number, text in saves.scan(RowKind.MATCHES)), default=(0, 0)
    )
    return number if order else 0, order
