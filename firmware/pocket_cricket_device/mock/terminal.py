"""`play`: the keyboard works the firmware, and the terminal shows what the emulated panel decodes."""

import codecs
import logging
import os
import signal
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random

from blessed import Terminal

from pocket_cricket.common.messages import News
from pocket_cricket.ui.draw.frame import NOT_SAVING

from ..errors import UserError
from ..hardware.board import Board
from .keyboard import Keyboard, key_for
from .paint import Narrator, TerminalPainter
from .rig import MockWiring, Rig

REDRAW, END_OF_INPUT, ESCAPE = "\x0c", "\x04", "\x1b"


def play(board: Board, data: Path, rng: Random, in_words: bool) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(
            "play needs a terminal; to run the handheld from a script, use `pocket-cricket drive`"
        )
    # blessed would take NO_COLOR to mean no cursor either.
    colour = not os.environ.pop("NO_COLOR", "")
    term = Terminal()
    reason = "" if in_words else _why_no_picture(term)
    _log_to(data / "play.log")
    with closing(Rig(MockWiring(board), data, rng)) as rig, ExitStack() as modes:
        handheld = rig.handheld
        screen = Narrator(reason) if in_words or reason else TerminalPainter(term, colour)
        quitting, suspending = threading.Event(), threading.Event()

        def take_the_terminal() -> None:
            modes.enter_context(term.cbreak())
            if isinstance(screen, TerminalPainter):
                modes.enter_context(term.fullscreen())
                modes.enter_context(term.hidden_cursor())
            screen.forget()

        def suspend(*_: object) -> None:
            suspending.set()
            handheld.post(News.PANEL_LOST)  # which pauses the match

        def after_step() -> None:
            if suspending.is_set() and handheld.idle:
                suspending.clear()
                modes.close()
                os.kill(os.getpid(), signal.SIGSTOP)
                take_the_terminal()
                handheld.post(News.PANEL_BACK)
            screen.paint(rig.picture(), handheld.frame, quitting.is_set())

        take_the_terminal()
        signal.signal(signal.SIGTSTP, suspend)
        signal.signal(signal.SIGWINCH, lambda *_: handheld.wake())
        for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(stop, lambda *_: handheld.stop())
        threading.Thread(target=_listen, args=(term, rig, screen, quitting), daemon=True).start()
        handheld.run(after_step)


def _why_no_picture(term: Terminal) -> str:
    if os.environ.get("TERM", "dumb") == "dumb" or not term.move_xy(1, 1):
        return "a terminal that can move its cursor"
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        return "a UTF-8 locale"
    if os.environ["TERM"] == "linux" and not TerminalPainter.is_roomy(term):
        return "Braille characters, which the console's font lacks"
    return ""


def _log_to(path: Path) -> None:
    """Standard error would scribble over the picture."""
    logging.raiseExceptions = False  # a disk that cannot take saves cannot take the log of that either
    logging.basicConfig(handlers=[_LogFile(path, delay=True)], format="%(asctime)s %(message)s", force=True)


class _LogFile(logging.FileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            super().emit(record)


def _read_stroke(term: Terminal, timeout: float | None) -> str:
    """An escape sequence is one stroke, known or not, so that no digit in it is taken for a key."""
    stroke = str(term.inkey(timeout))
    while stroke in (ESCAPE, f"{ESCAPE}O") or (
        stroke.startswith(f"{ESCAPE}[") and not "@" <= stroke[2:][-1:] <= "~"
    ):
        if not (more := str(term.inkey(0))):
            break
        stroke += more
    return stroke


def _listen(term: Terminal, rig: Rig, screen: TerminalPainter | Narrator, quitting: threading.Event) -> None:
    keyboard = Keyboard(rig)
    try:
        while True:
            stroke = _read_stroke(term, keyboard.move(time.monotonic()))
            if quitting.is_set() and stroke:
                if stroke.lower() == "y":
                    return
                quitting.clear()
            elif stroke.lower() in ("q", END_OF_INPUT):
                if rig.handheld.frame.alert != NOT_SAVING:
                    return
                quitting.set()
            elif stroke == REDRAW:
                screen.forget()
            elif (key := key_for(stroke)) is not None:
                keyboard.strike(key, time.monotonic())
            if stroke:
                rig.handheld.wake()
    except (EOFError, OSError):
        return  # the terminal has gone
    finally:
        rig.handheld.stop()
