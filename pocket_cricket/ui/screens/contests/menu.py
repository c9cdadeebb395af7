"""The menu of a game's contests, which is also the one table from an occasion to its screen."""

from functools import partial
from typing import NamedTuple

from pocket_cricket.common.settings import Settings
from pocket_cricket.contests.everyone import EveryoneInnings
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Menu, Screen, Tile
from pocket_cricket.ui.screens.menus.counting import Counting
from pocket_cricket.ui.screens.menus.settings import dial

from .base import ContestScreen
from .chases import FamousFinishes
from .everyone import Everyone
from .tour import TourScreen
from .urn import UrnScreen


class Contest(NamedTuple):
    key: int
    label: str
    screen: type[ContestScreen]
    modes: tuple[Mode, ...] = tuple(Mode)  # whose menus have it

    def open(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> Screen:
        screen = partial(self.screen, context, mode, after)
        return Counting(context, self.label, screen) if self.screen.waits_for_the_count else screen()


CONTESTS: dict[type[Occasion], Contest] = {
    UrnMatch: Contest(1, "The Urn", UrnScreen),
    FamousFinish: Contest(2, "Chases", FamousFinishes),
    TourMatch: Contest(3, "Tour", TourScreen, modes=(Mode.HAND,)),
    EveryoneInnings: Contest(4, "Everyone", Everyone),
}


def contest_of(sheet: Scoresheet) -> Contest | None:
    return CONTESTS.get(type(sheet.occasion.contest))


class Contests(Menu):
    title = "Contests"

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def tiles(self) -> dict[int, Tile]:
        tiles = {
            contest.key: Tile(contest.label, partial(contest.open, self.context, self._mode))
            for contest in CONTESTS.values()
            if self._mode in contest.modes
        }
        return tiles | {5: dial(self.context, Settings.overs_each)}
