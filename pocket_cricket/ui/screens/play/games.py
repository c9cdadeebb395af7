"""Which screen plays which match."""

from collections.abc import Mapping

from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.table.seat import Seat
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Hub, Screen

from .dice import DiceScreen
from .hand import HandScreen
from .scorer import ScorerScreen


def screen_for(context: Context, seats: Mapping[Side, Seat], home: Hub) -> Screen:
    view = next(iter(seats.values())).view
    if view.real_dice:
        return ScorerScreen(context, seats, home)
    return (DiceScreen if view.match.rules.game is Game.DICE else HandScreen)(context, seats, home)
