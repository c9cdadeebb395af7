"""Makes presses of keystrokes. A terminal never says that a key has gone up, but a held one repeats."""

import math
import unicodedata
from collections import deque
from collections.abc import Callable
from functools import partial

from pocket_cricket.ui.gestures import DOUBLE_TAP, UNLOCK_KEYS
from pocket_cricket.ui.keypad import KEYS
from pocket_cricket.ui.messages import Button

from ..buttons import SETTLE
from .rig import TAP, Rig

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
        self._due: deque[tuple[float, Callable[[], None]]] = deque()
        self._free_at = 0.0
        self._key: int | None = None  # the last that was struck
        self._struck_at = -math.inf
        self._held = False
        self._chord: set[int | None] = set()  # that key, and the one before if they were struck together
        self._doubtful: list[float] = []  # its strokes that may yet prove to be one hold
        self._picked_on: int | None = None  # the scene that they were meant for, if they are picks

    def strike(self, key: int, now: float) -> None:
        frame, gap = self._rig.handheld.frame, now - self._struck_at
        following = key == self._key and gap < FIRST_REPEAT
        repeating = following and REPEAT[0] < gap < REPEAT[1]
        self._struck_at = now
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
            self._play_doubtful(now)
        self._key, self._held = key, False
        if key == SPACE and following and gap < DOUBLE_TAP:
            return
        self._doubtful.append(now)
        self._picked_on = frame.scene if key in frame.on_release else None
        if not following and key not in frame.on_release:
            self._play_doubtful(now)

    def move(self, now: float) -> float | None:
        """Do what is due, and say how long it is until more will be."""
        if now >= self._sure_at:
            self._play_doubtful(now)
        if self._due and self._due[0][0] <= now:
            self._due.popleft()[1]()
            self._rig.handheld.wake()  # or so brief a press could fall between two polls
        due = min(self._sure_at, self._due[0][0] if self._due else math.inf)
        return None if due == math.inf else max(0.0, due - now)

    @property
    def _sure_at(self) -> float:
        """A lone stroke of a key that could be held waits for a first repeat; any other, for a second."""
        if not self._doubtful:
            return math.inf
        lone = len(self._doubtful) == 1 and self._key in self._rig.handheld.frame.on_release
        return self._doubtful[-1] + (FIRST_REPEAT if lone else REPEAT[1])

    def _play_doubtful(self, now: float) -> None:
        strokes, self._doubtful = self._doubtful, []
        if self._picked_on not in (None, self._rig.handheld.frame.scene):
            return
        for _ in strokes:
            start = max(now, self._free_at)
            if self._key == SPACE:
                self._due.append((start, self._press_the_button))
            elif self._key:
                contact = partial(self._rig.contact, self._key)
                self._due += [(start, partial(contact, True)), (start + TAP, partial(contact, False))]
                self._free_at = start + TAP + 1.5 * SETTLE

    def _press_the_button(self) -> None:
        self._rig.handheld.post(Button(self._rig.handheld.frame.button))
