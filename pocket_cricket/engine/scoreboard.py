"""Balls, innings and results: the arithmetic that both games share."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from .rules import BALLS_AN_OVER, Rules, Side


class Dismissal(StrEnum):
    BOWLED = "bowled"
    CAUGHT = "caught"
    LBW = "lbw"
    RUN_OUT = "run out"
    CAUGHT_AND_BOWLED = "caught and bowled"
    MATCHED = "same number"


class Ball(NamedTuple):
    """What one delivery came to."""

    hit: int = 0
    no_ball: bool = False
    wicket: Dismissal | None = None
    reprieve: bool = False  # out on any other ball, but for a free hit, a no-ball or a cautious stance

    @property
    def runs(self) -> int:
        return self.hit + self.extras

    @property
    def is_bowlers_wicket(self) -> bool:
        return self.wicket not in (None, Dismissal.RUN_OUT)

    @property
    def extras(self) -> int:
        return 1 if self.no_ball else 0


class Fall(NamedTuple):
    """A wicket, with the total and the legal balls bowled when it fell."""

    how: Dismissal
    runs: int
    balls: int


@dataclass(frozen=True, slots=True)
class Innings:
    """One side's score so far. `balls` counts only the legal ones."""

    side: Side
    runs: int = 0
    balls: int = 0
    extras: int = 0
    falls: tuple[Fall, ...] = ()

    @property
    def wickets(self) -> int:
        return len(self.falls)

    @property
    def run_rate(self) -> float | None:
        return self.runs * BALLS_AN_OVER / self.balls if self.balls else None

    def after(self, ball: Ball) -> "Innings":
        runs, balls = self.runs + ball.runs, self.balls if ball.no_ball else self.balls + 1
        fall = (Fall(ball.wicket, runs, balls),) if ball.wicket else ()
        return Innings(self.side, runs, balls, self.extras + ball.extras, self.falls + fall)

    def ended_an_over_with(self, ball: Ball) -> bool:
        return not ball.no_ball and self.balls % BALLS_AN_OVER == 0

    def is_spent(self, rules: Rules) -> bool:
        return self.wickets == rules.wickets or self.balls == rules.balls


class Total(NamedTuple):
    """An innings' figures, without its story."""

    side: Side
    runs: int
    wickets: int
    balls: int


class Result(NamedTuple):
    winner: Side | None
    by: Literal["runs", "wickets", "tie", "draw", "innings"]  # the last is for a solo innings
    margin: int  # or a solo innings' runs


def judge(rules: Rules, target: int | None, innings: Innings) -> Result | None:
    """The result after a ball of this innings, or None if play goes on."""
    if target and innings.runs >= target:
        return Result(innings.side, "wickets", rules.wickets - innings.wickets)
    if not innings.is_spent(rules):
        return None
    if target is None:
        return Result(None, "innings", innings.runs) if rules.solo else None
    short_of_a_tie = target - 1 - innings.runs
    return Result(innings.side.other, "runs", short_of_a_tie) if short_of_a_tie else Result(None, "tie", 0)
