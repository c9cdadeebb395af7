"""How a phone finds a host: its Wi-Fi and its address, as QR codes and in words."""

from collections.abc import Mapping
from functools import lru_cache

import segno
from PIL import Image

from pocket_cricket.common.messages import Host
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.frame import HEIGHT, WIDTH, Frame
from pocket_cricket.ui.keypad import PAGE_AFTER, WHITE
from pocket_cricket.ui.playing.remote import RemoteMatch
from pocket_cricket.ui.screens.base import BACK, Pager, Pages, Tile, text_page

QUIET_ZONE = 4  # modules, as the standard asks
KEPT_LIT = 900.0
NO_PAGE = (
    (
        "No page?",
        "On Android, turn mobile data off. If it says that this Wi-Fi has no internet, stay connected.",
    ),
    ("No buttons?", "Safari may not connect to a bare address. The page will then offer a name to try."),
)


@lru_cache(4)
def qr_code(text: str) -> Image.Image:
    """A QR code at two pixels a module, dark on light, with all of the quiet zone that fits."""
    rows = segno.make_qr(text, error="l").matrix
    size = len(rows)
    pixels = bytes(not dark for row in rows for dark in row)
    modules = Image.frombytes("1", (size, size), pixels, "raw", "1;8")
    code = Image.new("1", (2 * (size + 2 * QUIET_ZONE), HEIGHT), 255)
    code.paste(modules.resize((2 * size, 2 * size)), (2 * QUIET_ZONE, HEIGHT // 2 - size))
    return code


class Invitation(Pager):
    def __init__(self, context: Context, way_out: str = "Back") -> None:
        super().__init__(context)
        assert isinstance(context.in_hand, RemoteMatch) and isinstance(context.in_hand.connect, Host)
        self._remote, self._hotspot = context.in_hand, context.in_hand.connect.hotspot
        self._way_out = way_out
        self._lit_until = context.now + KEPT_LIT

    @property
    def wants_the_light(self) -> bool:
        return not self.context.reached(self._lit_until)

    @property
    def page_count(self) -> int:
        return 2 if self._hotspot else 1

    def tiles(self) -> dict[int, Tile]:
        advice = Tile("No page?", lambda: Pages(self.context, [text_page(*page) for page in NO_PAGE]))
        return {1: advice, WHITE: BACK._replace(label=self._way_out)}

    def draw_body(self, frame: Frame) -> None:
        if self._hotspot and self.page == 0:
            name, password = self._hotspot
            code, lines = qr_code(f"WIFI:T:WPA;S:{name};P:{password};;"), ("Join Wi-Fi", name, password)
        else:
            code, address = qr_code(self._remote.address), self._remote.address.removeprefix("http://")
            whole = SMALL.width(address.rpartition(":")[0]) <= WIDTH - code.width - 2
            split = address.rindex(":" if whole else ".")
            lines = ("Scan to play", address[:split], address[split:])
        frame.image.paste(code)
        self._left = code.width + 2
        for baseline, line in zip((8, 24, 33), lines, strict=True):
            frame.text(line, baseline, self._left)

    def draw_keys(self, frame: Frame, tiles: Mapping[int, Tile]) -> None:
        """They are in a column, since the QR code takes the whole height."""
        if PAGE_AFTER in tiles:
            frame.text(f"{widgets.BEFORE} ④ ⑤ {widgets.AFTER} {self.page_number}", 43, self._left)
        frame.text(f"① {tiles[1].label}", 53, self._left)
        frame.text(f"⑥ {tiles[WHITE].label}", 63, self._left)
