"""`play`: the keyboard works the mock pins, and the terminal shows what the emulated panel decodes."""

import logging
import signal
import sys
import threading
import time
from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from blessed import Terminal

from pocket_cricket.ui.draw.frame import NOT_SAVING
from pocket_cricket.ui.gestures import HOLD, UNLOCK, UNLOCK_KEYS
from pocket_cricket.ui.keypad import WHITE

from ..board import Board
from ..buttons import SETTLE
from ..errors import UserError
from ..worker import ThreadWorker
from .paint import Painter
from .rig import TAP, MockWiring, Rig

AUTO_REPEAT = (0.01, 0.09)  # a keyboard repeats slower than a paste, and faster than a finger


class Fingers:
    """A terminal tells of keystrokes, not of keys going down and up, so each is played out as a press."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._plan: deque[tuple[float, int, bool]] = deque()
        self._free_at = 0.0
        self._last = ("", 0.0)
        self._repeats = 0

    def type(self, stroke: str, now: float) -> None:
        (last, last_at), self._last = self._last, (stroke, now)
        if stroke == last and AUTO_REPEAT[0] < now - last_at < AUTO_REPEAT[1]:
            self._repeats += 1
            # The screen says to hold 6, and somebody is doing so.
            if stroke == str(WHITE) and self._repeats == 3:
                self._hold((WHITE,), HOLD + TAP, now)
            return
        self._repeats = 0
        if stroke in tuple("123456"):
            self._hold((int(stroke),), TAP, now)
        elif stroke == " " and not (last == " " and self._plan):
            locked = self._rig.handheld.frame.locked
            self._hold(UNLOCK_KEYS if locked else (WHITE,), (UNLOCK if locked else HOLD) + TAP, now)

    def move(self, now: float) -> float | None:
        """Do what is due, and say how long it is until more will be."""
        if self._plan and self._plan[0][0] <= now:
            self._rig.contact(*self._plan.popleft()[1:])
            self._rig.handheld.wake()  # or so brief a press could fall between two polls
        return max(0.0, self._plan[0][0] - now) if self._plan else None

    def _hold(self, keys: tuple[int, ...], seconds: float, now: float) -> None:
        start = max(now, self._free_at)
        self._plan += [(start, key, True) for key in keys]
        self._plan += [(start + seconds, key, False) for key in keys]
        self._free_at = start + seconds + 1.5 * SETTLE


def play(board: Board, data: Path, rng: Random) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(
            "play needs a terminal; to run the handheld from a script, use `pocket-cricket drive`"
        )
    term = Terminal()
    if not term.does_styling or not term.move_xy(1, 1):
        raise UserError("play needs a terminal that can move its cursor; check TERM")
    _log_to(data / "play.log")
    with (
        closing(Rig(MockWiring(board), data, rng, ThreadWorker, time.monotonic)) as rig,
        term.fullscreen(),
        term.cbreak(),
        term.hidden_cursor(),
    ):
        handheld, painter = rig.handheld, Painter(term)
        quitting = threading.Event()
        signal.signal(signal.SIGWINCH, lambda *_: handheld.wake())
        for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(stop, lambda *_: handheld.stop())
        keyboard = threading.Thread(target=_listen, args=(term, rig, quitting), daemon=True)
        keyboard.start()
        handheld.run(lambda: painter.paint(rig.picture(), handheld.frame, quitting.is_set()))


def _log_to(path: Path) -> None:
    """Standard error would scribble over the picture."""
    logging.raiseExceptions = False  # a disk that cannot take saves cannot take the log of that either
    logging.basicConfig(handlers=[_LogFile(path, delay=True)], format="%(asctime)s %(message)s", force=True)


class _LogFile(logging.FileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            super().emit(record)


def _listen(term: Terminal, rig: Rig, quitting: threading.Event) -> None:
    fingers = Fingers(rig)
    try:
        while True:
            stroke = str(term.inkey(timeout=fingers.move(time.monotonic()))).lower()
            if quitting.is_set() and stroke:
                if stroke == "y":
                    return
                quitting.clear()
                rig.handheld.wake()
            elif stroke == "q":
                if rig.handheld.frame.alert != NOT_SAVING:
                    return
                quitting.set()
                rig.handheld.wake()
            elif stroke:
                fingers.type(stroke, time.monotonic())
    finally:
        rig.handheld.stop()
