"""Reads whatever is sound in a file that cannot be used as it is."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pocket_cricket.ui.messages import Mended

from . import database, version_2
from .database import FAULTS, Kind, Name

LONGEST_GAP = 10_000  # row numbers tried in vain before a table is given up


class Salvage(NamedTuple):
    rows: dict[tuple[Kind, Name], str]
    damage: Mended | None  # None if the file is only old, or is yet to be made


@dataclass
class _Found:
    rows: dict[tuple[Kind, Name], str] = field(default_factory=dict)
    counts: dict[Kind, int] = field(default_factory=dict)  # of the rows that it had, where it can still tell
    intact: bool = False


def salvage(path: Path, spare: Path) -> Salvage:
    """The file's sound rows, with the spare's for the rest."""
    file = _search(path)
    if file.intact:
        return Salvage(file.rows, None)
    copy = _search(spare)
    rows = copy.rows | file.rows
    if not rows and not os.access(path, os.F_OK):
        return Salvage({}, None)

    def lost(table: Kind) -> int | None:
        counts = [found.counts[table] for found in (file, copy) if table in found.counts]
        return max(0, max(counts) - sum(where is table for where, _ in rows)) if counts else None

    return Salvage(rows, Mended(lost(Kind.MATCHES), settings_lost=lost(Kind.SETTINGS) != 0))


def _search(path: Path) -> _Found:
    found, spoiled = _Found(), 0
    with suppress(*FAULTS), _rolled_back(path) as readable, closing(database.connect(readable)) as db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN")
        db.execute("PRAGMA writable_schema = ON")  # which also means: do without what is spoiled in it
        tables = {row["name"] for row in db.execute("SELECT name FROM sqlite_master")}
        for table in tables.intersection((*Kind, *version_2.TABLES)):
            for row in _reachable_rows(db, table):
                try:
                    found.rows |= _read_row(table, row)
                except (ValueError, LookupError, TypeError, AttributeError):
                    spoiled += 1
        # An index can count rows that are lost. Format 2 kept the ticket among the settings.
        for table, way in product((Kind.MATCHES, Kind.SETTINGS), ("NOT INDEXED", "")):
            with suppress(*FAULTS):
                which = "WHERE name != 'ticket'" if table is Kind.SETTINGS else ""
                found.counts[table] = db.execute(f"SELECT count(*) FROM {table} {way} {which}").fetchone()[0]
        database.check_structure(db)
        expected = {2: version_2.TABLES, database.VERSION: tuple(Kind)}.get(
            database.pragma(db, "user_version")
        )
        found.intact = not spoiled and expected is not None and tables.issuperset(expected)
    return found


@contextmanager
def _rolled_back(path: Path) -> Iterator[Path]:
    """A commit that was cut short cannot be undone on a read-only disk, but can be in a copy."""
    journal = database.journal_of(path)
    if os.access(path, os.W_OK) or not journal.exists() or not journal.stat().st_size:
        yield path
        return
    with TemporaryDirectory() as folder:
        for file in (path, journal):
            shutil.copyfile(file, Path(folder, file.name))
        yield Path(folder, path.name)


def _reachable_rows(db: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row | None]:
    """Each is sought by its number, since a scan would stop at the first bad page. None is a failure."""
    query = f"SELECT rowid AS number, * FROM {table} WHERE rowid >= ? LIMIT 1"
    number, last_found, seen = 0, 0, set()
    while number - last_found < LONGEST_GAP:
        number += 1
        try:
            row = db.execute(query, [number]).fetchone()
        except FAULTS:
            yield None
            continue
        if row is None:
            return
        if row["number"] not in seen:
            seen.add(row["number"])
            last_found = number
            yield row


def _read_row(table: str, row: sqlite3.Row | None) -> database.Rows:
    if row is None:
        raise ValueError("its page is bad")
    _, *columns = row
    if len(columns) != 3:
        return version_2.convert(table, dict(row))
    name, value, recorded = columns
    if recorded != database.checksum(Kind(table), name, value):
        raise ValueError("it fails its checksum")
    return {(Kind(table), name): value}
