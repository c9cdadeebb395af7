"""What lists and records need of a match."""

from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total

from .sheet import Sheet


class Score(NamedTuple):
    name: str
    runs: int
    out: bool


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
    scores: list[Score]  # once there is a result


def peoples_scores(match: Match, computer: Side | None) -> list[Score]:
    """Of each named batter who has faced a ball. The computer earns nobody any runs, or any ducks."""
    return [
        Score(batter.name, batter.runs, bool(batter.out))
        for side, batter in scorebook.scores(match)
        if batter.name and batter.balls and side is not computer
    ]


def summarise(sheet: Sheet) -> Summary:
    match, computer = sheet.match, sheet.computer_throughout
    return Summary(
        sheet.id,
        match.rules.without_line_ups(),
        bool(sheet.movers),
        [Total(innings.side, innings.runs, innings.wickets, innings.balls) for innings in match.innings],
        match.result,
        computer,
        sheet.level_for(computer) if computer and not sheet.guessed else None,
        sheet.series,
        sheet.real_dice,
        peoples_scores(match, sheet.opponent) if match.result else [],
    )
