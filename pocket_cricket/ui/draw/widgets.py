"""The parts that menus and pages share: headings, tiles, text and a footer of keys."""

from collections.abc import Iterator, Mapping

from pocket_cricket.common.messages import CAPS
from pocket_cricket.ui.keypad import place

from .fonts import HUGE, ON_CAP, SMALL, TITLE, TITLES, Font, cap
from .frame import WIDTH, Frame, Wording

FOOT = 63  # a baseline
PARAGRAPH_LINES = 4


def heading(frame: Frame, title: Wording, aside: str = "") -> None:
    edge = WIDTH - SMALL.width(aside) - 3 if aside else WIDTH
    frame.text(title, 12, right=edge, fonts=TITLES, align="left" if aside else "centre")
    frame.text(aside, 11, align="right")


def heading_with_notes(frame: Frame, title: Wording, upper: Wording, lower: Wording) -> None:
    edge = frame.text(title, 12, fonts=TITLES)[2] + 3
    frame.text(upper, 7, edge, align="right")
    frame.text(lower, 15, edge, align="right")


def tile_box(frame: Frame, key: int) -> tuple[int, int]:
    """Draw a tile's outline where `key` is on the keypad, and return its top left corner."""
    column, row = place(key)
    left, top = 43 * column, 17 + 24 * row
    frame.pen.rounded_rectangle((left, top, left + 41, top + 22), 2, outline=1)
    return left, top


def tile(frame: Frame, key: int, label: str, value: str) -> None:
    left, top = tile_box(frame, key)
    if value:
        upper, lower = (label, value) if SMALL.width(label) <= 28 else (value, label)
    elif SMALL.width(label) <= 40:
        upper, lower = "", label
    else:
        upper, *rest = wrap(label, 28)
        lower = " ".join(rest)
    x = left + (42 - SMALL.width(f"{cap(key)} {upper}".strip())) // 2
    frame.text(cap(key), top + 10, x)
    frame.text(upper, top + 10, x + 11)
    frame.text(lower, top + 20, left + 1, left + 41, align="centre")
    if upper:
        frame.join_words(2, f"{label}: {value}" if value else label)


def choices(frame: Frame, labels: Mapping[int, str], large: bool = False) -> None:
    """A footer of keys and what they do, spread across the screen."""
    font, baseline = (TITLE, FOOT - 2) if large else (SMALL, FOOT)
    bare = sum(font.width(cap(key)) + SMALL.width(label) for key, label in labels.items())
    gap = 3 if bare + 7 * len(labels) <= WIDTH else 1
    spare = WIDTH - bare - gap * len(labels)
    x = spare if len(labels) == 1 else 0
    frame.keys = tuple(labels)
    for key, label in labels.items():
        x = frame.text(cap(key), baseline, x, fonts=(font,))[2] + gap
        x = frame.text(label, baseline - 1 if large else baseline, x)[2] + spare // max(1, len(labels) - 1)
        frame.join_words(2, " ".join(frame.words[-2:]))


def wrap(text: str, width: int = WIDTH, font: Font = SMALL) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and font.width(f"{line} {word}") > width:
                yield line
                line = word
            else:
                line = f"{line} {word}".lstrip()
        yield line


def paragraph(frame: Frame, text: str) -> None:
    for number, line in enumerate(wrap(text)):
        frame.text(line, 25 + 9 * number)


def message(frame: Frame, text: str) -> None:
    for number, line in enumerate(wrap(text)):
        frame.centred(line, 28 + 10 * number)


def rows(frame: Frame, choices: Mapping[int, tuple[Wording, str]]) -> None:
    """Choices too wide for tiles, one to a line, each with a note at its end. Draw the footer first."""
    frame.keys = tuple(sorted((*choices, *frame.keys)))
    for line, (key, (label, note)) in enumerate(choices.items()):
        labels = [label] if isinstance(label, str) else label
        edge = frame.text([f"{cap(key)} {each}" for each in labels], 27 + 11 * line)[2]
        frame.text([note, ""], 27 + 11 * line, edge + 3, align="right")


def entries(frame: Frame, choices: Mapping[int, tuple[Wording, Wording]]) -> None:
    """Two choices, of two lines each. Draw the footer first."""
    frame.keys = tuple(sorted((*choices, *frame.keys)))
    for line, (key, (upper, lower)) in enumerate(choices.items()):
        edge = frame.text(cap(key), 24 + 19 * line)[2] + 3
        frame.text(upper, 24 + 19 * line, edge)
        frame.join_words(2, " ".join(frame.words[-2:]))
        frame.text(lower, 33 + 19 * line, edge)


def code(frame: Frame, digits: str, baseline: int) -> None:
    """Six large digits, evenly spaced whatever their widths."""
    for place_in_code, digit in enumerate(digits):
        left = 4 + 20 * place_in_code
        frame.text(digit, baseline, left, left + 20, (HUGE,), "centre")
    frame.join_words(len(digits), " ".join(digits))


def legend(frame: Frame) -> str:
    """Which way to push for which number, on a board whose keys are not all numbered."""
    return " ".join(f"{key}{ON_CAP[mark]}" for key, mark in enumerate(frame.keycaps, 1) if mark not in CAPS)
