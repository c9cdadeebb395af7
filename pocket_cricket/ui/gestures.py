"""Turns keys going down and up into presses, the hold, the unlocking chord and the signs of a pocket."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

from .draw.frame import INSTANT

DOUBLE_TAP = 0.3  # from letting a key go to pressing it again
HOLD = 0.8
UNLOCK_KEYS = (1, 6)
UNLOCK = 1.0
POCKET_HOLD = 2.0
POCKET_KEYS = 3
TOGETHER = 0.04
SILENCE, WARY = 10.0, 20.0  # a pocket starts after a silence, so for a while two keys together are enough
STUCK = 5.0
BROKEN = 60.0  # a key this long down cannot be pressed again, and must not make the chord impossible


class Acts(Enum):
    """When a key acts."""

    AT_ONCE = auto()
    ON_RELEASE = auto()
    UNLESS_HELD = auto()  # on release, or else as a hold


@dataclass
class _Down:
    """A key that is down, and what it may yet become."""

    since: float
    turn: Hashable | None  # set while the key may yet act on release
    may_hold: bool
    may_unlock: bool
    may_lock: bool = True


class Gestures:
    def __init__(self) -> None:
        self._down: dict[int, _Down] = {}
        self._stuck: dict[int, float] = {}
        self._spent = False  # after a hold or a chord, until every key is up
        self._pressed_at = self._wary_until = -math.inf

    @property
    def holds_at(self) -> float:
        return min((press.since + HOLD for press in self._down.values() if press.may_hold), default=math.inf)

    @property
    def pocketed_at(self) -> float:
        """When the keys that are down will look more like a pocket than a finger."""
        presses = [press for press in self._down.values() if press.may_lock]
        if not presses:
            return math.inf
        first, last = presses[0], presses[-1]
        is_a_pair = (
            last is not first and last.since - first.since < TOGETHER and self._down.keys() != {*UNLOCK_KEYS}
        )
        if len(presses) >= POCKET_KEYS or (is_a_pair and last.since < self._wary_until):
            return last.since
        return first.since + POCKET_HOLD

    @property
    def unlocks_at(self) -> float:
        if len(self._stuck) > 1:  # several stuck keys mean that somebody is sitting on the handheld
            return math.inf
        pressed = {key: press.since for key, press in self._down.items() if press.may_unlock}
        latest = max(pressed.values(), default=math.inf)
        broken = {key for key, since in self._stuck.items() if latest - since > BROKEN}
        return latest + UNLOCK if broken.union(pressed).issuperset(UNLOCK_KEYS) else math.inf

    def down(self, key: int, now: float, acts: Acts, turn: Hashable | None, overlap: bool) -> bool:
        """Whether the key acts now. `turn` is what it would act on, or None during a guard.

        Two keys at once are a chord, and play nothing, unless `overlap` lets one finger follow another.
        """
        self._drop_stuck(now)
        if now - self._pressed_at >= SILENCE:
            self._wary_until = now + WARY
        self._pressed_at = now
        alone = all(other in UNLOCK_KEYS for other in (key, *self._down))
        if any(not overlap or now - other.since < TOGETHER for other in self._down.values()):
            self.spend(keep_unlock=alone)
        waits = acts is not Acts.AT_ONCE and not self._spent
        self._down[key] = _Down(now, turn if waits else None, waits and acts is Acts.UNLESS_HELD, alone)
        return not (waits or self._spent)

    def up(self, key: int, now: float, turn: Hashable | None) -> bool:
        """Whether the released key acts now, which it does only on the turn on which it went down."""
        self._drop_stuck(now)
        self._stuck.pop(key, None)
        press = self._down.pop(key, None)
        self._spent = self._spent and bool(self._down)
        return press is not None and press.turn is not None and press.turn == turn

    def completes(self, moment: float, now: float) -> bool:
        """Whether the gesture that is due at `moment` has just been made."""
        if now + INSTANT < moment:
            return False
        self.spend()
        return True

    def spend(self, keep_unlock: bool = False) -> None:
        """Make the keys do nothing until all are up."""
        for press in self._down.values():
            press.turn, press.may_hold, press.may_unlock = None, False, press.may_unlock and keep_unlock
        self._spent = bool(self._down)

    def exempt_from_lock(self) -> None:
        """Stop the keys that are down now from counting as a sign of a pocket."""
        for press in self._down.values():
            press.may_lock = False

    def _drop_stuck(self, now: float) -> None:
        for key in [key for key, press in self._down.items() if now - press.since >= STUCK]:
            self._stuck[key] = self._down.pop(key).since
        self._spent = self._spent and bool(self._down)
