"""matches.db: named values, each with a checksum. docs/saves.md describes the format."""

import errno
import itertools
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from pocket_cricket.common.messages import Mended, Trouble

VERSION = 5
OLDER_VERSIONS = (2, 3, 4)  # that have been released
BUSY_WAIT = 1.0  # for another program to finish reading


class RowKind(StrEnum):
    """Of row. Each has an SQL table of its name."""

    MATCHES = "matches"
    SETTINGS = "settings"
    HABITS = "habits"
    NOTES = "notes"
    SUMMARIES = "summaries"  # a cache, which no spare and no older format has


SOURCES = (RowKind.MATCHES, RowKind.SETTINGS, RowKind.HABITS, RowKind.NOTES)
RowName = str | int
Key = tuple[RowKind, RowName]
Rows = Mapping[Key, str]
Progress = Callable[[float], None]
"""Is told what fraction of a long job is done."""


class Replacement(NamedTuple):
    """What a file is to be made anew with."""

    rows: dict[Key, str]
    damage: Mended | None = None  # None if the file is only old, or is yet to be made
    spare_is_damaged: bool = False
    old_version: int | None = None  # of a file that is being upgraded


class Unsound(Exception):
    """The file is missing or damaged, and has to be made anew."""


class Unreadable(Unsound):
    """A match passes its checksum, and still makes no sense."""


class Older(Exception):
    """The file is of an earlier format, and has to be upgraded."""

    def __init__(self, version: int) -> None:
        super().__init__(f"its format is {version}")
        self.version = version


class Newer(Exception):
    """The file belongs to a later release."""


# A damaged schema can also put bytes that are no text, or a huge length, into SQLite's answer.
FAULTS = (sqlite3.Error, OSError, UnicodeError, MemoryError, Unsound, Older, Newer)


def trouble_from(error: Exception) -> Trouble | None:
    """What is wrong, or None if it is the file itself."""
    code, number = getattr(error, "sqlite_errorcode", 0), getattr(error, "errno", None)
    kind = code & 0xFF
    if isinstance(error, Newer):
        return Trouble.NEWER
    if kind == sqlite3.SQLITE_BUSY or number == errno.EAGAIN:
        return Trouble.IN_USE
    if kind == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return Trouble.FULL
    if kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number in (errno.EROFS, errno.EACCES):
        return Trouble.READ_ONLY
    bad_sector = code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
    return Trouble.FAILING if number or (kind == sqlite3.SQLITE_IOERR and not bad_sector) else None


def calls_for_salvage(error: Exception, path: Path) -> bool:
    code = getattr(error, "sqlite_errorcode", 0)
    only_the_header_says_so = code == sqlite3.SQLITE_READONLY and os.access(path, os.W_OK)
    return only_the_header_says_so or code == sqlite3.SQLITE_READONLY_ROLLBACK or not trouble_from(error)


def checksum(table: RowKind, name: RowName, value: str) -> int:
    return crc32(f"{table} {name!r} {value}".encode())


def decode(raw: bytes) -> str:
    """Text from a database, in which a bad byte spoils one row alone."""
    return raw.decode(errors="replace")


