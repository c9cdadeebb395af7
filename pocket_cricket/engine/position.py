"""The start of a chase."""

from dataclasses import replace
from typing import NamedTuple

from .rules import Game, Rules


class Position(NamedTuple):
    target: int
    balls: int | None
    wickets: int

    def rules(self, game: Game) -> Rules:
        """The standard game from this position. It ignores the settings, so its chance never varies."""
        return replace(
            Rules.standard(game), target=self.target, overs=None, chase_balls=self.balls, wickets=self.wickets
        )
