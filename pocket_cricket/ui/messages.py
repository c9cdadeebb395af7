"""All that passes between the app and the world, besides keys, the time and frames."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.table.sheet import Sheet

from .draw.fonts import CAPS
from .settings import Mode, PanelType, Settings


@dataclass(frozen=True)
class Equipment:
    """What this device has. The menus offer nothing else."""

    handheld: bool = True  # or else a guest's phone, with no saves, settings, lock or power switch
    guest_of_handheld: bool = False
    server: str | None = None  # for a phone it is "", the one that it is on
    hotspot: bool = False
    keycaps: str = CAPS  # what is marked on keys 1 to 6
    names: tuple[str, ...] = ()
    buzzer: bool = True
    usual_panel: PanelType = PanelType.SH1106
    fixed_panel: PanelType | None = None  # the builder's word, which wins over the settings
    fixed_flip: bool | None = None


class Trouble(StrEnum):
    """Why nothing is being saved."""

    FULL = "The disk is full"
    READ_ONLY = "The disk is read-only"
    FAILING = "The disk is not answering"
    IN_USE = "The saves are in use"
    NEWER = "Saved by a newer version"
    IN_MEMORY = "The card is under an overlay"


@dataclass(frozen=True)
class Ticket:
    """What finds a seat in an online match again."""

    token: str  # empty while in a queue
    server: str | None = None  # None if we are the host
    name: str | None = None  # that the seat was asked for in
    hotspot: tuple[str, str] | None = None
    queued: Game | None = None
    number: int = 0  # of the match at that table, counting rematches
    match_id: int | None = None  # of the same match in our own records


@dataclass(frozen=True)
class Stored:
    """What the last run left behind."""

    settings: Settings = field(default_factory=Settings)
    in_hand: Sheet | None = None
    ticket: Ticket | None = None
    last_id: int = 0
    habits: dict[str, str] = field(default_factory=dict)
    trouble: Trouble | None = None


class Cue(Enum):
    KEY = auto()
    WRONG_KEY = auto()
    HURRY = auto()
    NO_BALL = auto()
    FOUR = auto()
    SIX = auto()
    WICKET = auto()
    MILESTONE = auto()
    RESULT = auto()
    WARNING = auto()


@dataclass(frozen=True)
class Bookmark:
    """What to come back to after a restart."""

    match_id: int | None = None
    ticket: Ticket | None = None


@dataclass(frozen=True)
class PowerOff:
    pass


@dataclass(frozen=True)
class Log:
    text: str


@dataclass(frozen=True)
class Learned:
    """What Legend knows of one player."""

    name: str
    habits: str


Change = Sheet | Settings | Bookmark | Learned


@dataclass(frozen=True)
class Save:
    """One transaction, which also writes whatever earlier ones could not. Answered with `Saved`."""

    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Solve:
    """Answered with `Odds`, or None if the solver fails."""

    rules: Rules


@dataclass(frozen=True)
class Browse:
    """Answered with the latest sheets before this id: a page of them, and one more."""

    before: int | None


@dataclass(frozen=True)
class Summarise:
    """Answered with `Records`."""

    without: int | None = None  # a match's id


@dataclass(frozen=True)
class FindUrn:
    """Answered with the sheets of the latest series."""

    mode: Mode


class Dial(NamedTuple):
    """Connect to a server, and again whenever the link drops."""

    server: str


class Host(NamedTuple):
    """Run a lobby on this handheld, and connect to it."""

    name: str
    hotspot: tuple[str, str] | None  # its name and password
    resume: bool = False


class Search:
    pass


class Say(NamedTuple):
    text: str


class HangUp:
    pass


# Each ends the one before. Each answer names its request, so that a late one can be told from a fresh one.
Connect = Dial | Host | Search


class Connected(NamedTuple):
    connect: Connect
    up: bool
    address: str = ""  # where a host can be reached
    key: str = ""  # a secret that is the same for each of one request's connections


class Heard(NamedTuple):
    connect: Connect
    text: str | bytes


class Found(NamedTuple):
    connect: Connect
    hosts: tuple[tuple[str, str], ...]  # names and addresses


class Failed(NamedTuple):
    connect: Connect
    why: str


NetRequest = Connect | Say | HangUp
NetEvent = Connected | Heard | Found | Failed
MATCHES_A_PAGE = 2
Question = Solve | Browse | Summarise | FindUrn
Request = Save | Question | NetRequest | Cue | Log | PowerOff


@dataclass(frozen=True)
class Answer:
    question: Question
    value: object


@dataclass(frozen=True)
class Saved:
    """The answer to the oldest `Save` that had none."""

    trouble: Trouble | None = None


@dataclass(frozen=True)
class Mended:
    """The saves were damaged, and have been made anew."""

    matches_lost: int | None  # None if too little was left to tell
    settings_lost: bool = False


@dataclass(frozen=True)
class Charge:
    percent: int
    plugged_in: bool


@dataclass(frozen=True)
class Expired:
    """An answer that must not be used any more."""

    question: Question


class Tap(NamedTuple):
    """A whole press, timed where the finger is."""

    key: int
    scene: int  # of the frame that the finger saw
    again: bool  # the second of a double tap


class Button(NamedTuple):
    """The page's own button, or Space: a hold that needs no timing. It does what it said, or nothing."""

    label: str


class News(Enum):
    BUG = auto()  # the app raised an exception, and is to start again from what is saved
    PANEL_LOST = auto()  # or a phone's page has gone
    PANEL_BACK = auto()
    GAUGE_LOST = auto()
    POWER_OFF_FAILED = auto()


Event = Tap | Button | Expired | Saved | Mended | Answer | NetEvent | Charge | News
