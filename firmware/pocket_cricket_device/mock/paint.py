"""Draws the handheld in a terminal."""

import codecs
import sys

from anyascii import anyascii
from blessed import Terminal
from PIL import Image

from pocket_cricket.ui.draw.frame import BAND, HEIGHT, WIDTH, Frame
from pocket_cricket.ui.keypad import DICE

LEAST = (80, 24)
ROOMY = (WIDTH + 2, HEIGHT // 2 + 8)
KEY_STYLES = (
    "bright_white_on_red",
    "black_on_bright_yellow",
    "bright_white_on_bright_black",
    "black_on_green",
    "black_on_bright_yellow",
    "black_on_bright_white",
)
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # lowest bit first
_BRAILLE = " " + "".join(chr(0x2800 + bits) for bits in range(1, 256))


QUESTION = "Not everything is saved.  Y quits, any other key plays on"
ASLEEP = "Asleep. Press Space to wake it."


def _hints(frame: Frame) -> list[str]:
    return ["Keys 1 to 6", *([f"Space: {frame.button.lower()}"] if frame.button else []), "Q quits"]


def _with_space(words: str) -> str:
    return words.replace("Hold 1 and 6 together", "Space unlocks").replace("Hold 6 ", "Space ")


def as_characters(picture: Image.Image, roomy: bool) -> list[str]:
    """Half blocks where there is room for them, else Braille's eight dots to a character."""
    dots, characters = (((0, 0), (0, 1)), " ▀▄█") if roomy else (_BRAILLE_DOTS, _BRAILLE)
    across, down = (max(axis) + 1 for axis in zip(*dots, strict=True))
    pixels = picture.convert("L").tobytes()
    offsets = [(dy * WIDTH + dx, 1 << bit) for bit, (dx, dy) in enumerate(dots)]
    return [
        "".join(
            characters[sum(bit for offset, bit in offsets if pixels[start + offset])]
            for start in range(y * WIDTH, (y + 1) * WIDTH, across)
        )
        for y in range(0, HEIGHT, down)
    ]


class TerminalPainter:
    def __init__(self, term: Terminal, colour: bool) -> None:
        self._term, self._colour = term, colour
        self._size = (0, 0)
        self._painted: dict[int, str] = {}

    @staticmethod
    def is_roomy(term: Terminal) -> bool:
        return bool(term.width >= ROOMY[0] and term.height >= ROOMY[1])

    def forget(self) -> None:
        """Whatever is on the terminal, paint it all next time."""
        self._size = (0, 0)

    def paint(self, picture: Image.Image, frame: Frame, quitting: bool) -> None:
        term, out = self._term, ""
        if (term.width, term.height) != self._size:
            self._size, self._painted, out = (term.width, term.height), {}, term.clear
        lines = self._lines(picture, frame, quitting)
        if not self._colour:
            lines = [term.strip_seqs(line) for line in lines]
        top = max(0, (term.height - len(lines)) // 2)
        for row, line in enumerate(lines, top):
            if self._painted.get(row) != line:
                self._painted[row] = line
                out += term.move_xy(0, row) + term.center(line).rstrip(" ") + term.clear_eol
        print(out, end="", flush=True)

    def _fits(self, size: tuple[int, int]) -> bool:
        return self._size[0] >= size[0] and self._size[1] >= size[1]

    def _lines(self, picture: Image.Image, frame: Frame, quitting: bool) -> list[str]:
        term = self._term
        if not self._fits(LEAST):
            return [
                "Make this window at least {} by {}, or use --words.".format(*LEAST),
                "Y quits." if quitting else "Q quits.",
            ]
        rows = as_characters(picture, self._fits(ROOMY))
        edge, wall = "─" * len(rows[0]), term.bright_black("│")
        yellow_rows = len(rows) * BAND // HEIGHT
        glass = [
            wall + (term.bright_yellow_on_black if n < yellow_rows else term.bright_cyan_on_black)(row) + wall
            for n, row in enumerate(rows)
        ]
        keys = [self._key(key, key in frame.keys) for key in DICE]
        words = " · ".join(word for word in frame.words if word.isprintable())
        words = _with_space(words) if frame.lit else ASLEEP
        spoken = term.wrap(words, min(term.width - 2, 100), max_lines=2, placeholder=" ...")
        return [
            term.bright_black(f"╭{edge}╮"),
            *glass,
            term.bright_black(f"╰{edge}╯"),
            *[*spoken, "", ""][:2],
            "  ".join(keys[:3]),
            "  ".join(keys[3:]),
            "",
            term.reverse(QUESTION) if quitting else "  ·  ".join(_hints(frame)),
        ]

    def _key(self, key: int, invited: bool) -> str:
        label = f"{key} {DICE[key].label}".center(14)
        return str(self._term.formatter(KEY_STYLES[key - 1])(f"►{label}◄" if invited else f" {label} "))


class Narrator:
    """The screen's words, a line for each change, for where no picture can be drawn."""

    SETTLED = 0.3  # a frame that lasts less is part of an animation

    def __init__(self, picture_needs: str) -> None:
        self._said = ""
        if picture_needs:
            print(f"Playing in words, since the picture needs {picture_needs}.")
        print("Keys 1 to 6. Space pauses. Q quits.", flush=True)

    def forget(self) -> None:
        self._said = ""

    def paint(self, picture: Image.Image, frame: Frame, quitting: bool) -> None:
        line = _with_space(" | ".join(frame.words_but_the_countdown)) if frame.lit else ASLEEP
        line = QUESTION if quitting else "".join(filter(str.isprintable, line))
        if line != self._said and (quitting or frame.stale_at - frame.now >= self.SETTLED):
            self._said = line
            print(line if codecs.lookup(sys.stdout.encoding).name == "utf-8" else anyascii(line), flush=True)
