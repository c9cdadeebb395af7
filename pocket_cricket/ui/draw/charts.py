"""The scorebook's pictures, drawn into any box."""

from collections.abc import Sequence
from itertools import pairwise

from PIL.ImageDraw import ImageDraw

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match

from .frame import Box

Point = tuple[int, int]


def place(box: Box, across: float, up: float) -> Point:
    left, top, right, bottom = box
    return round(left + across * (right - left)), round(bottom - up * (bottom - top))


def dotted(pen: ImageDraw, points: Sequence[Point], ink: int = 1, pitch: int = 2) -> None:
    travelled = 0
    for (x0, y0), (x1, y1) in pairwise(points):
        length = max(abs(x1 - x0), abs(y1 - y0))
        for step in range(length):
            if (travelled + step) % pitch == 0:
                pen.point((x0 + round((x1 - x0) * step / length), y0 + round((y1 - y0) * step / length)), ink)
        travelled += length


def worm(pen: ImageDraw, box: Box, match: Match, inks: tuple[int, int] = (1, 1)) -> None:
    """Runs against balls, with a ring for each wicket. In one colour, the first innings is dotted."""
    most_runs = max(1, *(innings.runs for innings in match.innings))
    most_balls = max(6, *(innings.balls for innings in match.innings))
    for index, innings in enumerate(match.innings):
        scores = [(0, 0), *((score.balls, score.runs) for _, score in scorebook.deliveries(match, index))]
        line = [place(box, balls / most_balls, runs / most_runs) for balls, runs in scores]
        if index == 0 and inks[0] == inks[1]:
            dotted(pen, line)
        else:
            pen.line(line, inks[index])
        for fall in innings.falls:
            x, y = place(box, fall.balls / most_balls, fall.runs / most_runs)
            pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], inks[index])
            pen.point((x, y), inks[index] * index)
