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
        return Trigger.DOWN in TRANSITIONS[self]


class Trigger(Enum):
    UP = auto()
    DOWN = auto()
    QUEUED = auto()
    KNOCKED = auto()
    SEATED = auto()
    SHOWN = auto()
    END = auto()


_BEFORE_A_SEAT = {Trigger.SEATED: Phase.INVITING, Trigger.DOWN: Phase.CONNECTING, Trigger.END: Phase.ENDED}
_IN_A_MATCH = {Trigger.SHOWN: Phase.PLAYING, Trigger.DOWN: Phase.RECONNECTING, Trigger.END: Phase.ENDED}

TRANSITIONS: dict[Phase, dict[Trigger, Phase]] = {
    Phase.SEARCHING: {Trigger.END: Phase.ENDED},
    Phase.CONNECTING: {Trigger.UP: Phase.ASKING, Trigger.END: Phase.ENDED},
    Phase.ASKING: _BEFORE_A_SEAT | {Trigger.QUEUED: Phase.QUEUED, Trigger.KNOCKED: Phase.KNOCKING},
    Phase.QUEUED: _BEFORE_A_SEAT,
    Phase.KNOCKING: _BEFORE_A_SEAT,
    Phase.INVITING: {Trigger.SHOWN: Phase.PLAYING, Trigger.DOWN: Phase.CONNECTING, Trigger.END: Phase.ENDED},
    Phase.PLAYING: _IN_A_MATCH,
    Phase.RECONNECTING: {Trigger.UP: Phase.REJOINING, Trigger.END: Phase.ENDED},
    Phase.REJOINING: _IN_A_MATCH,
    Phase.ENDED: {},
}
