"""The first menu."""

from pocket_cricket.ui.draw import art, widgets
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.screens.base import Menu, Screen, Tile

from .more import More
from .records import RecordsMenu
from .setup import game_tiles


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
            tiles |= game_tiles(context)
        if context.equipment.handheld:
            tiles[5] = Tile("Records", lambda: RecordsMenu(context))
        return tiles

    def _online(self) -> Screen:
        from pocket_cricket.ui.screens.online.menus import Online  # here, so that local play loads none of it

        return Online(self.context)
