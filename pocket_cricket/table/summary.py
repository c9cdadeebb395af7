"""What lists and records need of a match."""

from dataclasses import replace
from typing import NamedTuple

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total

from .credit import credit, stood_in_for, top_score
from .sheet import Sheet


class Batting(NamedTuple):
    name: Name
    runs: int
    out: bool


class Bowling(NamedTuple):
    name: Name
    wickets: int
    runs: int


class Summary(NamedTuple):
    id: int
    order: int
    rules: Rules  # with no line-ups but teams'
    begun: bool
    totals: list[Total]
    result: Result | None
    series: int | None
    super_over: bool
    finish: str | None
    stop: str | None
    occasion: str
    real_dice: bool
    online: bool
    stranger: Side | None  # the other side in a public match
    counts_head_to_head: bool
    # The rest are empty until there is a result.
    stood_in_for: list[Side]  # the sides for which somebody else batted
    batting: list[Batting]  # by the people at this device, if it counts for their records
    bowling: list[Bowling]
    top_score: Batting | None  # by anybody


def summarise(sheet: Sheet) -> Summary:
    match, rules = sheet.match, sheet.match.rules
    scores, spells = credit(sheet) if match.result else ([], [])
    for side in Side:
        player = rules.player(side)
        if player.kind is not Kind.TEAM:
            rules = rules.with_player(side, replace(player, line_up=()))
    top, counts = None if rules.solo else top_score(scores), sheet.counts_for_bests
    return Summary(
        sheet.id,
        sheet.order,
        rules,
        bool(sheet.movers),
        [Total(innings.side, innings.runs, innings.wickets, innings.balls) for innings in match.innings],
        match.result,
        sheet.series,
        sheet.super_over,
        sheet.finish,
        sheet.stop,
        sheet.occasion,
        sheet.real_dice,
        sheet.remote is not None,
        sheet.remote if sheet.public else None,
        sheet.counts_head_to_head,
        stood_in_for(scores),
        [Batting(score.by.name, score.runs, score.out) for score in scores if score.by.is_ours and counts],
        [
            Bowling(spell.by.name, spell.wickets, spell.runs)
            for spell in spells
            if spell.by.is_ours and counts
        ],
        top and Batting(top.billed, top.runs, top.out),
    )
