"""What can be asked of the saves. Each query is given a way to read them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Protocol

from pocket_cricket.table.records import Records
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.summary import Summary
from pocket_cricket.ui.messages import MATCHES_A_PAGE, Stored
from pocket_cricket.ui.settings import Mode, Settings

from . import rows
from .database import Kind, Name
from .summary import summary_from


class Read(Protocol):
    def __call__(self, table: Kind, before: int | None = None) -> Iterator[tuple[Name, str]]:
        """Names and values, the greatest name first."""


def settings(read: Read) -> Settings:
    return rows.settings_from(read(Kind.SETTINGS))


def left_behind(read: Read) -> Stored:
    notes = dict(read(Kind.NOTES))
    in_hand = json.loads(notes.get("in hand", "null"))
    return Stored(
        settings=settings(read),
        in_hand=in_hand and sheet(read, in_hand),
        ticket=rows.ticket_from(notes.get("ticket", "null")),
        last_id=next((int(number) for number, _ in read(Kind.MATCHES)), 0),
        habits={str(name): habits for name, habits in read(Kind.HABITS)},
    )


def sheet(read: Read, number: int) -> Sheet | None:
    latest = _sheets(islice(read(Kind.MATCHES, number + 1), 1))
    return next((sheet for sheet in latest if sheet.id == number), None)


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


def records(read: Read, without: int | None = None) -> Records:
    found = Records()
    for match in reversed(summaries(read)):
        if match.id != without:
            found.add(match)
    return found


def latest_urn(read: Read, mode: Mode) -> list[Sheet]:
    own = [
        match
        for match in reversed(summaries(read))
        if match.series and Mode.of(match.rules.game, match.real_dice) is mode
    ]
    latest = max((match.series or 0 for match in own), default=0)
    return [found for match in own if match.series == latest and (found := sheet(read, match.id))]
