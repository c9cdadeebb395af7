"""A die in the air. The faces that flash by do not depend on the roll, which may be unknown."""

from functools import cache

from PIL import Image

from pocket_cricket.engine.dice import Die
from pocket_cricket.table.beats import TUMBLE

from .art import SQUARE, die
from .frame import BAND, INSTANT, Frame

TUMBLE_STEPS = (0.05, 0.11, 0.17, 0.24, 0.32)
SLOW_TUMBLE = 0.08  # seconds a step, for a die whose answer is late
POSES = ((30, 5, 0), (62, 2, -1), (105, 6, -1), (138, 3, 1), (163, 4, 1), (174, 1, 3))  # angle, face, drop


def tumbling(frame: Frame, rolled: Die, thrown_at: float) -> None:
    def draw(frame: Frame) -> None:
        frame.image.paste(_posed(tumble_step(frame, thrown_at) % len(POSES), rolled is Die.BLACK), (0, BAND))

    frame.moving.append(draw)


def tumble_step(frame: Frame, thrown_at: float) -> int:
    """How many times the die has turned. One whose answer is late goes on, at an even pace."""
    if frame.before(thrown_at + TUMBLE):
        return frame.step(thrown_at, TUMBLE_STEPS)
    turns = 1 + int((frame.now + INSTANT - thrown_at - TUMBLE) / SLOW_TUMBLE)
    frame.before(thrown_at + TUMBLE + turns * SLOW_TUMBLE)
    return len(TUMBLE_STEPS) + turns


@cache
def _posed(pose: int, dark: bool) -> Image.Image:
    angle, pips, drop = POSES[pose]
    square = Image.new("1", (SQUARE, SQUARE))
    square.paste(die(pips % 3 + 1 if dark else pips, 22, dark), (4, 5))
    smooth = square.convert("L").rotate(-angle, Image.Resampling.BICUBIC, translate=(0, drop))
    return smooth.point(lambda grey: 255 if grey > 100 else 0, "1")
