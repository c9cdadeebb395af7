"""The three opponents."""

from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

from pocket_cricket.engine.dice import YELLOW, Roll, Stance
from pocket_cricket.engine.hand import NUMBERS
from pocket_cricket.engine.match import Choice, Decision, Match, Stage
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import LEGEND, TEST_XI, VILLAGE_XI
from pocket_cricket.engine.rules import Game, Side

from .odds import Odds

if TYPE_CHECKING:
    from .legend import Legend


class Level(StrEnum):
    VILLAGE = "village"
    TEST = "test"
    LEGEND = "legend"

    @property
    def billing(self) -> Name:
        """The computer's name at this level."""
        return {Level.VILLAGE: VILLAGE_XI, Level.TEST: TEST_XI, Level.LEGEND: LEGEND}[self]


# Dice have no habits for Legend to learn.
LEVELS = {Game.DICE: (Level.VILLAGE, Level.TEST), Game.HAND: tuple(Level)}


def at_random(match: Match, rng: Random) -> Choice:
    """Any legal choice, with equal chances. Village always plays this way."""
    return rng.choice(match.choices)


def usual_stance(match: Match) -> Stance:
    """The yellow die that the batting side last chose, or the aggressive one at first."""
    for earlier in match.rewind():
        if len(earlier.innings) < len(match.innings) or earlier.at_break:
            break
        for stance in Stance:
            if earlier.move is stance or (isinstance(earlier.move, Roll) and earlier.move.die is stance.die):
                return stance
    return Stance.AGGRESSIVE


def at_zero(match: Match, rng: Random) -> Choice:
    """The choice that is made for a player whose countdown reaches zero."""
    if match.stance_due:
        return usual_stance(match)
    return usual_stance(match).die if match.dice_due == YELLOW else at_random(match, rng)


def takes_thought(match: Match) -> bool:
    """Whether best play could be anything but random here."""
    return len(match.choices) > 1 and match.stage is not Stage.TOSS


def best_play(match: Match, side: Side, odds: Odds, rng: Random, legend: "Legend | None" = None) -> Choice:
    if match.stage is Stage.DECISION:
        return max(Decision, key=lambda decision: odds.chance(match.play(decision), side))
    if match.picks_due:
        mix = legend.mix(match, side, odds) if legend else odds.duel(match).mix(side is match.batting)
        return rng.choices(NUMBERS, mix)[0]
    chances = odds.stances(match)
    caution_pays = chances[Stance.CAUTIOUS] > chances[Stance.AGGRESSIVE] + 1e-12  # on a tie, attack
    stance = Stance.CAUTIOUS if caution_pays else Stance.AGGRESSIVE
    return stance if match.stance_due else stance.die
