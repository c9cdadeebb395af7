"""The first menu."""

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, widgets
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.screens.base import Hub, Screen, Tile

from .more import More
from .records import RecordsMenu
from .setup import game_tiles
from .urn import Urn


class Home(Hub):
    def __init__(self, context: Context) -> None:
        super().__init__(context, self)

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, frame.alert or "POCKET CRICKET")
        if (percent := self.context.battery.percent) is not None:
            art.battery(frame, percent, WIDTH - 7, 1)

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        # A stranger whom the host has not let in gets no work out of its Pi.
        games = {} if context.equipment.guest_of_handheld else game_tiles(context, self, self)
        tiles = games | {
            4: Tile("Online", self._online),
            6: Tile("More", lambda: More(context, self)),
        }
        return tiles | (
            {5: Tile("Records", lambda: RecordsMenu(context, self))} if context.equipment.handheld else {}
        )

    # The imports are here so that local play loads nothing of online play.
    def _online(self) -> Screen:
        from pocket_cricket.ui.screens.online.menus import Online

        return Online(self.context, self)

    def waiting(self) -> Screen:
        from pocket_cricket.ui.screens.online.waiting import Waiting

        return Waiting(self.context, self)

    def urn(self) -> Screen:
        return Urn(self.context, self)
