"""A press belongs to the screen that the player saw.

A scene is a screen at one turn. A press that may have been meant for an earlier scene makes no choice: the
same key again at once, or any key just after a change that the player did not cause.
"""

import math
from collections.abc import Hashable

DOUBLE_TAP = 0.3  # from letting a key go to pressing it again
SURPRISE = 0.5


class Attention:
    def __init__(self) -> None:
        self._screen: Hashable = None
        self._turn: Hashable = None
        self.scenes = self._screens_first = 0  # how many so far, and the first of this screen's
        self._surprised_at = -math.inf
        self._key, self._changed_since = 0, False  # the key last pressed afresh
        self.moved_at = -math.inf  # when it last went down or up

    def show(self, screen: Hashable, turn: Hashable, now: float, caused: bool) -> None:
        if (screen, turn) != (self._screen, self._turn):
            self.scenes += 1
            if screen != self._screen:
                self._screens_first = self.scenes
            self._screen, self._turn, self._changed_since = screen, turn, True
            if not caused:
                self._surprised_at = now

    def key_moved(self, key: int, down: bool, now: float) -> None:
        if down and (key != self._key or now >= self.moved_at + DOUBLE_TAP):
            self._key, self._changed_since = key, False
        if key == self._key:
            self.moved_at = now

    def time_from_afar(self, again: bool, now: float) -> None:
        """A link may stall or bunch, so the far end says whether the next press is part of a double tap."""
        self.moved_at = now if again else now - DOUBLE_TAP

    def is_outdated(self, scene: int, is_choice: bool) -> bool:
        """A press from afar counts only on the screen that it was made on, and a choice only at that turn."""
        return not (self.scenes if is_choice else self._screens_first) <= scene <= self.scenes

    def doubts_until(self, key: int) -> float:
        """Until then, this key may be meant for an earlier scene."""
        repeat = key == self._key and self._changed_since
        return max(self._surprised_at + SURPRISE, self.moved_at + DOUBLE_TAP if repeat else -math.inf)
