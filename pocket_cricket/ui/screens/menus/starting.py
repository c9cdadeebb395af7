"""The tiles that start a match, which a game's menu, its Urn and its chases share."""

from dataclasses import replace
from functools import partial

from pocket_cricket.engine.rules import Rules
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Go, Next, Tile
from pocket_cricket.ui.settings import Mode


def start_tiles(
    context: Context, mode: Mode, rules: Rules, for_the_urn: bool = False, finish: str | None = None
) -> dict[int, Tile]:
    def start(against_the_computer: bool) -> Next:
        sheet = context.matches.new_sheet(rules, mode is Mode.SCORER, against_the_computer)
        series = context.matches.next_id if for_the_urn else None
        context.matches.start(replace(sheet, series=series, finish=finish))
        return Go.MATCH

    if mode is Mode.SCORER:
        return {1: Tile("Start", partial(start, False))}
    return {1: Tile("Two players", partial(start, False)), 2: Tile("Computer", partial(start, True))}
