"""The panel's pictures, enlarged and coloured like a two-colour OLED, and filmed as a GIF."""

from pathlib import Path

from PIL import Image, ImageOps

from pocket_cricket.ui.draw.frame import BAND, WIDTH

GLASS, BLUE, YELLOW = (8, 10, 16), (150, 220, 255), (255, 214, 64)
SHORTEST = 0.02  # browsers slow down any GIF frame that is shorter


def enlarge(picture: Image.Image, scale: int = 3) -> Image.Image:
    lit = picture.point(lambda level: int(level > 0), "L")
    lit.paste(2, (0, 0, WIDTH, BAND), picture.crop((0, 0, WIDTH, BAND)))
    framed = ImageOps.expand(lit, 3)
    large = framed.resize((framed.width * scale, framed.height * scale), Image.Resampling.NEAREST)
    large.putpalette([*GLASS, *BLUE, *YELLOW])
    return large


class Film:
    def __init__(self) -> None:
        self._frames: list[tuple[Image.Image, float]] = []

    def add(self, picture: Image.Image, at: float) -> None:
        if self._frames and at - self._frames[-1][1] < SHORTEST:
            at = self._frames.pop()[1]
        if not self._frames or picture != self._frames[-1][0]:
            self._frames.append((picture, at))

    def save(self, path: Path, end: float) -> None:
        pictures, starts = zip(*self._frames, strict=True)
        durations = [
            1000 * max(SHORTEST, stop - start) for start, stop in zip(starts, (*starts[1:], end), strict=True)
        ]
        first, *rest = map(enlarge, pictures)
        # A GIF holds a frame for 655 seconds at the most.
        first.save(
            path,
            "GIF",
            save_all=True,
            append_images=rest,
            loop=0,
            duration=[min(d, 655_000) for d in durations],
        )
