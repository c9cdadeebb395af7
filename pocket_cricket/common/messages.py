"""All that passes between the app and the world, besides keys, the time and frames.

Most are named tuples, which take a fifth of a dataclass's time to define at each start.
"""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.table.sheet import Sheet

from .settings import BRIGHTNESSES, PanelType, Settings

if TYPE_CHECKING:
    from pocket_cricket.records.ledger import Figures

CAPS = "①②③④⑤⑥"  # the characters that stand for the keys


class Display(NamedTuple):
    """How the panel is to be driven."""

    panel: PanelType = PanelType.SH1106
    flip: bool = False
    contrast: int = 0xFF


class Equipment(NamedTuple):
    """What this device has. The menus offer nothing else."""

    handheld: bool = True  # or else a guest's phone, with no saves, settings, lock or power switch
    guest_of_handheld: bool = False
    server: str | None = None  # the server's address; on a phone, "" means the server that it is on
    hotspot: bool = False
    keycaps: str = CAPS  # what is marked on keys 1 to 6
    names: tuple[Name, ...] = ()
    buzzer: bool = True
    usual_panel: PanelType = PanelType.SH1106
    fixed_panel: PanelType | None = None  # set by the builder, and overrides the settings
    fixed_flip: bool | None = None
    lines_kept: int = 512  # the size of the cache of drawn text

    def display(self, settings: Settings, panel_on_trial: PanelType | None = None) -> Display:
        return Display(
            self.fixed_panel or panel_on_trial or settings.panel or self.usual_panel,
            settings.flip if self.fixed_flip is None else self.fixed_flip,
            BRIGHTNESSES[settings.brightness],
        )


class Trouble(StrEnum):
    """Why nothing is being saved."""

    FULL = "The disk is full"
    READ_ONLY = "The disk is read-only"
    FAILING = "The disk is not answering"
    UNREADABLE = "The saves cannot be read"
    IN_USE = "The saves are in use"
    NEWER = "Saved by a newer version"
    IN_MEMORY = "The card is under an overlay"
    SERVER = "The server cannot save"
    SERVER_FULL = "The server has no room"


class Ticket(NamedTuple):
    """What is needed to rejoin an online match."""

    token: str  # empty while in a queue
    server: str | None = None  # None if we are the host
    name: str | None = None  # the name under which the seat was requested
    hotspot: tuple[str, str] | None = None
    queued: Game | None = None
    number: int = 0  # of the match at that table, counting rematches
    match_id: int | None = None  # of the same match in our own records


@dataclass(frozen=True)
class Stored:
    """What the last run left behind. If the saves would not open at the start, it comes as an event."""

    settings: Settings = field(default_factory=Settings)
    in_hand: Sheet | None = None  # with a ticket, our own record of its match
    ticket: Ticket | None = None
    last_id: int = 0
    latest_id: int | None = None  # of the match that was played last
    habits: dict[Name, str] = field(default_factory=dict)
    figures: "Figures | None" = None  # only with a match in hand; otherwise they follow the first save
    opened: bool = True  # if False, the other fields are only defaults, and nothing can be saved yet
    trouble: Trouble | None = None


class Sound(Enum):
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


class Bookmark(NamedTuple):
    """What to come back to after a restart."""

    match_id: int | None = None
    ticket: Ticket | None = None


class PowerOff(NamedTuple):
    unattended: bool = False  # nobody asked for it, so it is dropped if somebody is logged in


class Log(NamedTuple):
    text: str


class Learned(NamedTuple):
    """What Legend knows of one player."""

    name: Name
    habits: str


Change = Sheet | Settings | Bookmark | Learned


class Save(NamedTuple):
    """One transaction, which also writes whatever earlier ones could not. Answered with `Saved`."""

    changes: tuple[Change, ...] = ()


class Solve(NamedTuple):
    """Asks for a game to be solved. Answered with `Odds`, or None if the solver fails."""

    rules: Rules


class Browse(NamedTuple):
    """Asks for a page of sheets and one more, the nearest first. After the last page comes the first."""

    beyond: int | None = None  # the id that they are older or `newer` than
    newer: bool = False


class Fetch(NamedTuple):
    """Asks for the sheets of these matches, or else of the contest numbered `series`."""

    ids: tuple[int, ...] = ()
    series: int | None = None


class ConnectTo(NamedTuple):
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


# Each `Connect` ends the one before. Each answer names its request, so that a late answer can be ignored.
Connect = ConnectTo | Host | Search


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
    hosts: tuple[tuple[Name, str], ...]  # names and addresses


class Failed(NamedTuple):
    connect: Connect
    why: str


NetRequest = Connect | Say | HangUp
NetEvent = Connected | Heard | Found | Failed
MATCHES_A_PAGE = 2
Question = Solve | Browse | Fetch
Request = Save | Question | NetRequest | Sound | Log | PowerOff


class Answer(NamedTuple):
    question: Question
    value: object


class Saved(NamedTuple):
    """The answer to the oldest unanswered `Save`."""

    trouble: Trouble | None = None


class Counted(NamedTuple):
    """The records, whenever they change."""

    figures: "Figures"


class Mended(NamedTuple):
    """The saves were damaged, and have been made anew."""

    matches_lost: int | None  # None if too little was left to tell
    play_lost: bool = False  # this and the next two say what may be missing or out of date
    settings_lost: bool = False
    habits_lost: bool = False


class Charge(NamedTuple):
    percent: int
    plugged_in: bool
    cuts_power: bool = False  # whether this battery switches its output off once the Pi has halted


class Expired(NamedTuple):
    """Says that the answer to this question must not be used any more."""

    question: Question


class Tap(NamedTuple):
    """A whole press on a page or in a terminal, timed where it was made, since it may arrive late."""

    key: int
    scene: int | None  # of the frame that the finger saw; None if the press may be typed ahead
    gap: float  # seconds from the last release of this key, or infinity


class Button(NamedTuple):
    """The page's own button, or Space. It acts as a hold, but only if `label` is still current."""

    label: str


class News(Enum):
    BUG = auto()  # the app raised an exception, and is to start again from what is saved
    PANEL_LOST = auto()  # or a phone's page has gone
    PANEL_BACK = auto()
    GAUGE_LOST = auto()
    POWER_OFF_FAILED = auto()
    SAVES_DAMAGED = auto()  # the next save will mend them


Event = Tap | Button | Expired | Stored | Counted | Saved | Mended | Answer | NetEvent | Charge | News
