"""A server's matches in progress, and what its phones have in hand. Use it from one thread at a time."""

import fcntl
import json
import logging
import os
import sqlite3
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pocket_cricket.engine.rules import Side
from pocket_cricket.online.room import RoomRecord

from . import rows
from .database import name_for_damaged

VERSION = 2
PHONE_KEPT = "-31 days"

log = logging.getLogger(__name__)


class Unusable(Exception):
    """The file cannot be used, and has been left as it was."""


class Damaged(Unusable):
    pass


class RoomStore:
    def __init__(self, path: Path | None) -> None:
        """With no path, it keeps nothing beyond this process."""
        self._path = path
        self._owed: dict[int, RoomRecord | None] = {}
        self._owed_phones: dict[str, str | None] = {}
        self._open = ExitStack()
        try:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))  # the seat tokens are in it
                fcntl.flock(
                    self._open.enter_context(path.with_suffix(".lock").open("w")),
                    fcntl.LOCK_EX | fcntl.LOCK_NB,
                )
            self._db = self._open.enter_context(
                closing(sqlite3.connect(path or ":memory:", check_same_thread=False))
            )
            self._db.text_factory = bytes  # so that a bad byte spoils one room alone
            if self._db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise Unusable(f"{path} was saved by a newer version; upgrade to use it")
            self._db.executescript(f"""
                PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA user_version = {VERSION};
                CREATE TABLE IF NOT EXISTS rooms (id INTEGER PRIMARY KEY, room TEXT NOT NULL);
                CREATE TABLE IF NOT EXISTS phones (id TEXT PRIMARY KEY, saves TEXT, at TEXT);
                CREATE INDEX IF NOT EXISTS phones_by_age ON phones (at);
            """)
            self._saved = self._db.execute("SELECT id, room FROM rooms").fetchall()
        except BlockingIOError:
            raise Unusable(f"another server is using {path}; give this one its own --data") from None
        except (OSError, sqlite3.Error) as error:
            self._open.close()
            damaged = type(error) is sqlite3.DatabaseError  # and not one of its kinds, such as a full disk
            raise (Damaged if damaged else Unusable)(f"{path}: {error}; mend it, or move it aside") from None

    def load(self) -> list[RoomRecord]:
        records = []
        while self._saved:
            number, text = self._saved.pop()
            try:
                room = json.loads(text)
                sides = {key: tuple(map(Side, room[key])) for key in ("left", "absent")}
                decoded = {"sheet": rows.sheet_from(room["sheet"]), "tokens": tuple(room["tokens"])}
                paused_by = Side(room["paused_by"]) if room.get("paused_by") else None
                records.append(RoomRecord(**room | sides | decoded | {"paused_by": paused_by}))
            except (ValueError, KeyError, TypeError) as error:
                log.error("room %s in %s cannot be read: %r", number, self._path, error)
        return records

    def phone(self, name: str) -> str | None:
        if name in self._owed_phones:
            return self._owed_phones[name]
        with suppress(sqlite3.Error):
            for (saves,) in self._db.execute("SELECT saves FROM phones WHERE id = ?", [name]):
                return str(saves.decode(errors="replace"))
        return None

    def count_phones(self) -> int:
        with suppress(sqlite3.Error):
            return int(self._db.execute("SELECT count(*) FROM phones").fetchone()[0])
        return 0

    def save(self, changes: Mapping[int, RoomRecord | None], phones: Mapping[str, str | None] = {}) -> bool:
        """One sync for them all. If the disk fails, play goes on, and they are tried again with the next."""
        failing = bool(self._owed or self._owed_phones)
        self._owed |= changes
        self._owed_phones |= phones
        try:
            with self._db:
                self._db.executemany(
                    "DELETE FROM rooms WHERE id = ?", [(n,) for n, room in self._owed.items() if not room]
                )
                self._db.executemany(
                    "REPLACE INTO rooms VALUES (?, ?)",
                    [(n, _text(room)) for n, room in self._owed.items() if room],
                )
                self._write_phones()
        except sqlite3.Error as error:
            if not failing:
                log.error("not saving to %s: %s", self._path, error)
            return False
        self._owed, self._owed_phones = {}, {}
        return True

    def _write_phones(self) -> None:
        for name, saves in self._owed_phones.items():
            if saves is None:
                self._db.execute("DELETE FROM phones WHERE id = ?", [name])
            else:
                self._db.execute("REPLACE INTO phones VALUES (?, ?, datetime('now'))", [name, saves])
        if self._owed_phones:
            self._db.execute("DELETE FROM phones WHERE at < datetime('now', ?)", [PHONE_KEPT])

    def close(self) -> None:
        self.save({})
        self._open.close()


def set_aside(path: Path) -> None:
    aside = name_for_damaged(path)
    for ending in ("-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")


def _text(record: RoomRecord) -> str:
    return json.dumps(vars(record) | {"sheet": rows.sheet_fields(record.sheet)})
