"""The tiles that start a match, which a game's menu, its Urn and its chases share."""

from functools import partial

from pocket_cricket.computer.levels import Level
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.engine.rules import Rules
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Go, Next, Tile


def start_tiles(context: Context, mode: Mode, rules: Rules, occasion: Occasion = FRIENDLY) -> dict[int, Tile]:
    def start(level: Level | None) -> Next:
        context.matches.start(rules, mode, occasion, level)
        return Go.MATCH

    if mode is Mode.SCORER:
        return {1: Tile("Start", partial(start, None))}
    return {
        1: Tile("Two players", partial(start, None)),
        2: Tile("Computer", lambda: start(context.settings.level(mode.game))),
    }
