"""Finds one habit that Legend can truthfully tell a player about.

Every habit in the phrasebook is tested on the latest balls. Its evidence is the log Bayes factor against
uniform picking. Only the best habit is a candidate, since the rest may be its side effects. It is reported
if the evidence is significant, the habit still holds, and no rival habit accounts for it.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, log

from pocket_cricket.engine.phrases import count

from .history import KEPT, PastBall
from .phrasebook import HABITS, WATCHING, WORDS, Before, Cue, Habit, Lines, Source, in_words

SPANS = (KEPT, 120, 40)  # balls: a faint habit needs many, and a new one is only in the last few
EVEN = 1 / 6
LIKELY, CLEAR = log(20), log(100)
# Uniform picks reach odds of n to 1 at most one time in n. This is 1 in 20, Bonferroni-corrected.
CERTAIN = LIKELY + log(len(HABITS) * len(WORDS) * len(SPANS))

Trials = dict[int, int]  # by each ball's place in the history, how far its pick was on from a cue


def _log_ratio(hits: int, misses: int, rate: float) -> float:
    return hits * log(rate / EVEN) + misses * log((1 - rate) / (1 - EVEN))


def _evidence(habit: Habit, steps: Sequence[int]) -> float:
    hits = steps.count(habit.step)
    odds = [_log_ratio(hits, len(steps) - hits, rate) for rate in habit.rates]
    best = max(odds)  # factored out, or `exp` would overflow
    return best + log(sum(exp(each - best) for each in odds) / len(odds))


class _Role:
    """The evidence from the balls that a player batted, or from those that they bowled."""

    def __init__(self, trials: dict[Cue, Trials], batting: bool, first: int) -> None:
        self._trials = {
            cue: {place: step for place, step in steps.items() if place >= first}
            for cue, steps in trials.items()
        }
        self._steps = {cue: list(steps.values()) for cue, steps in self._trials.items()}
        self.evidence = {
            habit: _evidence(habit, self._steps[habit.cue]) for habit in HABITS if batting in habit.roles
        }

    def support(self, habit: Habit) -> float:
        evidence = self.evidence.get(habit, 0.0)
        return evidence if evidence >= LIKELY else 0.0

    def has_dropped(self, habit: Habit) -> bool:
        """Whether a habit that ended at some ball fits the picks far better than one that goes on."""
        hits = accumulate(int(step == habit.step) for step in self._steps[habit.cue])
        # For each ball, the fit of a habit that ends there and gives way to uniform picks.
        fits = [_log_ratio(hit, balls - hit, (hit + EVEN) / (balls + 1)) for balls, hit in enumerate(hits, 1)]
        return bool(fits) and max(fits) > max(CLEAR, fits[-1] + LIKELY)

    def is_sure_whose(self, habit: Habit) -> bool:
        """Whether the picks come plainly from the player's own head, or plainly from watching Legend."""
        sources = self.sources(habit)
        return sources == {Source.THEMSELVES} or Source.THEMSELVES not in sources

    def sources(self, habit: Habit) -> set[Source]:
        """The sources of this habit and of every rival habit that accounts for the same picks."""
        rivals = (rival for rival in self.evidence if self._accounts_for(rival, habit))
        return {each.cue.source for each in (habit, *rivals)}

    def _accounts_for(self, rival: Habit, habit: Habit) -> bool:
        """Whether `rival` explains the picks too, as copying Legend's sixes explains a love of six."""
        if rival.cue.source is habit.cue.source or rival.rates != habit.rates:
            return False
        if self.evidence[rival] < self.evidence[habit] - CLEAR:
            return False
        rivals = self._trials[rival.cue]
        apart = [  # only the balls on which the two habits disagree can tell them apart
            step
            for place, step in self._trials[habit.cue].items()
            if place in rivals and (step - habit.step) % 6 != (rivals[place] - rival.step) % 6
        ]
        return _evidence(habit, apart) < CLEAR


def _trials(history: Sequence[PastBall], batting: bool) -> dict[Cue, Trials]:
    trials: dict[Cue, Trials] = {habit.cue: {} for habit in HABITS}
    before = Before.start()
    for place, ball in enumerate(history):
        if ball.chosen and ball.batting == batting:
            for cue, steps in trials.items():
                if (number := cue.number(before)) is not None:
                    steps[place] = (ball.theirs - number) % 6
        before.add(ball.theirs, ball.mine, in_role=ball.batting == batting)
    return trials


@lru_cache(maxsize=1)  # the result screen asks on every frame
def lesson(history: tuple[PastBall, ...]) -> Lines | None:
    """The habit to tell of, or None if luck could explain the picks."""
    trials = {batting: _trials(history, batting) for batting in (True, False)}
    for span in SPANS:
        roles = {batting: _Role(trials[batting], batting, len(history) - span) for batting in trials}
        best = max(HABITS, key=lambda habit: sum(role.support(habit) for role in roles.values()))
        if any(role.has_dropped(best) for role in roles.values()):
            continue
        shown_in = tuple(
            batting for batting, role in roles.items() if role.support(best) and role.is_sure_whose(best)
        )
        if sum(roles[batting].support(best) for batting in shown_in) >= CERTAIN:
            is_plain = any(len(roles[batting].sources(best)) == 1 for batting in shown_in)
            return in_words(best.lines if is_plain else WATCHING, shown_in)
        if sum(role.support(best) for role in roles.values()) >= CERTAIN:
            break  # there is a habit, and fewer balls would only mistake it for one of its side effects
    return None


def plain_fact(picks: Counter[int]) -> Lines:
    """What to say in place of a habit: a count from one match, which claims nothing about the next."""
    ((number, times),) = picks.most_common(1)
    return (f"You picked {number} on {times} of {count(picks.total(), 'ball')}",)
