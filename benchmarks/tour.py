"""`make bench-tour`: whether reading a habit is what wins each star, and how soon a habit can be read.

The stops were set with the seed "tuning". The default seed is held out.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain, count, islice, product
from random import Random
from statistics import fmean, median

from pocket_cricket.computer import phrasebook
from pocket_cricket.computer.levels import best_play
from pocket_cricket.computer.odds import Odds, solver_key
from pocket_cricket.computer.solver import solve
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS, Stop
from pocket_cricket.engine.hand import NUMBERS, Picks
from pocket_cricket.engine.match import Decision, Match
from pocket_cricket.engine.rules import UNNAMED_HOME, Rules, Side

from .legend_players import HIGH_NUMBERS
from .legend_series import Figure, number, report

PERSON, OPPONENT = Side
CONVINCING = 6  # right guesses, before the learner believes in a habit
BALLS_WATCHED = 150
CANDIDATES = [
    habit
    for habit in phrasebook.HABITS
    if habit.rates == phrasebook.OFTEN and habit.cue.source is not phrasebook.Source.MY_FAVOURITE
] + [phrasebook.CHASES_MY_FAVOURITE]

Strategy = Callable[[Stop, Match, Random], int]


def likes_high(stop: Stop, match: Match, rng: Random) -> int:
    return rng.choices(NUMBERS, HIGH_NUMBERS)[0]


def always_six(stop: Stop, match: Match, rng: Random) -> int:
    return 6


def like_test(stop: Stop, match: Match, rng: Random) -> int:
    return number(best_play(match, PERSON, _odds(solver_key(match.rules)), rng))


def knows(stop: Stop, match: Match, rng: Random) -> int:
    """Bowls the expected number, and bats the highest other one."""
    expected = stop.expected(match, OPPONENT)
    if match.batting is PERSON:
        return 5 if expected == 6 else 6
    return expected or 6


@cache
def _odds(rules: Rules) -> Odds:
    return Odds(rules, solve(rules))


def balls(stop: Stop, star: Star, strategy: Strategy, rng: Random) -> Iterator[tuple[Match, int, Match]]:
    """The match before each ball of one try for a star, the opponent's pick, and the match after it."""
    match = Match(stop.rules(star, UNNAMED_HOME))
    if not match.innings:
        match = match.play(Picks(1, 1)).play(rng.choice(tuple(Decision)))
    while not match.result:
        own, its = strategy(stop, match, rng), stop.pick(match, OPPONENT, rng)
        picks = (own, its) if match.batting is PERSON else (its, own)
        before, match = match, match.play(Picks(*picks, rng.randrange(100) < match.rules.no_ball_percent))
        yield before, its, match


def wins(stop: Stop, star: Star, strategy: Strategy, rng: Random, tries: int) -> float:
    results = (list(balls(stop, star, strategy, rng))[-1][-1].result for _ in range(tries))
    return fmean(bool(result and result.winner is PERSON) for result in results)


def balls_to_learn(stop: Stop, rng: Random) -> float:
    """The ball from which the learner's verdict is right, and stays right. Infinity if it never is.

    The learner counts each habit's right guesses from the picks on show, and prefers the simplest of equals.
    """
    right, settled = Counter(dict.fromkeys(CANDIDATES, 0)), math.inf
    play = chain.from_iterable(balls(stop, Star.MATCH, likes_high, rng) for _ in count())
    for seen, (before, its, _) in enumerate(islice(play, BALLS_WATCHED), 1):
        right.update(
            each for each in CANDIDATES if stop._replace(habit=each).expected(before, OPPONENT) == its
        )
        verdict = max(CANDIDATES, key=right.__getitem__)
        settled = min(settled, seen) if verdict is stop.habit and right[verdict] >= CONVINCING else math.inf
    return settled


def figures(seed: str, tries: int, name: str) -> list[Figure]:
    stop, rng = STOPS[name], Random(seed + name)
    found = [
        Figure(f"{name}, {star}: knows", wins(stop, star, knows, rng, tries), least=0.5) for star in Star
    ]
    for star, strategy in product((Star.CHASE, Star.DEFEND), (likes_high, like_test)):
        share = wins(stop, star, strategy, rng, tries)
        found.append(Figure(f"{name}, {star}: {strategy.__name__}", share, most=0.25))
    # This has no target, since against some habits it is nearly the reply of somebody who knows.
    found.append(Figure(f"{name}, chase: always_six", wins(stop, Star.CHASE, always_six, rng, tries)))
    learned = median(balls_to_learn(stop, rng) for _ in range(tries // 10 + 1))
    most = 15 if name == next(iter(STOPS)) else 60
    return [*found, Figure(f"{name}: median balls to learn", learned, most=most, form=".0f")]


def main(seed: str = "held out", tries: str = "1000") -> int:
    with ProcessPoolExecutor() as pool:
        names = [name for name, stop in STOPS.items() if stop.habit]
        return report(pool.map(partial(figures, seed, int(tries)), names))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
