"""The saves in a data folder. Saving never raises for the disk's sake: it answers with what went wrong.

A change is owed until it is written, and queries see what is owed. When the file is missing, damaged or old,
all that can be salvaged is owed, and the next save makes the file anew.
"""

import fcntl
import heapq
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import Change, Mended, Stored, Trouble
from pocket_cricket.ui.settings import PanelType

from . import database, queries, rows, spare
from .database import FAULTS, Kind, Name
from .salvage import Salvage, salvage

T = TypeVar("T")

log = logging.getLogger(__name__)


class Store:
    """It only reads, even beside a running handheld, until `load`. Use it from one thread at a time."""

    def __init__(
        self, folder: Path, tell: Callable[[Mended], None] = lambda news: None, lasting: bool = True
    ) -> None:
        self.path, self._spare = folder / "matches.db", folder / "matches.copy.db"
        self._tell = tell
        self._at_best = None if lasting else Trouble.IN_MEMORY
        self._db: sqlite3.Connection | None = None
        self._lock: ExitStack | None = None
        self._owed: dict[tuple[Kind, Name], str] = {}
        self._salvaged: Salvage | None = None
        self._checked = False
        self._refusal: Trouble | None = Trouble.READ_ONLY
        self._reported: Trouble | None = None

    def load(self) -> Stored:
        self._refusal = None
        try:
            self._take_folder()
        except BlockingIOError as error:
            self._refusal = self._report(error)
        except OSError as error:
            self._report(error)
        try:
            stored = self.ask(queries.left_behind)
        except FAULTS as error:
            # Saving beside matches that could not be read would use their numbers again.
            stored, self._refusal = Stored(), self._report(error)
        if self._refusal:
            stored = replace(stored, in_hand=None, ticket=None)
        return replace(stored, trouble=self._refusal or self._reported or self._at_best)

    def ask(self, query: Callable[[queries.Read], T]) -> T:
        """Raises one of `FAULTS` if the disk will not give up the file."""
        return self._attempt(lambda: query(self._read))

    def save(self, changes: Sequence[Change]) -> Trouble | None:
        """One transaction, for these and all that is owed. The first also checks the whole file."""
        for change in changes:
            self._owed |= rows.to_rows(change)
        if self._refusal:
            return self._refusal
        try:
            self._attempt(self._write)
        except FAULTS as error:
            return self._report(error)
        only_balls = all(isinstance(change, Sheet) and not change.match.result for change in changes)
        spare.add_to(self._spare, self._owed, sync=not only_balls or bool(self._reported))
        self._owed, self._reported = {}, None
        return self._at_best

    def close(self) -> None:
        if self._owed:
            self.save([])
        self._disconnect()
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
            if self._salvaged or not database.calls_for_salvage(error, self.path):
                raise
            self._salvaged = salvage(self.path, self._spare)
            self._owed = self._salvaged.rows | self._owed
            if damage := self._salvaged.damage:
                log.error("%s is damaged (%s); matches lost: %s", self.path, error, damage.matches_lost)
        return job()

    def _read(self, table: Kind, before: int | None = None) -> Iterator[tuple[Name, str]]:
        owed = [
            (name, value)
            for (where, name), value in self._owed.items()
            if where is table and (before is None or int(name) < before)
        ]
        saved = () if self._salvaged else database.read(self._connect(), table, before)
        current = (row for row in saved if (table, row[0]) not in self._owed)
        return heapq.merge(sorted(owed, reverse=True), current, reverse=True)

    def _write(self) -> None:
        if self._salvaged:
            self._take_folder()
            damage = self._salvaged.damage
            # Only a file that has been carried over whole may go.
            database.make_anew(self.path, self._owed, keep_old=bool(damage) or not self._salvaged.rows)
            self._salvaged, self._checked = None, False
            if damage:
                self._tell(damage)
        else:
            database.write(self._connect(), self._owed)
        if not self._checked:
            database.check_all(self._connect())
            spare.renew(self._spare, self._connect(), self.path.stat().st_size)
            self._checked = True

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

    def _report(self, error: Exception) -> Trouble:
        trouble = database.trouble_from(error) or Trouble.FAILING
        if trouble != self._reported:
            log.warning("not saving to %s: %s (%r)", self.path, trouble.lower(), error)
        self._reported = trouble
        return trouble


def chosen_panel(folder: Path) -> PanelType | None:
    with suppress(*FAULTS), closing(Store(folder)) as saves:
        return saves.ask(queries.settings).panel
    return None
