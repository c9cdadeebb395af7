"""The parts that menus and pages share: headings, tiles, text and a footer of keys."""

from collections.abc import Iterator, Mapping

from pocket_cricket.common.messages import CAPS
from pocket_cricket.ui.keypad import place

from .fonts import HUGE, ON_CAP, SMALL, TITLES, Font, cap
from .frame import WIDTH, Frame, Wording
from .lettering import Align

FOOT = 63  # a baseline
PARAGRAPH_LINES = 4
BEFORE, AFTER = "←", "→"  # the labels of the keys that turn pages


def heading(frame: Frame, title: Wording, aside: str = "") -> None:
    edge = WIDTH - SMALL.width(aside) - 3 if aside else WIDTH
    frame.text(title, 12, right=edge, fonts=TITLES, align="left" if aside else "centre")
    frame.text(aside, 11, align="right")


def heading_with_notes(frame: Frame, title: Wording, upper: Wording, lower: Wording) -> None:
    edge = frame.text(title, 12, fonts=TITLES)[2] + 3
    frame.text(upper, 7, edge, align="right")
    frame.text(lower, 15, edge, align="right")


def tile(frame: Frame, key: int, label: str, value: str) -> None:
    """Draw a tile where `key` is on the keypad: its name, and under that any value."""
    column, row = place(key)
    left, top = 43 * column, 17 + 24 * row
    frame.pen.rounded_rectangle((left, top, left + 41, top + 22), 2, outline=1)
    if value:
        upper, lower = label, value
    elif SMALL.width(label) <= 40:
        upper, lower = "", label
    else:
        upper, *rest = wrap(label, 30)
        lower = " ".join(rest)
    gap = 3 if SMALL.width(upper) <= 28 else 1
    width = SMALL.width(cap(key)) + (gap + SMALL.width(upper) if upper else 0)
    edge = frame.text(cap(key), top + 10, left + (42 - width) // 2)[2]
    frame.text(upper, top + 10, edge + gap, left + 42)
    frame.text(lower, top + 20, left + 1, left + 41, align="centre")
    if upper:
        frame.join_words(2, f"{label}: {value}" if value else label)


def footer(frame: Frame, labels: Mapping[int, str], font: Font = SMALL, baseline: int = FOOT) -> None:
    """A row of keys in that font, each with what it does. Those that turn pages keep to the right."""
    bare = sum(font.width(cap(key)) + SMALL.width(label) for key, label in labels.items())
    gap = 3 if bare + 7 * len(labels) <= WIDTH else 1
    spare = WIDTH - bare - gap * len(labels)
    between = spare // max(1, len(labels) - 1)
    between = min(between, 6) if BEFORE in labels.values() else between
    x, lift = spare if len(labels) == 1 else 0, 0 if font is SMALL else 1
    for key, label in labels.items():
        pieces = [(cap(key), font, baseline), (label, SMALL, baseline - lift)]
        if label == BEFORE:
            pieces.reverse()
            x += spare - between * (len(labels) - 1)
        for (text, its_font, y), step in zip(pieces, (gap, between), strict=True):
            x = frame.text(text, y, x, fonts=(its_font,))[2] + step
        frame.join_words(2)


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


def remark(frame: Frame, text: str, baseline: int, left: int, align: Align = "left") -> None:
    """Small type that wraps from `left` to the panel's edge, and is read as one phrase."""
    lines = list(wrap(text, WIDTH - left))
    for number, line in enumerate(lines):
        frame.text(line, baseline + 9 * number, left, align=align)
    frame.join_words(len(lines))


def message(frame: Frame, text: str) -> None:
    for number, line in enumerate(wrap(text)):
        frame.centred(line, 28 + 10 * number)


def rows(frame: Frame, choices: Mapping[int, tuple[Wording, str]]) -> None:
    """Choices too wide for tiles, one to a line, each with a note at its end."""
    for line, (key, (label, note)) in enumerate(choices.items()):
        labels = [label] if isinstance(label, str) else label
        edge = frame.text([f"{cap(key)} {each}" for each in labels], 27 + 11 * line)[2]
        frame.text([note, ""], 27 + 11 * line, edge + 3, align="right")


def entries(frame: Frame, choices: Mapping[int, tuple[Wording, Wording]]) -> None:
    """Two choices, of two lines each."""
    for line, (key, (upper, lower)) in enumerate(choices.items()):
        edge = frame.text(cap(key), 24 + 19 * line)[2] + 3
        frame.text(upper, 24 + 19 * line, edge)
        frame.join_words(2)
        frame.text(lower, 33 + 19 * line, edge)


def bar(frame: Frame, done: float) -> None:
    """A bar along the bottom, which fills as `done` goes from 0 to 1."""
    frame.pen.rectangle((0, 53, WIDTH - 1, 62), outline=1)
    frame.pen.rectangle((0, 53, round(done * (WIDTH - 1)), 62), 1)


def code(frame: Frame, digits: str, baseline: int) -> None:
    """Six large digits, evenly spaced whatever their widths."""
    for place_in_code, digit in enumerate(digits):
        left = 4 + 20 * place_in_code
        frame.text(digit, baseline, left, left + 20, (HUGE,), "centre")
    frame.join_words(len(digits), " ".join(digits))


def legend(frame: Frame) -> str:
    """Which way to push for which number, on a board whose keys are not all numbered."""
    return " ".join(f"{key}{ON_CAP[mark]}" for key, mark in enumerate(frame.keycaps, 1) if mark not in CAPS)
