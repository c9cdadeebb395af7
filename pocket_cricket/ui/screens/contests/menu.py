"""The menu of a game's contests."""

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Menu, Tile
from pocket_cricket.ui.screens.menus.settings import dial
from pocket_cricket.ui.settings import Mode, Settings

from .chases import FamousFinishes
from .everyone import Everyone
from .tour import TourScreen
from .urn import UrnScreen


class Contests(Menu):
    title = "Contests"

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def tiles(self) -> dict[int, Tile]:
        context, mode = self.context, self._mode
        tour = {3: Tile("Tour", lambda: TourScreen(context))} if mode is Mode.HAND else {}
        return tour | {
            1: Tile("The Urn", lambda: UrnScreen(context, mode)),
            2: Tile("Chases", lambda: FamousFinishes(context, mode)),
            4: Tile("Everyone", lambda: Everyone(context, mode)),
            5: dial(context, Settings.overs_each),
        }
