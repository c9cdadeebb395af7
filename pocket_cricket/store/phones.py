"""A phone's saves, as one text: a handheld's rows, but of the match in hand alone."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import Bookmark, Change, Stored

from . import queries, rows
from .database import Kind, Name


class PhoneSaves:
    def __init__(self, text: str | None) -> None:
        self._rows: dict[tuple[Kind, Name], str] = {}
        with suppress(ValueError, TypeError):
            self._rows = {(Kind(kind), name): value for kind, name, value in json.loads(text or "[]")}

    def load(self) -> Stored | None:
        with suppress(ValueError, TypeError):
            return queries.left_behind(self._read) if self._rows else None
        return None

    def add(self, changes: Sequence[Change]) -> str | None:
        """The text to keep, or None if there is nothing to come back to."""
        for change in changes:
            if isinstance(change, Sheet):
                self._rows = {key: value for key, value in self._rows.items() if key[0] is not Kind.MATCHES}
            self._rows |= rows.to_rows(change)
        nothing_in_hand = rows.to_rows(Bookmark())
        if all(self._rows.get(key, value) == value for key, value in nothing_in_hand.items()):
            return None
        return json.dumps([[kind, name, value] for (kind, name), value in self._rows.items()])

    def _read(self, table: Kind, before: int | None = None) -> Iterator[tuple[Name, str]]:
        return ((name, value) for (kind, name), value in self._rows.items() if kind is table)
