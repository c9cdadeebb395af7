"""The faces of the Tour's opponents and guests, 30 pixels wide and 34 high, and its stars."""

import math
from random import Random

from PIL import Image, ImageDraw

from .fonts import HUGE, PLAIN
from .frame import BAND, Frame, Wording
from .glance import BESIDE_PICTURE
from .widgets import remark

Pen = ImageDraw.ImageDraw

# For each stop of the Tour: what is on the head, the eyes and the mouth.
LOOKS = {
    "Slogger Sam": ("cap", "dots", "grin"),
    "Stepper Stef": ("bunches", "dots", "smile"),
    "Echo Ellie": ("bob", "wide", "oh"),
    "Rocket Raj": ("spikes", "goggles", "grin"),
    "Seesaw Sue": ("bunches", "wink", "slant"),
    "Limpet Len": ("sunhat", "asleep", "moustache"),
    "Topper Tia": ("top hat", "wink", "smile"),
    "Muddle Mo": ("spikes", "wide", "slant"),
    "Tardy Tamsin": ("bob", "asleep", "oh"),
    "Magpie Max": ("cap", "mask", "slant"),
    "Test XI": ("sunhat", "goggles", "straight"),
    "Legend": ("crown", "dots", "moustache"),
}
EYES = ("dots", "wide", "goggles", "wink", "asleep", "mask")
HEADS = {
    "cap": [[(4, 13), (6, 7), (11, 4), (19, 4), (24, 7), (26, 13), (0, 13), (0, 12)]],
    "bunches": [[(5, 14), (9, 7), (21, 7), (25, 14), (15, 10)], [(0, 6), (6, 10), (1, 17)],
                [(29, 6), (24, 10), (28, 17)]],
    "bob": [[(1, 28), (2, 12), (8, 5), (22, 5), (28, 12), (29, 28), (26, 26), (23, 12), (7, 12), (4, 26)]],
    "spikes": [[(5, 14), (3, 4), (9, 8), (11, 1), (15, 7), (19, 1), (21, 8), (27, 4), (25, 14), (15, 11)]],
    "sunhat": [[(0, 14), (7, 10), (9, 4), (21, 4), (23, 10), (29, 14)]],
    "top hat": [[(2, 12), (2, 11), (8, 11), (8, 0), (22, 0), (22, 11), (28, 11), (28, 12)]],
    "crown": [[(6, 12), (4, 2), (10, 7), (15, 0), (20, 7), (26, 2), (24, 12)]],
}  # fmt: skip
MOUTHS = {
    "grin": [(9, 25), (21, 25), (18, 29), (12, 29), (9, 25)],
    "smile": [(10, 26), (13, 28), (17, 28), (20, 26)],
    "oh": [(14, 25), (16, 25), (17, 27), (16, 29), (14, 29), (13, 27), (14, 25)],
    "slant": [(11, 28), (19, 26)],
    "straight": [(11, 27), (19, 27)],
    "moustache": [(8, 28), (11, 25), (19, 25), (22, 28), (19, 26), (11, 26), (8, 28)],
}


def portrait(frame: Frame, name: str, top: int = 17) -> None:
    """Draw a face at the left edge. Anybody but a stop's opponent has parts that follow from their name."""
    parts = Random(name)
    head, eyes, mouth = LOOKS.get(name) or (parts.choice([*each]) for each in (HEADS, EYES, MOUTHS))
    image = Image.new("1", (30, 34))
    pen = ImageDraw.Draw(image)
    pen.ellipse((4, 8, 26, 33), outline=1)
    for shape in HEADS[head]:
        pen.polygon(shape, 1)
    for x in (11, 19):
        _eye(pen, x, "asleep" if eyes == "wink" and x == 19 else eyes)
    pen.line(MOUTHS[mouth], 1)
    frame.image.paste(image, (0, top))


def stranger(frame: Frame) -> None:
    """Draw a face that is yet to be seen."""
    frame.pen.ellipse((3, 21, 27, 49), outline=1)
    frame.pen.bitmap((10, 28), HUGE.ink("?").mask, 1)


def speaking(frame: Frame, name: str, line: Wording, speech: str) -> None:
    """Draw a face, with a line beside it and two more in small type."""
    portrait(frame, name, BAND)
    frame.text(line, 27, BESIDE_PICTURE, fonts=PLAIN)
    remark(frame, speech, 38, BESIDE_PICTURE)


def _eye(pen: Pen, x: int, kind: str) -> None:
    match kind:
        case "asleep":
            pen.line([(x - 2, 19), (x - 1, 20), (x + 1, 20), (x + 2, 19)], 1)
        case "wide":
            pen.ellipse((x - 2, 17, x + 2, 21), outline=1)
        case "goggles":
            pen.rectangle((x - 4, 16, x + 4, 22), outline=1)
            pen.point((x, 19), 1)
        case "mask":
            pen.rectangle((x - 6, 17, x + 6, 21), 1)
            pen.rectangle((x - 1, 18, x + 1, 20), 0)
        case _:
            pen.rectangle((x - 1, 18, x, 20), 1)


def star(frame: Frame, x: int, y: int, radius: int, won: bool) -> None:
    """A five-pointed star about that centre, filled if it has been won."""
    corners = []
    for corner in range(10):
        reach, angle = radius * (0.45 if corner % 2 else 1), corner * math.pi / 5
        corners.append((round(x + reach * math.sin(angle)), round(y - reach * math.cos(angle))))
    frame.pen.polygon(corners, fill=int(won), outline=1)
