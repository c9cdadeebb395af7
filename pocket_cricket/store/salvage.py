"""Reads whatever is sound in a file that cannot be used as it is."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from . import database, version_2
from .database import FAULTS, Name, Table

LONGEST_GAP = 10_000  # row numbers tried in vain before a table is given up


class Salvage(NamedTuple):
    rows: dict[tuple[Table, Name], str]
    damaged: bool
    matches_lost: int | None  # None if too little is left to tell


@dataclass
class _Found:
    rows: dict[tuple[Table, Name], str] = field(default_factory=dict)
    matches: int | None = None  # how many the file had, if it can still tell
    only_old: bool = False


def salvage(path: Path, copy: Path) -> Salvage:
    """The file's sound rows, with the copy's for the rest."""
    file = _search(path)
    if file.only_old:  # so any copy is of some other file
        return Salvage(file.rows, damaged=False, matches_lost=0)
    spare = _search(copy)
    rows = spare.rows | file.rows
    if not os.access(path, os.F_OK) and not spare.matches:
        return Salvage(rows, damaged=False, matches_lost=0)
    counts = [found.matches for found in (file, spare) if found.matches is not None]
    kept = sum(table is Table.MATCHES for table, _ in rows)
    return Salvage(rows, damaged=True, matches_lost=max(0, max(counts) - kept) if counts else None)


def _search(path: Path) -> _Found:
    found, spoiled = _Found(), 0
    with suppress(*FAULTS), closing(database.connect(path)) as db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN")
        db.execute("PRAGMA writable_schema = ON")  # which also means: do without what is spoiled in it
        tables = [row["name"] for row in db.execute("SELECT name FROM sqlite_master")]
        for table in {*Table, *version_2.TABLES}.intersection(tables):
            for row in _reachable_rows(db, table):
                try:
                    found.rows |= _read_row(table, row)
                except (ValueError, LookupError, TypeError, AttributeError):
                    spoiled += 1
        # SQLite counts in an index if it may, and so can count rows that are lost.
        for way in ("", "NOT INDEXED"):
            with suppress(*FAULTS):
                count = db.execute(f"SELECT count(*) FROM matches {way}").fetchone()[0]
                found.matches = count if found.matches is None else found.matches
        database.check_structure(db)
        found.only_old = not spoiled and database.version_of(db) == 2 and set(version_2.TABLES) <= set(tables)
    return found


def _reachable_rows(db: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row]:
    """Each is sought by its number, since a scan would stop at the first bad page."""
    number, last_found, seen = 0, 0, set()
    while number - last_found < LONGEST_GAP:
        number += 1
        with suppress(*FAULTS):
            query = f"SELECT rowid AS number, * FROM {table} WHERE rowid >= ? LIMIT 1"
            row = db.execute(query, [number]).fetchone()
            if row is None:
                return
            if row["number"] not in seen:
                seen.add(row["number"])
                last_found = number
                yield row


def _read_row(table: str, row: sqlite3.Row) -> database.Rows:
    _, *columns = row
    if len(columns) != 3:
        return version_2.convert(table, dict(row))
    name, value, recorded = columns
    if recorded != database.checksum(Table(table), name, value):
        raise ValueError("it fails its checksum")
    return {(Table(table), name): value}
