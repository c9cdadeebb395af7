"""The screen for each way of playing."""

from pocket_cricket.engine.rules import Game
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Screen

from .dice import DiceScreen
from .hand import HandScreen
from .quick import QuickScreen
from .scorer import ScorerScreen

GAME_SCREENS: dict[Game, type[Screen]] = {Game.DICE: DiceScreen, Game.HAND: HandScreen}


def game_screen(context: Context) -> Screen:
    view = next(iter(context.in_hand.seats.values())).view
    if view.real_dice:
        return ScorerScreen(context)
    if view.quick:
        return QuickScreen(context)
    return GAME_SCREENS[view.match.rules.game](context)
