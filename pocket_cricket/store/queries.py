"""What can be asked of the saves. Each query is given a way to read them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Protocol

from pocket_cricket.engine import names
from pocket_cricket.table.ledger import Ledger
from pocket_cricket.table.records import Records
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.summary import Summary
from pocket_cricket.ui.messages import MATCHES_A_PAGE, Stored

from . import rows
from .database import Kind, Name
from .summary import summary_from
from .tallies import records_from


class Read(Protocol):
    def __call__(self, table: Kind, before: Name | None = None) -> Iterator[tuple[Name, str]]:
        """Names and values, the greatest name first."""


def left_behind(read: Read) -> Stored:
    notes = dict(read(Kind.NOTES))
    in_hand = json.loads(notes.get("in hand", "null"))
    return Stored(
        settings=rows.settings_from(read(Kind.SETTINGS)),
        in_hand=in_hand and sheet(read, in_hand),
        ticket=rows.ticket_from(notes.get("ticket", "null")),
        last_id=next((int(number) for number, _ in read(Kind.MATCHES)), 0),
        habits={names.Name(str(name)): habits for name, habits in read(Kind.HABITS)},
    )


def saved_ledger(read: Read, in_hand: Sheet | None) -> Ledger | None:
    """The ledger as it was last saved, or None if it was not. Its latest is usually the match in hand."""
    with suppress(KeyError, ValueError, TypeError):
        fields = json.loads(dict(read(Kind.NOTES))["ledger"])
        if in_hand and in_hand.id == fields["latest"]:
            return Ledger(records_from(fields), lambda: in_hand)
        row = _row(read, fields["latest"] or 0)
        return Ledger(records_from(fields), lambda: next(_sheets(row), None))
    return None


def recount(read: Read) -> Ledger:
    """The ledger, from every match."""
    counted = (match for match in summaries(read) if match.begun or match.series)
    matches, earlier = sorted(counted, key=lambda match: (match.order, match.id)), Records()
    for match in matches[:-1]:
        earlier.add(match)
    latest = sheet(read, matches[-1].id) if matches else None
    return Ledger(earlier, lambda: latest)


def sheet(read: Read, number: int) -> Sheet | None:
    return next(_sheets(_row(read, number)), None)


def _row(read: Read, number: int) -> list[tuple[Name, str]]:
    """The row of that match, in a list that is empty if there is none."""
    return [row for row in islice(read(Kind.MATCHES, number + 1), 1) if row[0] == number]


def browse(read: Read, before: int | None) -> list[Sheet]:
    begun = (sheet for sheet in _sheets(read(Kind.MATCHES, before)) if sheet.movers)
    return list(islice(begun, MATCHES_A_PAGE + 1))


def _sheets(saved: Iterable[tuple[Name, str]]) -> Iterator[Sheet]:
    for _, text in saved:
        with suppress(ValueError):  # only a bug could do that, and it must not stop the game from starting
            yield rows.sheet_from(json.loads(text))


def summaries(read: Read) -> list[Summary]:
    """The latest first."""
    return [summary_from(json.loads(text)) for _, text in read(Kind.MATCHES)]


def sheets(read: Read, numbers: Iterable[int]) -> list[Sheet]:
    return [found for number in numbers if (found := sheet(read, number))]


def contest(read: Read, series: int) -> list[Sheet]:
    """The matches of any contest, in order. This reads every match since its first."""
    since = takewhile(lambda row: int(row[0]) >= series, read(Kind.MATCHES))
    return list(_sheets(row for row in since if json.loads(row[1])["series"] == series))[::-1]
