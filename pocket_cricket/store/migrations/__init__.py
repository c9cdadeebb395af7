"""Brings older saves to today's format, one format at a time.

Each `format_N` module turns that format's plain data into the next's, and leaves alone what is later already,
since a damaged file may not say which it is. They use the engine's notation and names, which are
promised to stay, and nothing of the sheet or the settings.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from .. import database
from ..database import Key, Progress, RowKind, RowName, Rows, Unsound
from ..rows import NONSENSE, to_json
from . import format_2, format_3, format_4
from .plain import Fields

PROGRESS_EVERY = 50  # matches

T = TypeVar("T")


def read_older(path: Path, progress: Progress) -> Iterator[tuple[Key, str]]:
    """An old file's rows in today's format, one at a time. Raises one of `FAULTS` if any is unsound."""
    with closing(database.connect(path)) as db:
        db.execute("BEGIN")
        database.check_structure(db)
        (total,) = db.execute("SELECT count(*) FROM matches").fetchone()
        read = _read_format_2 if database.version_of(db) == 2 else _read_checked
        others = dict(read(db, matches=False))
        matches = ((name, text) for (_, name), text in read(db, matches=True))
        yield from _upgrade(reporting(matches, total, progress), others)


def upgraded(rows: Rows, progress: Progress = lambda done: None) -> dict[Key, str]:
    """Rows of any format, as today's."""
    matches = sorted((name, text) for (kind, name), text in rows.items() if kind is RowKind.MATCHES)
    return dict(
        _upgrade(
            reporting(matches, len(matches), progress),
            {key: text for key, text in rows.items() if key[0] is not RowKind.MATCHES},
        )
    )


def reporting(matches: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    for done, match in enumerate(matches):
        if done % PROGRESS_EVERY == 0:
            progress(done / total)
        yield match


def upgraded_match(fields: Fields, history: format_4.History) -> Fields:
    return format_4.match(format_3.match(format_4.within_the_limit(fields)), history)


def _upgrade(matches: Iterable[tuple[RowName, str]], others: Rows) -> Iterator[tuple[Key, str]]:
    """`matches` come in the order of their ids. One that makes no sense is left for the store to report."""
    settings: Fields = {}
    for (kind, name), text in others.items():
        if kind is RowKind.SETTINGS:
            with suppress(ValueError):
                settings[str(name)] = json.loads(text)
    settings = format_3.settings(format_2.settings(settings))
    history = format_4.History(settings, others.get((RowKind.NOTES, "in hand"), "null"))
    for name, text in matches:
        with suppress(*NONSENSE):
            text = to_json(upgraded_match(json.loads(text), history))
        yield (RowKind.MATCHES, name), text
    for name, value in format_4.settings(settings, history).items():
        yield (RowKind.SETTINGS, name), to_json(value)
    for (kind, name), text in others.items():
        if kind is RowKind.HABITS:
            yield (kind, format_3.person(str(name))), text
        elif kind is not RowKind.SETTINGS and name != "ledger":
            yield (kind, name), text


def _read_checked(db: sqlite3.Connection, matches: bool) -> Iterator[tuple[Key, str]]:
    for table in (RowKind.MATCHES,) if matches else (RowKind.SETTINGS, RowKind.HABITS, RowKind.NOTES):
        yield from (((table, name), text) for name, text in database.read(db, table))


def _read_format_2(db: sqlite3.Connection, matches: bool) -> Iterator[tuple[Key, str]]:
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    try:
        for table in format_2.TABLES:
            if (table == "matches") == matches:
                for row in cursor.execute(f"SELECT * FROM {table} ORDER BY rowid"):
                    yield from format_2.convert(table, dict(row)).items()
    except NONSENSE as error:
        raise Unsound(repr(error)) from error
