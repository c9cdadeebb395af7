"""`make bench-legend`: how Legend scores in 20-match series of standard hand cricket, and what it says."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import call
from random import Random
from statistics import fmean

from pocket_cricket.computer import phrasebook
from pocket_cricket.computer.odds import Odds
from pocket_cricket.computer.solver import solve
from pocket_cricket.engine.hand import NUMBERS

from . import legend_lessons as lessons
from . import legend_players as players
from .legend_series import RULES, Challenger, Figure, play_series, report

MIND_READER = "a habit, then the exact counter"

# Each with the least and the most that Legend should score.
CHALLENGERS: dict[str, tuple[Challenger, float, float]] = {
    "even picks": (players.evenly, 0.70, 1),
    "likes high numbers": (players.likes_high, 0.83, 1),
    "copies its last pick": (players.copies, 0.975, 1),
    "a fixed cycle": (players.cycles, 0.975, 1),
    "Test": (players.perfectly, 0.47, 0.53),
    "a habit for 8, a counter for 4": (players.feints(8, 4), 0.98, 1),
    MIND_READER: (players.reads_its_mind, 0.45, 1),
    "never repeats": (players.never_repeats, 0.905, 1),
    "only fours and sixes": (lambda seen: seen.rng.choice((4, 6)), 0.98, 1),
    "one above its last pick": (players.following(phrasebook.ABOVE_MY_LAST[1]), 0.98, 1),
    "a new favourite every 15 balls": (lambda seen: Random(len(seen.own) // 15).choice(NUMBERS), 0.98, 1),
    **{f"tuned on: {name}": (watcher, 0.65, 1) for name, watcher in players.TUNED_ON.items()},
    **{f"held out: {name}": (watcher, 0.65, 1) for name, watcher in players.HELD_OUT.items()},
    "held out: last 7, 20%, otherwise Test": (players.FAINT_WATCHER, 0.54, 1),
}


def score(name: str, series: int) -> list[Figure]:
    challenger, least, most = CHALLENGERS[name]
    odds, rng = Odds(RULES, solve(RULES)), Random(name)
    return [Figure(name, fmean(play_series(challenger, odds, rng) for _ in range(series)), least, most)]


def jobs(series: int) -> list[Callable[[], list[Figure]]]:
    return [
        # The mind-reader's target is close to what is expected, so luck must count for less.
        *(partial(score, name, 3 * series if name == MIND_READER else series) for name in CHALLENGERS),
        partial(lessons.false_claims, "even picks", RULES, 2 * series),
        partial(lessons.false_claims, "even picks, short matches", lessons.SHORT, 2 * series),
        partial(lessons.late_false_claims, series // 5 + 1),
        *(partial(lessons.naming, name, series // 4 + 1) for name in lessons.HABITS),
        partial(lessons.stale_claims, series),
    ]


def main(series: int = 100, processes: int | None = None) -> int:
    with ProcessPoolExecutor(processes) as pool:
        return report(pool.map(call, jobs(series)))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
