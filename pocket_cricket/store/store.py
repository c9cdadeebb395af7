"""The saves in a data folder. Saving never raises for the disk's sake: it answers with what went wrong.

A change is owed until it is written, and queries see what is owed. When the file is old, all its rows are
owed; when it is missing or damaged, all that can be salvaged. The next save then makes the file anew.
"""

import fcntl
import heapq
import json
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import Change, Mended, Stored, Trouble
from pocket_cricket.ui.settings import PanelType

from . import database, queries, rows, spare
from .database import FAULTS, Kind, Name, Replacement, Rows

FILE, SPARE = "matches.db", "matches.copy.db"
BATCH = 10  # rows checked at a time, which is the most that a save waits behind

T = TypeVar("T")

log = logging.getLogger(__name__)


class Store:
    """Until `load` succeeds it only reads, even beside a running handheld. Use one thread at a time."""

    def __init__(
        self, folder: Path, tell: Callable[[Mended], None] = lambda news: None, lasting: bool = True
    ) -> None:
        self.path, self._spare = folder / FILE, folder / SPARE
        self.opened = False  # for saving
        self._tell = tell
        self._at_best = None if lasting else Trouble.IN_MEMORY
        self._db: sqlite3.Connection | None = None
        self._lock: ExitStack | None = None
        self._owed: dict[tuple[Kind, Name], str] = {}
        self._replacement: Replacement | None = None
        self._check: Iterator[None] | None = None  # the steps that are left of checking the file
        self._reported: Trouble | None = None

    @property
    def needs_mending(self) -> bool:
        """Whether the next save will make the file anew."""
        return self._replacement is not None

    def load(self) -> Stored:
        """What the last run left. If that cannot be read, the store stays shut until a later try."""
        try:
            self._take_folder()
        except OSError as error:
            return Stored(opened=False, trouble=self._report(error, database.trouble_from(error)))
        try:
            stored = self.ask(queries.left_behind)
            if (ledger := self.ask(partial(queries.saved_ledger, in_hand=stored.in_hand))) is None:
                ledger = self.ask(queries.recount)
                self._owed |= rows.to_rows(ledger)
        except FAULTS as error:
            trouble = Trouble.NEWER if isinstance(error, database.Newer) else Trouble.UNREADABLE
            return Stored(opened=False, trouble=self._report(error, trouble))
        spare.keep_if_later(self._spare, stored.last_id)
        self.opened, self._check = True, self._check_and_copy()
        return replace(stored, ledger=ledger, trouble=self._at_best)

    def ask(self, query: Callable[[queries.Read], T]) -> T:
        """Raises one of `FAULTS` if the disk will not give up the file."""
        return self._attempt(lambda: query(self._read))

    def save(self, changes: Sequence[Change]) -> Trouble | None:
        """One transaction, for these and all that is owed. A store that is shut takes no changes."""
        if not self.opened:
            return self._reported
        for change in changes:
            self._owed |= rows.to_rows(change)
        try:
            self._attempt(self._write)
        except FAULTS as error:
            return self._report(error, database.trouble_from(error))
        only_balls = all(isinstance(change, Sheet) and not change.match.result for change in changes)
        spare.add_to(self._spare, self._owed, sync=not only_balls or bool(self._reported))
        self._owed, self._reported = {}, None
        return self._at_best

    def check_some(self) -> bool:
        """Take a short step in checking the file and copying it to the spare, and say if more are to come."""
        with suppress(StopIteration, *FAULTS):
            if self._check and not self._replacement:
                next(self._check)
                return True
        return False

    def close(self) -> None:
        if self._owed:
            self.save([])
        self._check = None
        self._disconnect()
        if self._lock:
            self._lock.close()

    def _check_and_copy(self) -> Iterator[None]:
        """The spare is brought up to date only when every row of the file has proved sound."""
        for _ in self._batches():
            yield
        yield from spare.refresh(self._spare, self.path, self._batches)

    def _batches(self) -> Iterator[Rows]:
        """Every row, a few at a time. Each batch is read only when it is asked for, and so is up to date."""
        for table in Kind:
            last = None
            while batch := self.ask(partial(_batch, table=table, before=last)):
                yield batch
                _, last = min(batch)

    def _attempt(self, job: Callable[[], T]) -> T:
        with suppress(*FAULTS):
            return job()
        # A connection remembers a disk that was read-only, or a file that has since gone.
        self._disconnect()
        try:
            return job()
        except FAULTS as error:
            self._disconnect()
            if self._replacement or not database.calls_for_salvage(error, self.path):
                raise
            self._replacement = self._upgrade() if isinstance(error, database.Older) else self._salvage(error)
            self._owed = {**self._replacement.rows, **self._owed}
        return job()

    def _upgrade(self) -> Replacement:
        from .upgrade import read_older  # here, since few starts need it

        try:
            return Replacement(read_older(self.path))
        except FAULTS as error:
            return self._salvage(error)

    def _salvage(self, error: Exception) -> Replacement:
        from .salvage import salvage  # likewise

        replacement = salvage(self.path, self._spare)
        if damage := replacement.damage:
            log.error("%s is damaged (%s); matches lost: %s", self.path, error, damage.matches_lost)
        return replacement

    def _read(self, table: Kind, before: Name | None = None) -> Iterator[tuple[Name, str]]:
        owed = [
            (name, value)
            for (where, name), value in self._owed.items()
            if where is table and (before is None or name < before)  # type: ignore[operator]
        ]
        saved = () if self._replacement else database.read(self._connect(), table, before)
        current = (row for row in saved if (table, row[0]) not in self._owed)
        return heapq.merge(sorted(owed, reverse=True), current, reverse=True)

    def _write(self) -> None:
        if (replacement := self._replacement) is None:
            database.write(self._connect(), self._owed)
            return
        # Only a file that has been carried over whole may go.
        database.make_anew(self.path, self._owed, keep_old=bool(replacement.damage))
        if replacement.spare_is_damaged:
            database.set_aside(self._spare)
        self._replacement, self._check = None, self._check_and_copy()
        if replacement.damage:
            self._tell(replacement.damage)

    def _take_folder(self) -> None:
        """Lock the folder itself, which needs no writing and ends with the process."""
        if self._lock is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with ExitStack() as lock:
                folder = os.open(self.path.parent, os.O_RDONLY)
                lock.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self._lock = lock.pop_all()

    def _connect(self) -> sqlite3.Connection:
        self._db = self._db or database.open_saves(self.path)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _report(self, error: Exception, trouble: Trouble | None) -> Trouble:
        trouble = trouble or Trouble.FAILING
        if trouble != self._reported:
            log.warning("not saving to %s: %s (%r)", self.path, trouble.lower(), error)
        self._reported = trouble
        return trouble


def _batch(read: queries.Read, table: Kind, before: Name | None) -> Rows:
    return {(table, name): value for name, value in islice(read(table, before), BATCH)}


def chosen_panel(folder: Path) -> PanelType | None:
    """The saved panel type, read without upgrading or mending anything. Every format keeps it alike."""
    for file in (FILE, SPARE):
        with suppress(*FAULTS, TypeError, ValueError), closing(database.connect(folder / file)) as db:
            (value,) = db.execute("SELECT value FROM settings WHERE name = 'panel'").fetchone()
            return PanelType(json.loads(value))
    return None
