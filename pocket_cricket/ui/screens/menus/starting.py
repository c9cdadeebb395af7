"""The tiles that start a match, which a game's menu, its Urn and its chases share."""

from functools import partial

from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.engine.rules import Rules
from pocket_cricket.table.sheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Go, Next, Tile


def start_tiles(context: Context, mode: Mode, rules: Rules, occasion: Occasion = FRIENDLY) -> dict[int, Tile]:
    def start(against_the_computer: bool) -> Next:
        context.matches.start(context.matches.new_sheet(rules, mode, occasion, against_the_computer))
        return Go.MATCH

    if mode is Mode.SCORER:
        return {1: Tile("Start", partial(start, False))}
    return {1: Tile("Two players", partial(start, False)), 2: Tile("Computer", partial(start, True))}
