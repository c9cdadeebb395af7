"""What lists and tallies need of a match. It is saved with it, since replaying thousands would be slow."""

from collections.abc import Mapping
from dataclasses import astuple
from functools import lru_cache
from typing import Any, NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total
from pocket_cricket.table.sheet import Sheet


class Summary(NamedTuple):
    id: int
    rules: Rules
    begun: bool
    totals: list[Total]
    result: Result | None
    computer: Side | None  # the side that it has played throughout
    level: Level | None  # and how well, unless it had to guess
    series: int | None
    real_dice: bool


def summary_fields(sheet: Sheet) -> dict[str, object]:
    match, computer = sheet.match, sheet.computer_throughout
    return {
        "rules": notation.write(Match(match.rules)),
        "totals": [(innings.side, innings.runs, innings.wickets, innings.balls) for innings in match.innings],
        "result": match.result and astuple(match.result),
        "computer": computer,
        "level": sheet.level_for(computer) if computer and not sheet.guessed else None,
    }


def summary_from(fields: Mapping[str, Any]) -> Summary:
    summary = fields["summary"]
    result = None
    if summary["result"]:
        winner, by, margin = summary["result"]
        result = Result(winner and Side(winner), by, margin)
    return Summary(
        fields["id"],
        _rules(summary["rules"]),
        bool(fields["movers"]),
        [Total(Side(side), *figures) for side, *figures in summary["totals"]],
        result,
        summary["computer"] and Side(summary["computer"]),
        summary["level"] and Level(summary["level"]),
        fields["series"],
        fields["real_dice"],
    )


@lru_cache(256)
def _rules(text: str) -> Rules:
    return notation.read(text).rules
