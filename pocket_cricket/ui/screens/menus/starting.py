"""The tiles that start a match, which a game's menu and its Urn share."""

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Go, Next, Tile
from pocket_cricket.ui.settings import Mode


def start_tiles(context: Context, mode: Mode, for_the_urn: bool = False) -> dict[int, Tile]:
    def start(against_the_computer: bool) -> Next:
        rules, series = context.settings.rules(mode), context.matches.next_id if for_the_urn else None
        if against_the_computer:
            context.matches.play_the_computer(rules, series)
        else:
            context.matches.start(rules, real_dice=mode is Mode.SCORER, series=series)
        return Go.MATCH

    if mode is Mode.SCORER:
        return {1: Tile("Start", lambda: start(False))}
    return {1: Tile("Two players", lambda: start(False)), 2: Tile("Computer", lambda: start(True))}
