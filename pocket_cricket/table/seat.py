"""A player's end of a table: orders go out, and some time later a view comes back."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.dice import YELLOW, Die, Roll
from pocket_cricket.engine.match import Choice, Match, Stage
from pocket_cricket.engine.rules import Side


class Submit(NamedTuple):
    """A choice for one turn, or with real dice, the roll that came up."""

    turn: int
    choice: Choice | Roll


class Call(Enum):
    PRESENT = auto()  # somebody pressed something
    PAUSE = auto()
    RESUME = auto()
    HAND_OVER = auto()
    TAKE_BACK = auto()
    UNDO = auto()
    AGAIN = auto()  # these three are for a distant table
    STAND_IN = auto()  # the computer is to play for the other player, who is not there
    LEAVE = auto()


Order = Submit | Call


class Pause(Enum):
    CALLED = auto()
    NOBODY_THERE = auto()


class Timeout(NamedTuple):
    """A move made at zero, and the match just after it: None while that move is a secret pick."""

    side: Side
    match: Match | None


class Absence(NamedTuple):
    """The moves that have been made for a side since it last made its own."""

    moves: int
    since: Match


class Presence(NamedTuple):
    """Who is there, at a table that is played online."""

    public: bool
    waiting: bool  # for the players to come back, with the clock stopped
    dropped: tuple[Side, ...]
    left: tuple[Side, ...]
    again: tuple[Side, ...]  # who has asked for a rematch
    deserted: bool  # waiting, because both seats are absent
    paused_by: Side | None = None
    saving: bool = True  # False while the server cannot write
    offline: bool = False  # our own link is down, and the rest is old news


class View(NamedTuple):
    """All that a seat may know. Times are seconds from now, since two devices share no clock."""

    match_id: int
    match: Match
    turn: int
    to_play: Side | None
    picked: Side | None  # who has a pick in; never what it is
    computer: Side | None
    quick: bool
    real_dice: bool
    level: Level
    series: int | None
    thinking: bool  # the computer is, and the clock is stopped
    automatic: bool  # nobody needs to press anything for this turn
    guard: float  # until the keys come alive
    countdown: float | None  # from then until zero
    pause: Pause | None
    timeout: Timeout | None  # the clock's last move, until somebody has pressed a key
    missed: Timeout | None = None  # the same, on coming back from a pause
    any_key: bool = False  # the next press will only show that somebody is there
    yellow: Die | None = None  # the real die that has been named, and whose face is wanted
    may_undo: bool = False
    presence: Presence | None = None
    absence: Absence | None = None
    stood_in_for: tuple[Side, ...] = ()  # with an online result: those for whom the computer has moved

    @property
    def choices(self) -> tuple[Choice, ...]:
        return YELLOW if self.quick and self.match.stage is Stage.PLAY else self.match.choices


class Seat:
    def __init__(self, side: Side, post: Callable[[Side, Order], None], view: View, now: float) -> None:
        self.side = side
        self._post = post
        self.receive(view, now)

    def send(self, order: Order) -> None:
        self._post(self.side, order)

    def receive(self, view: View, now: float) -> None:
        self.view = view
        self.received = now
