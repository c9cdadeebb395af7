"""The saves in a data folder. Saving never raises for the disk's sake: it answers with what went wrong.

A change is owed until it is written, and queries see what is owed. When the file is missing or damaged, or is
old and could not be upgraded on the disk, queries see its replacement, which the next save writes.
"""

import fcntl
import logging
import os
import sqlite3
from collections import ChainMap
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pocket_cricket.common.messages import Change, Counted, Mended, News, Stored, Trouble
from pocket_cricket.common.settings import Settings
from pocket_cricket.table.sheet import Sheet

from . import database, rows, spare
from .database import FAULTS, SOURCES, Key, Progress, Replacement, RowKind, RowName, Rows, Unreadable
from .reader import LAST_PLAYED, LEDGER, Reader, last_played, left_behind

if TYPE_CHECKING:
    from .bookkeeper import Bookkeeper

FILE, SPARE = "matches.db", "matches.copy.db"
BATCH = 10  # rows copied at a time, which is the most that a save waits behind
CACHE_BATCH = 100  # rows that a recount gathers for one transaction

T = TypeVar("T")

log = logging.getLogger(__name__)


def _unwatched(done: float) -> None:
    pass


class Store:
    """Until `load` succeeds it only reads, even beside a running handheld. Use one thread at a time."""

    def __init__(
        self,
        folder: Path,
        tell: Callable[[Counted | Mended | News], None] = lambda news: None,
        lasting: bool = True,
    ) -> None:
        self.path, self._spare = folder / FILE, spare.Spare(folder / SPARE)
        self.opened = False  # for saving
        self._tell = tell
        self._at_best = None if lasting else Trouble.IN_MEMORY
        self._db: sqlite3.Connection | None = None
        self._lock: ExitStack | None = None
        self._owed: dict[Key, str] = {}
        self._offered: dict[Key, str] = {}  # rows of the cache, which may be dropped
        self._progress: Progress = _unwatched  # set only while loading
        self._replacement: Replacement | None = None
        self._books: Bookkeeper | None = None
        self._last_played = 0, 0
        self._copying: Iterator[None] = iter(())  # the steps that are left of bringing the spare up to date
        self._reported: Trouble | None = None

    def load(self, progress: Progress = _unwatched) -> Stored:
        """What the last run left. If that cannot be read, the store stays shut until a later try.

        An old file is upgraded first, and `progress` is told what fraction of that is done.
        """
        try:
            self._take_folder()
        except OSError as error:
            return Stored(opened=False, trouble=self._report(error, database.trouble_from(error)))
        self._progress = progress
        try:
            self._upgrade_if_older()
            stored, self._last_played = self.ask(left_behind), self.ask(last_played)
        except FAULTS as error:
            trouble = Trouble.NEWER if isinstance(error, database.Newer) else Trouble.UNREADABLE
            return Stored(opened=False, trouble=self._report(error, trouble))
        finally:
            self._progress = _unwatched
        self._spare.keep_if_later(stored.last_id)
        self.opened, self._copying = True, self._copy_to_the_spare()
        figures = self._open_books(stored.in_hand).figures if stored.in_hand else None
        return replace(stored, figures=figures, latest_id=self._last_played[0] or None, trouble=self._at_best)

    def ask(self, query: Callable[[Reader], T]) -> T:
        """Raises one of `FAULTS` if the disk will not give up the file."""
        try:
            return self._attempt(lambda: query(self._reader()))
        except Unreadable as error:
            if self._books:  # there may be more such matches, and looking for them must hold up no move
                self._books.distrust(replay=True)
                self._tell(News.SAVES_DAMAGED)
                raise
            self.mend(error)
        return query(self._reader())

    def owe(self, changed: Rows) -> None:
        """Have these rows written with the next transaction, and with every one after until they are."""
        self._owed |= changed
        for key in changed:
            self._offered.pop(key, None)

    def offer(self, cached: Rows) -> None:
        """Have these rows written some time, if there is room. No match ever waits for them."""
        self._offered |= cached

    def mend(self, error: Exception, suspects: Container[RowName] | None = None) -> None:
        """Find what to make the file anew with. After `Unreadable`, replay the `suspects`, or else all."""
        self._disconnect()
        if os.path.lexists(self.path) or os.path.lexists(self._spare.path):
            from .salvage import salvage  # here, since few starts need it

            suspects = suspects if isinstance(error, Unreadable) else ()
            self._replacement = salvage(self.path, self._spare.path, suspects, self._progress)
        else:
            self._replacement = Replacement({})
        if damage := self._replacement.damage:
            lost = {None: "an unknown number", 0: "none"}.get(damage.matches_lost, damage.matches_lost)
            cause = "not all of it could be upgraded" if isinstance(error, database.Older) else error
            fault = f"is damaged ({cause})" if self.path.exists() else "is missing, so its spare is used"
            log.error("%s %s; matches lost: %s", self.path, fault, lost)
        if self._books:
            self._books.distrust()
            self._tell(News.SAVES_DAMAGED)

    def save(self, changes: Sequence[Change]) -> Trouble | None:
        """One transaction, for these and all that is owed. A store that is shut takes no changes."""
        if not self.opened:
            return self._reported
        books = self._open_books()
        for change in changes:
            if isinstance(change, Sheet):
                books.enter(change)
            else:
                self.owe(rows.to_rows(change))
        try:
            self._attempt(self._write)
        except FAULTS as error:
            return self._report(error, database.trouble_from(error))
        only_balls = all(isinstance(change, Sheet) and not change.match.result for change in changes)
        self._spare.add(_without_the_cache(self._owed), sync=not only_balls or bool(self._reported))
        self._owed, self._reported = {}, None
        return self._at_best

    def check_some(self) -> bool:
        """Take a short step in recounting the matches or copying them to the spare, if any is left."""
        if not self.opened:
            return False
        with suppress(StopIteration, *FAULTS):
            if self._open_books().count_some():
                if len(self._offered) >= CACHE_BATCH:
                    self._write_offered()
                return True
            self._write_offered()
            if self._owed and not (self._reported or self._replacement):
                self.save([])
            if not self._replacement:  # by now every row has proved sound
                next(self._copying)
                return True
        return False

    def close(self) -> None:
        if self._owed:
            self.save([])
        self._copying = iter(())
        self._disconnect()
        self._spare.close()
        if self._lock:
            self._lock.close()

    def _open_books(self, in_hand: Sheet | None = None) -> "Bookkeeper":
        """Home needs no records, so unless a match is in hand they are loaded with the first save."""
        if self._books is None:
            from .bookkeeper import Bookkeeper

            self._books = Bookkeeper(self, self._tell, self._last_played, in_hand)
            if figures := self._books.figures:
                self._tell(Counted(figures))
        return self._books

    def _copy_to_the_spare(self) -> Iterator[None]:
        if not self._replacement:
            self._spare.discard_if_older()
        return self._spare.refresh(self.path, self._batches)

    def _batches(self) -> Iterator[Rows]:
        """Every row, a few at a time. Each batch is read only when it is asked for, and so is up to date."""
        for table in SOURCES:
            last = None
            while batch := self.ask(partial(_batch, table=table, before=last)):
                yield _without_the_cache(batch)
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
            is_mendable = not isinstance(error, Unreadable) and database.calls_for_salvage(error, self.path)
            if self._replacement or not is_mendable:
                raise
            self.mend(error)
        return job()

    def _upgrade_if_older(self) -> None:
        """If this fails, reading meets the same fault and deals with it."""
        with suppress(*FAULTS):
            try:
                self._connect()
            except database.Older as older:
                from .migrations import read_older  # here, since few starts need it

                self._progress(0)
                kept = database.name_for_older(self.path, older.version)
                database.make_anew(self.path, read_older(self.path, self._progress), [kept])

    def _write_offered(self) -> None:
        offered, self._offered = self._offered, {}
        with suppress(*FAULTS):
            if offered and not self._replacement and spare.has_room(self.path.parent):
                database.write(self._connect(), offered.items())

    def _reader(self) -> Reader:
        if self._replacement:
            return Reader(ChainMap(self._owed, self._replacement.rows))
        return Reader(self._owed, self._connect())

    def _write(self) -> None:
        if (replacement := self._replacement) is None:
            database.write(self._connect(), self._owed.items())
            return
        keep_as = [database.name_for_damaged(self.path)] if replacement.damage else []
        if replacement.old_version:
            keep_as.append(database.name_for_older(self.path, replacement.old_version))
        database.make_anew(self.path, (replacement.rows | self._owed).items(), keep_as)
        if replacement.spare_is_damaged:
            self._spare.set_aside()
        elif replacement.damage:  # an older release would need the sound copy to go back to
            self._spare.discard_if_older(keep_in_place_of=self.path)
        self._replacement = None
        self._copying = self._copy_to_the_spare()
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


def _batch(saves: Reader, table: RowKind, before: RowName | None) -> Rows:
    return {(table, name): value for name, value in islice(saves.scan(table, before), BATCH)}


def _without_the_cache(changed: Rows) -> Rows:
    return {
        key: value for key, value in changed.items() if key[0] in SOURCES and key not in (LEDGER, LAST_PLAYED)
    }


def display_settings(folder: Path) -> Settings:
    """The panel's saved settings, read without upgrading or mending. Every format keeps them alike."""
    query = "SELECT name, value FROM settings WHERE name IN ('panel', 'flip', 'brightness')"
    for file in (FILE, SPARE):
        with suppress(*FAULTS), closing(database.connect(folder / file)) as db:
            return rows.settings_from(db.execute(query))
    return Settings()
