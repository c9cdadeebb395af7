"""Pictures: dice, stumps, boundaries and ducks."""

import math
from collections.abc import Callable, Collection
from functools import cache

from PIL import Image, ImageDraw

from pocket_cricket.common.messages import CAPS
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.scoreboard import Ball, Dismissal
from pocket_cricket.ui.keypad import KEYS, place

from .frame import BAND, Frame

# Pictures keep to one square, four pages high, so that changing only the picture is cheap on the bus.
SQUARE = 32
BESIDE_KEYPAD = 44
PICTURE_STEPS = tuple(step * 0.1 for step in range(1, 8))

Picture = Callable[[ImageDraw.ImageDraw, float], None]
"""Draws in the square, given how much of its animation is done, from 0 to 1."""

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 by 3 grid


@cache
def die(pips: int, size: int, dark: bool = False) -> Image.Image:
    image = Image.new("1", (size, size))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, size - 1, size - 1), size // 6, fill=int(not dark), outline=1)
    pip, pitch = {30: (6, 8), 22: (4, 6), 14: (2, 4), 12: (2, 3)}[size]
    for cell in map(int, _PIPS[pips]):
        x, y = ((size - pip) // 2 + (n - 1) * pitch for n in (cell % 3, cell // 3))
        pen.rectangle((x, y, x + pip - 1, y + pip - 1), int(dark))
        if pip > 2:
            pen.point([(x + dx, y + dy) for dx in (0, pip - 1) for dy in (0, pip - 1)], int(not dark))
    return image


def face(roll: Roll, size: int) -> Image.Image:
    """A picture of the face that was rolled. The black die is dark, and shows its runs."""
    return die(roll.runs, size, dark=True) if roll.die is Die.BLACK else die(roll.face, size)


def landed(frame: Frame, roll: Roll) -> None:
    frame.image.paste(face(roll, 30), (0, BAND + 2))


def picture_of(ball: Ball) -> Picture | None:
    """The animation for a wicket or a boundary, or None for any other ball."""
    match ball.wicket:
        case Dismissal.CAUGHT | Dismissal.CAUGHT_AND_BOWLED:
            return _catch
        case Dismissal.LBW:
            return _finger
        case None:
            return {4: _four, 6: six}.get(ball.hit)
    return _wicket


@cache
def _picture_at_step(picture: Picture, step: int) -> Image.Image:
    square = Image.new("1", (SQUARE, SQUARE))
    picture(ImageDraw.Draw(square), step / len(PICTURE_STEPS))
    return square


def animate(frame: Frame, picture: Picture, since: float) -> None:
    def draw(frame: Frame) -> None:
        frame.image.paste(_picture_at_step(picture, frame.step(since, PICTURE_STEPS)), (0, BAND))

    frame.moving.append(draw)


def stumps(frame: Frame) -> None:
    frame.image.paste(_picture_at_step(_stumps, 0), (0, BAND))


def keypad(frame: Frame, wanted: Collection[int]) -> None:
    """The six buttons, with the `wanted` ones filled. A board with a joystick has no such keypad."""
    for key in KEYS if frame.keycaps == CAPS else ():
        column, row = place(key)
        left, top = 14 * column, 18 + 14 * row
        frame.pen.ellipse((left, top, left + 12, top + 12), int(key in wanted), 1)


def urn(frame: Frame, x: int, y: int) -> None:
    half_widths = map(int, "121453334678888877654321112460777")  # a digit for each row, from the top
    for row, half in enumerate(half_widths):
        if half:
            frame.pen.line((x + 11 - half, y + row, x + 11 + half, y + row), 1)
    for left in (x, x + 16):
        frame.pen.arc((left, y + 5, left + 6, y + 14), 0, 360, 1)
    frame.pen.rectangle((x + 7, y + 13, x + 15, y + 16), 0)
    frame.pen.line((x + 9, y + 14, x + 13, y + 14), 1)


def battery(frame: Frame, percent: int, x: int, y: int) -> None:
    frame.pen.line((x + 2, y, x + 4, y), 1)
    frame.pen.rectangle((x, y + 1, x + 6, y + 12), outline=1)
    if bars := round(percent * 8 / 100):
        frame.pen.rectangle((x + 2, y + 11 - bars, x + 4, y + 10), 1)
    frame.words.append(f"battery {percent}%")


def _ball(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    pen.ellipse((round(x) - 2, round(y) - 2, round(x) + 2, round(y) + 2), 1)


def _stumps(pen: ImageDraw.ImageDraw, broken: float) -> None:
    for lean in (-1, 0, 1):
        foot = 14 + 6 * lean
        for thickness in (0, 1):
            top = (foot + thickness + round(6 * lean * broken), 10 + round(2 * abs(lean) * broken))
            pen.line((foot + thickness, 31, *top), 1)
    for side in (-1, 1):
        x, y, tilt = 14.5 + side * (4 + 5 * broken), 8 - 4 * broken, side * 2 * broken
        pen.line((round(x - 2.4), round(y - tilt), round(x + 2.4), round(y + tilt)), 1)
    pen.line((2, 31, 27, 31), 1)


def _wicket(pen: ImageDraw.ImageDraw, done: float) -> None:
    _stumps(pen, max(0.0, done - 0.25) / 0.75)
    _ball(pen, 2 + 26 * done, 27 - 4 * done)


def _catch(pen: ImageDraw.ImageDraw, done: float) -> None:
    """A ball that drops into cupped hands."""
    hand = ((1, 31), (1, 24), (4, 22), (6, 18), (6, 12), (8, 12), (10, 18), (8, 24), (6, 27), (6, 31))
    for side in (-1, 1):
        pen.polygon([(15 + side * x, y) for x, y in hand], 1)
    _ball(pen, 8 + 7 * done, 3 + 15 * done**2)


def _finger(pen: ImageDraw.ImageDraw, done: float) -> None:
    """The umpire's finger going up."""
    top = round(16 - 14 * done)
    pen.rounded_rectangle((10, top, 13, top + 16), 1, 1)
    pen.rounded_rectangle((7, top + 12, 24, top + 23), 4, 1)
    for x in (15, 19, 23):
        pen.rounded_rectangle((x, top + 9, x + 2, top + 17), 1, 1)
        pen.line((x - 1, top + 9, x - 1, top + 15), 0)
    pen.line((10, top + 17, 16, top + 17), 0)
    pen.rectangle((10, top + 25, 21, top + 32), 1)


def _four(pen: ImageDraw.ImageDraw, done: float) -> None:
    """A ball that skips along the ground to the flag on the rope."""
    pen.line((0, 31, 31, 31), 1)
    pen.line((29, 31, 29, 5), 1)
    pen.polygon((29, 5, 19, 9, 29, 13), 1)
    x = 2 + 22 * done
    y = 27 - abs(math.sin(done * 2 * math.pi)) * 8 * (1 - done)
    _ball(pen, x, y)
    for rise, length in ((-3, 9), (0, 16), (2, 6)):
        pen.line((round(x - 5 - length * done), round(y + rise), round(x - 5), round(y + rise)), 1)


def six(pen: ImageDraw.ImageDraw, done: float) -> None:
    """A ball that clears the stand, and bursts into a star."""
    pen.line((0, 31, 31, 31), 1)
    pen.polygon((15, 31, 31, 22, 31, 31), 1)
    path = [(2 + 22 * t / 14, 28 - 20 * math.sin(t / 14 * math.pi / 2)) for t in range(round(done * 14) + 1)]
    pen.point([(round(x), round(y)) for x, y in path[:-4]], 1)
    x, y = path[-1]
    _ball(pen, x, y)
    if done == 1:
        for dx, dy in ((0, -1), (1, 0), (0, 1), (0.7, -0.7), (0.7, 0.7), (-0.7, -0.7)):
            pen.line([round(n) for r in (5, 7) for n in (x + dx * r, y + dy * r)], 1)


def duck(pen: ImageDraw.ImageDraw, done: float) -> None:
    """A duck that waddles in."""
    x, sway = round(-14 * (1 - done)), round(7 * done) % 2
    pen.ellipse((x + 3, 14, x + 23, 27), 1)
    pen.polygon((x, 12, x + 8, 16, x + 4, 22), 1)
    pen.rectangle((x + 17, 10, x + 21, 18), 1)
    pen.ellipse((x + 14, 2, x + 24, 12), 1)
    pen.polygon((x + 24, 6, x + 30, 7, x + 30, 9, x + 24, 10), 1)
    pen.rectangle((x + 20, 5, x + 21, 6), 0)
    pen.arc((x + 7, 14, x + 17, 23), 10, 160, 0)
    for foot in (x + 10 - sway, x + 16 + sway):
        pen.line((foot, 27, foot, 31, foot + 3, 31), 1)


def hat(pen: ImageDraw.ImageDraw, done: float) -> None:
    """A top hat, out of which three balls rise."""
    pen.rectangle((8, 15, 23, 31), 1)
    pen.rounded_rectangle((2, 13, 29, 15), 1, 1)
    pen.line((8, 19, 23, 19), 0, 2)
    for lean in (-1, 0, 1):
        _ball(pen, 15.5 + 10 * lean * done, 14 - (11 - 3 * abs(lean)) * done)


def raised_bat(pen: ImageDraw.ImageDraw, done: float) -> None:
    """A batter who lifts the bat to the crowd."""
    pen.ellipse((5, 9, 12, 16), 1)
    pen.line((9, 17, 9, 24), 1, 4)
    pen.line((5, 31, 9, 24, 13, 31), 1, 2)
    pen.line((8, 18, 2, 23), 1, 2)
    angle = math.radians(-20 + 72 * done)
    hands, splice, toe = (
        (round(10 + r * math.cos(angle)), round(20 - r * math.sin(angle))) for r in (0, 11, 23)
    )
    pen.line((hands, splice), 1, 2)
    pen.line((splice, toe), 1, 5)
