"""Bundled bitmap fonts, so that every machine draws the same pixels.

small.txt is our own, drawn narrow but with room for an M and a W. In every font the characters ① to ⑥ and the
hollow arrows are key caps.
"""

from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from pocket_cricket.common.messages import CAPS

FOLDER = Path(__file__).parent
ARROW_CAPS, ARROWS = "⇦⇧⇨⇩", "←↑→↓"
ON_CAP = dict(zip(CAPS + ARROW_CAPS, "123456" + ARROWS, strict=True))
LONGEST_SPELLING = 6  # of one character: an emoji's name can be a sentence
ROWS, BASELINE = 32, 24  # of the strip in which any font's letters are set
COLUMN = ROWS // 8  # bytes


def cap(key: int) -> str:
    return CAPS[key - 1]


class Ink(NamedTuple):
    mask: Image.Image
    top: int  # of the mask, from the baseline; negative is above it


class Font:
    def __init__(self, gap: int, space: int) -> None:
        self._gap, self._space = gap, space
        self._columns = cache(self._columns_of_letter)

    @cached_property
    def capitals(self) -> int:
        """The height of the capitals, in pixels."""
        return self._draw("H").mask.height

    @cached_property
    def letters(self) -> frozenset[str]:
        """All that it can draw, and the space."""
        raise NotImplementedError

    def _draw(self, letter: str) -> Ink:
        raise NotImplementedError

    def spell(self, text: str) -> str:
        """The text in letters that this font has."""
        if self.letters.issuperset(text):
            return text
        from anyascii import anyascii  # here, since most names never need its tables

        spelt = "".join(
            each if each in self.letters else anyascii(each).strip(":")[:LONGEST_SPELLING] for each in text
        )
        return "".join(letter if letter in self.letters else "?" for letter in spelt).rstrip() or "?"

    def width(self, text: str) -> int:
        return len(self._strip(text)) // COLUMN - self._gap

    def ink(self, text: str) -> Ink:
        strip = self._strip(text)
        width = len(strip) // COLUMN - self._gap
        line = Image.frombytes("1", (ROWS, width), strip).transpose(Image.Transpose.TRANSPOSE)
        _, top, _, bottom = line.getbbox() or (0, BASELINE - 1, 1, BASELINE)
        return Ink(line.crop((0, top, width, bottom)), top - BASELINE)

    def _strip(self, text: str) -> bytes:
        """The text's pixels a column at a time, since bytes are far quicker to join than pictures."""
        return b"".join(map(self._columns, self.spell(text)))

    def _columns_of_letter(self, letter: str) -> bytes:
        if letter == " ":
            return bytes(COLUMN * self._space)
        mask, top = self._draw(letter)
        cell = Image.new("1", (mask.width + self._gap, ROWS))
        cell.paste(mask, (0, BASELINE + top))
        return cell.transpose(Image.Transpose.TRANSPOSE).tobytes()


Fonts = tuple[Font, ...]


def _trim(image: Image.Image, baseline: int) -> Ink:
    box = image.getbbox() or (0, baseline - 1, 1, baseline)
    return Ink(image.crop(box), box[1] - baseline)


class SheetFont(Font):
    @cached_property
    def _sheet(self) -> dict[str, list[str]]:
        blocks = (FOLDER / "small.txt").read_text("utf-8").split("\n\n")
        columns = (zip(*map(str.split, block.splitlines()), strict=True) for block in blocks)
        return {letter: rows for block in columns for letter, *rows in block}

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset([" ", *self._sheet, *ON_CAP])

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
        pcf = BytesIO((FOLDER / f"helvB{self._size}.pcf").read_bytes())
        return ImageFont.truetype(pcf, self._size, layout_engine=ImageFont.Layout.BASIC)

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset([*map(chr, range(256)), *ON_CAP])

    def _draw(self, letter: str) -> Ink:
        if letter in ON_CAP:
            mark = (TITLE if letter in CAPS else SMALL).ink(ON_CAP[letter]).mask
            key = Image.new("1", (11, 13))
            ImageDraw.Draw(key).rounded_rectangle((0, 0, 10, 12), 2, fill=1)
            key.paste(0, ((11 - mark.width) // 2, (13 - mark.height) // 2), mark)
            return Ink(key, -11)
        image = Image.new("1", (ROWS, ROWS))
        ImageDraw.Draw(image).text((4, BASELINE), letter, 1, self._face, anchor="ls")
        return _trim(image, BASELINE)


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
