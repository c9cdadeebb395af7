"""Sheets, settings and tickets as the saves hold them."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from pocket_cricket.computer.levels import LEVELS, Level
from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.hand import NUMBERS
from pocket_cricket.engine.rules import Game, Side, check_line_up, check_name
from pocket_cricket.table.ledger import Ledger
from pocket_cricket.table.sheet import Mover, SecretPick, Sheet
from pocket_cricket.table.summary import summarise
from pocket_cricket.ui.messages import Bookmark, Change, Learned, Ticket
from pocket_cricket.ui.presets import SIDES
from pocket_cricket.ui.settings import BRIGHTNESSES, Mode, PanelType, Settings

from .database import Kind, Name, Rows
from .summary import summary_fields
from .tallies import records_fields

LEDGER = (Kind.NOTES, "ledger")
LETTERS = {Mover.PERSON: "p", Mover.CLOCK: "z", Mover.COMPUTER: "c"}
MOVERS = {letter: mover for mover, letter in LETTERS.items()}


def to_rows(change: Change) -> Rows:
    match change:
        case Sheet():
            fields = sheet_fields(change) | {"summary": summary_fields(summarise(change))}
            return {(Kind.MATCHES, change.id): json.dumps(fields, separators=(",", ":"))}
        case Settings():
            return {(Kind.SETTINGS, name): json.dumps(value) for name, value in asdict(change).items()}
        case Ledger(earlier, latest):
            return {LEDGER: json.dumps({"latest": latest and latest.id, **records_fields(earlier)})}
        case Learned():
            return {(Kind.HABITS, change.name): change.habits}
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
        "opponent": sheet.opponent,
        "guessed": sheet.guessed,
        "remote": sheet.remote,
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
            opponent=Side(fields["opponent"]) if fields["opponent"] else None,
            guessed=bool(fields.get("guessed")),
            remote=Side(fields["remote"]) if fields.get("remote") else None,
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
    settings, saved = Settings(), dict(rows)
    saved.setdefault("scorer_tactical", saved.get("tactical", "false"))  # format 2 had one for both
    for name, text in saved.items():
        with suppress(ValueError, TypeError, AttributeError):
            changed = replace(settings, **{str(name): _setting(str(name), json.loads(text))})
            for mode in Mode:
                changed.rules(mode)
            settings = changed
    if "typed_names" not in saved:  # format 2 kept a typed name only while a side had it
        settings.typed_names = tuple(name for name in (settings.home, settings.away) if name not in SIDES)
    return settings


def _setting(name: str, value: Any) -> Any:
    if name == "lengths":
        return {Mode(mode): (overs and int(overs), int(wickets)) for mode, (overs, wickets) in value.items()}
    if name.endswith("_level") and value in LEVELS[Game(name.removesuffix("_level"))]:
        return Level(value)
    if name == "line_ups":
        for batters in value.values():
            check_line_up(batters)
        return {side: tuple(batters) for side, batters in value.items()}
    if name == "typed_names":
        for typed in value:
            check_name(typed)
        return tuple(value)
    if name == "panel":
        return value and PanelType(value)
    if type(value) is not type(getattr(Settings(), name)) or (
        name == "brightness" and value not in BRIGHTNESSES
    ):
        raise ValueError(name)
    return value
