"""What a scorer would work out afterwards: each batter's innings, the overs and the dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .crease import Batter
from .dice import Roll
from .hand import Picks
from .match import Match
from .rules import BALLS_AN_OVER, MOST_BATTERS, Rules, Side
from .scoreboard import Ball, Innings


@dataclass
class Over:
    runs: int = 0
    wickets: int = 0


def steps(match: Match) -> Iterator[tuple[Match, Match]]:
    """The match before and after each move, from the toss on."""
    return ((after.before, after) for after in reversed(list(match.rewind())) if after.before)


def deliveries(match: Match, index: int) -> Iterator[tuple[Ball, Innings]]:
    """Each ball of one innings, with the score after it."""
    for before, after in steps(match):
        if after.ball and len(before.innings) == index + 1:
            yield after.ball, after.innings[index]


def batters(match: Match, index: int) -> list[Batter]:
    """In the order in which they came in."""
    card: dict[int, Batter] = {}
    for before, after in steps(match):
        if after.faced_by and len(before.innings) == index + 1:
            card[after.faced_by.number] = after.faced_by
        if len(after.innings) == index + 1:
            card |= {batter.number: batter for batter in after.crease.batters}
    return list(card.values())


def scores(match: Match) -> list[tuple[Side, Batter]]:
    return [
        (innings.side, batter)
        for index, innings in enumerate(match.innings)
        for batter in batters(match, index)
    ]


def top_scorer(match: Match) -> tuple[Side, Batter] | None:
    """Of equals, the quicker. None until somebody has scored."""
    scorers = [(side, batter) for side, batter in scores(match) if batter.runs]
    return max(scorers, key=lambda scorer: (scorer[1].runs, -scorer[1].balls), default=None)


def rules_for_rematch(match: Match) -> Rules:
    """In a short line-up, whoever did not get a bat goes in first next time. An eleven keeps its order."""
    rules, card = match.rules, scores(match)
    for side in Side:
        batted = {batter.name for batting, batter in card if batting is side and batter.balls}
        if len(names := rules.line_up(side)) < MOST_BATTERS:
            rules = rules.with_line_up(side, sorted(names, key=lambda name: name in batted))
    return rules


def overs(match: Match, index: int) -> list[Over]:
    bowled: list[Over] = []
    for ball, innings in deliveries(match, index):
        balls_before = innings.balls if ball.no_ball else innings.balls - 1
        if balls_before // BALLS_AN_OVER == len(bowled):
            bowled.append(Over())
        bowled[-1].runs += ball.runs
        if ball.wicket:
            bowled[-1].wickets += 1
    return bowled


def numbers(match: Match, side: Side) -> Counter[int]:
    """The faces that one side has rolled, or the numbers that it has picked, since the toss."""
    seen: Counter[int] = Counter()
    for before, after in steps(match):
        match after.move:
            case Roll(_, face) if before.innings and before.to_move == (side,):
                seen[face] += 1
            case Picks(batter, bowler) if before.innings:
                seen[batter if before.batting is side else bowler] += 1
    return seen
