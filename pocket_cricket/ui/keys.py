"""Decides whether a press counts. A press belongs to the screen that the player saw.

A scene is a screen at one turn. A key does nothing until its screen's guard has passed. A key that would make
a choice is also ignored when it may have been meant for an earlier scene: the same key again at once, or any
key just after a change that the player did not cause. gestures.py tells presses from holds and chords.
"""

import math
from collections.abc import Hashable

from .draw.frame import INSTANT
from .gestures import DOUBLE_TAP, Acts, Gestures
from .screens.base import Screen

SURPRISE = 0.5
SLOW_DOUBLE_TAP = 0.7  # in place of DOUBLE_TAP when the first tap has brought another screen


class Keys:
    def __init__(self, screen: Screen) -> None:
        self.gestures = Gestures()
        self.scenes = self._screens_first = 0  # how many so far, and the first of this screen's
        self.moved_at = -math.inf  # when the last key to be pressed went down or up
        self._screen = screen
        self._scene: Hashable = None
        self._guarded = False
        self._surprised_at = -math.inf
        self._key, self._repeat_window = 0, 0.0  # that key, and for how long a repeat of it is no choice

    def show(self, screen: Screen, now: float, caused: bool) -> None:
        """Note what is on show, and whether the player `caused` any change."""
        if (scene := (screen, screen.scene)) != self._scene:
            self.scenes += 1
            self._repeat_window = max(self._repeat_window, DOUBLE_TAP)
            if screen is not self._screen:
                self._screens_first, self._repeat_window = self.scenes, SLOW_DOUBLE_TAP
            self._screen, self._scene = screen, scene
            if not caused:
                self._surprised_at = now
        was_guarded, self._guarded = self._guarded, now + INSTANT < screen.alive_at
        if was_guarded and not self._guarded:
            self.scenes += 1  # so that a `Tap` made during the guard is outdated if it arrives after

    def counts_from(self, key: int, now: float) -> float:
        """When a press of this key will count. If it counts `now`, this is some time in the past."""
        screen, wary_until = self._screen, max(self._surprised_at + SURPRISE, self.double_tap_ends(key))
        is_suspect = now < wary_until and screen.is_choice(key)
        return max(screen.alive_at, wary_until) if is_suspect else screen.alive_at

    def double_tap_ends(self, key: int) -> float:
        """The time until which a press of this key is the second half of a double tap."""
        is_repeat = key == self._key and self._repeat_window
        return self.moved_at + self._repeat_window if is_repeat else -math.inf

    def down(self, key: int, now: float, seen: bool, scene: int | None = None) -> bool:
        """Whether the key acts now. A `Tap` says which `scene` it was made on."""
        screen = self._screen
        counts = seen and now + INSTANT >= self.counts_from(key, now) and not self._is_outdated(key, scene)
        if key != self._key or now >= self.moved_at + DOUBLE_TAP:
            self._key, self._repeat_window = key, 0.0
        self.moved_at = now
        acts, meant_for = screen.acts(key) if seen else Acts.AT_ONCE, self._scene if counts else None
        return self.gestures.down(key, now, acts, meant_for, seen and screen.rolls_dice) and counts

    def up(self, key: int, now: float, seen: bool) -> bool:
        """Whether the key acts now, having waited for its release."""
        if key == self._key:
            self.moved_at = now
        return self.gestures.up(key, now, self._scene) and seen

    def time_from_afar(self, gap: float, now: float) -> None:
        """Judge the next press as coming `gap` seconds after its key's last, however late it has arrived."""
        self.moved_at = now - gap

    def _is_outdated(self, key: int, scene: int | None) -> bool:
        """A `Tap` counts only on the screen that it was made on, and a choice only at that turn."""
        if scene is None:
            return False
        earliest = self.scenes if self._screen.is_choice(key) else self._screens_first
        return not earliest <= scene <= self.scenes
