"""The habits that Legend has words for: how each shows in the picks, and what to call it."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

Lines = tuple[str, str]

NOTHING: Lines = ("I can't find", "a habit. Yet!")
WATCHING: Lines = ("You watch my picks", "{when}")  # when Legend's last pick and its favourite fit alike
WORDS = {  # by whether the player is batting, in each role that a habit is told of
    (True,): {"pick": "bat", "when": "when you bat"},
    (False,): {"pick": "bowl", "when": "when you bowl"},
    (True, False): {"pick": "pick", "when": "batting or bowling"},
}
OFTEN, RARELY = (0.35, 0.6, 0.9), (0.02,)  # the rates at which a habit is described by each word


class Before(NamedTuple):
    """The picks before a ball, the latest last."""

    theirs: list[int]
    mine: list[int]
    mine_in_role: list[int]
    mine_in_spell: list[int]  # since the roles last changed


class Source(Enum):
    THEMSELVES = auto()
    MY_LAST = auto()
    MY_FAVOURITE = auto()


class Cue(NamedTuple):
    """A number that a pick might be counted from, on the balls that have one."""

    source: Source
    number: Callable[[Before], int | None]


class Habit(NamedTuple):
    cue: Cue
    step: int  # how far the pick is above the cue's number, wrapping from 6 to 1
    rates: tuple[float, ...]
    lines: Lines
    roles: tuple[bool, ...] = (True, False)


def _ago(picks: Sequence[int], balls: int) -> int | None:
    return picks[-balls] if len(picks) >= balls else None


def _favourite(picks: Sequence[int]) -> int | None:
    """The commonest pick. A tie goes to the latest."""
    return max(dict.fromkeys(reversed(picks)), key=picks.count, default=None)


def _tastes() -> Iterator[Habit]:
    always = Cue(Source.THEMSELVES, lambda _: 0)
    for n in range(6):
        yield Habit(always, n, OFTEN, (f"You love {n + 1}", "{when}"))
        yield Habit(always, n, RARELY, (f"You rarely pick {n + 1}", "{when}"))


def _rhythms() -> Iterator[Habit]:
    last = Cue(Source.THEMSELVES, lambda before: _ago(before.theirs, 1))
    yield Habit(last, 0, OFTEN, ("You often {pick}", "the same again"))
    yield Habit(last, 0, RARELY, ("You rarely {pick}", "the same again"))
    yield Habit(last, 1, OFTEN, ("You count up a lot", "{when}"))
    yield Habit(last, 5, OFTEN, ("You count down a lot", "{when}"))
    last_but_one = Cue(Source.THEMSELVES, lambda before: _ago(before.theirs, 2))
    yield Habit(last_but_one, 0, OFTEN, ("You often {pick}", "your last but one"))


def _sequels(last: int) -> Iterator[Habit]:
    after = Cue(Source.THEMSELVES, lambda before: 0 if _ago(before.theirs, 1) == last else None)
    for n in range(6):
        if n != last:
            yield Habit(after, n, OFTEN, (f"After a {last + 1} you", f"often {{pick}} {n + 1}"))


def _echoes() -> Iterator[Habit]:
    last = Cue(Source.MY_LAST, lambda before: _ago(before.mine, 1))
    yield Habit(last, 0, OFTEN, ("You often copy me", "{when}"))
    yield Habit(last, 0, RARELY, ("You rarely {pick}", "my last number"))
    for step, gap in {1: "1 above", 2: "2 above", 3: "3 off", 4: "2 below", 5: "1 below"}.items():
        yield Habit(last, step, OFTEN, ("You often {pick}", f"{gap} my last"))
    last_but_one = Cue(Source.MY_LAST, lambda before: _ago(before.mine, 2))
    yield Habit(last_but_one, 0, OFTEN, ("You often {pick}", "my last but one"))


def _watching(window: int) -> Iterator[Habit]:
    for most in (
        Cue(Source.MY_FAVOURITE, lambda before: _favourite(before.mine[-window:])),
        Cue(Source.MY_FAVOURITE, lambda before: _favourite(before.mine_in_role[-window:])),
        Cue(Source.MY_FAVOURITE, lambda before: _favourite(before.mine_in_spell[-window:])),
    ):
        # A batter who seems to seek Legend's favourite has a favourite, which Legend has found.
        yield Habit(most, 0, OFTEN, ("You often bowl", "what I pick most"), roles=(False,))
        yield Habit(most, 0, RARELY, ("You rarely {pick}", "what I pick most"))


# The simplest habits come first, and so win a tie.
HABITS = (
    *_tastes(),
    *_rhythms(),
    *(habit for last in range(6) for habit in _sequels(last)),
    *_echoes(),
    *(habit for window in (3, 5, 7, 10, 14, 20, 30) for habit in _watching(window)),
)


def in_words(lines: Lines, roles: tuple[bool, ...]) -> Lines:
    first, second = (line.format_map(WORDS[roles]) for line in lines)
    return first, second
