"""Upgrades a server's database, within the caller's transaction. Its rows change as a handheld's do."""

import json
import sqlite3
from contextlib import suppress

from .. import phones
from ..database import RowKind
from ..rows import NONSENSE
from . import format_4, upgraded, upgraded_match


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Version 0 is a new file."""
    db.execute("CREATE TABLE IF NOT EXISTS rooms (id INTEGER PRIMARY KEY, room TEXT NOT NULL)")
    if version < 3:
        _give_phones_rows(db, version)
    for number, text in db.execute("SELECT id, room FROM rooms").fetchall():
        with suppress(*NONSENSE):
            room = json.loads(text)
            room["sheet"] = upgraded_match(room["sheet"], format_4.History({}))
            db.execute("UPDATE rooms SET room = ? WHERE id = ?", [json.dumps(room), number])
    for (phone,) in db.execute("SELECT id FROM phones").fetchall():
        with suppress(*NONSENSE):
            saved = upgraded(phones.read(db, phone))
            db.execute("DELETE FROM phone_rows WHERE phone = ?", [phone])
            phones.insert(db, phone, saved)


def _give_phones_rows(db: sqlite3.Connection, version: int) -> None:
    """Format 1 had no phones, and format 2 kept each phone's rows as one text."""
    if version == 2:
        db.execute("ALTER TABLE phones RENAME TO old_phones")
    for statement in phones.SCHEMA:
        db.execute(statement)
    if version == 2:
        for phone, text, at in db.execute("SELECT id, saves, at FROM old_phones ORDER BY rowid"):
            with suppress(*NONSENSE):
                saved = {(RowKind(kind), name): value for kind, name, value in json.loads(text)}
                db.execute("INSERT INTO phones VALUES (?, ?)", [phone, at])
                phones.insert(db, phone, phones.with_one_match(saved))
        db.execute("DROP TABLE old_phones")
