"""Which screen shows the match in hand."""

from pocket_cricket.engine.rules import Game
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.playing.in_hand import Place

from .base import Screen
from .play.dice import DiceScreen
from .play.hand import HandScreen
from .play.quick import QuickScreen
from .play.scorer import ScorerScreen

GAME_SCREENS: dict[Game, type[Screen]] = {Game.DICE: DiceScreen, Game.HAND: HandScreen}


def match_screen(context: Context) -> Screen | None:
    """A game's screen goes on by itself to the pause menu or the result."""
    if seats := list(context.in_hand.seats.values()):
        view = seats[0].view
        if view.real_dice:
            return ScorerScreen(context)
        return QuickScreen(context) if view.quick else GAME_SCREENS[view.match.rules.game](context)
    if context.in_hand.place is Place.NOWHERE:
        return None
    from .online.waiting import Waiting  # here, so that local play loads none of it

    return Waiting(context)
