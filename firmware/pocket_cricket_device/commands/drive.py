"""`drive`: runs a script against the firmware, on mock hardware and a virtual clock."""

import json
import re
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pocket_cricket.engine import notation
from pocket_cricket.engine.names import quote
from pocket_cricket.ui.draw.frame import INSTANT

from ..errors import UserError
from ..input_files import read_text, stream_lines
from ..mock.film import Film
from ..mock.rig import MockWiring, VirtualRig
from .options import mock_board, rng

LONGEST_WAIT = 86_400
LONGEST_STEP = 1000
USAGE = "a step is press K, hold K SECONDS, hold K+K SECONDS, wait SECONDS, shot FILE.png or show"

Step = Callable[[VirtualRig], None]


class PacedRig(VirtualRig):
    """A server keeps real time, so while the handheld is online, so does its clock."""

    def wait(self, seconds: float) -> None:
        end, lead = self.now + seconds, self.now - time.monotonic()
        super().wait(0)
        while self.handheld.online and self.handheld.running and self.now < end - INSTANT:
            time.sleep(min(0.01, end - self.now))
            super().wait(min(end, time.monotonic() + lead) - self.now)
        super().wait(max(0.0, end - self.now))


def main(options: Namespace) -> None:
    name, data, gif = options.file, options.data, options.gif
    board = mock_board(options, data)
    # A file is checked whole before any of it runs. Standard input may be waiting on our answers.
    steps = _steps(stream_lines()) if name == "-" else list(_steps(read_text(name).splitlines()))
    with (
        TemporaryDirectory() as scratch,
        closing(PacedRig(MockWiring(board), data or Path(scratch), rng(options))) as rig,
    ):
        film = Film()
        if gif:
            rig.after_step = lambda: film.add(rig.picture(), rig.now)
            rig.after_step()
        for place, step in steps:
            try:
                step(rig)
            except BrokenPipeError:
                raise
            except OSError as error:
                raise UserError(f"{place}: {error.strerror}") from None
        if gif:
            film.save(gif, rig.now)


def state(rig: VirtualRig) -> dict[str, object]:
    frame, lit = rig.handheld.frame, rig.bus.chip.lit
    return {
        "text": frame.words if lit else [],
        "keys": list(frame.keys) if lit else [],
        "countdown": frame.countdown,
        "lit": lit,
        "match": frame.match and notation.write(frame.match),
        "time": round(rig.now, 3),
        "bytes": rig.bus.bytes_sent,
    }


def _steps(lines: Iterable[str]) -> Iterator[tuple[str, Step]]:
    for number, line in enumerate(lines, 1):
        if text := _without_comment(line).strip():
            place = f"line {number}: {quote(text)}"
            try:
                yield place, _step(text)
            except ValueError as error:
                raise UserError(f"{place}: {error}") from None


def _without_comment(line: str) -> str:
    """The line up to its first `#`, unless that is inside the name of a picture."""
    line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
    picture, ending, rest = line.rpartition(".png")
    return picture + ending + rest.partition("#")[0]


def _step(text: str) -> Step:
    if len(text) > LONGEST_STEP:
        raise ValueError(f"a step has at most {LONGEST_STEP} characters")
    verb, *words = "+".join(part.strip() for part in text.split("+")).lower().split()
    match verb, words:
        case "press", [word]:
            key = _key(word)
            return lambda rig: rig.press(key)
        case "hold", [chord, word]:
            keys, seconds = tuple(map(_key, chord.split("+"))), _seconds(word)
            return lambda rig: rig.hold(keys, seconds)
        case "wait", [word]:
            seconds = _seconds(word)
            return lambda rig: rig.wait(seconds)
        case "shot", [_, *_]:
            path = text.split(maxsplit=1)[1].strip('"')
            if not path.lower().endswith(".png") or not path.isprintable():
                raise ValueError("a shot's name ends in .png")
            return lambda rig: rig.picture().save(path, "PNG")
        case "show", []:
            return lambda rig: print(json.dumps(state(rig)), flush=True)
    raise ValueError(USAGE)


def _key(word: str) -> int:
    if not re.fullmatch("[1-6]", word):
        raise ValueError("the keys are 1 to 6")
    return int(word)


def _seconds(word: str) -> float:
    if not re.fullmatch(r"[0-9]+(\.[0-9]*)?(e-[0-9]+)?|\.[0-9]+", word) or float(word) > LONGEST_WAIT:
        raise ValueError(f"seconds are a number from 0 to {LONGEST_WAIT}, such as 0.5")
    return float(word)
