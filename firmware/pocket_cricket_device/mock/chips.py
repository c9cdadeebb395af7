"""The SSD1306 and SH1106 controllers, down to the noise in their memory at power-on."""

from collections.abc import Iterable
from random import Random
from typing import ClassVar

from PIL import Image

from pocket_cricket.common.settings import PanelType
from pocket_cricket.ui.draw.frame import HEIGHT, WIDTH

PAGES = HEIGHT // 8
_SHARED_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)


class Chip:
    columns: ClassVar[int]
    arguments: ClassVar[dict[int, int]]  # how many bytes follow each command that takes any

    def __init__(self) -> None:
        self.power_on()

    def power_on(self) -> None:
        noise = Random(0)
        self.memory = [bytearray(noise.randbytes(self.columns)) for _ in range(PAGES)]
        self.on = self.inverse = self.columns_reversed = self.rows_reversed = False
        self.contrast = 0x7F
        self.page = self.column = 0
        self._partial: list[int] = []

    @property
    def lit(self) -> bool:
        return self.on

    def commands(self, stream: Iterable[int]) -> None:
        for byte in stream:
            self._partial.append(byte)
            if len(self._partial) > self.arguments.get(self._partial[0], 0):
                command, self._partial = self._partial, []
                self.obey(*command)

    def obey(self, command: int, *values: int) -> None:
        if command <= 0x0F:
            self.column = self.column & 0xF0 | command
        elif command <= 0x1F:
            self.column = self.column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command <= 0xB7:
            self.page = command & 7
        elif command == 0x81:
            self.contrast = values[0]
        elif command in (0xA0, 0xA1):
            self.columns_reversed = command == 0xA1
        elif command in (0xA6, 0xA7):
            self.inverse = command == 0xA7
        elif command in (0xAE, 0xAF):
            self.on = command == 0xAF
        elif command in (0xC0, 0xC8):
            self.rows_reversed = command == 0xC8

    def data(self, stream: Iterable[int]) -> None:
        for byte in stream:
            if self.column < self.columns:
                self.memory[self.page][self.column] = byte
            self.advance()

    def advance(self) -> None:
        self.column += 1

    def picture(self) -> Image.Image:
        """What the glass shows. Modules are wired so that reversing both axes, as luma does, is upright."""
        if not self.lit:
            return Image.new("1", (WIDTH, HEIGHT))
        margin = (self.columns - WIDTH) // 2
        by_column = bytearray(WIDTH * PAGES)
        for number, page in enumerate(self.memory):
            by_column[number::PAGES] = page[margin : margin + WIDTH]
        on_its_side = Image.frombytes(
            "1", (HEIGHT, WIDTH), by_column, "raw", "1;IR" if self.inverse else "1;R"
        )
        picture = on_its_side.transpose(Image.Transpose.TRANSPOSE)
        if not self.columns_reversed:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return picture if self.rows_reversed else picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class SH1106(Chip):
    """Pages only. It does not know the SSD1306's window commands, and takes their arguments for commands."""

    columns = 132
    arguments = _SHARED_ARGUMENTS | {0xAD: 1}


class SSD1306(Chip):
    columns = 128
    arguments = _SHARED_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}

    def power_on(self) -> None:
        super().power_on()
        self.pumping = self.windowed = False
        self.window_columns, self.window_pages = (0, WIDTH - 1), (0, PAGES - 1)

    @property
    def lit(self) -> bool:
        return self.on and self.pumping

    def obey(self, command: int, *values: int) -> None:
        if command == 0x8D:
            self.pumping = bool(values[0] & 0x04)
        elif command == 0x20:
            self.windowed = values[0] & 3 == 0  # horizontal addressing; nothing here uses vertical
        elif command == 0x21:
            self.window_columns = values[0] & 0x7F, values[1] & 0x7F
            self.column = self.window_columns[0]
        elif command == 0x22:
            self.window_pages = values[0] & 7, values[1] & 7
            self.page = self.window_pages[0]
        elif not (self.windowed and (command <= 0x1F or 0xB0 <= command <= 0xB7)):
            super().obey(command, *values)

    def advance(self) -> None:
        if not self.windowed or self.column != self.window_columns[1]:
            self.column = (self.column + 1) % WIDTH
            return
        self.column = self.window_columns[0]
        self.page = self.window_pages[0] if self.page == self.window_pages[1] else (self.page + 1) % PAGES


CHIPS: dict[PanelType, type[Chip]] = {PanelType.SH1106: SH1106, PanelType.SSD1306: SSD1306}
