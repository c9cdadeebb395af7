"""Sets a line of text in its place, and keeps it for the next frame that needs it."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from pocket_cricket.common.messages import CAPS

from .fonts import ARROW_CAPS, Fonts

Box = tuple[int, int, int, int]
Align = Literal["left", "centre", "right"]

_SPOKEN = str.maketrans(dict(zip(CAPS + ARROW_CAPS, [*"123456", "left", "up", "right", "down"], strict=True)))


class Lettering(NamedTuple):
    words: str  # as they are read aloud
    capitals: int
    baseline: int
    box: Box
    mask: Image.Image


@cache
def typesetter(keycaps: str, lines_kept: int) -> Callable[..., Lettering | None]:
    """A function that sets lines for keys with these caps. Devices that are alike share it."""
    marks = str.maketrans(CAPS, keycaps)

    @lru_cache(lines_kept)
    def set_line(
        wordings: str | Iterable[str], baseline: int, left: int, right: int, fonts: Fonts, align: Align
    ) -> Lettering | None:
        """The first wording that fits, in the first font that lets it, or else the last. None if blank."""
        texts = (wordings,) if isinstance(wordings, str) else wordings
        ways = ((text.translate(marks), font) for text in texts for font in fonts)
        fitting = ((text, font) for text, font in ways if font.width(text) <= right - left)
        text, font = next(fitting, None) or ([*texts][-1].translate(marks), fonts[-1])
        if not text.strip():
            return None
        mask, top = font.ink(text)
        spare = right - left - mask.width
        x, y = left + {"left": 0, "centre": spare // 2, "right": spare}[align], baseline + top
        box = x, y, x + mask.width, y + mask.height
        return Lettering(text.translate(_SPOKEN), font.capitals, baseline, box, mask)

    return set_line