def connect(path: Path) -> sqlite3.Connection:
    """Even to read: only a connection that may write can roll back a commit that was cut short."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    db = sqlite3.connect(uri, BUSY_WAIT, check_same_thread=False, uri=True)
    db.text_factory = decode
    return db


def open_saves(path: Path) -> sqlite3.Connection:
    if not path.exists():
        raise Unsound("it is missing")
    with ExitStack() as unless_sound:
        db = unless_sound.enter_context(closing(connect(path)))
        _check_version(db)
        # WAL would not open on a read-only disk, and DELETE is not durable at FULL.
        db.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL")
        db.execute("PRAGMA cache_size = 32")  # only the last few pages are ever wanted
        _check_nothing_is_hidden(db)
        unless_sound.pop_all()
    return db


def pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def application_id(version: int) -> int:
    """Since format 5 the header states the format twice, so that damage cannot pass for a release."""
    return int.from_bytes(b"PCf\0") + version


def version_of(db: sqlite3.Connection) -> int | None:
    """The format that the header states, or None if it states none or contradicts itself."""
    version, stated = pragma(db, "user_version"), pragma(db, "application_id") - application_id(0)
    if version >= 5:
        return int(version) if version == stated else None
    return int(version) if version in OLDER_VERSIONS and not 5 <= stated < 256 else None


def _check_version(db: sqlite3.Connection) -> None:
    version = version_of(db)
    if version is None:
        raise Unsound("its header states no format")
    if version > VERSION:
        raise Newer
    if version < VERSION:
        raise Older(version)


def _check_nothing_is_hidden(db: sqlite3.Connection) -> None:
    """A row that damage hid would have a setting reset, or a match's number used again. This is quick."""
    for table in (RowKind.SETTINGS, RowKind.HABITS, RowKind.NOTES):
        check_structure(db, table)
    # No row is ever deleted, so the table's last number and its index's count agree.
    query = "SELECT (SELECT ifnull(max(rowid), 0) FROM matches) = (SELECT count(*) FROM matches)"
    if not db.execute(query).fetchone()[0]:
        raise Unsound("its index has lost count of its matches")


def check_structure(db: sqlite3.Connection, table: RowKind | None = None) -> None:
    if (verdict := pragma(db, f"integrity_check({table or 1})")) != "ok":
        raise Unsound(verdict)


def read(
    db: sqlite3.Connection, table: RowKind, clause: str = "ORDER BY name", *values: RowName
) -> Iterator[tuple[RowName, str]]:
    """The rows that an SQL clause selects. Raises `Unsound` at one that fails its checksum."""
    for name, value, recorded in db.execute(f"SELECT name, value, checksum FROM {table} {clause}", values):
        if recorded != checksum(table, name, value):
            raise Unsound(f"row {name!r} of {table} fails its checksum")
        yield name, value


def write(db: sqlite3.Connection, rows: Iterable[tuple[Key, str]]) -> None:
    """All of them, or none."""
    with db:
        for (table, name), value in rows:
            db.execute(
                f"INSERT INTO {table} VALUES (?, ?, ?) ON CONFLICT (name) "
                "DO UPDATE SET value = excluded.value, checksum = excluded.checksum "
                "WHERE value IS NOT excluded.value OR checksum IS NOT excluded.checksum",
                (name, value, checksum(table, name, value)),
            )


def make_anew(
    path: Path, rows: Iterable[tuple[Key, str]], keep_as: Iterable[Path] = (), version: int = VERSION
) -> None:
    """Write a new file, which takes the place of `path` only once it is whole and on the disk.

    The old file goes, unless it is given names to `keep_as`.
    """
    draft = path.with_name("matches.draft.db")
    draft.write_bytes(b"")
    try:
        with closing(connect(draft)) as db:
            db.executescript(f"""
                PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
                PRAGMA application_id = {application_id(VERSION)}; PRAGMA user_version = {version};
            """)
            for table in RowKind:
                db.execute(f"CREATE TABLE {table} (name PRIMARY KEY, value TEXT, checksum INT)")
            write(db, rows)
        sync(draft)
        # A journal must not be played back into the new file. Reading the old one uses it up.
        with suppress(*FAULTS), closing(connect(path)) as old:
            pragma(old, "user_version")
        journal_of(path).unlink(missing_ok=True)
        for kept in keep_as if path.exists() else ():
            kept.unlink(missing_ok=True)
            try:
                os.link(path, kept)  # and not a rename, so that a cut never finds no file at all
            except OSError:  # FAT has no links
                sync(Path(shutil.copyfile(path, kept)))
        draft.replace(path)
        sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> None:
    """Rename a database that cannot be used, with its journal, so that nothing overwrites it."""
    aside = name_for_damaged(path)
    for ending in ("-wal", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")


def name_for_damaged(path: Path) -> Path:
    names = (path.with_suffix(f".damaged-{number}.db") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def name_for_older(path: Path, version: int) -> Path:
    """Where a file is kept when it is upgraded, for an older release to go back to."""
    return path.with_suffix(f".format-{version}.db")


def journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
