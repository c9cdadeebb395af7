"""The tiles that start a match, which a game's menu and its Urn share."""

from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Go, Next, Tile
from pocket_cricket.ui.settings import Mode


def start_tiles(context: Context, mode: Mode, for_the_urn: bool = False) -> dict[int, Tile]:
    def start(computer: Side | None) -> Next:
        series = context.matches.next_id if for_the_urn else None
        context.matches.start(
            context.settings.rules(mode), computer, real_dice=mode is Mode.SCORER, series=series
        )
        return Go.MATCH

    if mode is Mode.SCORER:
        return {1: Tile("Start", lambda: start(None))}
    return {1: Tile("Two players", lambda: start(None)), 2: Tile("Computer", lambda: start(Side.AWAY))}
