"""The balls that people talk about afterwards, by cricket's own definitions. docs/rules.md lists them.

They are worked out from the match alone, so nothing is stored and an undo takes one back.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import takewhile

from .match import Match
from .rules import BALLS_AN_OVER
from .scoreboard import Ball, Dismissal

BIGGEST_HIT = 6


class Moment(StrEnum):
    HAT_TRICK = "hat-trick"
    SIX_SIXES = "six sixes"
    HUNDRED = "hundred"
    FIFTY = "fifty"
    LAST_BALL_FINISH = "last-ball finish"
    GOLDEN_DUCK = "golden duck"
    DUCK = "duck"
    ON_A_HAT_TRICK = "on a hat-trick"
    ALL_OUT = "all out"
    LAST_WICKET = "last wicket"
    MAIDEN = "maiden"


def moments(match: Match) -> list[Moment]:
    """Those of the ball that the last move finished."""
    ball, batter, before, rules = match.ball, match.faced_by, match.before, match.rules
    if not (ball and batter and before):
        return []
    innings = match.innings[len(before.innings) - 1]
    goes_on = not (match.at_break or match.result)
    in_a_row = sum(1 for _ in takewhile(_is_the_bowlers_wicket, _latest_balls(match)))
    end_of_over = not ball.no_ball and innings.balls % BALLS_AN_OVER == 0
    within_a_hit = len(before.innings) == 2 and before.innings[0].runs - before.innings[1].runs <= BIGGEST_HIT
    happened = {
        Moment.HAT_TRICK: in_a_row >= 3,
        Moment.SIX_SIXES: ball.hit == 6 and _sixes_this_over(match) == 6,
        Moment.HUNDRED: batter.runs - ball.hit < 100 <= batter.runs,
        Moment.FIFTY: batter.runs - ball.hit < 50 <= batter.runs,
        Moment.LAST_BALL_FINISH: innings.balls == rules.balls and within_a_hit,
        Moment.GOLDEN_DUCK: batter.out and batter.runs == 0 and batter.balls == 1,
        Moment.DUCK: batter.out and batter.runs == 0 and batter.balls > 1,
        Moment.ON_A_HAT_TRICK: in_a_row == 2 and goes_on,
        Moment.ALL_OUT: innings.wickets == rules.wickets,
        Moment.LAST_WICKET: ball.wicket and innings.wickets == rules.wickets - 1 and goes_on,
        Moment.MAIDEN: end_of_over and not any(each.runs for each in match.this_over()),
    }
    return [moment for moment, did in happened.items() if did]


def _latest_balls(match: Match) -> Iterator[Ball]:
    """Of the last ball's innings, the latest first."""
    for earlier in match.rewind():
        if earlier.at_break and earlier is not match:
            return
        if earlier.ball:
            yield earlier.ball


def _is_the_bowlers_wicket(ball: Ball) -> bool:
    return ball.wicket not in (None, Dismissal.RUN_OUT)


def _sixes_this_over(match: Match) -> int:
    """By one batter: a no-ball can come between them, but not a wicket or a change of ends."""
    unbroken = takewhile(lambda ball: not ball.wicket and ball.hit % 2 == 0, reversed(match.this_over()))
    return sum(ball.hit == 6 for ball in unbroken)
