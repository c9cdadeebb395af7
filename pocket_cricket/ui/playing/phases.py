"""The life of an online match as this device sees it, from asking for a game to its end.

Only `TRANSITIONS` changes a phase. Whatever it does not list for a phase is late or out of place, and is
ignored. The connection may drop in any phase, and comes back by itself: before there is a match the opening
is then sent again, and after that the seat's token.
"""

from enum import Enum, auto


class Phase(Enum):
    SEARCHING = auto()  # for hosts on this Wi-Fi
    CONNECTING = auto()
    ASKING = auto()  # the opening has been sent
    QUEUED = auto()
    KNOCKING = auto()
    INVITING = auto()  # seated, with nobody yet in the other seat
    PLAYING = auto()  # from the toss to the result, and through any rematch
    RECONNECTING = auto()
    REJOINING = auto()
    ENDED = auto()

    @property
    def connected(self) -> bool:
        return Link.DOWN in TRANSITIONS[self]


class Link(Enum):
    """What the link to the server has just done, or been told."""

    UP = auto()
    DOWN = auto()
    QUEUED = auto()
    KNOCKED = auto()
    SEATED = auto()
    SHOWN = auto()
    END = auto()


_BEFORE_A_SEAT = {Link.SEATED: Phase.INVITING, Link.DOWN: Phase.CONNECTING, Link.END: Phase.ENDED}
_IN_A_MATCH = {Link.SHOWN: Phase.PLAYING, Link.DOWN: Phase.RECONNECTING, Link.END: Phase.ENDED}

TRANSITIONS: dict[Phase, dict[Link, Phase]] = {
    Phase.SEARCHING: {Link.END: Phase.ENDED},
    Phase.CONNECTING: {Link.UP: Phase.ASKING, Link.END: Phase.ENDED},
    Phase.ASKING: _BEFORE_A_SEAT | {Link.QUEUED: Phase.QUEUED, Link.KNOCKED: Phase.KNOCKING},
    Phase.QUEUED: _BEFORE_A_SEAT,
    Phase.KNOCKING: _BEFORE_A_SEAT,
    Phase.INVITING: {Link.SHOWN: Phase.PLAYING, Link.DOWN: Phase.CONNECTING, Link.END: Phase.ENDED},
    Phase.PLAYING: _IN_A_MATCH,
    Phase.RECONNECTING: {Link.UP: Phase.REJOINING, Link.END: Phase.ENDED},
    Phase.REJOINING: _IN_A_MATCH,
    Phase.ENDED: {},
}
