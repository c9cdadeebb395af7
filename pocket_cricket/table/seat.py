"""A player's end of a table: orders go out, and some time later a view comes back."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.dice import YELLOW, Die, Roll
from pocket_cricket.engine.match import Choice, Match, Stage
from pocket_cricket.engine.rules import Side

from .beats import Beat
from .scoresheet import Scoresheet, Style
from .turn import NEEDS_NO_CHOICE, STOPPED, Remark, State, Topic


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
    AGAIN = auto()  # this and the next two are only for online play
    STAND_IN = auto()  # the computer is to play for the other player, who is not there
    LEAVE = auto()


Order = Submit | Call


class Absence(NamedTuple):
    """The moves that have been made for a side since it last made its own."""

    moves: int
    since: Match


class Presence(NamedTuple):
    """Who is there, at a table that is played online."""

    public: bool
    waiting: bool  # whether the clock is stopped until the players come back
    dropped: tuple[Side, ...]
    left: tuple[Side, ...]
    again: tuple[Side, ...]  # who has asked for a rematch
    deserted: bool  # waiting, because both seats are absent
    paused_by: Side | None = None
    saving: bool = True  # False while the server cannot write
    offline: bool = False  # our own link is down, so the other fields may be out of date


class View(NamedTuple):
    """All that a seat may know. Times are seconds from now, since two devices share no clock."""

    sheet: Scoresheet
    turn: int
    state: State
    to_play: Side | None
    picked: Side | None  # who has a pick in; never what it is
    computer: Side | None  # the seat that the computer is in
    guard: float  # seconds until presses count
    countdown: float | None  # seconds from the end of the guard until time is up
    remark: Remark | None
    beats: Sequence[Beat] = ()  # of the last move
    yellow: Die | None = None  # the real die that has been named, and whose face is wanted
    result_stands: bool = True  # whether it is too late for a take back or a super over
    may_undo: bool = False
    presence: Presence | None = None
    absence: Absence | None = None

    @property
    def match(self) -> Match:
        return self.sheet.match

    @property
    def style(self) -> Style:
        return self.sheet.style

    @property
    def level(self) -> Level:
        return self.sheet.level_for(self.computer)

    @property
    def paused(self) -> bool:
        return self.state in STOPPED

    @property
    def automatic(self) -> bool:
        """Whether the next move needs nobody to choose anything."""
        return self.state in NEEDS_NO_CHOICE

    @property
    def timeout(self) -> Remark | None:
        return self.remark if self.remark and self.remark.topic is Topic.TIME_UP else None

    @property
    def choices(self) -> tuple[Choice, ...]:
        return choices(self.match, self.style)


def choices(match: Match, style: Style) -> tuple[Choice, ...]:
    """What a person may choose now. In Quick, a whole ball is the choice of a yellow die."""
    return YELLOW if style is Style.QUICK and match.stage is Stage.PLAY else match.choices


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
