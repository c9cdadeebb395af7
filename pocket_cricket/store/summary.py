"""A match's summary is saved with it, since replaying thousands would be slow."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total
from pocket_cricket.table.summary import Batting, Bowling, Summary

_name = lru_cache(256)(Name)


def summary_fields(summary: Summary) -> dict[str, object]:
    """Its names are left for the JSON encoder to write as strings."""
    return {
        "rules": notation.write(Match(summary.rules)),
        "occasion": summary.occasion,
        "totals": summary.totals,
        "result": summary.result,
        "counts_head_to_head": summary.counts_head_to_head,
        "stood_in_for": summary.stood_in_for,
        "batting": summary.batting,
        "bowling": summary.bowling,
        "top_score": summary.top_score,
    }


def summary_from(fields: Mapping[str, Any]) -> Summary:
    summary, top = fields["summary"], fields["summary"]["top_score"]
    result = None
    if summary["result"]:
        winner, by, margin = summary["result"]
        result = Result(winner and Side(winner), by, margin)
    return Summary(
        fields["id"],
        fields["order"],
        _rules(summary["rules"]),
        bool(fields["movers"]),
        [Total(Side(side), *figures) for side, *figures in summary["totals"]],
        result,
        fields["series"],
        fields["super_over"],
        fields["finish"],
        fields["stop"],
        summary["occasion"],
        fields["real_dice"],
        bool(fields["remote"]),
        Side(fields["remote"]) if fields["public"] else None,
        summary["counts_head_to_head"],
        list(map(Side, summary["stood_in_for"])),
        [Batting(_name(name), runs, out) for name, runs, out in summary["batting"]],
        [Bowling(_name(name), wickets, runs) for name, wickets, runs in summary["bowling"]],
        top and Batting(_name(top[0]), top[1], top[2]),
    )


@lru_cache(1024)
def _rules(text: str) -> Rules:
    return notation.read(text).rules
