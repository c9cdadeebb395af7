"""Upgrades a server's database from format 1 or 2, within the caller's transaction."""

import json
import sqlite3
from contextlib import suppress

from . import phones, rows, version_3
from .database import Kind
from .version_3 import NONSENSE


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Format 1 had no phones, and format 2 kept each phone's rows as one text."""
    for number, text in db.execute("SELECT id, room FROM rooms").fetchall():
        with suppress(*NONSENSE):
            room = json.loads(text)
            room["sheet"] = rows.sheet_fields(version_3.sheet_from(room["sheet"]))
            db.execute("UPDATE rooms SET room = ? WHERE id = ?", [json.dumps(room), number])
    if version == 2:
        db.execute("ALTER TABLE phones RENAME TO old_phones")
    for statement in phones.SCHEMA:
        db.execute(statement)
    if version == 2:
        for phone, text, at in db.execute("SELECT id, saves, at FROM old_phones ORDER BY rowid"):
            with suppress(*NONSENSE):
                saved = version_3.convert(
                    {(Kind(kind), name): value for kind, name, value in json.loads(text)}
                )
                db.execute("INSERT INTO phones VALUES (?, ?)", [phone, at])
                phones.insert(db, phone, phones.with_one_match(saved))
        db.execute("DROP TABLE old_phones")
