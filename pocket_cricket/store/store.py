"""The one writer of a data folder. It never raises for the disk's sake: it answers with what went wrong.

A change is owed until it is written, and queries see what is owed. A file that is missing, damaged or old
is made anew from its sound rows and its copy's.
"""

import errno
import fcntl
import itertools
import logging
import os
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pocket_cricket.ui.messages import Change, Mended, Stored, Trouble

from . import database, queries, rows
from .database import FAULTS, Newer, Table
from .reader import Reader
from .salvage import salvage

T = TypeVar("T")

log = logging.getLogger(__name__)


class Store(Reader):
    """Call `load` once, and then `check`. After that, use it from one thread at a time."""

    def __init__(self, folder: Path, tell: Callable[[Mended], None], lasting: bool = True) -> None:
        super().__init__(folder)
        self._tell = tell
        self._at_best = None if lasting else Trouble.IN_MEMORY
        self._lock: ExitStack | None = None
        self._refusal: Trouble | None = None
        self._reported: Trouble | None = None

    def load(self) -> Stored:
        try:
            self._take_folder()
            return replace(self._attempt(lambda: queries.left_behind(self._read)), trouble=self._at_best)
        except FAULTS as error:
            trouble = self._report(error)
        stored = Stored()
        if trouble in (Trouble.IN_USE, Trouble.NEWER):
            self._refusal = trouble
        try:
            stored = self.ask(queries.left_behind)
        except FAULTS:
            self._refusal = trouble  # or the matches that could not be read would lose their numbers
        if trouble is Trouble.IN_USE:
            stored = replace(stored, in_hand=None, ticket=None)
        return replace(stored, trouble=trouble)

    def check(self) -> None:
        """Read every row, so that damage is found while it can be mended, and then renew the copy."""

        def check_and_copy() -> None:
            db = self._connect()
            database.check_structure(db)
            for table in Table:
                deque(database.read(db, table), maxlen=0)
            database.create(self.copy, db.backup)

        if not self._refusal:
            with suppress(*FAULTS):
                self._attempt(check_and_copy)

    def save(self, changes: Iterable[Change]) -> Trouble | None:
        """One transaction, for these and all that is owed. Returns once it is on the disk, or cannot be."""
        for change in changes:
            self._owed |= rows.to_rows(change)
        if self._refusal:
            return self._refusal
        try:
            self._attempt(lambda: database.write(self._connect(), self._owed))
        except FAULTS as error:
            return self._report(error)
        # The copy is made afresh at each start, so it need not wait for the disk or survive a cut.
        with suppress(*FAULTS), closing(database.connect(self.copy)) as copy:
            copy.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            database.write(copy, self._owed)
        self._owed, self._reported = {}, None
        return self._at_best

    def close(self) -> None:
        if self._owed:
            self.save([])
        super().close()
        if self._lock:
            self._lock.close()

    def _attempt(self, job: Callable[[], T]) -> T:
        with suppress(*FAULTS):
            return job()
        # A connection remembers a disk that was read-only, or a file that has since gone.
        self._disconnect()
        try:
            return job()
        except FAULTS as error:
            self._disconnect()
            if self._refusal or self._trouble(error):
                raise
            self._rebuild(error)
        return job()

    def _take_folder(self) -> None:
        """Lock the folder itself, which needs no writing and ends with the process."""
        if self._lock is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with ExitStack() as lock:
                folder = os.open(self.path.parent, os.O_RDONLY)
                lock.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self._lock = lock.pop_all()

    def _rebuild(self, why: Exception) -> None:
        """The copy is made first, so that a cut at any point leaves the next start all that was found."""
        self._take_folder()
        found = salvage(self.path, self.copy)

        def fill(db: sqlite3.Connection) -> None:
            database.lay_out(db)
            database.write(db, found.rows)

        database.create(self.copy, fill)
        if found.damaged:
            set_aside(self.path)
            log.error("%s was damaged (%s); matches lost: %s", self.path, why, found.matches_lost)
            self._tell(Mended(found.matches_lost))
        database.create(self.path, fill)

    def _trouble(self, error: Exception) -> Trouble | None:
        """What is wrong, or None if it is the file itself."""
        code, number = getattr(error, "sqlite_errorcode", 0), getattr(error, "errno", None)
        kind = code & 0xFF
        if isinstance(error, Newer):
            return Trouble.NEWER
        if kind == sqlite3.SQLITE_BUSY or number == errno.EAGAIN:
            return Trouble.IN_USE
        if kind == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
            return Trouble.FULL
        if code == sqlite3.SQLITE_READONLY and os.access(self.path, os.W_OK):
            return None  # only its header says so
        if kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number in (
            errno.EROFS,
            errno.EACCES,
        ):
            return Trouble.READ_ONLY
        unreadable = code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
        return Trouble.FAILING if number or (kind == sqlite3.SQLITE_IOERR and not unreadable) else None

    def _report(self, error: Exception) -> Trouble:
        trouble = self._trouble(error) or Trouble.FAILING
        if trouble != self._reported:
            log.warning("not saving to %s: %s (%r)", self.path, trouble.lower(), error)
        self._reported = trouble
        return trouble


def set_aside(path: Path) -> None:
    """Keep a damaged file, and whatever SQLite has beside it, under a name that is free."""
    names = (path.with_suffix(f".damaged-{number}.db") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
