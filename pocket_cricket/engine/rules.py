"""What the sides agree before the toss."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from .names import Name
from .players import LIONS, ROOS, Kind, Player

BALLS_AN_OVER = 6
MOST_NO_BALLS = 20
TACTICAL_OVERS = 10
UNNAMED_HOME, UNNAMED_AWAY = Player(Kind.PERSON, LIONS), Player(Kind.PERSON, ROOS)


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"

    @property
    def other(self) -> "Side":
        return Side.AWAY if self is Side.HOME else Side.HOME


class Game(StrEnum):
    DICE = "dice"
    HAND = "hand"

    @property
    def laws(self) -> "Laws":
        return LAWS[self]


class Laws(NamedTuple):
    """All that sets one game apart from another, short of how a ball is made."""

    most_overs: int
    usual_overs: int | None  # None is no limit, which only such a game allows
    most_wickets: int
    batters_in: int
    rolls_dice: bool
    secret_picks: bool
    drawn_no_balls: bool  # or else they are rolled, and earn a free hit
    may_be_tactical: bool


LAWS = {
    Game.DICE: Laws(
        most_overs=20,
        usual_overs=None,
        most_wickets=10,
        batters_in=2,
        rolls_dice=True,
        secret_picks=False,
        drawn_no_balls=False,
        may_be_tactical=True,
    ),
    Game.HAND: Laws(
        most_overs=5,
        usual_overs=5,
        most_wickets=3,
        batters_in=1,
        rolls_dice=False,
        secret_picks=True,
        drawn_no_balls=True,
        may_be_tactical=False,
    ),
}


class RulesError(ValueError):
    """A setting that the game does not allow."""


@dataclass(frozen=True, slots=True)
class Rules:
    game: Game
    overs: int | None
    wickets: int
    home: Player = UNNAMED_HOME
    away: Player = UNNAMED_AWAY
    even: Side = Side.HOME
    no_ball_percent: int = 5
    tactical: bool = False

    @classmethod
    def standard(cls, game: Game) -> "Rules":
        return cls(game, game.laws.usual_overs, game.laws.most_wickets)

    def __post_init__(self) -> None:
        laws = self.game.laws
        if self.overs != laws.usual_overs and not 1 <= (self.overs or 0) <= laws.most_overs:
            limits = f"1 to {laws.most_overs}"
            raise RulesError(
                f"overs must be {limits}" if laws.usual_overs else f"overs must be none or {limits}"
            )
        if self.tactical and (self.overs is None or not laws.may_be_tactical):
            raise RulesError("Tactical is for dice cricket with a limit on overs")
        if not 1 <= self.wickets <= laws.most_wickets:
            raise RulesError(f"wickets must be 1 to {laws.most_wickets}")
        if not 0 <= self.no_ball_percent <= MOST_NO_BALLS:
            raise RulesError(f"noball must be 0 to {MOST_NO_BALLS}")

    @property
    def balls(self) -> int | None:
        return None if self.overs is None else self.overs * BALLS_AN_OVER

    @property
    def computer(self) -> Side | None:
        """The side that is the computer's own, whoever is in its seat now."""
        return next((side for side in Side if self.player(side).kind is Kind.COMPUTER), None)

    @property
    def names(self) -> tuple[Name, ...]:
        """Every name that may be shown in a match."""
        return self.home.name, self.away.name, *self.home.line_up, *self.away.line_up

    def player(self, side: Side) -> Player:
        return self.home if side is Side.HOME else self.away

    def name(self, side: Side) -> Name:
        return self.player(side).name

    def with_player(self, side: Side, player: Player) -> "Rules":
        return replace(self, home=player) if side is Side.HOME else replace(self, away=player)
