"""The menu of a game's contests, which is also the one table from an occasion to its screen."""

from functools import partial
from typing import NamedTuple

from pocket_cricket.contests.everyone import EveryoneInnings
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Menu, Screen, Tile, in_order
from pocket_cricket.ui.screens.menus.counting import Counting

from .base import ContestScreen
from .chases import FamousFinishes, OwnChase
from .everyone import Everyone
from .tour import TourScreen
from .urn import UrnScreen


class Contest(NamedTuple):
    label: str
    screen: type[ContestScreen]
    modes: tuple[Mode, ...] = tuple(Mode)  # whose menus have it

    def open(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> Screen:
        screen = partial(self.screen, context, mode, after)
        return Counting(context, self.label, screen) if self.screen.needs_records else screen()


CONTESTS: dict[type[Occasion], Contest] = {
    UrnMatch: Contest("The Urn", UrnScreen),
    FamousFinish: Contest("Famous chases", FamousFinishes),
    EveryoneInnings: Contest("Everyone", Everyone),
    TourMatch: Contest("Tour", TourScreen, modes=(Mode.HAND,)),
}


OWN_CHASE = Contest("Make a chase", OwnChase)  # which is played as a friendly


def contest_of(sheet: Scoresheet) -> Contest | None:
    return CONTESTS.get(type(sheet.occasion.contest))


class Contests(Menu):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode, self.title = mode, self.name(context)

    @staticmethod
    def name(context: Context) -> str:
        """A phone keeps no records, and so has only the chases."""
        return "Contests" if context.equipment.handheld else "Chases"

    def tiles(self) -> dict[int, Tile]:
        urn, finishes, *others = CONTESTS.values()
        return in_order(
            *(
                Tile(contest.label, partial(contest.open, self.context, self._mode))
                for contest in (urn, finishes, OWN_CHASE, *others)
                if self._mode in contest.modes
                and (self.context.equipment.handheld or not contest.screen.needs_records)
            )
        )
