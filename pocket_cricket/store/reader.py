"""Answers queries from a data folder, however its file is, even while a handheld is using it."""

import heapq
import logging
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from . import database
from .database import FAULTS, Name, Newer, Rows, Table
from .queries import Read
from .salvage import salvage

T = TypeVar("T")

log = logging.getLogger(__name__)


class Reader:
    def __init__(self, folder: Path) -> None:
        self.path, self.copy = folder / "matches.db", folder / "matches.copy.db"
        self._db: sqlite3.Connection | None = None
        self._owed: dict[tuple[Table, Name], str] = {}  # newer than the file

    def ask(self, query: Callable[[Read], T]) -> T:
        """Raises one of `FAULTS` only if there is a file and nothing can be had from it or its copy."""
        try:
            return self._attempt(lambda: query(self._read))
        except Newer:
            raise
        except FAULTS as error:
            found = salvage(self.path, self.copy)
            if found.matches_lost is None:
                raise
            if found.matches_lost:
                log.warning("%s is damaged (%s); matches lost: %d", self.path, error, found.matches_lost)
            return query(partial(_among, found.rows | self._owed))

    def close(self) -> None:
        self._disconnect()

    def _attempt(self, job: Callable[[], T]) -> T:
        return job()

    def _read(self, table: Table, before: int | None = None) -> Iterator[tuple[Name, str]]:
        saved = database.read(self._connect(), table, before)
        current = ((name, value) for name, value in saved if (table, name) not in self._owed)
        return heapq.merge(_among(self._owed, table, before), current, reverse=True)

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            if not self.path.exists():
                raise database.Unsound("it is missing")
            db = database.connect(self.path)
            try:
                database.check_version(db)
                # WAL would not open on a read-only disk, and DELETE is not durable at FULL.
                db.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL")
                db.execute("PRAGMA cache_size = 32")  # only the last few pages are ever wanted
                database.check_quickly(db)
            except FAULTS:
                db.close()
                raise
            self._db = db
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


def _among(rows: Rows, table: Table, before: int | None = None) -> Iterator[tuple[Name, str]]:
    named = ((name, value) for (where, name), value in rows.items() if where is table)
    return iter(sorted((row for row in named if before is None or int(row[0]) < before), reverse=True))
