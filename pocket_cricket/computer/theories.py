"""What a player's next number might depend on: a taste, a pattern, or what they have seen Legend pick.

Names are saved with the habits, so a theory that is renamed starts afresh.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from .history import PastBall

SIX = range(6)
EVEN = (1 / 6,) * 6
COUNTING_FROM = [tuple((origin + step) % 6 for step in SIX) for origin in SIX]
LONG_MEMORY, SHORT_MEMORY = 0.999, 0.8

# A watcher reacts to Legend's favourite in one of these windows. One ball matters more in a short one.
WINDOWS = (*range(3, 13), 15, 20, 30, 60)
FADING = [0.8**age for age in range(20)]  # or weights the picks like this, the latest first
WATCHFULNESS = 0.5  # the prior chance that a watcher acts on Legend's favourite
SKILLED_WATCHFULNESS = 0.4  # the same chance, fixed, for a watcher who otherwise plays perfectly


class Situation(NamedTuple):
    batting: bool
    history: Sequence[PastBall]
    this_match: Sequence[PastBall]  # the end of the history
    ball_of_over: int
    perfect: Sequence[float]  # the chance of each number from a perfect player

    @property
    def role(self) -> str:
        return "batting" if self.batting else "bowling"


class Theory(NamedTuple):
    name: str
    case: str = ""  # the theory keeps a separate tally for each case
    order: Sequence[int] = COUNTING_FROM[0]  # the number that each place in the tally stands for on this ball
    prior: Sequence[float] = EVEN  # the chance of each place, before any evidence
    prior_strength: float = 3  # the prior's pseudocount: how many balls it is worth
    prior_belief: float = 1  # the theory's weight before any evidence: most players are simple
    discount: float = LONG_MEMORY  # what the tally is multiplied by before each new pick is added

    @property
    def tally(self) -> str:
        return f"{self.name}/{self.case}"


class Model(NamedTuple):
    """A theory with nothing to learn, and so no tally."""

    name: str
    forecast: Sequence[float]
    prior_belief: float


Favourites = tuple[bool, ...]
"""Whether each number is one that Legend has picked most."""


def theories(situation: Situation) -> tuple[list[Model], list[Theory]]:
    watched = dict(_watched(situation))
    skilled = {each: _skilled_watcher(each, situation) for each in set(watched.values())}
    models = [Model("perfect", situation.perfect, prior_belief=40)]
    models += (Model(f"skilfully {name}", skilled[each], prior_belief=1) for name, each in watched.items())
    held = [*_tastes(situation), *_patterns(situation)]
    for name, each in watched.items():
        held.append(Theory(name, *_watching(each, situation.batting), prior_strength=15))
    return models, held


def _tastes(situation: Situation) -> Iterator[Theory]:
    for strength in (3, 30, 300):
        yield Theory(f"taste {strength} always", prior_strength=strength, prior_belief=60)
        yield Theory(f"taste {strength} {situation.role}", prior_strength=strength, prior_belief=20)
    yield Theory(f"mood {situation.role}", prior_strength=1, discount=SHORT_MEMORY)


def _patterns(situation: Situation) -> Iterator[Theory]:
    latest = situation.this_match[-3:]
    # Their picks and mine, one to three balls ago. A ball from before the match counts as 0.
    t1, t2, t3 = (latest[-ago].theirs if ago <= len(latest) else 0 for ago in (1, 2, 3))
    m1, m2 = (latest[-ago].mine if ago <= len(latest) else 0 for ago in (1, 2))
    start = "" if latest else "start"
    patterns = {
        "after theirs": (f"{t1}", 0),
        "after two": (f"{t2}{t1}", 0),
        "after three": (f"{t3}{t2}{t1}", 0),
        "after mine": (f"{m1}", 0),
        "after both": (f"{t1}{m1}", 0),
        "step": ("", t1),
        "step from two ago": ("", t2),
        "step after step": (f"{(t1 - t2) % 6}", t1),
        "step after a match": (f"{t1 == m1}", t1),
        "from mine": ("", m1),
        "from mine two ago": ("", m2),
        "by the over": (f"{situation.ball_of_over}", 0),
    }
    for scope in ("always", situation.role):
        for name, (case, origin) in patterns.items():
            yield Theory(f"{name} {scope}", case + start, COUNTING_FROM[origin])


def _watched(situation: Situation) -> Iterator[tuple[str, Favourites]]:
    """A theory's name and Legend's favourites, for each way of counting Legend's picks."""
    batting, role = situation.batting, situation.role
    history = situation.history[-2 * max(WINDOWS) :]
    views = {
        "all": [ball.mine for ball in history],
        "the role": [ball.mine for ball in history if ball.batting == batting],
        "the match": [ball.mine for ball in situation.this_match],
        "the innings": [ball.mine for ball in situation.this_match if ball.batting == batting],
    }
    for view, picks in views.items():
        for span, counts in _countings(picks[::-1]):
            most = max(counts)
            yield f"watches {span} of {view} {role}", tuple([count == most for count in counts])


def _countings(latest_first: Sequence[int]) -> Iterator[tuple[str, Sequence[float]]]:
    counts, counted = [0] * 6, 0
    for window in WINDOWS:
        for pick in latest_first[counted:window]:
            counts[pick] += 1
        counted = window
        yield f"{window}", tuple(counts)
    faded = [0.0] * 6
    for pick, weight in zip(latest_first, FADING, strict=False):
        faded[pick] += weight
    yield "the latest", faded


@cache
def _watching(is_favourite: Favourites, batting: bool) -> tuple[str, Sequence[int], Sequence[float]]:
    """A watcher's case (how many numbers tie for favourite), order (favourites first) and prior."""
    order = sorted(SIX, key=lambda n: (is_favourite[n], n), reverse=True)
    sought = _sought(is_favourite, batting)
    prior = [(1 - WATCHFULNESS) / 6 + (WATCHFULNESS / len(sought) if n in sought else 0) for n in order]
    return f"{sum(is_favourite)}", order, prior


def _skilled_watcher(is_favourite: Favourites, situation: Situation) -> list[float]:
    """The forecast for a watcher who otherwise plays perfectly. A batter dodges to the best numbers."""
    perfect, sought = situation.perfect, _sought(is_favourite, situation.batting)
    preferences = [chance + 0.001 for chance in perfect] if situation.batting else [1] * 6
    weights = [preferences[n] if n in sought else 0 for n in SIX]
    share = SKILLED_WATCHFULNESS / sum(weights)
    return [(1 - SKILLED_WATCHFULNESS) * perfect[n] + share * weights[n] for n in SIX]


def _sought(is_favourite: Favourites, batting: bool) -> Sequence[int]:
    """The numbers that a watcher aims for: Legend's favourites when bowling, and the rest when batting."""
    return [n for n in SIX if is_favourite[n] != batting] or SIX
