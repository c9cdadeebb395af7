"""The one vocabulary of habits: what each predicts, and its words.

The Tour's opponents and guests play them, Legend's lessons name them, and benchmarks follow them.
Numbers count from 0. "Theirs" are the picks of whoever has the habit, and "mine" are the watcher's.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

Lines = tuple[str, ...]
"""Whole sentences, each short enough for one line of the screen."""

WATCHING: Lines = ("You watch my picks", "{when}")  # when Legend's last pick and its favourite fit alike
WORDS = {  # by whether the player is batting, in each role that a habit is told of
    (True,): {"pick": "bat", "when": "That is when you bat"},
    (False,): {"pick": "bowl", "when": "That is when you bowl"},
    (True, False): {"pick": "pick", "when": ""},
}
TURNED_ROUND = {"You": "I", "you": "I", "your": "my", "I": "you", "me": "you", "my": "your", "My": "Your"}
OFTEN, RARELY = (0.35, 0.6, 0.9), (0.02,)  # the rates at which a habit is described by each word


class Before(NamedTuple):
    """The picks before a ball, the latest last."""

    theirs: list[int]
    mine: list[int]
    mine_in_role: list[int]
    mine_in_spell: list[int]  # since the roles last changed

    @classmethod
    def start(cls) -> "Before":
        return cls([], [], [], [])

    def add(self, theirs: int, mine: int, in_role: bool = True) -> None:
        """Note a ball. `in_role` is whether they were in the role that is being studied."""
        self.theirs.append(theirs)
        self.mine.append(mine)
        if in_role:
            self.mine_in_role.append(mine)
            self.mine_in_spell.append(mine)
        else:
            self.mine_in_spell.clear()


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

    def predict(self, before: Before) -> int | None:
        """The number that the habit points to, or None on a ball where it has no cue."""
        number = self.cue.number(before)
        return None if number is None else (number + self.step) % 6

    @property
    def confession(self) -> str:
        """The habit in its owner's own words."""
        sentences = (each.split() for each in in_words(self.lines, (True, False)))
        return ". ".join(" ".join(TURNED_ROUND.get(word, word) for word in words) for words in sentences)


def _ago(picks: Sequence[int], balls: int) -> int | None:
    return picks[-balls] if len(picks) >= balls else None


def _favourite(picks: Sequence[int]) -> int | None:
    """The commonest pick. A tie goes to the latest."""
    return max(dict.fromkeys(reversed(picks)), key=picks.count, default=None)


def _same_until_my_six(before: Before) -> int | None:
    if not before.theirs:
        return None
    return before.theirs[-1] + 1 if before.mine[-1] == 5 else before.theirs[-1]


def _up_until_a_wicket(before: Before) -> int | None:
    if not before.theirs:
        return None
    return 0 if before.theirs[-1] == before.mine[-1] else before.theirs[-1] + 1


_ALWAYS = Cue(Source.THEMSELVES, lambda _: 0)
_LAST = Cue(Source.THEMSELVES, lambda before: _ago(before.theirs, 1))
_LAST_BUT_ONE = Cue(Source.THEMSELVES, lambda before: _ago(before.theirs, 2))
_MY_LAST = Cue(Source.MY_LAST, lambda before: _ago(before.mine, 1))
_MY_LAST_BUT_ONE = Cue(Source.MY_LAST, lambda before: _ago(before.mine, 2))
TWO_BALLS_AGO = (_LAST_BUT_ONE, _MY_LAST_BUT_ONE)

