"""What the sides agree before the toss."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

from .names import Name
from .players import LIONS, ROOS, Kind, Player

BALLS_AN_OVER = 6
MOST_OVERS, MOST_WICKETS, MOST_NO_BALLS = 20, 10, 20
MOST_BALLS = MOST_OVERS * BALLS_AN_OVER
HIGHEST_TARGET = 999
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

    usual_overs: int | None  # None is no limit
    usual_wickets: int
    batters_in: int
    rolls_dice: bool
    secret_picks: bool
    drawn_no_balls: bool  # or else they are rolled, and earn a free hit
    may_be_tactical: bool


LAWS = {
    Game.DICE: Laws(
        usual_overs=None,
        usual_wickets=10,
        batters_in=2,
        rolls_dice=True,
        secret_picks=False,
        drawn_no_balls=False,
        may_be_tactical=True,
    ),
    Game.HAND: Laws(
        usual_overs=5,
        usual_wickets=3,
        batters_in=1,
        rolls_dice=False,
        secret_picks=True,
        drawn_no_balls=True,
        may_be_tactical=False,
    ),
}


class RulesError(ValueError):
    """A setting that the game does not allow."""


@dataclass(frozen=True)
class _InOvers:
    """A shape whose innings are limited in overs."""

    overs: int | None  # None is no limit
    target: ClassVar[None] = None

    def __post_init__(self) -> None:
        if self.overs is not None and not 1 <= self.overs <= MOST_OVERS:
            raise RulesError(f"overs must be none or 1 to {MOST_OVERS}")

    @property
    def balls(self) -> int | None:
        return self.overs and self.overs * BALLS_AN_OVER


@dataclass(frozen=True)
class TwoInnings(_InOvers):
    """An innings for each side."""

    first: Side | None = None  # who bats first, or None if a toss decides


@dataclass(frozen=True)
class Solo(_InOvers):
    """One innings with no target, and so no winner."""

    first: Side = Side.HOME


@dataclass(frozen=True)
class Chase:
    """One innings, with a target."""

    target: int
    balls: int | None  # None is no limit
    first: Side = Side.HOME
    overs: ClassVar[None] = None

    def __post_init__(self) -> None:
        if self.balls is not None and not 1 <= self.balls <= MOST_BALLS:
            raise RulesError(f"balls must be 1 to {MOST_BALLS}")
        if not 1 <= self.target <= HIGHEST_TARGET:
            raise RulesError(f"target must be 1 to {HIGHEST_TARGET}")


Shape = TwoInnings | Chase | Solo


@dataclass(frozen=True, slots=True)
class Rules:
    """The game, its length and who plays. Making one raises `RulesError` if it cannot be played."""

    game: Game
    shape: Shape
    wickets: int
    home: Player = UNNAMED_HOME
    away: Player = UNNAMED_AWAY
    even: Side = Side.HOME
    no_ball_percent: int = 5
    tactical: bool = False

    @classmethod
    def standard(cls, game: Game) -> "Rules":
        return cls(game, TwoInnings(game.laws.usual_overs), game.laws.usual_wickets)

    def __post_init__(self) -> None:
        if self.tactical and (self.balls is None or not self.game.laws.may_be_tactical):
            raise RulesError("Tactical is for dice cricket with a limit on overs")
        if not 1 <= self.wickets <= MOST_WICKETS:
            raise RulesError(f"wickets must be 1 to {MOST_WICKETS}")
        if not 0 <= self.no_ball_percent <= MOST_NO_BALLS:
            raise RulesError(f"noball must be 0 to {MOST_NO_BALLS}")

    @property
    def balls(self) -> int | None:
        return self.shape.balls

    @property
    def overs(self) -> int | None:
        return self.shape.overs

    @property
    def target(self) -> int | None:
        return self.shape.target

    @property
    def solo(self) -> bool:
        return isinstance(self.shape, Solo)

    @property
    def opener(self) -> Side | None:
        """The side that bats first, or None if a toss decides."""
        return self.shape.first

    @property
    def computer(self) -> Side | None:
        """The side that is the computer's own, whoever is in its seat now."""
        if self.home.kind is Kind.COMPUTER:
            return Side.HOME
        return Side.AWAY if self.away.kind is Kind.COMPUTER else None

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
