"""The rows of format 2, as those of format 3."""

import json
from collections.abc import Mapping
from typing import Any

from pocket_cricket.computer.legend import Legend
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.sheet import Mover, Sheet
from pocket_cricket.ui.presets import SIDES

from . import version_3
from .database import Kind, Rows

TABLES = ("matches", "settings", "habits", "in_hand")


def convert(table: str, row: Mapping[str, Any]) -> Rows:
    """That format had no checksums, so a row is sound if it makes sense."""
    match table:
        case "matches":
            sheet = version_3.sheet_from({**row, "opponent": None})
            return {(Kind.MATCHES, sheet.id): json.dumps({**row, "opponent": _first_computer(sheet)})}
        case "habits":
            Legend.load(row["habits"])  # which raises if they make no sense
            return {(Kind.HABITS, Name(row["name"]).spelt): row["habits"]}
        case "in_hand":
            return {(Kind.NOTES, "in hand"): str(int(row["id"]))}
        case "settings" if row["name"] == "ticket":
            return {(Kind.NOTES, "ticket"): _ticket(json.loads(row["value"]))}
        case _ if "\ufffd" in row["value"]:
            raise ValueError("a byte of it is no text")
        case _:
            return {(Kind.SETTINGS, str(row["name"])): json.dumps(json.loads(row["value"]))}


def later_settings(rows: Rows) -> Rows:
    """That format had one Tactical for both kinds of dice, and kept a typed name only while a side had it."""
    names = (json.loads(rows.get((Kind.SETTINGS, side), '"Lions"')) for side in Side)
    return {
        (Kind.SETTINGS, "scorer_tactical"): rows.get((Kind.SETTINGS, "tactical"), "false"),
        (Kind.SETTINGS, "typed_names"): json.dumps(
            [name for name in names if isinstance(name, str) and name not in map(str, SIDES)]
        ),
    }


def _first_computer(sheet: Sheet) -> Side | None:
    first = {side: mover for move in reversed(sheet.movers_by_side()) for side, mover in move.items()}
    if sheet.computer and sheet.computer not in first:
        return sheet.computer
    return next((side for side, mover in first.items() if mover is Mover.COMPUTER), None)


def _ticket(text: str) -> str:
    if not text:
        return "null"
    place, token = json.loads(text)
    where = {"server": place} if isinstance(place, str) else place
    return json.dumps({"token": token, **where})
