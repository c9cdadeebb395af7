"""A server's matches in progress, and its phones' saves. Use it from one thread at a time."""

import fcntl
import logging
import os
import sqlite3
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import DecodeError, json

from pocket_cricket.common.messages import Trouble
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.room import RoomRecord

from . import phones, sheets
from .database import Rows, decode, name_for_older

VERSION = 4

log = logging.getLogger(__name__)


class Unusable(Exception):
    """The file cannot be used, and has been left as it was."""


class Damaged(Unusable):
    pass


@dataclass(frozen=True)
class _SavedRoom(RoomRecord):
    sheet: Any  # as `sheet_fields` gives it


class RoomStore:
    def __init__(self, path: Path | None, most_phones: int = Limits.saved_phones) -> None:
        """With no path, it keeps nothing beyond this process."""
        self._path, self._most_phones = path, most_phones
        self._owed: dict[int, RoomRecord | None] = {}
        self._owed_phones: dict[str, Rows] = {}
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
            self._db.text_factory = decode
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise Unusable(f"{path} was saved by a newer version; upgrade to use it")
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
            if version < VERSION:
                self._upgrade(version)
            self._saved = self._db.execute("SELECT id, room FROM rooms").fetchall()
        except BlockingIOError:
            raise Unusable(f"another server is using {path}; give this one its own --data") from None
        except (OSError, sqlite3.Error) as error:
            self._open.close()
            damaged = type(error) is sqlite3.DatabaseError  # and not one of its kinds, such as a full disk
            raise (Damaged if damaged else Unusable)(f"{path}: {error}; mend it, or move it aside") from None

    def _upgrade(self, version: int) -> None:
        """Bring an old file, or a new one of version 0, to today's format. An old one is copied first."""
        from .migrations.rooms import upgrade

        if self._path and version:
            kept = name_for_older(self._path, version)
            kept.unlink(missing_ok=True)
            kept.touch(0o600)
            self._db.execute("VACUUM INTO ?", [str(kept)])
        with self._db:
            self._db.execute("BEGIN")
            upgrade(self._db, version)
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    def load(self) -> list[RoomRecord]:
        records = []
        while self._saved:
            number, text = self._saved.pop()
            try:
                room = json.decode(text, type=_SavedRoom)
                fields: dict[str, Any] = vars(room) | {"sheet": sheets.sheet_from(room.sheet)}
                records.append(RoomRecord(**fields))
            except (DecodeError, ValueError, TypeError) as error:
                log.error("room %s in %s cannot be read: %r", number, self._path, error)
        return records

    def phone(self, name: str) -> tuple[Rows, Trouble | None]:
        """A phone's rows, and the reason if it must not be saved."""
        try:
            saved = {**phones.read(self._db, name), **self._owed_phones.get(name, {})}
            has_room = bool(saved) or phones.has_room(self._db, self._most_phones)
            return saved, None if has_room else Trouble.SERVER_FULL
        except sqlite3.Error as error:
            log.error("a phone in %s cannot be read: %s", self._path, error)
            return {}, Trouble.SERVER

    def save(self, changes: Mapping[int, RoomRecord | None], phone_rows: Mapping[str, Rows] = {}) -> bool:
        """Whether all is on the disk, by one sync. If not, play goes on, and the next save tries again."""
        failing = bool(self._owed or self._owed_phones)
        self._owed |= changes
        for name, changed in phone_rows.items():
            self._owed_phones[name] = {**self._owed_phones.get(name, {}), **changed}
        try:
            with self._db:
                self._db.executemany(
                    "DELETE FROM rooms WHERE id = ?", [(n,) for n, room in self._owed.items() if not room]
                )
                self._db.executemany(
                    "REPLACE INTO rooms VALUES (?, ?)",
                    [(n, _text(room)) for n, room in self._owed.items() if room],
                )
                for name, changed in self._owed_phones.items():
                    phones.write(self._db, name, changed, self._most_phones)
        except sqlite3.Error as error:
            if not failing:
                log.error("not saving to %s: %s", self._path, error)
            return False
        self._owed, self._owed_phones = {}, {}
        return self._path is not None

    def close(self) -> None:
        self.save({})
        self._open.close()


def _text(record: RoomRecord) -> str:
    return json.encode(vars(record) | {"sheet": sheets.sheet_fields(record.sheet)}).decode()
