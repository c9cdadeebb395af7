"""The rows that are worked out from the matches: a summary of each, and the ledger of the records.

Each states the counting rules that made it, and a summary also the checksum of its match. One that does not
agree with them, or cannot be read, counts as missing.
"""

import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pocket_cricket.contests.base import Counts
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total
from pocket_cricket.records import ledger
from pocket_cricket.records.records import Career, Mark, Records, Tally
from pocket_cricket.records.summary import Summary
from pocket_cricket.table.credit import Credit, Score, Spell
from pocket_cricket.table.scoresheet import Mode, Style

from .database import RowKind, checksum
from .rows import NONSENSE, to_json
from .sheets import occasion_fields, occasion_from, venue_from

_name = lru_cache(256)(Name)


def write_summary(summary: Summary, match_row: str) -> str:
    return to_json(
        {
            "source": _source(summary.id, match_row),
            "rules": notation.write(Match(summary.rules)),
            "style": summary.style,
            "occasion": occasion_fields(summary.occasion),
            "online": vars(summary.venue) or None,
            "begun": summary.begun,
            "totals": summary.totals,
            "result": summary.result,
            "counts_towards": summary.counts_towards.value,
            "credit": summary.credit,
            "top_score": summary.top_score,
        }
    )


def read_summary(text: str, match_id: int, match_row: str) -> Summary | None:
    with suppress(*NONSENSE):
        fields = json.loads(text)
        if fields["source"] == _source(match_id, match_row):
            return _summary(match_id, fields)
    return None


def write_ledger(earlier: Records, latest_id: int | None) -> str:
    tables = {name: list(table.items()) for name, table in vars(earlier).items()}
    return to_json({"counting_rules": ledger.COUNTING_RULES, "latest": latest_id, **tables})


def read_ledger(text: str) -> tuple[Records, int | None] | None:
    """The records of every match but the latest, and that one's id."""
    with suppress(*NONSENSE):
        fields = json.loads(text)
        if fields["counting_rules"] == ledger.COUNTING_RULES:
            return _records(fields), fields["latest"]
    return None


def _source(match_id: int, match_row: str) -> list[int]:
    return [ledger.COUNTING_RULES, checksum(RowKind.MATCHES, match_id, match_row)]


def _summary(match_id: int, fields: Mapping[str, Any]) -> Summary:
    result, top, (scores, spells, stood_in_for) = fields["result"], fields["top_score"], fields["credit"]
    return Summary(
        match_id,
        _rules(fields["rules"]),
        Style(fields["style"]),
        occasion_from(fields["occasion"]),
        venue_from(fields["online"]),
        fields["begun"],
        [Total(Side(side), *figures) for side, *figures in fields["totals"]],
        result and Result(result[0] and Side(result[0]), *result[1:]),
        Counts(fields["counts_towards"]),
        Credit(
            [Score(_name(name), runs, outs) for name, runs, outs in scores],
            [Spell(_name(name), wickets, runs) for name, wickets, runs in spells],
            list(map(Side, stood_in_for)),
        ),
        top and Score(_name(top[0]), *top[1:]),
    )


@lru_cache(512)
def _rules(text: str) -> Rules:
    return notation.read(text).rules


def _records(fields: Mapping[str, Any]) -> Records:
    return Records(
        {player: Name(name) for player, name in fields["names"]},
        {(one, other, Game(game)): Tally(*tally) for (one, other, game), tally in fields["rivalries"]},
        {
            (player, Game(game)): Career(
                runs, outs, highest and tuple(highest), wickets, best and tuple(best)
            )
            for (player, game), (runs, outs, highest, wickets, best) in fields["careers"]
        },
        _marks(fields["highest"]),
        _marks(fields["chases"]),
        {Game(game): tuple(score) for game, score in fields["top_scores"]},
        Counter({tuple(honour): count for honour, count in fields["honours"]}),
        {(kind, Mode(mode)): tuple(ids) for (kind, mode), ids in fields["series"]},
        {Mode(mode): match_id for mode, match_id in fields["left"]},
    )


def _marks(rows: list[Any]) -> dict[Game, Mark]:
    return {
        Game(game): Mark(by, Total(Side(side), *figures), all_out)
        for game, (by, (side, *figures), all_out) in rows
    }
