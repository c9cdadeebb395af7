"""Plays Legend against a made-up person, match after match."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from pocket_cricket.computer.legend import Legend
from pocket_cricket.computer.levels import at_random, best_play
from pocket_cricket.computer.odds import Odds
from pocket_cricket.engine.hand import NUMBERS, Picks
from pocket_cricket.engine.match import Decision, Match
from pocket_cricket.engine.rules import Game, Rules, Side

RULES = Rules.standard(Game.HAND)
SERIES_LENGTH = 20
PERSON, LEGEND = Side


class Figure(NamedTuple):
    """A measurement and its target."""

    name: str
    value: float
    least: float = 0
    most: float = 1
    form: str = ".1%"


def report(groups: Iterable[list[Figure]]) -> bool:
    """Print the figures as they come, and say whether any missed its target."""
    missed = False
    for name, value, least, most, form in chain.from_iterable(groups):
        met = least <= value <= most
        missed |= not met
        target = f"target {least:{form}} to {most:{form}}"
        print(f"{name:68}{value:7{form}}   {target}{'' if met else '   MISSED'}", flush=True)
    return missed


@dataclass
class Seen:
    """What a challenger has to go on. Each list starts with a made-up ball, so there is always a last."""

    rng: Random
    odds: Odds
    legend: Legend = field(default_factory=Legend)
    match: Match = field(default_factory=lambda: Match(RULES))
    own: list[int] = field(default_factory=lambda: [6])
    its: list[int] = field(default_factory=lambda: [6])
    batted: list[bool] = field(default_factory=lambda: [True])

    @property
    def batting(self) -> bool:
        return self.match.batting is PERSON


Challenger = Callable[[Seen], int]


def number(choice: object) -> int:
    assert isinstance(choice, int)
    return choice


def matches(challenger: Challenger, seen: Seen, rules: Rules = RULES) -> Iterator[float]:
    """Legend's points from each match."""
    rng, odds = seen.rng, seen.odds
    for match_id in count(1):
        match = Match(rules).play(Picks(rng.choice(NUMBERS), rng.choice(NUMBERS)))
        decision = (
            best_play(match, LEGEND, odds, rng) if match.toss_winner is LEGEND else at_random(match, rng)
        )
        assert isinstance(decision, Decision)
        match = match.play(decision)
        seen.legend.study(match_id, match, LEGEND, [True] * match.move_count, odds)
        while not match.result:
            seen.match = match
            own, its = challenger(seen), number(best_play(match, LEGEND, odds, rng, seen.legend))
            seen.own.append(own)
            seen.its.append(its)
            seen.batted.append(seen.batting)
            picks = (own, its) if seen.batting else (its, own)
            match = match.play(Picks(*picks, rng.randrange(100) < rules.no_ball_percent))
            seen.legend.study(match_id, match, LEGEND, [True] * match.move_count, odds)
        yield odds.chance(match, LEGEND)


def play_series(challenger: Challenger, odds: Odds, rng: Random) -> float:
    """Legend's share of the points, meeting this player for the first time."""
    return sum(islice(matches(challenger, Seen(rng, odds)), SERIES_LENGTH)) / SERIES_LENGTH
