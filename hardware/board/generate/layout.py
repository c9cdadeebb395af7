"""layout.toml, and points in its frame: millimetres from the board's bottom-left corner, y up."""

import tomllib
from typing import NamedTuple

from .paths import HERE

LAYOUT = tomllib.loads((HERE / "layout.toml").read_text("utf-8"))
WIDTH, HEIGHT = LAYOUT["board"]["size"]
ORIGIN = (116.0, 135.0)  # where that corner lies on KiCad's page, whose y runs down


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, dx: float = 0, dy: float = 0) -> "Point":
        return Point(self.x + dx, self.y + dy)

    def on_page(self) -> tuple[float, float]:
        return round(ORIGIN[0] + self.x, 4), round(ORIGIN[1] - self.y, 4)


def centre(part: str) -> Point:
    return Point(*LAYOUT[part]["centre"])


def rectangle(part: str, margin: float = 0) -> list[Point]:
    """The corners of a part, grown by `margin` on every side."""
    dx, dy = (side / 2 + margin for side in LAYOUT[part]["size"])
    return [centre(part).moved(*corner) for corner in ((-dx, -dy), (dx, -dy), (dx, dy), (-dx, dy))]


KEY_CENTRES = [Point(*xy) for xy in LAYOUT["switches"]["centres"]]
HOLES = [Point(*xy) for xy in LAYOUT["holes"]["pi"] + LAYOUT["holes"]["top"]]
