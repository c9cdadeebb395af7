"""The computer in a seat, with whatever it has worked out so far."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from pocket_cricket.engine.match import Choice, Match, Stage
from pocket_cricket.engine.rules import Side

from .levels import Level, at_random, best_play, takes_thought
from .odds import Odds

if TYPE_CHECKING:
    from .character import Character
    from .legend import Legend


class Opponent(NamedTuple):
    odds: Odds | None = None
    awaiting_odds: bool = False  # if False with no odds, the solver has failed and choices are random
    legend: "Legend | None" = None
    character: "Character | None" = None

    def lacks_odds(self, level: Level) -> bool:
        return self.odds is None and level is not Level.VILLAGE

    def choose(self, level: Level, match: Match, side: Side, rng: Random) -> Choice:
        if self.character and self.character.habit and match.stage is Stage.PLAY:
            return self.character.pick(match, side, rng)
        if level is Level.VILLAGE or self.odds is None or not takes_thought(match):
            return at_random(match, rng)
        return best_play(match, side, self.odds, rng, self.legend if level is Level.LEGEND else None)
