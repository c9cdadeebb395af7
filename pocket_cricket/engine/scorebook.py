"""What a scorer would work out afterwards: each batter's innings, the overs and the dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .dice import Roll
from .hand import Picks
from .match import Match
from .rules import BALLS_AN_OVER, Side
from .scoreboard import Ball, Dismissal, Innings


@dataclass
class Batter:
    number: int
    runs: int = 0
    balls: int = 0
    out: Dismissal | None = None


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
    """Dice cricket has two batters in, who change ends as in cricket. Hand cricket has one."""
    order = [Batter(number) for number in range(1, 1 + match.rules.game.laws.batters_in)]
    crease = order.copy()  # the striker first
    for ball, innings in deliveries(match, index):
        striker = crease[0]
        striker.runs, striker.balls, striker.out = striker.runs + ball.hit, striker.balls + 1, ball.wicket
        if ball.wicket and not innings.is_spent(match.rules):
            crease[0] = Batter(len(order) + 1)
            order.append(crease[0])
        end_of_over = not ball.no_ball and innings.balls % BALLS_AN_OVER == 0
        if ball.hit % 2:
            crease.reverse()
        if end_of_over:
            crease.reverse()
    return order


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
