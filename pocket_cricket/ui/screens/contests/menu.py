"""The menu of a game's contests, which is also the one table from an occasion to its screen."""

from functools import partial
from typing import NamedTuple

from pocket_cricket.contests.everyone import EveryoneInnings
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.guest import GuestInnings
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Menu, Screen, Tile, in_order
from pocket_cricket.ui.screens.menus.counting import Counting

from .base import ContestScreen
from .chases import FamousFinishes
from .everyone import Everyone
from .guest import MysteryGuest
from .tour import TourScreen
from .urn import UrnScreen


class Contest(NamedTuple):
    label: str
    screen: type[ContestScreen]
    modes: tuple[Mode, ...] = tuple(Mode)  # whose menus have it

    def open(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> Screen:
        screen = partial(self.screen, context, mode, after)
        return Counting(context, self.label, screen) if self.screen.needs_records else screen()

    def tile(self, context: Context, mode: Mode) -> Tile:
        return Tile(self.label, partial(self.open, context, mode))


CONTESTS: dict[type[Occasion], Contest] = {
    UrnMatch: Contest("The Urn", UrnScreen),
    FamousFinish: Contest("Chases", FamousFinishes),
    EveryoneInnings: Contest("Everyone", Everyone),
    TourMatch: Contest("Tour", TourScreen, modes=(Mode.HAND,)),
    GuestInnings: Contest("Mystery guest", MysteryGuest, modes=()),  # a page of the Tour
}


def contest_of(sheet: Scoresheet) -> Contest | None:
    return CONTESTS.get(type(sheet.occasion.contest))


class Contests(Menu):
    title = "Contests"

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def tiles(self) -> dict[int, Tile]:
        offered = (contest for contest in CONTESTS.values() if self._mode in contest.modes)
        return in_order(*(contest.tile(self.context, self._mode) for contest in offered))


def contests_tile(context: Context, mode: Mode) -> Tile:
    """A phone keeps no records, and so has only the chases."""
    if context.equipment.handheld:
        return Tile(Contests.title, partial(Contests, context, mode))
    return CONTESTS[FamousFinish].tile(context, mode)
