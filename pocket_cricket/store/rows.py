"""Settings, habits and tickets as the saves hold them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict

from pocket_cricket.common.messages import Bookmark, Learned, Ticket
from pocket_cricket.common.settings import Settings
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Game

from .database import RowKind, RowName, Rows

NONSENSE = (ValueError, LookupError, TypeError, AttributeError)
"""What reading a row raises when it is not what it should be."""


def _as_plain_data(value: object) -> object:
    """A name is written as a string, and a player as an object."""
    return asdict(value) if isinstance(value, Player) else str(value)


to_json = json.JSONEncoder(separators=(",", ":"), default=_as_plain_data).encode


def to_rows(change: Settings | Learned | Bookmark) -> Rows:
    match change:
        case Settings():
            return {(RowKind.SETTINGS, name): to_json(value) for name, value in vars(change).items()}
        case Learned():
            return {(RowKind.HABITS, change.name.spelt): change.habits}
        case Bookmark(match_id, ticket):
            return {
                (RowKind.NOTES, "in hand"): json.dumps(match_id),
                (RowKind.NOTES, "ticket"): json.dumps(ticket and ticket._asdict()),
            }


def ticket_from(text: str) -> Ticket | None:
    with suppress(TypeError):
        ticket = Ticket(**json.loads(text))
        hotspot = ticket.hotspot and (ticket.hotspot[0], ticket.hotspot[1])
        return ticket._replace(hotspot=hotspot, queued=ticket.queued and Game(ticket.queued))
    return None


def settings_from(rows: Iterable[tuple[RowName, str]]) -> Settings:
    """A setting that makes no sense keeps its default, and costs none of the others."""
    values = {}
    for name, text in rows:
        with suppress(*NONSENSE):
            setting = getattr(Settings, str(name))
            values[setting.name] = setting.read(json.loads(text))
    return Settings(**values)
