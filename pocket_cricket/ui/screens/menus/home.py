"""The first menu."""

from functools import partial

from pocket_cricket.ui.draw import art, widgets
from pocket_cricket.ui.draw.fonts import BOLD, cap
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.draw.icons import icon
from pocket_cricket.ui.keypad import place
from pocket_cricket.ui.screens.base import Menu, Screen, Tile
from pocket_cricket.ui.screens.roll import RollScreen
from pocket_cricket.ui.settings import Mode

from .more import More
from .setup import Setup


class Home(Menu):
    landing = True

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, frame.alert or "POCKET CRICKET")
        if (percent := self.context.battery.percent) is not None:
            art.battery(frame, percent, WIDTH - 7, 1)

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {4: Tile("Online", self._online), 6: Tile("More", lambda: More(context))}
        # A stranger whom the host has not let in gets no work out of its Pi.
        if not context.equipment.guest_of_handheld:
            tiles |= {
                key: Tile(mode.title(), partial(Setup, context, mode)) for key, mode in enumerate(Mode, 1)
            }
            tiles[5] = Tile("Roll", lambda: RollScreen(context))
        return tiles

    def draw_tile(self, frame: Frame, key: int, tile: Tile) -> None:
        column, row = place(key)
        left, top, picture = 43 * column, 16 + 25 * row, icon(tile.label)
        x = left + (42 - 11 - picture.width) // 2
        frame.text(cap(key), top + 11, x)
        frame.image.paste(picture, (x + 11, top))
        frame.text(tile.label, top + 23, left, left + 42, (BOLD,), "centre")

    def _online(self) -> Screen:
        from pocket_cricket.ui.screens.online.menus import Online  # here, so that local play loads none of it

        return Online(self.context)
