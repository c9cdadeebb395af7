"""Makes presses of keystrokes. A terminal never says that a key has gone up, but a held one repeats."""

import math
import unicodedata

from pocket_cricket.common.messages import Button, Tap
from pocket_cricket.ui.gestures import DOUBLE_TAP, UNLOCK_KEYS
from pocket_cricket.ui.keypad import KEYS

from .rig import Rig

FIRST_REPEAT = 0.7  # the longest that common keyboards wait before they repeat: X11's is 0.66 s
REPEAT = (0.01, 0.12)  # slower than a paste, and faster than a finger
SPACE = 0

# The top row where it has no digits without Shift, and a keypad in application mode.
ROWS = ("&é\"'(-", "&é\"'(§", "+ěščřž", "+ľščťž")  # French, Belgian, Czech, Slovak
STROKES = {stroke: key for row in ROWS for key, stroke in zip(KEYS, row, strict=True)}
STROKES |= {f"\x1bO{letter}": key for key, letter in zip(KEYS, "qrstuv", strict=True)} | {" ": SPACE}


def key_for(stroke: str) -> int | None:
    """Digits of any script count. Nothing with Alt does, nor an arrow or a function key."""
    digit = unicodedata.decimal(stroke, None) if len(stroke) == 1 else None
    return digit if digit in KEYS else STROKES.get(stroke)


class Keyboard:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._key: int | None = None  # the last that was struck
        self._struck_at = -math.inf
        self._held = False
        self._chord: set[int | None] = set()  # that key, and the one before if they were struck together
        self._doubtful: list[Tap] = []  # its strokes that may yet prove to be one hold

    def strike(self, key: int, now: float) -> None:
        frame, gap = self._rig.handheld.frame, now - self._struck_at
        following = key == self._key and gap < FIRST_REPEAT
        repeating = following and REPEAT[0] < gap < REPEAT[1]
        self._struck_at = now
        scene = frame.scene if key in frame.on_release else None  # other keys may be typed ahead
        tap = Tap(key, scene, gap if key == self._key else math.inf)
        if key != self._key or not following:
            self._chord = {key, self._key} if gap < DOUBLE_TAP else {key}
        if repeating and frame.locked and self._chord == set(UNLOCK_KEYS):  # only the later key repeats
            self._chord = set()
            self._press_the_button()
        if repeating:
            if not self._held and len(self._doubtful) > 1 and key in frame.on_release:
                self._press_the_button()
            if self._held or len(self._doubtful) != 1 or key not in frame.on_release:
                self._held, self._doubtful = True, []
                return
        elif not following or len(self._doubtful) > 1:
            self._play_doubtful()
        self._key, self._held = key, False
        if key == SPACE and following and gap < DOUBLE_TAP:
            return
        self._doubtful.append(tap)
        if not following and key not in frame.on_release:
            self._play_doubtful()

    def move(self, now: float) -> float | None:
        """Do what is due, and say how long it is until more will be."""
        if now >= self._sure_at:
            self._play_doubtful()
        return self._sure_at - now if self._doubtful else None

    @property
    def _sure_at(self) -> float:
        """A lone stroke of a key that could be held waits for a first repeat; any other, for a second."""
        if not self._doubtful:
            return math.inf
        lone = len(self._doubtful) == 1 and self._key in self._rig.handheld.frame.on_release
        return self._struck_at + (FIRST_REPEAT if lone else REPEAT[1])

    def _play_doubtful(self) -> None:
        taps, self._doubtful = self._doubtful, []
        for tap in taps:
            if tap.key == SPACE:
                self._press_the_button()
            else:
                self._rig.handheld.post(tap)

    def _press_the_button(self) -> None:
        self._rig.handheld.post(Button(self._rig.handheld.frame.button))
