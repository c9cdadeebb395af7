"""Looks answers up in a solved game. It needs no NumPy, and does no searching."""

from copy import copy
from dataclasses import replace
from math import prod
from typing import NamedTuple

from pocket_cricket.engine.dice import FACES, Die, Roll, Stance
from pocket_cricket.engine.match import Decision, Match, Stage
from pocket_cricket.engine.rules import MOST_BALLS, MOST_WICKETS, Chase, Game, Rules, Side, TwoInnings
from pocket_cricket.engine.scoreboard import Ball

from .chances import Spread, dice_spread, hand_spreads
from .duel import Duel, equilibrium

CHASE_BALLS = (12, 30, 60, MOST_BALLS)


def solver_key(rules: Rules) -> Rules:
    """The rules without anything that makes no difference to the odds, for use as a cache key."""
    no_balls = rules.no_ball_percent if rules.game.laws.drawn_no_balls else 0
    plain = Rules(rules.game, rules.shape, rules.wickets, no_ball_percent=no_balls, tactical=rules.tactical)
    if not rules.target:
        return replace(plain, shape=TwoInnings(rules.overs))
    # Any chase is a position in a longer one, so a few solutions serve them all.
    balls = rules.balls and next(limit for limit in CHASE_BALLS if limit >= rules.balls)
    return replace(plain, shape=Chase(1, balls), wickets=MOST_WICKETS)


STANDARD_GAMES = tuple(solver_key(Rules.standard(game)) for game in Game)
"""The games whose solutions every cache keeps."""


class Axes(NamedTuple):
    """The axes of a solution. Each cell is the batting side's chance, between balls."""

    innings: int  # a chase has no first, and keeps its chances of winning outright there
    balls_left: int  # 1 where there is no limit
    wickets_left: int
    free_hit: int
    runs: int  # the total in the first innings; in the chase, this axis's length less the runs needed

    @classmethod
    def of(cls, rules: Rules) -> "Axes":
        # No-balls leave totals unbounded. A chase this long succeeds under once in 10^10, so stop there.
        least, a_wicket, a_ball = {Game.DICE: (350, 35, 3), Game.HAND: (560, 55, 5)}[rules.game]
        runs = min(least + a_wicket * rules.wickets, 200 + a_ball * (rules.balls or 999))
        free_hit = 1 if rules.game.laws.drawn_no_balls else 2
        return cls(2, (rules.balls or 0) + 1, rules.wickets + 1, free_hit, runs)

    @property
    def bytes(self) -> int:
        return 8 * prod(self)


class Odds:
    """Chances with best play by both sides, a tie counting half."""

    def __init__(self, rules: Rules, solution: memoryview) -> None:
        self._axes = Axes.of(rules)
        self._cells = solution.cast("B").cast("d", self._axes)
        self._chasing = 1  # the place on the innings axis for a side that has a target

    def empty(self) -> None:
        """Let go of the solution. Nothing can be looked up afterwards."""
        del self._cells

    def chance(self, match: Match, side: Side) -> float:
        if match.result:
            return 0.5 if match.result.winner is None else float(match.result.winner is side)
        if match.stage is Stage.PLAY:
            return self._batting(match) if side is match.batting else 1 - self._batting(match)
        if match.toss_winner:
            best = max(self.chance(match.play(decision), match.toss_winner) for decision in Decision)
            return best if side is match.toss_winner else 1 - best
        if match.rolls:
            return sum(self.chance(match.play(Roll(Die.BLACK, face)), side) for face in FACES) / len(FACES)
        return 0.5

    def chance_to_show(self, match: Match) -> float:
        """The batting side's chance during play. A tie counts half, but in a chase for nothing."""
        odds = copy(self)
        odds._chasing = 0 if match.rules.target else 1
        return odds._batting(match)

    def stances(self, match: Match) -> dict[Stance, float]:
        """The batting side's chance with each yellow die that is still open to it."""
        tactical = match.rules.tactical
        return {
            stance: self._mean(match, dice_spread(match.rolls[-2:], match.free_hit, tactical, stance))
            for stance in ((match.stance,) if match.stance else Stance)
        }

    def duel(self, match: Match) -> Duel:
        out, *scored = (self._mean(match, spread) for spread in hand_spreads(match.rules.no_ball_percent))
        return equilibrium([chance - out for chance in scored])

    def _batting(self, match: Match) -> float:
        return max(self.stances(match).values()) if match.rolls or match.stance else self._cell(match, None)

    def _mean(self, match: Match, spread: Spread) -> float:
        return sum(chance * self._cell(match, ball) for ball, chance in spread.items())

    def _cell(self, match: Match, ball: Ball | None) -> float:
        """The batting side's chance after one more ball, or after none."""
        rules, axes, target = match.rules, self._axes, match.target
        innings = match.innings[-1].after(ball) if ball else match.innings[-1]
        runs = innings.runs if target is None else axes.runs - (target - innings.runs)
        if not 0 <= runs < axes.runs:
            return float(runs > 0)
        balls_left = rules.balls - innings.balls if rules.balls else 0
        free_hit = (ball.no_ball if ball else match.free_hit) and not rules.game.laws.drawn_no_balls
        innings_index = 0 if target is None else self._chasing
        cell = (innings_index, balls_left, rules.wickets - innings.wickets, int(free_hit), runs)
        return min(1.0, max(0.0, self._cells[cell]))
