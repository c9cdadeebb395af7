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
        return Step.DOWN in TRANSITIONS[self]


class Step(Enum):
    UP = auto()
    DOWN = auto()
    QUEUED = auto()
    KNOCKED = auto()
    SEATED = auto()
    SHOWN = auto()
    END = auto()


_BEFORE_A_SEAT = {Step.SEATED: Phase.INVITING, Step.DOWN: Phase.CONNECTING, Step.END: Phase.ENDED}
_IN_A_MATCH = {Step.SHOWN: Phase.PLAYING, Step.DOWN: Phase.RECONNECTING, Step.END: Phase.ENDED}

TRANSITIONS: dict[Phase, dict[Step, Phase]] = {
    Phase.SEARCHING: {Step.END: Phase.ENDED},
    Phase.CONNECTING: {Step.UP: Phase.ASKING, Step.END: Phase.ENDED},
    Phase.ASKING: _BEFORE_A_SEAT | {Step.QUEUED: Phase.QUEUED, Step.KNOCKED: Phase.KNOCKING},
    Phase.QUEUED: _BEFORE_A_SEAT,
    Phase.KNOCKING: _BEFORE_A_SEAT,
    Phase.INVITING: {Step.SHOWN: Phase.PLAYING, Step.DOWN: Phase.CONNECTING, Step.END: Phase.ENDED},
    Phase.PLAYING: _IN_A_MATCH,
    Phase.RECONNECTING: {Step.UP: Phase.REJOINING, Step.END: Phase.ENDED},
    Phase.REJOINING: _IN_A_MATCH,
    Phase.ENDED: {},
}
