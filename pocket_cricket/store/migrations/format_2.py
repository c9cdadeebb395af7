"""Format 2 to format 3. Format 2 had a column for each field, and no checksums."""

import json
from collections.abc import Mapping
from typing import Any

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import COUNTRIES

from ..database import RowKind, Rows
from .plain import SIDES, Fields, movers_by_side

TABLES = ("matches", "settings", "habits", "in_hand")
PRESETS = ("Lions", "Roos", "Mum", "Dad", "Gran", "Grandad", *map(str, COUNTRIES))


def convert(table: str, row: Mapping[str, Any]) -> Rows:
    """One row. It is sound if it makes sense, and otherwise this raises one of `NONSENSE`."""
    if any("\ufffd" in value for value in row.values() if isinstance(value, str)):
        raise ValueError("a byte of it is no text")
    match table:
        case "matches":
            return {(RowKind.MATCHES, int(row["id"])): json.dumps({**row, "opponent": _first_computer(row)})}
        case "habits":
            json.loads(row["habits"])
            return {(RowKind.HABITS, Name(row["name"]).spelt): row["habits"]}
        case "in_hand":
            return {(RowKind.NOTES, "in hand"): str(int(row["id"]))}
        case "settings" if row["name"] == "ticket":
            return {(RowKind.NOTES, "ticket"): _ticket(json.loads(row["value"]))}
        case _:
            return {(RowKind.SETTINGS, str(row["name"])): json.dumps(json.loads(row["value"]))}


def settings(old: Fields) -> Fields:
    """There was one Tactical for both kinds of dice, and a typed name was kept only while a side had it."""
    if not old or "typed_names" in old:
        return old
    names = (old.get(side) for side in SIDES)
    typed = [name for name in names if isinstance(name, str) and name not in PRESETS]
    return {"scorer_tactical": old.get("tactical", False), "typed_names": typed} | old


def _first_computer(row: Mapping[str, Any]) -> str | None:
    """The side that was the computer's own: the one that it made the first move for."""
    moves = list(movers_by_side(row["notation"], row["movers"]))
    first = {side: letter for move in reversed(moves) for side, letter in move.items()}
    if row["computer"] and row["computer"] not in first:
        return str(row["computer"])
    return next((side for side, letter in first.items() if letter == "c"), None)


def _ticket(text: str) -> str:
    if not text:
        return "null"
    place, token = json.loads(text)
    where = {"server": place} if isinstance(place, str) else place
    return json.dumps({"token": token, **where})
