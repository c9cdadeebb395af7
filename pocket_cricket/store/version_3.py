"""The rows of format 3, as today's. A row that is already today's is left as it is.

That format knew a player only by a side's name and its line-up, and the computer borrowed a side's name.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pocket_cricket.engine import players
from pocket_cricket.engine.name_notation import QUOTED, read_name, write_line_up
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Player, for_a_person, person
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import Learned
from pocket_cricket.ui.settings import Settings

from . import rows
from .database import Kind, Rows

_LINE_UP = re.compile(rf'(?<=batters=)\[((?:{QUOTED}|[^]"])*)\]')
_ADDED_SINCE = (
    "guessed",
    "remote",
    "public",
    "untold",
    "super_over",
    "tie_counted",
    "to_beat",
    "stop",
    "finish",
)
NONSENSE = (ValueError, LookupError, TypeError, AttributeError)


def convert(old: Rows) -> Rows:
    """Takes all of a file's rows, since several settings go to make one player."""
    new = {**old, **_players(old)}
    for (kind, name), value in old.items():
        with suppress(*NONSENSE):
            if kind is Kind.MATCHES and "seats" not in (fields := json.loads(value)):
                del new[kind, name]
                new |= rows.to_rows(sheet_from(fields))
            elif kind is Kind.HABITS and (renamed := for_a_person(Name(str(name)))).spelt != name:
                new |= rows.to_rows(Learned(renamed, new.pop((kind, name))))
    new.pop((Kind.SETTINGS, "line_ups"), None)
    return new


def sheet_from(fields: Mapping[str, Any]) -> Sheet:
    """Raises ValueError if the fields are not a sheet's."""
    added = dict.fromkeys(_ADDED_SINCE) | {"seats": "", "order": fields["id"]}
    sheet = rows.sheet_from(added | {**fields, "notation": _LINE_UP.sub(_rewrite, fields["notation"])})
    rules = sheet.match.rules
    if sheet.remote and (rules.home.line_up, rules.away.line_up) == ((rules.away.name,), (rules.home.name,)):
        rules = replace(rules, home=person(rules.home.name), away=person(rules.away.name))  # two namesakes
    for side in Side:
        player = rules.player(side)
        rules = rules.with_player(side, players.with_line_up(for_a_person(player.name), player.line_up))
    if rules.home.name == rules.away.name:  # two spellings that are now one name
        rules = replace(rules, away=rules.away.apart_from(rules.home))
    if fields["opponent"]:
        rules = _against_the_computer(rules, Side(fields["opponent"]), sheet.level.billing)
    if rules != sheet.match.rules:
        sheet = replace(sheet, match=sheet.match.under(rules))
    return sheet.with_seats_inferred()


def _against_the_computer(rules: Rules, side: Side, name: Name) -> Rules:
    return rules.with_player(side, players.computer(name, against=rules.player(side.other)))


def _rewrite(line_up: re.Match[str]) -> str:
    """Names such as Mum and Dad had no quotes."""
    names = map(read_name, re.findall(rf"{QUOTED}|[^ ,][^,]*", line_up[1]))
    return write_line_up(map(str, _each_different(names)))


def _each_different(spellings: Iterable[str]) -> list[Name]:
    """A few names that were different then are the same now, or are the computer's."""
    names: list[Name] = []
    for spelt in spellings:
        names.append(for_a_person(Name(spelt)).apart_from(names))
    return names


def _players(old: Rows) -> Rows:
    """The settings for the sides and the teams. A line-up becomes a team of the real people in it."""
    settings, by_name, changed = Settings(), {}, []
    with suppress(*NONSENSE):
        for side_name, batters in reversed(json.loads(old[Kind.SETTINGS, "line_ups"]).items()):
            if members := players.real_people(_each_different(batters)):
                by_name[Name(side_name)] = settings.team_of(members, Name(side_name))
        changed.append("teams")
    for side in reversed(Side):
        with suppress(*NONSENSE):
            name = Name(json.loads(old[Kind.SETTINGS, side]))
            player: Player = by_name.get(name) or person(name)
            settings.choose(side, player)
            changed += Side
    return {key: value for key, value in rows.to_rows(settings).items() if key[1] in changed}
