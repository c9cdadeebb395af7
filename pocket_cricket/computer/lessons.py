"""One true thing that Legend can tell a player about their picks.

Every habit that it has words for is tried on the latest balls. The evidence for one is the logarithm of how
much likelier it makes the picks than even picking does. Only the best explanation is a candidate, since the
rest may be its side effects. It is told if it is not luck, it still holds, and nothing else accounts for it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from .history import KEPT, Played, favourite

Lines = tuple[str, str]

NOTHING: Lines = ("I can't find", "a habit. Yet!")
SPANS = (KEPT, 120, 40)  # balls: a faint habit needs many, and a new one is only in the last few
EVEN = 1 / 6
OFTEN, RARELY = (0.35, 0.6, 0.9), (0.02,)  # the rates that deserve those words
LIKELY = log(20)
WORDS = {  # by whether the player is batting, in each role that a habit is told of
    (True,): {"pick": "bat", "when": "when you bat"},
    (False,): {"pick": "bowl", "when": "when you bowl"},
    (True, False): {"pick": "pick", "when": "batting or bowling"},
}


class Cue(NamedTuple):
    """A number that a pick might be counted from, given the balls before it."""

    number: Callable[[Sequence[Played], bool], int | None]  # also given whether the player is batting
    is_mine: bool


class Habit(NamedTuple):
    cue: Cue
    step: int  # on from the cue's number, round from 6 to 1
    rates: tuple[float, ...]
    lines: Lines
    roles: tuple[bool, ...] = (True, False)


def _after(number: int) -> Cue:
    return Cue(lambda balls, _: 0 if balls and balls[-1].theirs == number else None, is_mine=False)


def _my_pick(ago: int) -> Cue:
    return Cue(lambda balls, _: balls[-ago].mine if len(balls) >= ago else None, is_mine=True)


def _my_favourite(window: int) -> Cue:
    def number(balls: Sequence[Played], _: bool) -> int | None:
        return favourite([ball.mine for ball in balls[-window:]]) if balls else None

    return Cue(number, is_mine=True)


def _habits() -> Iterator[Habit]:
    """The plainest come first, and win a tie."""
    one = Cue(lambda balls, _: 0, is_mine=False)
    for n in range(6):
        yield Habit(one, n, OFTEN, (f"You love {n + 1}", "{when}"))
        yield Habit(one, n, RARELY, (f"You rarely pick {n + 1}", "{when}"))
    their_last = Cue(lambda balls, _: balls[-1].theirs if balls else None, is_mine=False)
    yield Habit(their_last, 0, OFTEN, ("You often {pick}", "the same again"))
    yield Habit(their_last, 0, RARELY, ("You rarely {pick}", "the same again"))
    yield Habit(their_last, 1, OFTEN, ("You count up a lot", "{when}"))
    yield Habit(their_last, 5, OFTEN, ("You count down a lot", "{when}"))
    for last in range(6):
        after = _after(last)
        for n in range(6):
            if n != last:
                yield Habit(after, n, OFTEN, (f"After a {last + 1} you", f"often {{pick}} {n + 1}"))
    my_last = _my_pick(1)
    yield Habit(my_last, 0, OFTEN, ("You often copy me", "{when}"))
    yield Habit(my_last, 0, RARELY, ("You rarely {pick}", "my last number"))
    for step, gap in {1: "1 above", 2: "2 above", 3: "3 off", 4: "2 below", 5: "1 below"}.items():
        yield Habit(my_last, step, OFTEN, ("You often {pick}", f"{gap} my last"))
    yield Habit(_my_pick(2), 0, OFTEN, ("You {pick} what I had", "two balls ago"))
    for window in (4, 8, 16, 32):
        most = _my_favourite(window)
        # A batter who seems to seek Legend's favourite has a favourite, which Legend has found.
        yield Habit(most, 0, OFTEN, ("You often bowl", "what I pick most"), roles=(False,))
        yield Habit(most, 0, RARELY, ("You rarely {pick}", "what I pick most"))


HABITS = tuple(_habits())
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


def _has_stopped(habit: Habit, steps: Sequence[int]) -> bool:
    """Whether, since some ball, even picking fits far better than the habit's usual rate."""
    rate = (steps.count(habit.step) + 0.5) / (len(steps) + 1)
    latest_first = (_log_odds(step == habit.step, step != habit.step, rate) for step in reversed(steps))
    return min(accumulate(latest_first)) < -LIKELY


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

    def bears_out(self, habit: Habit) -> bool:
        return (
            self.support(habit) > 0
            and not _has_stopped(habit, self._steps[habit.cue])
            and not any(self._accounts_for(rival, habit) for rival in self.evidence)
        )

    def _accounts_for(self, rival: Habit, habit: Habit) -> bool:
        """While Legend plays sixes, to copy it looks like a love of six. Only the other balls can tell."""
        if rival.cue.is_mine == habit.cue.is_mine or rival.rates != habit.rates:
            return False
        if self.evidence[rival] < self.evidence[habit] - LIKELY:
            return False
        rivals = self._trials[rival.cue]
        apart = [
            step
            for place, step in self._trials[habit.cue].items()
            if place in rivals and (step - habit.step) % 6 != (rivals[place] - rival.step) % 6
        ]
        return _evidence(habit, apart) < LIKELY


def _trials(history: Sequence[Played], batting: bool) -> dict[Cue, Trials]:
    trials: dict[Cue, Trials] = {habit.cue: {} for habit in HABITS}
    for place, ball in enumerate(history):
        if ball.chosen and ball.batting == batting:
            before = history[:place]
            for cue, steps in trials.items():
                if (number := cue.number(before, batting)) is not None:
                    steps[place] = (ball.theirs - number) % 6
    return trials


def in_words(habit: Habit, roles: tuple[bool, ...]) -> Lines:
    first, second = (line.format_map(WORDS[roles]) for line in habit.lines)
    return first, second


def lesson(history: Sequence[Played]) -> Lines:
    trials = {batting: _trials(history, batting) for batting in (True, False)}
    for span in SPANS:
        roles = {batting: _Role(trials[batting], batting, len(history) - span) for batting in trials}
        best = max(HABITS, key=lambda habit: sum(role.support(habit) for role in roles.values()))
        shown_in = tuple(batting for batting, role in roles.items() if role.bears_out(best))
        if sum(roles[batting].support(best) for batting in shown_in) >= CERTAIN:
            return in_words(best, shown_in)
    return NOTHING
