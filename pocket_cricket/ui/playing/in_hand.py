"""The one interface to the match in hand, wherever its table is."""

import math
from collections.abc import Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import Bookmark, NetEvent
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side

if TYPE_CHECKING:
    from pocket_cricket.records.records import Tally
    from pocket_cricket.table.seat import Seat, View


class Place(Enum):
    """Where the table is, which decides what leaving or switching off would cost."""

    NOWHERE = auto()
    HERE = auto()
    HOSTED = auto()  # in this handheld's own lobby
    SERVER = auto()


class MatchInHand:
    """The base class, which stands for no match. `LocalMatch` and `RemoteMatch` override it."""

    @property
    def place(self) -> Place:
        return Place.NOWHERE

    @property
    def seats(self) -> Mapping[Side, "Seat"]:
        """The seats that are played on this device: none until an online match has begun."""
        return {}

    @property
    def view(self) -> "View | None":
        """What those seats may know, which is the same for each."""
        return None

    @property
    def match(self) -> Match | None:
        """The match, as far as it has been shown."""
        return view.match if (view := self.view) else None

    @property
    def tally(self) -> "Tally | None":
        """The results against the computer, if it has played its side throughout."""
        return None

    def lesson(self) -> tuple[str, ...] | None:
        """What Legend has to say of the player's habits, if Legend is playing."""
        return None

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark()

    @property
    def deadline(self) -> float:
        """When the match next needs a `step`."""
        return math.inf

    @property
    def clock_runs(self) -> bool:
        return self.deadline < math.inf or bool((view := self.view) and view.countdown)

    @property
    def code(self) -> str:
        """A private game's code, while a friend could use it."""
        return ""

    @property
    def knocks(self) -> Mapping[int, Name]:
        """The names of the guests who are asking this host to let them in, by guest number."""
        return {}

    def admit(self, guest: int, welcome: bool) -> None:
        """Let in or turn away a guest from `knocks`."""

    def step(self, now: float) -> None:
        """Advance the match to `now`."""

    def take(self, event: NetEvent, now: float) -> None:
        """Handle an event from the network."""

    def pause(self) -> None:
        """Pause for a reason of this device's own, such as the lock. An online clock runs on."""

    def resume(self) -> None:
        """Resume play when the keys are unlocked. A friend's pause is left alone."""

    def renumber(self, shift: int) -> None:
        """Add `shift` to the match's id, so that it follows the ids in saves that opened late."""

    def recover(self, now: float) -> None:
        """After a bug, discard any state that is not saved."""

    def close(self) -> None:
        """Tidy up as the player leaves the match."""
