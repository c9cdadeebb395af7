"""A second copy of the saves, for whatever damage takes from the first. Its own failures stop nothing."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from . import database
from .database import FAULTS, Name, Rows

ROOM_TO_PLAY = 1_000_000  # bytes that it leaves free


def prepare(path: Path, original: Path, last_id: Name) -> bool:
    """Make sure that there is a spare to fill, unless there is no room, and say whether there is.

    A spare that cannot be read, or that has later matches than the original, is set aside.
    """
    with suppress(*FAULTS):
        if path.exists() and not _is_usable(path, last_id):
            database.set_aside(path)
        growth = original.stat().st_size - (path.stat().st_size if path.exists() else 0)
        if shutil.disk_usage(path.parent).free > growth + ROOM_TO_PLAY:
            if not path.exists():
                database.make_anew(path, {})
            return True
    return False


def add_to(path: Path, rows: Rows, sync: bool) -> bool:
    """Write whichever rows differ, and return False if the spare proves to be damaged.

    Without `sync`, a power cut may lose the rows or corrupt the spare. Each start makes that good.
    """
    try:
        with closing(database.connect_unsynced(path)) as copy:
            database.write(copy, rows)
        if sync:
            database.sync(path)
    except FAULTS as error:
        return database.trouble_from(error) is not None
    return True


def _is_usable(path: Path, last_id: Name) -> bool:
    with suppress(*FAULTS), closing(database.connect(path)) as copy:
        return not copy.execute("SELECT 1 FROM matches WHERE name > ?", [last_id]).fetchone()
    return False
