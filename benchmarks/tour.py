"""`make bench-tour`: whether reading a habit is what passes a stop, and what beats a Mystery guest.

The stops were set with other seeds than the default, which is held out.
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
from pocket_cricket.computer.character import Character
from pocket_cricket.computer.legend import Legend
from pocket_cricket.computer.levels import Level, best_play
from pocket_cricket.computer.odds import Odds, solver_key
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.computer.solver import solve
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS, Stop
from pocket_cricket.contests.guest import ends_the_run, in_a_row, next_guest
from pocket_cricket.engine.hand import NUMBERS, Picks
from pocket_cricket.engine.match import Decision, Match
from pocket_cricket.engine.rules import UNNAMED_HOME, Rules, Side
from pocket_cricket.table.scoresheet import Scoresheet, Style

from .legend_players import HIGH_NUMBERS
from .legend_series import Figure, number, report

PERSON, OPPONENT = Side
CONVINCING = 6  # right guesses, before the learner at a stop believes in a habit
BALLS_WATCHED = 150
CANDIDATES = [
    habit
    for habit in phrasebook.HABITS
    if habit.rates == phrasebook.OFTEN and habit.cue.source is not phrasebook.Source.MY_FAVOURITE
] + [phrasebook.CHASES_MY_FAVOURITE]

Strategy = Callable[[Character, Match, Random], int]


def always(pick: int, character: Character, match: Match, rng: Random) -> int:
    return pick


def likes_high(character: Character, match: Match, rng: Random) -> int:
    return rng.choices(NUMBERS, HIGH_NUMBERS)[0]


def evenly(character: Character, match: Match, rng: Random) -> int:
    return rng.choice(NUMBERS)


def like_test(character: Character, match: Match, rng: Random) -> int:
    return number(best_play(match, PERSON, _odds(solver_key(match.rules)), rng))


def knows(character: Character, match: Match, rng: Random) -> int:
    """Bowls the expected number, and bats the highest other one."""
    expected = character.expected(match, OPPONENT)
    if match.batting is PERSON:
        return 5 if expected == 6 else 6
    return expected or 6


BLIND: dict[str, Strategy] = {f"always {pick}": partial(always, pick) for pick in NUMBERS}
BLIND |= {"high numbers": likes_high, "even picks": evenly}


class Reader:
    """Bowls to a guest by the screen alone: the last picks, and the news that the habit has changed.

    It picks at random until one of the thirty habits has been right `convincing` times.
    """

    def __init__(self, convincing: int) -> None:
        self._convincing = convincing
        self._right = Counter[phrasebook.Habit]()

    def __call__(self, character: Character, match: Match, rng: Random) -> int:
        before, picks = match.before, match.move
        if before is None or character.has_changed(match) != character.has_changed(before):
            self._right.clear()
        elif isinstance(picks, Picks):
            self._right.update(
                habit
                for habit in phrasebook.CUES_AND_STEPS
                if Character(habit).expected(before, OPPONENT) == picks.first
            )
        believed = [habit for habit, times in self._right.most_common(1) if times >= self._convincing]
        guess = Character(believed[0]).expected(match, OPPONENT) if believed else None
        return guess or rng.choice(NUMBERS)


@cache
def _odds(rules: Rules) -> Odds:
    return Odds(rules, solve(rules))


def play(
    rules: Rules, character: Character, level: Level, strategy: Strategy, rng: Random
) -> Iterator[tuple[Match, int, Match]]:
    """The match before each ball, the opponent's pick, and the match after it. Legend starts afresh."""
    match, legend = Match(rules), Legend() if level is Level.LEGEND else None
    odds = None if level is Level.VILLAGE else _odds(solver_key(rules))
    opponent = Opponent(odds, legend=legend, character=character)
    if not match.innings:
        match = match.play(Picks(1, 1)).play(rng.choice(tuple(Decision)))
    while not match.result:
        if legend and odds:
            legend.study(1, match, OPPONENT, [True] * match.move_count, odds)
        own, its = strategy(character, match, rng), number(opponent.choose(level, match, OPPONENT, rng))
        batter, bowler = (own, its) if match.batting is PERSON else (its, own)
        before, match = match, match.play(Picks(batter, bowler, rng.randrange(100) < rules.no_ball_percent))
        yield before, its, match


