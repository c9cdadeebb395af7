"""Reads whatever is sound in a damaged file, in any format."""

import json
import os
import shutil
import sqlite3
from collections.abc import Container, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pocket_cricket.common.messages import Mended

from . import database, migrations, queries
from .database import FAULTS, SOURCES, VERSION, Progress, Replacement, RowKind, RowName, Unreadable
from .migrations import format_2
from .reader import LAST_PLAYED, LEDGER
from .rows import NONSENSE
from .spare import UNFILLED

LONGEST_GAP = 10_000  # row numbers tried in vain before a table is given up


@dataclass
class _Found:
    rows: dict[tuple[RowKind, RowName], str] = field(default_factory=dict)
    # Of the rows that it had, where it can still tell.
    counts: dict[RowKind, int] = field(default_factory=dict)
    version: int | None = None  # as its header states it
    intact: bool = False


def salvage(path: Path, spare: Path, suspects: Container[RowName] | None, progress: Progress) -> Replacement:
    """The file's sound rows in today's format, with the spare's for the rest.

    The `suspects` among the matches, or with None all of them, are replayed and must also make sense.
    """
    file = _search(path, suspects, progress)
    old_version = None if file.version == VERSION else file.version
    if file.intact:
        return Replacement(file.rows, old_version=old_version)
    copy = _search(spare, suspects, progress, is_spare=True)
    return Replacement(
        copy.rows | file.rows, _losses(file, copy), os.path.lexists(spare) and not copy.intact, old_version
    )


def _losses(file: _Found, copy: _Found) -> Mended:
    """What neither file has, and what only a spare that may be out of date has."""
    rows, borrowed = copy.rows | file.rows, copy.rows.keys() - file.rows.keys()
    spare_is_behind = any(
        copy.rows.get(key) != value for key, value in file.rows.items() if key[0] in SOURCES
    )

    def missing(table: RowKind) -> int | None:
        counts = [found.counts[table] for found in (file, copy) if table in found.counts]
        return max(0, max(counts) - sum(kind is table for kind, _ in rows)) if counts else None

    def is_stale(table: RowKind) -> bool:
        return spare_is_behind and any(kind is table for kind, _ in borrowed)

    in_hand = RowKind.MATCHES, json.loads(rows.get((RowKind.NOTES, "in hand"), "null"))
    unaccounted_for = bool(copy.rows) and RowKind.MATCHES not in file.counts
    return Mended(
        missing(RowKind.MATCHES),
        play_lost=unaccounted_for or in_hand in borrowed or is_stale(RowKind.MATCHES),
        settings_lost=missing(RowKind.SETTINGS) != 0 or is_stale(RowKind.SETTINGS),
        habits_lost=missing(RowKind.HABITS) != 0 or is_stale(RowKind.HABITS),
    )


def _search(
    path: Path, suspects: Container[RowName] | None, progress: Progress, is_spare: bool = False
) -> _Found:
    found, spoiled = _Found(), 0
    with suppress(*FAULTS), _rolled_back(path) as readable, closing(database.connect(readable)) as db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN")
        db.execute("PRAGMA writable_schema = ON")  # which also means: do without what is spoiled in it
        tables = {row["name"] for row in db.execute("SELECT name FROM sqlite_master")}
        # The version in the header may be what is damaged, so the tables have the last word on the format.
        found.version, version = database.version_of(db), database.pragma(db, "user_version")
        is_format_2 = "in_hand" in tables or (version == 2 and RowKind.NOTES not in tables)
        expected, read_row = (format_2.TABLES, format_2.convert) if is_format_2 else (SOURCES, _checked)
        for table in tables.intersection([*expected, RowKind.SUMMARIES]):
            for row in _reachable_rows(db, table):
                try:
                    found.rows |= read_row(table, row)
                except NONSENSE:
                    spoiled += 1
        # An index can count rows that are lost. Format 2 kept the ticket among the settings.
        for table, way in product((RowKind.MATCHES, RowKind.SETTINGS, RowKind.HABITS), ("NOT INDEXED", "")):
            with suppress(*FAULTS):
                which = "WHERE name != 'ticket'" if table is RowKind.SETTINGS else ""
                found.counts[table] = db.execute(f"SELECT count(*) FROM {table} {way} {which}").fetchone()[0]
        if version == UNFILLED and is_spare:
            # It is filled from the latest match back, so that one's number is the only count to trust.
            numbers = (int(name) for kind, name in found.rows if kind is RowKind.MATCHES)
            found.counts = {RowKind.MATCHES: latest} if (latest := max(numbers, default=0)) else {}
        database.check_structure(db)
        found.intact = not spoiled and found.version is not None and tables.issuperset(expected)
    if found.rows and found.version != VERSION:
        found.rows = migrations.upgraded(found.rows, progress)
    for note in (LEDGER, LAST_PLAYED):  # they may not go with the matches that are left
        found.rows.pop(note, None)
    matches = [
        key for key in found.rows if key[0] is RowKind.MATCHES and (suspects is None or key[1] in suspects)
    ]
    for key in migrations.reporting(matches, len(matches), progress):
        try:
            queries.read_match(key[1], found.rows[key])
        except Unreadable:
            del found.rows[key]
            found.intact = False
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


def _reachable_rows(db: sqlite3.Connection, table: str) -> Iterator[dict[str, Any]]:
    """Seek each row by number, since a scan would stop at the first bad page. A failure is an empty row."""
    query = f"SELECT rowid AS number, * FROM {table} WHERE rowid >= ? LIMIT 1"
    number, last_found, seen = 0, 0, set()
    while number - last_found < LONGEST_GAP:
        number += 1
        try:
            row = db.execute(query, [number]).fetchone()
        except FAULTS:
            yield {}
            continue
        if row is None:
            return
        columns = dict(row)
        if (rowid := columns.pop("number")) not in seen:
            seen.add(rowid)
            last_found = number
            yield columns


def _checked(table: str, row: Mapping[str, Any]) -> database.Rows:
    name, value, recorded = row.values()
    if recorded != database.checksum(RowKind(table), name, value):
        raise ValueError("it fails its checksum")
    return {(RowKind(table), name): value}
