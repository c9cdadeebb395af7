"""The start of a chase."""

from typing import NamedTuple

from .rules import Chase, Game, Rules, Side


class Position(NamedTuple):
    target: int
    balls: int | None
    wickets: int

    def rules(self, game: Game, chasers: Side = Side.HOME) -> Rules:
        """The standard game from this position. It ignores the settings, so its chance never varies."""
        return Rules(game, Chase(self.target, self.balls, chasers), self.wickets)
