"""How a ball can end, and how likely each ending is, found by walking the engine."""

from collections import defaultdict
from functools import cache
from typing import assert_never

from pocket_cricket.engine.dice import FACES, Roll, Stance, follow
from pocket_cricket.engine.hand import NUMBERS, Picks
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.engine.scoreboard import Ball

Spread = dict[Ball, float]


@cache
def dice_spread(rolls: tuple[Roll, ...], free_hit: bool, tactical: bool, stance: Stance) -> Spread:
    """The chance of each ending of a ball after `rolls`, if the batter rolls `stance`'s die.

    By the published rules the choice comes after red, but red tells the batter nothing that could change it.
    """
    consequence = follow(rolls, free_hit, stance if tactical else None)
    if isinstance(consequence, Ball):
        return {consequence: 1.0}
    die = stance.die if stance.die in consequence else consequence[0]
    spread: Spread = defaultdict(float)
    for face in FACES:
        for ball, chance in dice_spread((*rolls[-1:], Roll(die, face)), free_hit, tactical, stance).items():
            spread[ball] += chance / len(FACES)
    return dict(spread)


@cache
def hand_spreads(no_ball_percent: int) -> list[Spread]:
    """A hand ball's endings: first for matching picks, then for each number that the batter scores."""
    no_ball = no_ball_percent / 100
    pairs = [(1, 1), *((number, number % 6 + 1) for number in NUMBERS)]
    return [{Picks(*pair).ball: 1 - no_ball, Picks(*pair, no_ball=True).ball: no_ball} for pair in pairs]


def spreads(rules: Rules) -> list[list[Spread]]:
    """A whole ball's endings, indexed by the batter's option and then by whether it is a free hit."""
    match rules.game:
        case Game.HAND:
            return [[spread] for spread in hand_spreads(rules.no_ball_percent)]
        case Game.DICE:
            return [
                [dice_spread((), free_hit, rules.tactical, stance) for free_hit in (False, True)]
                for stance in Stance
            ]
    assert_never(rules.game)
