"""The first menu. It imports the others only to open them, so that a start shows it sooner."""

from collections.abc import Mapping
from functools import partial

from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.draw import art, widgets
from pocket_cricket.ui.draw.fonts import BOLD, cap
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.draw.icons import icon
from pocket_cricket.ui.keypad import place
from pocket_cricket.ui.screens.base import Menu, Screen, Tile


class Home(Menu):
    landing = True

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, frame.alert or "POCKET CRICKET")
        if (percent := self.context.battery.percent) is not None:
            art.battery(frame, percent, WIDTH - 7, 1)

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {4: Tile("Online", self._online), 6: Tile("More", self._more)}
        # A host's guest is offered no local games, which would run on the host's Pi.
        if not context.equipment.guest_of_handheld:
            tiles |= {key: Tile(mode.title(), partial(self._game, mode)) for key, mode in enumerate(Mode, 1)}
            tiles[5] = Tile("Roll", self._roll)
        return tiles

    def draw_keys(self, frame: Frame, tiles: Mapping[int, Tile]) -> None:
        for key, tile in tiles.items():
            column, row = place(key)
            left, top, picture = 43 * column, 16 + 25 * row, icon(tile.label)
            x = left + (42 - 11 - picture.width) // 2
            frame.text(cap(key), top + 11, x)
            frame.image.paste(picture, (x + 11, top))
            frame.text(tile.label, top + 23, left, left + 42, (BOLD,), "centre")

    def _game(self, mode: Mode) -> Screen:
        from .setup import Setup

        return Setup(self.context, mode)

    def _roll(self) -> Screen:
        from pocket_cricket.ui.screens.roll import RollScreen

        return RollScreen(self.context)

    def _more(self) -> Screen:
        from .more import More

        return More(self.context)

    def _online(self) -> Screen:
        from pocket_cricket.ui.screens.online.menus import OnlineMenu

        return OnlineMenu(self.context)
