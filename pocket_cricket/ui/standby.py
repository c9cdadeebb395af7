"""Dimming, the pocket lock, sleep, and switching off when left locked."""

import math

from pocket_cricket.allowance import Allowance

from .draw.frame import Frame

LOCK_AFTER = 120.0
ON_A_TABLE = 600.0  # LOCK_AFTER for the scorer, which nobody touches between real balls
DIM_FOR = 90.0  # seconds of dimming before the keys lock
LOCK_SHOWN = 10.0
OFF_AFTER = 45 * 60.0  # locked, and longer than the lunch interval
HINT = 4.0
# A few hints at once for somebody who has forgotten the chord, but few enough that a pocket stays dark.
HINT_BURST = 5
HINT_EARNED_IN = 120.0


class Standby:
    def __init__(self, now: float, can_lock: bool) -> None:
        self._can_lock = can_lock  # a phone looks after its own screen
        self.locked = False
        self.touched_at = now
        self._lit_until = -math.inf
        self._unneeded_since = now
        self._hints = Allowance(HINT_BURST, 1 / HINT_EARNED_IN)

    def locks_at(self, patience: float) -> float:
        return math.inf if self.locked or not self._can_lock else self.touched_at + patience

    def lock(self, now: float) -> None:
        if self._can_lock and not self.locked:
            self.locked, self._lit_until = True, now + LOCK_SHOWN
            self._hints.repaid_at = self._unneeded_since = now

    def unlock(self, now: float) -> None:
        self.locked, self.touched_at = False, now

    def stay_awake(self, now: float) -> None:
        self.touched_at = now

    def stay_on(self, now: float) -> None:
        """Begin the wait before switching off again."""
        self._unneeded_since = now

    def is_left(self, now: float) -> bool:
        """Whether the keys have been locked long enough to switch off, whatever a pocket has pressed."""
        return self.locked and now >= self._unneeded_since + OFF_AFTER

    def light_up(self, now: float) -> None:
        """Light the panel to show news, even if the keys are locked."""
        self.touched_at, self._lit_until = now, now + LOCK_SHOWN

    def touch(self, now: float) -> None:
        self.touched_at = now
        if self.locked and now >= self._lit_until and self._hints.spend(now):
            self._lit_until = now + HINT

    def lit(self, frame: Frame) -> bool:
        return not self.locked or frame.before(self._lit_until)

    def dim(self, frame: Frame, patience: float) -> bool:
        return self._can_lock and not frame.before(self.touched_at + patience - DIM_FOR)
