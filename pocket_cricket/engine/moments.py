"""The balls that people talk about afterwards, by cricket's own definitions. docs/rules.md lists them.

They are worked out from the match alone, so nothing is stored and an undo takes one back.
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice, takewhile

from .match import Match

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
    in_a_row = sum(1 for _ in takewhile(_took_a_wicket, _latest_balls(match)))
    happened = {
        Moment.HAT_TRICK: in_a_row >= 3,
        Moment.SIX_SIXES: ball.hit == 6 and _sixes_this_over(match) == 6,
        Moment.HUNDRED: before.crease.striker.runs < 100 <= batter.runs,
        Moment.FIFTY: before.crease.striker.runs < 50 <= batter.runs,
        Moment.LAST_BALL_FINISH: match.result and _all_to_play_for_off_one_ball(before),
        Moment.GOLDEN_DUCK: batter.out and batter.runs == 0 and batter.balls == 1,
        Moment.DUCK: batter.out and batter.runs == 0 and batter.balls > 1,
        Moment.ON_A_HAT_TRICK: in_a_row == 2 and goes_on,
        Moment.ALL_OUT: innings.wickets == rules.wickets,
        Moment.LAST_WICKET: batter.out and innings.wickets == rules.wickets - 1 and goes_on,
        Moment.MAIDEN: innings.ended_an_over_with(ball) and not any(each.runs for each in match.this_over()),
    }
    return [moment for moment, did in happened.items() if did]


def _latest_balls(match: Match) -> Iterator[Match]:
    """The match after each ball of the last ball's innings, the latest first."""
    for earlier in match.rewind():
        if earlier.at_break and earlier is not match:
            return
        if earlier.ball:
            yield earlier


def _took_a_wicket(match: Match) -> bool:
    return match.ball is not None and match.ball.is_bowlers_wicket


def _sixes_this_over(match: Match) -> int:
    """The most by any one batter."""
    over = islice(_latest_balls(match), len(match.this_over()))
    sixes = Counter(
        each.faced_by.number for each in over if each.faced_by and each.ball and each.ball.hit == 6
    )
    return max(sixes.values())


def _all_to_play_for_off_one_ball(match: Match) -> bool:
    chase, target = match.innings[-1], match.target
    return (
        target is not None and chase.balls + 1 == match.rules.balls and target - 1 - chase.runs <= BIGGEST_HIT
    )
