"""The OLED. luma sets it up and carries the bytes; only the parts of a frame that changed are sent."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

from luma.core.const import common
from luma.core.error import Error as LumaError
from luma.oled.device import sh1106, ssd1306
from PIL import Image

from pocket_cricket.common.settings import PanelType
from pocket_cricket.ui.draw.frame import HEIGHT, WIDTH

from .wiring import Serial

PAGES = HEIGHT // 8
SH1106_FIRST_COLUMN = 2  # of its 132

# Bus bytes spent on starting a window: two addresses, two control bytes and the commands.
WINDOW_COST = {PanelType.SSD1306: 10, PanelType.SH1106: 7}


class Window(NamedTuple):
    pages: range
    left: int
    right: int

    @property
    def size(self) -> int:
        return len(self.pages) * (self.right - self.left)


EVERY_PAGE = [Window(range(page, page + 1), 0, WIDTH) for page in range(PAGES)]
# Where each row of a strip starts, and that row's bit in every byte of a page.
ROW_BITS = [(row * WIDTH, int.from_bytes(bytes([1 << row]) * WIDTH)) for row in range(8)]


@cache
def changed_run(kind: PanelType) -> re.Pattern[bytes]:
    """Matches a run of bytes that are not zero, with any gap that is cheaper to send than a new window."""
    # `re` skips quickly to a first byte that is given as a range.
    return re.compile(rb"[\1-\377][^\0]*(?:\0{1,%d}[^\0]+)*" % WINDOW_COST[kind])


def strips_of(image: Image.Image) -> list[bytes]:
    """The eight rows of the picture that each page shows, with a byte of 0 or 255 for each pixel."""
    pixels = image.tobytes("raw", "L")
    return [pixels[start : start + 8 * WIDTH] for start in range(0, len(pixels), 8 * WIDTH)]


def pack(strip: bytes) -> bytes:
    """A page as the panel holds it: a byte for each column, with bit 0 on top.

    Each row is read as one number, keeps only its own bit of every byte, and is added to the others.
    """
    rows = [int.from_bytes(strip[start : start + WIDTH]) & bit for start, bit in ROW_BITS]
    return sum(rows).to_bytes(WIDTH)


def changes(old: list[bytes], new: list[bytes], kind: PanelType) -> list[Window]:
    """The cheapest windows that cover every difference."""
    runs: list[Window] = []
    for page, (before, after) in enumerate(zip(old, new, strict=True)):
        if before == after:
            continue
        difference = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(WIDTH)
        for run in changed_run(kind).finditer(difference):
            runs.append(Window(range(page, page + 1), *run.span()))
    if kind is PanelType.SH1106 or not runs:
        return runs
    pages = range(runs[0].pages.start, runs[-1].pages.stop)
    whole = Window(pages, min(run.left for run in runs), max(run.right for run in runs))
    return min([whole], runs, key=lambda windows: sum(window.size + WINDOW_COST[kind] for window in windows))


@cache
def set_up_commands(kind: PanelType) -> list[tuple[int, ...]]:
    """What luma sends to set a panel up, less the switching on.

    It is recorded once, because every luma device registers an exit hook that is never freed, and a loose
    panel may be set up thousands of times. The blank frame that luma would send first is left out too.
    """
    commands: list[tuple[int, ...]] = []
    driver = sh1106 if kind is PanelType.SH1106 else ssd1306
    silenced = dict.fromkeys(("clear", "show", "cleanup"), lambda _: None)
    type("Recording", (driver,), silenced | {"command": lambda _, *command: commands.append(command)})(
        object()
    )
    return commands


class PanelLost(Exception):
    """The panel does not answer. The next `show` sets it up again."""


class Panel:
    def __init__(self, connect: Callable[[], Serial]) -> None:
        self._connect = connect
        self._serial: Serial | None = None
        self._kind: PanelType | None = None  # None while it is dark
        self._contrast: int | None = None
        self._strips = self._pages = [b""] * PAGES  # the picture that is on show, and the same when packed

    def show(self, image: Image.Image, kind: PanelType, contrast: int, afresh: bool = False) -> None:
        """`afresh` sets it up again: a panel that lost power between two writes gives no sign of it."""
        strips = strips_of(image)
        pages = [
            page if strip == shown else pack(strip)
            for strip, shown, page in zip(strips, self._strips, self._pages, strict=True)
        ]
        afresh = afresh or kind is not self._kind
        with self._line() as serial:
            if self._kind and kind is not self._kind:
                # A chip that is driven as the other type keeps most of its picture, which would mislead.
                _write(serial, [bytes(WIDTH)] * PAGES, EVERY_PAGE, self._kind)
            if afresh:
                for command in set_up_commands(kind):
                    # A panel that is showing the right picture need not blink.
                    stay_lit = kind is self._kind and command[0] == common.DISPLAYOFF
                    serial.command(*(command[1:] if stay_lit else command))
                self._contrast = None
            _write(serial, pages, EVERY_PAGE if afresh else changes(self._pages, pages, kind), kind)
            if contrast != self._contrast:
                serial.command(common.SETCONTRAST, contrast)
            if afresh:
                serial.command(common.DISPLAYON)
        self._kind, self._contrast, self._strips, self._pages = kind, contrast, strips, pages

    def sleep(self) -> None:
        if self._kind:
            self._kind = None
            with self._line() as serial:
                serial.command(common.DISPLAYOFF)

    def close(self) -> None:
        with suppress(PanelLost):
            self.sleep()
        self._hang_up()

    @contextmanager
    def _line(self) -> Iterator[Serial]:
        try:
            self._serial = self._serial or self._connect()
            yield self._serial
        except (LumaError, OSError, ImportError) as error:  # the last is SPI without spidev
            self._hang_up()
            raise PanelLost(error) from error

    def _hang_up(self) -> None:
        serial, self._serial, self._kind = self._serial, None, None
        if serial:
            with suppress(OSError):
                serial.cleanup()


def _write(serial: Serial, pages: list[bytes], windows: list[Window], kind: PanelType) -> None:
    for window in windows:
        serial.command(*_aim(window, kind))
        serial.data(bytearray().join([pages[page][window.left : window.right] for page in window.pages]))


def _aim(window: Window, kind: PanelType) -> tuple[int, ...]:
    if kind is PanelType.SH1106:
        column = window.left + SH1106_FIRST_COLUMN
        return 0xB0 + window.pages[0], column & 0x0F, 0x10 | column >> 4
    return 0x21, window.left, window.right - 1, 0x22, window.pages[0], window.pages[-1]
