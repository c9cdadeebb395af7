"""Sheets, settings and tickets as the saves hold them."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.hand import NUMBERS
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.table.ledger import Ledger
from pocket_cricket.table.sheet import Mover, SecretPick, Sheet
from pocket_cricket.table.summary import summarise
from pocket_cricket.ui.messages import Bookmark, Change, Learned, Ticket
from pocket_cricket.ui.settings import Mode, Settings

from .database import Kind, Name, Rows
from .summary import summary_fields
from .tallies import records_fields

LEDGER = (Kind.NOTES, "ledger")
LETTERS = {Mover.PERSON: "p", Mover.CLOCK: "z", Mover.COMPUTER: "c"}
MOVERS = {letter: mover for mover, letter in LETTERS.items()}
SEAT_LETTERS = {None: "-", Side.HOME: "h", Side.AWAY: "a"}
SEATS = {letter: seat for seat, letter in SEAT_LETTERS.items()}


def to_json(value: object) -> str:
    """A name is written as a string, and a player as an object."""
    return json.dumps(
        value, separators=(",", ":"), default=lambda it: asdict(it) if isinstance(it, Player) else str(it)
    )


def to_rows(change: Change) -> Rows:
    match change:
        case Sheet():
            fields = sheet_fields(change) | {"summary": summary_fields(summarise(change))}
            return {(Kind.MATCHES, change.id): to_json(fields)}
        case Settings():
            return {(Kind.SETTINGS, name): to_json(value) for name, value in vars(change).items()}
        case Ledger(earlier=earlier, latest=latest):
            return {LEDGER: to_json({"latest": latest and latest.id, **records_fields(earlier)})}
        case Learned():
            return {(Kind.HABITS, change.name.spelt): change.habits}
        case Bookmark(match_id, ticket):
            return {
                (Kind.NOTES, "in hand"): json.dumps(match_id),
                (Kind.NOTES, "ticket"): json.dumps(ticket and ticket._asdict()),
            }


def sheet_fields(sheet: Sheet) -> dict[str, object]:
    pick = sheet.pick
    return {
        "id": sheet.id,
        "notation": notation.write(sheet.match),
        "movers": " ".join("".join(LETTERS[mover] for mover in movers) for movers in sheet.movers),
        "computer": sheet.computer,
        "quick": sheet.quick,
        "real_dice": sheet.real_dice,
        "pick": pick and f"{pick.side} {pick.number} {pick.mover}",
        "level": sheet.level,
        "series": sheet.series,
        "super_over": sheet.super_over,
        "tie_counted": sheet.tie_counted,
        "to_beat": sheet.to_beat,
        "stop": sheet.stop,
        "finish": sheet.finish,
        "guessed": sheet.guessed,
        "remote": sheet.remote,
        "public": sheet.public,
        "seats": "".join(SEAT_LETTERS[seat] for seat in sheet.seats),
        "order": sheet.order,
        "untold": sheet.untold,
    }


def sheet_from(fields: Mapping[str, Any]) -> Sheet:
    """Raises ValueError if they are not a sheet's."""
    try:
        match = notation.read(fields["notation"])
        movers = tuple(tuple(MOVERS[letter] for letter in word) for word in fields["movers"].split())
        if list(map(len, movers)) != [len(before.to_move) for before, _ in scorebook.steps(match)]:
            raise ValueError("its movers do not go with its moves")
        pick = None
        if fields["pick"]:
            side, number, mover = fields["pick"].split()
            pick = SecretPick(Side(side), int(number), Mover(mover))
            if not (match.picks_due and pick.number in NUMBERS):
                raise ValueError("no such pick was due")
        return Sheet(
            id=int(fields["id"]),
            match=match,
            computer=Side(fields["computer"]) if fields["computer"] else None,
            quick=bool(fields["quick"]),
            real_dice=bool(fields["real_dice"]),
            pick=pick,
            movers=movers,
            level=Level(fields["level"]),
            series=int(fields["series"]) if fields["series"] else None,
            super_over=bool(fields["super_over"]),
            tie_counted=bool(fields["tie_counted"]),
            to_beat=fields["to_beat"],
            stop=fields["stop"],
            finish=fields["finish"],
            guessed=bool(fields["guessed"]),
            remote=Side(fields["remote"]) if fields["remote"] else None,
            public=bool(fields["public"]),
            seats=tuple(SEATS[letter] for letter in fields["seats"]),
            order=int(fields["order"]),
            untold=fields["untold"] and (Side(fields["untold"][0]), fields["untold"][1]),
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(repr(error)) from error


def ticket_from(text: str) -> Ticket | None:
    with suppress(TypeError):
        ticket = Ticket(**json.loads(text))
        hotspot = ticket.hotspot and (ticket.hotspot[0], ticket.hotspot[1])
        return ticket._replace(hotspot=hotspot, queued=ticket.queued and Game(ticket.queued))
    return None


def settings_from(rows: Iterable[tuple[Name, str]]) -> Settings:
    """A setting that makes no sense keeps its default, and costs none of the others."""
    settings = Settings()
    for name, text in rows:
        with suppress(ValueError, TypeError, AttributeError, KeyError):
            setting = getattr(Settings, str(name))
            changed = replace(settings, **{setting.name: setting.read(json.loads(text))})
            for mode in Mode:
                changed.rules(mode)
            settings = changed
    return settings
