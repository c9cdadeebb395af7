"""What lists and records need of a match, so that they need not replay it."""

from typing import NamedTuple

from pocket_cricket.contests.base import Counts
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.rules import Rules
from pocket_cricket.engine.scoreboard import Result, Total
from pocket_cricket.table.credit import Credit, Score, credit
from pocket_cricket.table.scoresheet import Scoresheet, Style, Venue


class Summary(NamedTuple):
    id: int
    rules: Rules
    style: Style
    occasion: Occasion
    venue: Venue
    begun: bool
    totals: list[Total]
    result: Result | None
    counts_towards: Counts
    # The last two are empty until there is a result.
    credit: Credit
    top_score: Score | None  # by anybody, made-up batters included


def summarise(sheet: Scoresheet) -> Summary:
    match = sheet.match
    top = scorebook.top_scorer(match, sheet.stand_ins()) if match.result and not match.rules.solo else None
    return Summary(
        sheet.id,
        match.rules,
        sheet.style,
        sheet.occasion,
        sheet.venue,
        sheet.begun,
        [Total(innings.side, innings.runs, innings.wickets, innings.balls) for innings in match.innings],
        match.result,
        sheet.counts_towards,
        credit(sheet) if match.result else Credit([], [], []),
        Score(top.label, top.runs, int(top.out is not None)) if top else None,
    )
