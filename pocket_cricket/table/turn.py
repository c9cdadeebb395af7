"""The state of a turn, and every transition between states.

Each change at the table begins a turn, in the state that `opening_state` gives. The turn is held, with no
clock running, until the change has been saved and the turn is released. Its keys are then dead for its guard.

Within a turn only `TRANSITIONS` changes the state, and whatever it does not list is ignored. A move, or
resuming from a pause, begins the next turn.
"""

from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.engine.dice import Die
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side

COUNTDOWN = 10
AFTER_A_LATE_PICK = 2.0  # the guard after a pick that came too late, whose maker is likely to try again


class State(Enum):
    RESTING = auto()  # a person is to move, and no clock runs until a key is pressed
    WAITING = auto()  # a person is to move, and at zero the clock moves for them
    LAST_CHANCE = auto()  # the same, but no key has been pressed since the clock last moved
    LATE = auto()  # the same after a secret pick, so the next press may be the late pick, and plays nothing
    INTERVAL = auto()  # the next move needs nobody, but waits for any key
    AUTOMATIC = auto()  # the next move comes by itself, after the last move's beats
    HURRIED = auto()  # the same, as soon as the last move's outcome has been seen
    THINKING = auto()  # the computer is waiting for the solver
    FINISHED = auto()
    PAUSED = auto()
    DESERTED = auto()  # paused, because nobody is there


class Trigger(Enum):
    PRESS = auto()
    ZERO = auto()
    PAUSE = auto()
    COMPUTER_IN = auto()  # online, it has taken the seat that is to move, and the same clock runs on
    COMPUTER_OUT = auto()


_PAUSE = {Trigger.PAUSE: State.PAUSED}
TRANSITIONS: dict[State, dict[Trigger, State]] = {
    State.RESTING: _PAUSE | {Trigger.PRESS: State.WAITING},
    State.WAITING: _PAUSE | {Trigger.COMPUTER_IN: State.AUTOMATIC},
    State.LAST_CHANCE: _PAUSE | {Trigger.PRESS: State.WAITING, Trigger.ZERO: State.DESERTED},
    State.LATE: _PAUSE | {Trigger.PRESS: State.WAITING, Trigger.ZERO: State.DESERTED},
    State.INTERVAL: _PAUSE | {Trigger.PRESS: State.HURRIED},
    State.AUTOMATIC: _PAUSE | {Trigger.PRESS: State.HURRIED, Trigger.COMPUTER_OUT: State.WAITING},
    State.HURRIED: _PAUSE,
    State.THINKING: _PAUSE | {Trigger.COMPUTER_OUT: State.WAITING},
    State.FINISHED: _PAUSE,
    State.PAUSED: {},
    State.DESERTED: {},
}
COUNTING = (State.WAITING, State.LAST_CHANCE, State.LATE)
AT_REST = (State.RESTING, State.INTERVAL)
NEEDS_NO_CHOICE = (State.INTERVAL, State.AUTOMATIC, State.HURRIED, State.THINKING)
STOPPED = (State.PAUSED, State.DESERTED)


def opening_state(
    *, finished: bool, thinking: bool, late: bool, rests: bool, automatic: bool, clock_moved: bool
) -> State:
    if finished:
        return State.FINISHED
    if thinking:
        return State.THINKING
    if late and not rests:
        return State.LATE
    if automatic:
        return State.INTERVAL if rests else State.AUTOMATIC
    if rests:
        return State.RESTING
    return State.LAST_CHANCE if clock_moved else State.WAITING


class Topic(Enum):
    TIME_UP = auto()  # the clock has just moved for a side
    MISSED = auto()  # the same, told on coming back from a pause
    TAKEN_BACK = auto()


class Remark(NamedTuple):
    """Something to tell the players about a move."""

    topic: Topic
    side: Side
    match: Match | None  # just after that move, or None if it is a pick that is still secret


class Turn(NamedTuple):
    state: State = State.WAITING
    guard: float = 0.0
    began: float | None = None  # None while it is held
    # These two last until the next move.
    remark: Remark | None = None
    yellow: Die | None = None  # the real die that has been named, and whose face is wanted

    def guard_left(self, now: float) -> float:
        return self.guard if self.began is None else max(0.0, self.began + self.guard - now)

    def after(self, trigger: Trigger) -> State | None:
        return TRANSITIONS[self.state].get(trigger)