def balls(stop: Stop, star: Star, strategy: Strategy, rng: Random) -> Iterator[tuple[Match, int, Match]]:
    return play(stop.rules(star, UNNAMED_HOME), stop.character, stop.level, strategy, rng)


def wins(stop: Stop, star: Star, strategy: Strategy, rng: Random, tries: int) -> float:
    results = (list(balls(stop, star, strategy, rng))[-1][-1].result for _ in range(tries))
    return fmean(bool(result and result.winner is PERSON) for result in results)


def wins_the_harder(stop: Stop, strategy: Strategy, rng: Random, tries: int) -> float:
    return min(wins(stop, star, strategy, rng, tries) for star in (Star.CHASE, Star.DEFEND))


def balls_to_learn(stop: Stop, rng: Random) -> float:
    """The ball from which the learner's verdict is right, and stays right. Infinity if it never is.

    The learner counts each habit's right guesses from the picks on show, and prefers the simplest of equals.
    """
    right, settled = Counter(dict.fromkeys(CANDIDATES, 0)), math.inf
    watched = chain.from_iterable(balls(stop, Star.MATCH, likes_high, rng) for _ in count())
    for seen, (before, its, _) in enumerate(islice(watched, BALLS_WATCHED), 1):
        right.update(each for each in CANDIDATES if Character(each).expected(before, OPPONENT) == its)
        verdict = max(CANDIDATES, key=right.__getitem__)
        is_right = verdict is stop.character.habit and right[verdict] >= CONVINCING
        settled = min(settled, seen) if is_right else math.inf
    return settled


def run_of_guests(strategy: Strategy, rng: Random) -> list[Scoresheet]:
    """Every match of one run."""
    run: list[Scoresheet] = []
    while not (run and ends_the_run(run[-1])):
        rules, occasion = next_guest(UNNAMED_HOME, run[-1] if run else None, len(run) + 1, rng)
        assert occasion.opponent
        *_, (_, _, match) = play(rules, occasion.opponent, Level.VILLAGE, strategy, rng)
        run.append(Scoresheet(len(run) + 1, match, Style.HAND, occasion))
    return run


def stop_figures(seed: str, tries: int, name: str) -> list[Figure]:
    stop, rng = STOPS[name], Random(seed + name)
    blind = {who: wins_the_harder(stop, strategy, rng, tries) for who, strategy in BLIND.items()}
    luckiest = max(blind, key=blind.__getitem__)
    found = [Figure(f"{name}, the harder: the best blind player, {luckiest}", blind[luckiest], most=0.15)]
    if stop.character.habit is None:
        best = wins_the_harder(stop, like_test, rng, tries)
        return [*found, Figure(f"{name}, the harder: best play", best, least=0.05)]
    found += (
        Figure(f"{name}, {star}: knows", wins(stop, star, knows, rng, tries), least=0.5) for star in Star
    )
    learned = median(balls_to_learn(stop, rng) for _ in range(tries // 10 + 1))
    most = 15 if name == next(iter(STOPS)) else 60
    found.append(Figure(f"{name}: median balls to learn", learned, most=most, form=".0f"))
    for star, strategy in product((Star.CHASE, Star.DEFEND), (likes_high, like_test)):
        share = wins(stop, star, strategy, rng, tries)
        found.append(Figure(f"{name}, {star}: {strategy.__name__}", share, most=0.25))
    return found


READERS: dict[str, Strategy] = {"a quick reader": Reader(2), "a slow reader": Reader(5)}


def guest_figures(seed: str, runs: int, who: str) -> list[Figure]:
    rng = Random(seed + who)
    played = [run_of_guests((BLIND | READERS)[who], rng) for _ in range(runs)]
    name, length = f"Mystery guests, {who}", median(in_a_row(run[-1]) for run in played)
    if who in BLIND:
        return [Figure(f"{name}: median run", length, most=0, form=".0f")]
    balls_each = median(sheet.match.move_count for run in played for sheet in run)
    return [
        Figure(f"{name}: median run", length, least=6, most=math.inf, form=".0f"),
        Figure(f"{name}: median balls a guest", balls_each, most=math.inf, form=".0f"),
    ]


def main(seed: str = "held out", tries: str = "2000") -> int:
    with ProcessPoolExecutor() as pool:
        stops = pool.map(partial(stop_figures, seed, int(tries)), STOPS)
        guests = pool.map(partial(guest_figures, seed, int(tries) // 10), BLIND | READERS)
        return report(chain(stops, guests))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
