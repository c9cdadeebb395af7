"""Bundled bitmap fonts, so that every machine draws the same pixels.

small.txt is our own, drawn narrow but with room for an M and a W. In every font the characters ① to ⑥ and the
hollow arrows are key caps.
"""

from functools import cached_property, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from pocket_cricket.common.messages import CAPS

ARROW_CAPS, ARROWS = "⇦⇧⇨⇩", "←↑→↓"
ON_CAP = dict(zip(CAPS + ARROW_CAPS, "123456" + ARROWS, strict=True))
LONGEST_SPELLING = 6  # of one character: an emoji's name can be a sentence


def cap(key: int) -> str:
    return CAPS[key - 1]


class Ink(NamedTuple):
    mask: Image.Image
    top: int  # of the mask, from the baseline; negative is above it


class Font:
    def __init__(self, gap: int, space: int) -> None:
        self._gap, self._space = gap, space
        self._glyph = lru_cache(256)(self._draw)
        self.width = lru_cache(512)(self._measure)

    @property
    def capitals(self) -> int:
        """The height of the capitals, in pixels."""
        return self._glyph("H").mask.height

    def _measure(self, text: str) -> int:
        return sum(self._advance(letter) for letter in self.spell(text)) - self._gap

    def has(self, letter: str) -> bool:
        raise NotImplementedError

    def _draw(self, letter: str) -> Ink:
        raise NotImplementedError

    def spell(self, text: str) -> str:
        """The text in letters that this font has."""
        if all(letter == " " or self.has(letter) for letter in text):
            return text
        from anyascii import anyascii  # here, since most names never need its tables

        spelt = "".join(
            letter if self.has(letter) else anyascii(letter).strip(":")[:LONGEST_SPELLING] for letter in text
        )
        drawable = "".join(letter if letter == " " or self.has(letter) else "?" for letter in spelt)
        return drawable.rstrip() or "?"

    def _advance(self, letter: str) -> int:
        return self._space if letter == " " else self._glyph(letter).mask.width + self._gap

    def ink(self, text: str) -> Ink:
        text = self.spell(text)
        glyphs = [self._glyph(letter) for letter in text if letter != " "]
        top = min(glyph.top for glyph in glyphs)
        mask = Image.new("1", (self.width(text), max(g.top + g.mask.height for g in glyphs) - top))
        x = 0
        for letter in text:
            if letter != " ":
                glyph = self._glyph(letter)
                mask.paste(glyph.mask, (x, glyph.top - top))
            x += self._advance(letter)
        return Ink(mask, top)


Fonts = tuple[Font, ...]


def _trim(image: Image.Image, baseline: int) -> Ink:
    box = image.getbbox() or (0, baseline - 1, 1, baseline)
    return Ink(image.crop(box), box[1] - baseline)


class SheetFont(Font):
    @cached_property
    def _sheet(self) -> dict[str, list[str]]:
        blocks = files(__name__).joinpath("small.txt").read_text("utf-8").split("\n\n")
        columns = (zip(*map(str.split, block.splitlines()), strict=True) for block in blocks)
        return {letter: rows for block in columns for letter, *rows in block}

    def has(self, letter: str) -> bool:
        return letter in self._sheet or letter in ON_CAP

    def _draw(self, letter: str) -> Ink:
        if letter in ON_CAP:
            key = Image.new("1", (8, 9))
            ImageDraw.Draw(key).rounded_rectangle((0, 0, 7, 8), 1, fill=1)
            mark = self._draw(ON_CAP[letter])
            left = 2 if letter == "①" else (9 - mark.mask.width) // 2
            key.paste(0, (left, 8 + mark.top), mark.mask)
            return Ink(key, -8)
        rows = self._sheet[letter]
        pixels = bytes(dot == "#" for row in rows for dot in row)
        return _trim(Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8"), 7)


class BoldFont(Font):
    def __init__(self, size: int, gap: int, space: int) -> None:
        super().__init__(gap, space)
        self._size = size

    @cached_property
    def _face(self) -> ImageFont.FreeTypeFont:
        pcf = BytesIO(files(__name__).joinpath(f"helvB{self._size}.pcf").read_bytes())
        return ImageFont.truetype(pcf, self._size, layout_engine=ImageFont.Layout.BASIC)

    def has(self, letter: str) -> bool:
        return ord(letter) < 256 or letter in ON_CAP

    def _draw(self, letter: str) -> Ink:
        if letter in ON_CAP:
            mark = (TITLE if letter in CAPS else SMALL).ink(ON_CAP[letter]).mask
            key = Image.new("1", (11, 13))
            ImageDraw.Draw(key).rounded_rectangle((0, 0, 10, 12), 2, fill=1)
            key.paste(0, ((11 - mark.width) // 2, (13 - mark.height) // 2), mark)
            return Ink(key, -11)
        image = Image.new("1", (32, 32))
        ImageDraw.Draw(image).text((4, 24), letter, 1, self._face, anchor="ls")
        return _trim(image, 24)


SMALL = SheetFont(gap=1, space=2)
BOLD = BoldFont(10, gap=1, space=3)
TITLE = BoldFont(12, gap=1, space=4)
LARGE = BoldFont(14, gap=1, space=4)
HUGE = BoldFont(18, gap=1, space=5)

# Each tuple runs from the largest font down. Text takes the first font in which it fits.
TITLES = (TITLE, BOLD, SMALL)
HEADLINES = (LARGE, *TITLES)
SHOUTS = (HUGE, *HEADLINES)

# For what a player must read at a glance: no capital is under nine pixels.
PLAIN = (TITLE,)
LOUD = (LARGE, TITLE)
LOUDEST = (HUGE, *LOUD)
