"""The first menu."""

from pocket_cricket.ui import art, widgets
from pocket_cricket.ui.frame import WIDTH, Frame
from pocket_cricket.ui.kit import Kit

from .base import Hub, Screen, Tile
from .more import More
from .records import RecordsMenu
from .setup import game_tiles
from .urn import Urn


class Home(Hub):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit, self)

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, frame.alert or "POCKET CRICKET")
        if (percent := self.kit.battery.percent) is not None:
            art.battery(frame, percent, WIDTH - 7, 1)

    def tiles(self) -> dict[int, Tile]:
        kit = self.kit
        # A stranger whom the host has not let in gets no work out of its Pi.
        games = {} if kit.equipment.guest_of_handheld else game_tiles(kit, self, self)
        tiles = games | {
            4: Tile("Online", self._online),
            6: Tile("More", lambda: More(kit, self)),
        }
        return tiles | (
            {5: Tile("Records", lambda: RecordsMenu(kit, self))} if kit.equipment.handheld else {}
        )

    # The imports are here so that local play loads nothing of online play.
    def _online(self) -> Screen:
        from .online import Online

        return Online(self.kit, self)

    def waiting(self) -> Screen:
        from .waiting import Waiting

        return Waiting(self.kit, self)

    def urn(self) -> Screen:
        return Urn(self.kit, self)
