"""Whether what Legend says after a match is true, and how soon it has something to say."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean, median

from pocket_cricket.computer.odds import Odds
from pocket_cricket.computer.phrasebook import AFTER, COPIES, LOVES
from pocket_cricket.computer.solver import solve
from pocket_cricket.engine.rules import Rules, TwoInnings

from .legend_players import Watcher, evenly, ever, following, likes_high, never_repeats
from .legend_series import RULES, SERIES_LENGTH, Challenger, Figure, Seen, matches

SHORT = replace(RULES, shape=TwoInnings(1), wickets=1)


def by_role(bats: Challenger, bowls: Challenger) -> Challenger:
    return lambda seen: bats(seen) if seen.batting else bowls(seen)


def in_any_role(line: str) -> set[str]:
    roles = {"bat": "when you bat", "bowl": "when you bowl", "pick": "batting or bowling"}
    return {line.format(pick=pick, when=when) for pick, when in roles.items()}


WATCHES = in_any_role("You watch my picks {when}")

# Each with all that may truly be said of them.
HABITS: dict[str, tuple[Challenger, set[str]]] = {
    "6 half the time": (following(LOVES[6], 0.5), in_any_role("You love 6 {when}")),
    "6 half the time, only batting": (
        by_role(following(LOVES[6], 0.5), evenly),
        {"You love 6 when you bat"},
    ),
    "likes high numbers": (
        likes_high,
        in_any_role("You love 6 {when}")
        | in_any_role("You rarely pick 1 {when}")
        | in_any_role("You rarely pick 2 {when}"),
    ),
    "5 after every 4": (
        following(AFTER[4][5]),
        in_any_role("After a 4 you often {pick} 5"),
    ),
    "never repeats": (never_repeats, in_any_role("You rarely {pick} the same again")),
    "copies half the time": (following(COPIES, 0.5), in_any_role("You often copy me {when}") | WATCHES),
    "copies half the time, only batting": (
        by_role(following(COPIES, 0.5), evenly),
        {"You often copy me when you bat", "You watch my picks when you bat"},
    ),
    "bowls its favourite of the last 12, 60%": (
        by_role(evenly, Watcher(ever, 12)),
        {"You often bowl what I pick most", "You watch my picks when you bowl"},
    ),
}


def lessons(challenger: Challenger, seen: Seen, count: int, rules: Rules = RULES) -> list[str]:
    """What Legend says after each match, or "" where it has found nothing."""
    said = (seen.legend.lesson() for _ in islice(matches(challenger, seen, rules), count))
    return [" ".join(lines or ()) for lines in said]


def _strangers(seed: str, count: int, rules: Rules = RULES) -> Iterator[Seen]:
    odds, rng = Odds(rules, solve(rules)), Random(seed)
    return (Seen(rng, odds) for _ in range(count))


def false_claims(name: str, rules: Rules, series: int) -> list[Figure]:
    said = [lessons(evenly, seen, SERIES_LENGTH, rules) for seen in _strangers(name, series, rules)]
    return [
        Figure(f"{name}: a claim after 1", fmean(bool(each[0]) for each in said), most=0.05),
        Figure(f"{name}: a claim after 20", fmean(bool(each[-1]) for each in said), most=0.05),
        Figure(f"{name}: a claim after any of 20", fmean(any(each) for each in said), most=0.05),
    ]


def late_false_claims(series: int) -> list[Figure]:
    said = [lessons(evenly, seen, 200) for seen in _strangers("late", series)]
    late = fmean(bool(claim) for each in said for claim in each[100:])
    return [
        Figure("even picks: a claim after 200", fmean(bool(each[-1]) for each in said), most=0.05),
        Figure("even picks: claims after 101 to 200", late, most=0.05),
    ]


def naming(name: str, series: int) -> list[Figure]:
    challenger, truths = HABITS[name]
    said = [lessons(challenger, seen, SERIES_LENGTH) for seen in _strangers(name, series)]
    waits = [next((n for n, claim in enumerate(each, 1) if claim in truths), 99) for each in said]
    untrue = fmean(claim not in {"", *truths} for each in said for claim in each)
    return [
        Figure(f"{name}: median matches until named", median(waits), most=12, form=".1f"),
        Figure(f"{name}: something else said", untrue, most=0.05),
    ]


def stale_claims(series: int) -> list[Figure]:
    """Of somebody who picks 6 half the time for ten matches, and evenly after that."""
    said = []
    for seen in _strangers("stale", series):
        lessons(following(LOVES[6], 0.5), seen, 10)
        said.append(lessons(evenly, seen, 2))
    return [
        Figure("gave up 6: a claim 1 match later", fmean(bool(each[0]) for each in said), most=0.33),
        Figure("gave up 6: a claim 2 matches later", fmean(bool(each[1]) for each in said), most=0.1),
    ]
