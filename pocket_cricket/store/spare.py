"""A second copy of the saves, for whatever damage takes from the first. Its own failures stop nothing."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from . import database
from .database import FAULTS, Rows

ROOM_TO_PLAY = 1_000_000  # bytes that it leaves free
UNFILLED = 0  # a new spare's version, until it has every row


def has_room(folder: Path, growth: int = 0) -> bool:
    """Whether the saves could grow by that many bytes, and still leave room to play."""
    return shutil.disk_usage(folder).free >= growth + ROOM_TO_PLAY


class Spare:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: sqlite3.Connection | None = None

    def keep_if_later(self, last_id: int) -> None:
        """Set it aside if it has matches after that one, as it does when a backup has been restored."""
        with suppress(*FAULTS):
            with closing(database.connect(self.path)) as copy:
                is_later = copy.execute("SELECT 1 FROM matches WHERE name > ?", [last_id]).fetchone()
            if is_later:
                self.set_aside()

    def discard_if_older(self, keep_in_place_of: Path | None = None) -> None:
        """Remove it if it is of an earlier format, or keep it as that format's copy of a damaged file."""
        self.close()
        with suppress(*FAULTS):
            with closing(database.connect(self.path)) as copy:
                version = database.version_of(copy)
            if version in database.OLDER_VERSIONS and keep_in_place_of:
                self.path.replace(database.name_for_older(keep_in_place_of, version))
            elif version in database.OLDER_VERSIONS:
                self.path.unlink()

    def set_aside(self) -> None:
        self.close()
        database.set_aside(self.path)

    def add(self, rows: Rows, sync: bool) -> None:
        """Without `sync`, a power cut may lose the rows or corrupt the spare. Each start makes that good."""
        with suppress(*FAULTS):
            self._write(rows)
            if sync:
                database.sync(self.path)

    def refresh(self, original: Path, batches: Callable[[], Iterator[Rows]]) -> Iterator[None]:
        """Bring it up to date, one batch a step. If it cannot be read, set it aside and fill a new one."""
        if self.path.exists():
            try:
                yield from self._fill(original, batches())
                return
            except FAULTS as error:
                if self._is_readable() and database.trouble_from(error):
                    raise
                self.set_aside()
        yield from self._fill(original, batches())

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _fill(self, original: Path, batches: Iterator[Rows]) -> Iterator[None]:
        path = self.path
        growth = original.stat().st_size - (path.stat().st_size if path.exists() else 0)
        if not has_room(path.parent, growth):
            return
        if not path.exists():
            self.close()
            database.make_anew(path, (), version=UNFILLED)
        for batch in batches:
            self._write(batch)
            yield
        with closing(database.connect(path)) as copy:
            if database.pragma(copy, "user_version") != database.VERSION:
                copy.execute(f"PRAGMA user_version = {database.VERSION}")

    def _write(self, rows: Rows) -> None:
        if self._db:
            with suppress(*FAULTS):
                database.write(self._db, rows.items())
                return
        self.close()  # a connection remembers a disk that was read-only, or a file that has since gone
        with ExitStack() as unless_written:
            db = unless_written.enter_context(closing(database.connect(self.path)))
            db.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = OFF")
            db.execute("PRAGMA cache_size = 32")
            database.write(db, rows.items())
            unless_written.pop_all()
        self._db = db

    def _is_readable(self) -> bool:
        with suppress(*FAULTS), closing(database.connect(self.path)) as copy:
            database.pragma(copy, "user_version")
            return True
        return False