LOVES = {n: Habit(_ALWAYS, n - 1, OFTEN, (f"You love {n}", "{when}")) for n in range(1, 7)}
SHUNS = {n: Habit(_ALWAYS, n - 1, RARELY, (f"You rarely pick {n}", "{when}")) for n in range(1, 7)}
REPEATS = Habit(_LAST, 0, OFTEN, ("You often repeat a number", "{when}"))
NEVER_REPEATS = Habit(_LAST, 0, RARELY, ("You rarely repeat a number", "{when}"))
COUNTS_UP = Habit(_LAST, 1, OFTEN, ("You count up a lot", "{when}"))
COUNTS_DOWN = Habit(_LAST, 5, OFTEN, ("You count down a lot", "{when}"))
GOES_BACK = Habit(_LAST_BUT_ONE, 0, OFTEN, ("You repeat your last but one", "{when}"))
MOVES_AFTER_A_SIX = Habit(
    Cue(Source.THEMSELVES, _same_until_my_six),
    0,
    OFTEN,
    ("You stick to a number", "You go up one when I pick 6"),
)
RESTARTS_AFTER_A_WICKET = Habit(
    Cue(Source.THEMSELVES, _up_until_a_wicket), 0, OFTEN, ("You count up", "You go back to 1 after a wicket")
)
COPIES = Habit(_MY_LAST, 0, OFTEN, ("You often copy me", "{when}"))
NEVER_COPIES = Habit(_MY_LAST, 0, RARELY, ("You rarely copy me", "{when}"))
COPIES_LATE = Habit(_MY_LAST_BUT_ONE, 0, OFTEN, ("You copy my last but one", "{when}"))


def _counted_from(cue: Cue, words: str) -> dict[int, Habit]:
    gaps = {1: "1 above", 2: "2 above", 3: "3 above", 4: "2 below", 5: "1 below"}
    return {step: Habit(cue, step, OFTEN, (f"You {{pick}} {gap} {words}",)) for step, gap in gaps.items()}


ABOVE_MY_LAST = _counted_from(_MY_LAST, "my last")

CUES_AND_STEPS = (
    *LOVES.values(),
    *(REPEATS, *(_counted_from(_LAST, "your last") | {1: COUNTS_UP, 5: COUNTS_DOWN}).values()),
    *(GOES_BACK, *_counted_from(_LAST_BUT_ONE, "your last but one").values()),
    *(COPIES, *ABOVE_MY_LAST.values()),
    *(COPIES_LATE, *_counted_from(_MY_LAST_BUT_ONE, "my last but one").values()),
)
"""Each of the five simple cues with each step. A Mystery guest's habit is saved as its place here."""


def _after_a(last: int) -> dict[int, Habit]:
    after = Cue(Source.THEMSELVES, lambda before: 0 if _ago(before.theirs, 1) == last - 1 else None)
    return {
        n: Habit(after, n - 1, OFTEN, (f"After a {last} you often {{pick}} {n}",))
        for n in range(1, 7)
        if n != last
    }


def _watching(window: int) -> Iterator[Habit]:
    for most in (
        Cue(Source.MY_FAVOURITE, lambda before: _favourite(before.mine[-window:])),
        Cue(Source.MY_FAVOURITE, lambda before: _favourite(before.mine_in_role[-window:])),
        Cue(Source.MY_FAVOURITE, lambda before: _favourite(before.mine_in_spell[-window:])),
    ):
        # A batter who seems to seek Legend's favourite has a favourite, which Legend has found.
        yield Habit(most, 0, OFTEN, ("You often {pick} my favourite",), roles=(False,))
        yield Habit(most, 0, RARELY, ("You rarely {pick} my favourite",))


AFTER = {last: _after_a(last) for last in range(1, 7)}
_WATCHING = {window: tuple(_watching(window)) for window in (3, 5, 7, 10, 14, 20, 30)}
CHASES_MY_FAVOURITE = _WATCHING[5][0]

# Those that Legend can name. The simplest come first, and so win a tie.
HABITS = (
    *LOVES.values(),
    *SHUNS.values(),
    *(REPEATS, NEVER_REPEATS, COUNTS_UP, COUNTS_DOWN, GOES_BACK),
    *(habit for habits in AFTER.values() for habit in habits.values()),
    *(MOVES_AFTER_A_SIX, RESTARTS_AFTER_A_WICKET),
    *(COPIES, NEVER_COPIES, *ABOVE_MY_LAST.values(), COPIES_LATE),
    *(habit for habits in _WATCHING.values() for habit in habits),
)


def in_words(lines: Lines, roles: tuple[bool, ...]) -> Lines:
    return tuple(filter(None, (line.format_map(WORDS[roles]) for line in lines)))
