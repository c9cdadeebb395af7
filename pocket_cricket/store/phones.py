"""Phones' saves in a server's database: a handheld's rows, but with only the latest match."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress

from pocket_cricket.common.messages import Change, Stored
from pocket_cricket.table.sheet import Sheet

from . import reader, rows, sheets
from .database import Key, RowKind, Rows, Unreadable

SCHEMA = (
    "CREATE TABLE phones (id TEXT PRIMARY KEY, at TEXT)",
    "CREATE TABLE phone_rows (phone TEXT, kind TEXT, name TEXT, value TEXT, PRIMARY KEY (phone, kind, name))",
)
DAYS_KEPT = 31

# REPLACE gives a phone a new rowid, so the lowest was saved longest ago, whatever the date has done since.
_OLDEST_IF_EXPIRED = f"""
    SELECT id FROM (SELECT * FROM phones ORDER BY rowid LIMIT 1)
    WHERE abs(julianday('now') - julianday(at)) > {DAYS_KEPT}
"""


def to_rows(changes: Sequence[Change]) -> Rows:
    changed: dict[Key, str] = {}
    for change in changes:
        if isinstance(change, Sheet):
            changed[RowKind.MATCHES, change.id] = rows.to_json(sheets.sheet_fields(change))
        else:
            changed |= rows.to_rows(change)
    return with_one_match(changed)


def with_one_match(saved: Rows) -> Rows:
    """The same rows, with every match under one name, so that each replaces the last."""
    return {
        (kind, "latest" if kind is RowKind.MATCHES else name): value for (kind, name), value in saved.items()
    }


def left_behind(saved: Rows) -> Stored | None:
    """What these rows hold, or None if they make no sense."""

    by_id: dict[Key, str] = {}
    with suppress(Unreadable, *rows.NONSENSE):
        for (kind, name), value in saved.items():
            by_id[kind, json.loads(value)["id"] if kind is RowKind.MATCHES else name] = value
        return reader.left_behind(reader.Reader(by_id))
    return None


def read(db: sqlite3.Connection, phone: str) -> Rows:
    found = db.execute("SELECT kind, name, value FROM phone_rows WHERE phone = ?", [phone])
    return {(RowKind(kind), name): value for kind, name, value in found if kind in tuple(RowKind)}


def has_room(db: sqlite3.Connection, limit: int) -> bool:
    return _count(db) < limit or db.execute(_OLDEST_IF_EXPIRED).fetchone() is not None


def write(db: sqlite3.Connection, phone: str, changed: Rows, limit: int) -> None:
    """Write the rows that have changed. An expired phone is deleted only when a new one needs its place."""
    is_new = db.execute("SELECT 1 FROM phones WHERE id = ?", [phone]).fetchone() is None
    while is_new and _count(db) >= limit and (expired := db.execute(_OLDEST_IF_EXPIRED).fetchone()):
        db.execute("DELETE FROM phones WHERE id = ?", expired)
        db.execute("DELETE FROM phone_rows WHERE phone = ?", expired)
    db.execute("REPLACE INTO phones VALUES (?, datetime('now'))", [phone])
    insert(db, phone, changed)


def insert(db: sqlite3.Connection, phone: str, changed: Rows) -> None:
    db.executemany(
        "INSERT INTO phone_rows VALUES (?, ?, ?, ?) "
        "ON CONFLICT (phone, kind, name) DO UPDATE SET value = excluded.value",
        [(phone, kind, name, value) for (kind, name), value in changed.items()],
    )


def _count(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM phones").fetchone()[0])
