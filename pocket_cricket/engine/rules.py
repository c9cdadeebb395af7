"""What the sides agree before the toss."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

BALLS_AN_OVER = 6
LONGEST_NAME = 12
MOST_BATTERS = 11
MOST_NO_BALLS = 20
TACTICAL_OVERS = 10
JOINERS = "\u200c\u200d"  # unprintable alone, but part of the spelling in many scripts
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # classed as letters or symbols, but blank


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


def check_name(name: str) -> None:
    if not name.strip():
        raise RulesError("a name cannot be blank")
    if len(name) > LONGEST_NAME:
        raise RulesError(f"a name has at most {LONGEST_NAME} characters")
    if not all(letter.isprintable() or letter in JOINERS for letter in name):
        raise RulesError("a name cannot hold a character that does not print")


def plainly_spelt(text: str) -> str:
    """A name with its accents and spaces in one form, since editors differ in how they write them."""
    if len(text) > 4 * LONGEST_NAME:  # too long to be a name, and very slow to normalise
        return text
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def tidy_name(typed: str) -> str:
    name = plainly_spelt(typed.strip())
    check_name(name)
    if not any(unicodedata.category(letter)[0] in "LNPS" and letter not in FILLERS for letter in name):
        raise RulesError("a name needs something that can be seen")
    return name


def check_line_up(batters: Sequence[str]) -> None:
    if len(batters) > MOST_BATTERS:
        raise RulesError(f"a line-up has at most {MOST_BATTERS} batters")
    seen = set()
    for name in batters:
        check_name(name)
        if name.casefold() in seen:
            raise RulesError(f"{name} is in the line-up twice; a short one goes round again by itself")
        seen.add(name.casefold())


@dataclass(frozen=True, slots=True)
class Rules:
    game: Game
    overs: int | None
    wickets: int
    home: str = "Lions"
    away: str = "Roos"
    even: Side = Side.HOME
    no_ball_percent: int = 5
    tactical: bool = False
    home_batters: tuple[str, ...] = ()  # with none, they go by their numbers
    away_batters: tuple[str, ...] = ()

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
        check_name(self.home)
        check_name(self.away)
        check_line_up(self.home_batters)
        check_line_up(self.away_batters)

    @property
    def balls(self) -> int | None:
        return None if self.overs is None else self.overs * BALLS_AN_OVER

    def name(self, side: Side) -> str:
        return self.home if side is Side.HOME else self.away

    def line_up(self, side: Side) -> tuple[str, ...]:
        return self.home_batters if side is Side.HOME else self.away_batters

    def with_line_up(self, side: Side, batters: Sequence[str]) -> "Rules":
        if side is Side.HOME:
            return replace(self, home_batters=tuple(batters))
        return replace(self, away_batters=tuple(batters))

    def without_line_ups(self) -> "Rules":
        return replace(self, home_batters=(), away_batters=())
