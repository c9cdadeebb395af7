"""A second copy of the saves, for whatever damage takes from the first. Its own failures stop nothing."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from . import database
from .database import FAULTS, Rows

ROOM_TO_PLAY = 1_000_000  # bytes that it leaves free
UNFILLED = 0  # a new spare's version, until it has every row


def keep_if_later(path: Path, last_id: int) -> None:
    """Set the spare aside if it has matches after that one, as it does when a backup has been restored."""
    with suppress(*FAULTS):
        with closing(database.connect(path)) as copy:
            is_later = copy.execute("SELECT 1 FROM matches WHERE name > ?", [last_id]).fetchone()
        if is_later:
            database.set_aside(path)


def discard_if_older(path: Path, keep_in_place_of: Path | None = None) -> None:
    """Remove a spare of an earlier format, or keep it as that format's copy of a damaged file."""
    with suppress(*FAULTS):
        with closing(database.connect(path)) as copy:
            version = database.version_of(copy)
        if version in database.OLDER_VERSIONS and keep_in_place_of:
            path.replace(database.name_for_older(keep_in_place_of, version))
        elif version in database.OLDER_VERSIONS:
            path.unlink()


def has_room(folder: Path, growth: int = 0) -> bool:
    """Whether the saves could grow by that many bytes, and still leave room to play."""
    return shutil.disk_usage(folder).free >= growth + ROOM_TO_PLAY


def add_to(path: Path, rows: Rows, sync: bool) -> None:
    """Without `sync`, a power cut may lose the rows or corrupt the spare. Each start makes that good."""
    with suppress(*FAULTS):
        _write(path, rows)
        if sync:
            database.sync(path)


def refresh(path: Path, original: Path, batches: Callable[[], Iterator[Rows]]) -> Iterator[None]:
    """Bring the spare up to date, one batch a step. If it cannot be read, set it aside and fill a new one."""
    if path.exists():
        try:
            yield from _fill(path, original, batches())
            return
        except FAULTS as error:
            if _is_readable(path) and database.trouble_from(error):
                raise
            database.set_aside(path)
    yield from _fill(path, original, batches())


def _fill(path: Path, original: Path, batches: Iterator[Rows]) -> Iterator[None]:
    growth = original.stat().st_size - (path.stat().st_size if path.exists() else 0)
    if not has_room(path.parent, growth):
        return
    if not path.exists():
        database.make_anew(path, (), version=UNFILLED)
    for batch in batches:
        _write(path, batch)
        yield
    with closing(database.connect(path)) as copy:
        if database.pragma(copy, "user_version") != database.VERSION:
            copy.execute(f"PRAGMA user_version = {database.VERSION}")


def _write(path: Path, rows: Rows) -> None:
    with closing(database.connect(path)) as copy:
        copy.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = OFF")
        database.write(copy, rows.items())


def _is_readable(path: Path) -> bool:
    with suppress(*FAULTS), closing(database.connect(path)) as copy:
        database.pragma(copy, "user_version")
        return True
    return False
