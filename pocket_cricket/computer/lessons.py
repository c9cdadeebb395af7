"""One true thing that Legend can tell a player about their picks.

Every habit that it has words for is tried on the latest balls. The evidence for one is the logarithm of how
much likelier it makes the picks than even picking does. Only the best explanation is a candidate, since the
rest may be its side effects. It is told if it is not luck, it still holds, and nothing else accounts for it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, log

from .history import KEPT, Played
from .phrasebook import HABITS, NOTHING, WATCHING, WORDS, Before, Cue, Habit, Lines, Source, in_words

SPANS = (KEPT, 120, 40)  # balls: a faint habit needs many, and a new one is only in the last few
EVEN = 1 / 6
LIKELY, CLEAR = log(20), log(100)
# Even picks reach odds of n to 1 at most one time in n. One time in twenty is shared among all that is tried.
CERTAIN = LIKELY + log(len(HABITS) * len(WORDS) * len(SPANS))

Trials = dict[int, int]  # by each ball's place in the history, how far its pick was on from a cue


def _log_odds(hits: int, misses: int, rate: float) -> float:
    return hits * log(rate / EVEN) + misses * log((1 - rate) / (1 - EVEN))


def _evidence(habit: Habit, steps: Sequence[int]) -> float:
    hits = steps.count(habit.step)
    odds = [_log_odds(hits, len(steps) - hits, rate) for rate in habit.rates]
    best = max(odds)  # taken out, or `exp` would overflow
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
        # How well it fits if the picks are even from each ball on.
        fits = [_log_odds(hit, balls - hit, (hit + EVEN) / (balls + 1)) for balls, hit in enumerate(hits, 1)]
        return bool(fits) and max(fits) > max(CLEAR, fits[-1] + LIKELY)

    def is_sure_whose(self, habit: Habit) -> bool:
        """Whether the picks come plainly from the player's own head, or plainly from watching Legend."""
        sources = self.sources(habit)
        return sources == {Source.THEMSELVES} or Source.THEMSELVES not in sources

    def sources(self, habit: Habit) -> set[Source]:
        """All that the picks which show this habit may really have come from."""
        rivals = (rival for rival in self.evidence if self._accounts_for(rival, habit))
        return {each.cue.source for each in (habit, *rivals)}

    def _accounts_for(self, rival: Habit, habit: Habit) -> bool:
        """While Legend plays sixes, to copy it looks like a love of six. Only the other balls can tell."""
        if rival.cue.source is habit.cue.source or rival.rates != habit.rates:
            return False
        if self.evidence[rival] < self.evidence[habit] - CLEAR:
            return False
        rivals = self._trials[rival.cue]
        apart = [
            step
            for place, step in self._trials[habit.cue].items()
            if place in rivals and (step - habit.step) % 6 != (rivals[place] - rival.step) % 6
        ]
        return _evidence(habit, apart) < CLEAR


def _trials(history: Sequence[Played], batting: bool) -> dict[Cue, Trials]:
    trials: dict[Cue, Trials] = {habit.cue: {} for habit in HABITS}
    before = Before([], [], [], [])
    for place, ball in enumerate(history):
        if ball.chosen and ball.batting == batting:
            for cue, steps in trials.items():
                if (number := cue.number(before)) is not None:
                    steps[place] = (ball.theirs - number) % 6
        before.theirs.append(ball.theirs)
        before.mine.append(ball.mine)
        if ball.batting == batting:
            before.mine_in_role.append(ball.mine)
            before.mine_in_spell.append(ball.mine)
        else:
            before.mine_in_spell.clear()
    return trials


@lru_cache(maxsize=1)  # the result screen asks on every frame
def lesson(history: tuple[Played, ...]) -> Lines:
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
    return NOTHING
