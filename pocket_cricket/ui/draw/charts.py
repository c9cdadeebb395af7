"""The scorebook's pictures, drawn into any box."""

from PIL.ImageDraw import ImageDraw

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match

from .lettering import Box

Point = tuple[int, int]


def place(box: Box, across: float, up: float) -> Point:
    left, top, right, bottom = box
    return round(left + across * (right - left)), round(bottom - up * (bottom - top))


def worm_top(match: Match) -> int:
    """The runs at the top of the worm's scale: the highest total, or a chase's target if that is more."""
    return max(match.rules.target or 0, *(innings.runs for innings in match.innings))


def worm(pen: ImageDraw, box: Box, match: Match, inks: tuple[int, int] = (1, 1)) -> None:
    """Plot runs against balls. In one colour the chase is thicker, and in two each wicket is marked."""
    most_runs = max(1, worm_top(match))
    most_balls = max(6, *(innings.balls for innings in match.innings))
    one_colour = inks[0] == inks[1]
    if match.rules.target:
        _, y = place(box, 0, match.rules.target / most_runs)
        pen.point([(x, y) for x in range(box[0] + 16, box[2], 3)], inks[1])
    for index, innings in enumerate(match.innings):
        scores = [(0, 0), *((score.balls, score.runs) for _, score in scorebook.deliveries(match, index))]
        line = [place(box, balls / most_balls, runs / most_runs) for balls, runs in scores]
        pen.line(line, inks[index], width=3 if one_colour and index else 1)
        for fall in () if one_colour else innings.falls:
            x, y = place(box, fall.balls / most_balls, fall.runs / most_runs)
            pen.ellipse((x - 2, y - 2, x + 2, y + 2), outline=inks[index])
