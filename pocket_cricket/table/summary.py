"""What lists and records need of a match."""

from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.crease import Batter
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total

from .sheet import Mover, Sheet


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


def own_scores(sheet: Sheet) -> list[Score]:
    """Those that belong in our records: made under a name, by a person, on this device."""
    by_computer = {side: side is sheet.opponent for side in Side}  # as of each side's last move
    visits: dict[tuple[Side, int], Batter] = {}
    helped = set()
    for (before, after), movers in zip(scorebook.steps(sheet.match), sheet.movers_by_side(), strict=True):
        by_computer |= {side: mover is Mover.COMPUTER for side, mover in movers.items()}
        if batter := after.faced_by:
            visits[before.batting, batter.number] = batter
            if by_computer[before.batting]:
                helped.add((before.batting, batter.number))
    return [
        Score(batter.name, batter.runs, bool(batter.out))
        for (side, number), batter in visits.items()
        if batter.name and side is not sheet.remote and (side, number) not in helped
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
        own_scores(sheet) if match.result else [],
    )
