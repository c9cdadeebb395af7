"""Solves a game exactly, backwards from the last ball. Only this module needs NumPy."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pocket_cricket.engine.rules import Game, Rules

from .chances import Spread, spreads
from .odds import Axes

Array = NDArray[np.float64]
TOLERANCE = 1e-12
BIGGEST_BALL = 7


def solve(rules: Rules) -> memoryview:
    """Solve the game, and return the cells that `Odds` reads."""
    axes = Axes.of(rules)
    solution = np.empty(axes)
    level = np.zeros(axes.runs)
    level[-1] = 0.5
    _solve_innings(rules, solution[1], level)
    if rules.target:
        _solve_innings(rules, solution[0], np.zeros(axes.runs))
    else:  # a first innings that ends on r runs leaves the other side needing r + 1
        _solve_innings(rules, solution[0], 1 - solution[1, -1, -1, 0, ::-1])
    return solution.data


def _solve_innings(rules: Rules, innings: Array, at_the_end: Array) -> None:
    innings[0] = at_the_end
    options, best = spreads(rules), {Game.DICE: _better_die, Game.HAND: _duel}[rules.game]

    def one_ball(legal: Array, now: Array) -> Array:
        """Chances by wickets, free hit and runs, given the worth of the legal balls and a guess at them."""
        return np.concatenate((now[:1], best(legal + _expect(options, now, no_balls=True))))

    if rules.balls is None:
        # With no limit, one more ball to come must make no difference.
        innings[0] = _fixed_point(
            lambda now: one_ball(_expect(options, now, no_balls=False), now), innings[0]
        )
    for balls_left in range(1, len(innings)):
        later = innings[balls_left - 1]
        # A no-ball leaves as many balls to come, so its worth is found by iteration, from the trend so far.
        guess = 2 * later - innings[max(0, balls_left - 2)]
        innings[balls_left] = _fixed_point(partial(one_ball, _expect(options, later, no_balls=False)), guess)


def _expect(options: Sequence[Sequence[Spread]], chances: Array, no_balls: bool) -> Array:
    """Each option's expected value, over only its no-balls or only its legal balls, with wickets left."""
    wickets, free_hits, runs = chances.shape
    # Past the end of the axis the batting side has won, or as good as.
    padded = np.concatenate((chances, np.ones((wickets, free_hits, BIGGEST_BALL))), axis=2)
    total = np.zeros((len(options), wickets - 1, free_hits, runs))
    then = -1 if no_balls else 0  # the next ball's place on the free-hit axis
    for option, by_free_hit in enumerate(options):
        for free_hit, spread in enumerate(by_free_hit):
            for ball, chance in spread.items():
                if ball.no_ball == no_balls:
                    side = padded[:-1] if ball.wicket else padded[1:]
                    total[option, :, free_hit] += chance * side[:, then, ball.runs : ball.runs + runs]
    return total


def _better_die(options: Array) -> Array:
    best: Array = options.max(axis=0)
    return best


def _duel(options: Array) -> Array:
    """`duel.equilibrium`'s value, for every position at once."""
    out = options[0]
    gain, reciprocals = np.zeros_like(out), np.zeros_like(out)
    for others, scored in enumerate(options[:0:-1]):  # more runs never hurt, so 6 is the best to score
        reciprocals += 1 / np.maximum(scored - out, 1e-300)
        np.maximum(gain, others / reciprocals, out=gain)
    value: Array = out + gain
    return value


def _fixed_point(step: Callable[[Array], Array], chances: Array) -> Array:
    while True:
        last, chances = chances, step(chances)
        if np.abs(chances - last).max() < TOLERANCE:
            return chances
