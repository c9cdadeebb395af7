"""A second copy of the saves, for whatever damage takes from the first. Its own failures stop nothing."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from . import database
from .database import FAULTS, Rows

ROOM_TO_PLAY = 1_000_000  # bytes that it leaves free


def renew(path: Path, original: sqlite3.Connection, size: int) -> None:
    with suppress(*FAULTS):
        if shutil.disk_usage(path.parent).free > size + ROOM_TO_PLAY:
            with database.draft_of(path) as draft, closing(database.connect_unsynced(draft)) as copy:
                original.backup(copy)


def add_to(path: Path, rows: Rows, sync: bool) -> None:
    """It is renewed at each start, so a cut may tear it."""
    with suppress(*FAULTS):
        with closing(database.connect_unsynced(path)) as copy:
            database.write(copy, rows)
        if sync:
            database.sync(path)
