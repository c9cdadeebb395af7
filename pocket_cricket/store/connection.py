"""A connection to a file of saves that is kept open, and is opened afresh after a fault."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from .database import FAULTS

T = TypeVar("T")


class KeptConnection:
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        self._connect = connect
        self._db: sqlite3.Connection | None = None

    def get(self) -> sqlite3.Connection:
        self._db = self._db or self._connect()
        return self._db

    def attempt(self, job: Callable[[], T]) -> T:
        """Do a job that uses `get`. After one of `FAULTS` it has a second try, on a new connection."""
        with suppress(*FAULTS):
            return job()
        self.close()  # a connection remembers a disk that was read-only, or a file that has since gone
        try:
            return job()
        except FAULTS:
            self.close()
            raise

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
