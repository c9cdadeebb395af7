"""Stands in for a later release: given FILE and FORMAT, upgrades the file from that format to the next."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path


def upgrade_and_play(db: sqlite3.Connection, old: int) -> None:
    db.execute(f"PRAGMA application_id = {int.from_bytes(b'PCf' + bytes([old + 1]))}")
    db.executescript(f"PRAGMA user_version = {old + 1}; CREATE TABLE played_since (ball)")


def upgrade_matches(file: Path, old: int) -> None:
    draft, spare, kept = (file.with_suffix(f".{word}.db") for word in ("draft", "copy", f"format-{old}"))
    shutil.copy(file, draft)
    with closing(sqlite3.connect(draft)) as db:
        upgrade_and_play(db, old)
    kept.unlink(missing_ok=True)
    kept.hardlink_to(file)
    spare.unlink(missing_ok=True)
    draft.replace(file)
    shutil.copy(file, spare)


def upgrade_hosted(file: Path, old: int) -> None:
    """Ends the process as a crash would, so that only the WAL has the new format's number."""
    db = sqlite3.connect(file)
    db.execute("VACUUM INTO ?", [str(file.with_suffix(f".format-{old}.db"))])
    upgrade_and_play(db, old)
    os._exit(0)


if __name__ == "__main__":
    file, old = Path(sys.argv[1]), int(sys.argv[2])
    with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
    if version == old:  # systemd may start the release again before the installer stops it
        (upgrade_hosted if file.stem == "hosted" else upgrade_matches)(file, old)
