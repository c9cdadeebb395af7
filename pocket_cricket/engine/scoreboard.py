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


@dataclass(frozen=True, slots=True)
class Ball:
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


@dataclass(frozen=True, slots=True)
class Fall:
    """A wicket, with the total and the legal balls bowled when it fell."""

    how: Dismissal
    runs: int
    balls: int


@dataclass(frozen=True, slots=True)
class Innings:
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


@dataclass(frozen=True, slots=True)
class Result:
    winner: Side | None
    by: Literal["runs", "wickets", "tie"]
    margin: int


def judge(rules: Rules, first: Innings, chase: Innings) -> Result | None:
    """The result, or None while the chase is alive."""
    if chase.runs > first.runs:
        return Result(chase.side, "wickets", rules.wickets - chase.wickets)
    if not chase.is_spent(rules):
        return None
    if chase.runs == first.runs:
        return Result(None, "tie", 0)
    return Result(first.side, "runs", first.runs - chase.runs)
