"""A match's summary is saved with it, since replaying thousands would be slow."""

from collections.abc import Mapping
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total
from pocket_cricket.table.summary import Score, Summary


def summary_fields(summary: Summary) -> dict[str, object]:
    return {
        "rules": notation.write(Match(summary.rules)),
        "totals": summary.totals,
        "result": summary.result and astuple(summary.result),
        "computer": summary.computer,
        "level": summary.level,
        "scores": summary.scores,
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
        [Score(*score) for score in summary.get("scores", ())],
    )


@lru_cache(256)
def _rules(text: str) -> Rules:
    return notation.read(text).rules
