"""matches.db: named values, each with a checksum. docs/saves.md describes the format."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from zlib import crc32

VERSION = 3
APPLICATION_ID = int.from_bytes(b"PCkt")
BUSY_WAIT = 1.0  # for another program to finish reading


class Table(StrEnum):
    MATCHES = "matches"
    SETTINGS = "settings"
    HABITS = "habits"
    NOTES = "notes"


Name = str | int
Rows = Mapping[tuple[Table, Name], str]


class Unsound(Exception):
    """The file is missing, damaged or of an earlier format, and has to be made anew."""


class Newer(Exception):
    """The file belongs to a later release."""


# A damaged schema can also put bytes that are no text, or a huge length, into SQLite's answer.
FAULTS = (sqlite3.Error, OSError, UnicodeError, MemoryError, Unsound, Newer)


def checksum(table: Table, name: Name, value: str) -> int:
    return crc32(f"{table} {name!r} {value}".encode())


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Even to read: only a connection that may write can roll back a commit that was cut short."""
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    db = sqlite3.connect(uri, BUSY_WAIT, check_same_thread=False, uri=True)
    db.text_factory = lambda raw: raw.decode(errors="replace")  # so that a bad byte spoils one row alone
    return db


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def check_version(db: sqlite3.Connection) -> None:
    version = version_of(db)
    # One bad bit in the header must not pass for a later release, so a note has the version too.
    slipped = (version ^ VERSION).bit_count() == 1
    if version > VERSION and not (slipped and dict(read(db, Table.NOTES)).get("version") == str(VERSION)):
        raise Newer
    if version != VERSION:
        raise Unsound(f"its format is {version}")


def check_structure(db: sqlite3.Connection, table: Table | None = None) -> None:
    (verdict,) = db.execute(f"PRAGMA integrity_check({table or 1})").fetchone()
    if verdict != "ok":
        raise Unsound(verdict)


def check_quickly(db: sqlite3.Connection) -> None:
    """For damage that hides a row, which would have a setting reset or a match's number used again."""
    for table in (Table.SETTINGS, Table.HABITS, Table.NOTES):
        check_structure(db, table)
    # No row is ever deleted, so the table's last number and its index's count agree.
    (agree,) = db.execute(
        "SELECT (SELECT ifnull(max(rowid), 0) FROM matches) = (SELECT count(*) FROM matches)"
    ).fetchone()
    if not agree:
        raise Unsound("its index has lost count of its matches")


def read(db: sqlite3.Connection, table: Table, before: int | None = None) -> Iterator[tuple[Name, str]]:
    """The greatest name first."""
    where = "" if before is None else "WHERE name < :before"
    query = f"SELECT name, value, checksum FROM {table} {where} ORDER BY name DESC"
    for name, value, recorded in db.execute(query, {"before": before}):
        if recorded != checksum(table, name, value):
            raise Unsound(f"row {name!r} of {table} fails its checksum")
        yield name, value


def write(db: sqlite3.Connection, rows: Rows) -> None:
    """All of them, or none."""
    with db:
        for (table, name), value in rows.items():
            db.execute(
                f"INSERT INTO {table} VALUES (?, ?, ?) ON CONFLICT (name) "
                "DO UPDATE SET value = excluded.value, checksum = excluded.checksum",
                (name, value, checksum(table, name, value)),
            )


def lay_out(db: sqlite3.Connection) -> None:
    tables = "".join(f"CREATE TABLE {table} (name PRIMARY KEY, value TEXT, checksum INT);" for table in Table)
    db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {tables}")
    write(db, {(Table.NOTES, "version"): str(VERSION)})


def create(path: Path, fill: Callable[[sqlite3.Connection], object]) -> None:
    """Put a new file at `path`. Until it is whole and on the disk, the old one stays."""
    draft = path.with_name("matches.draft.db")
    draft.unlink(missing_ok=True)
    try:
        with closing(connect(draft, "rwc")) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            fill(db)
        _sync(draft)
        Path(f"{path}-journal").unlink(missing_ok=True)  # or it would be played back into the new file
        draft.replace(path)
        _sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
