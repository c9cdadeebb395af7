"""The Tour: its matches, and one player's progress. computer/tour.py has the opponents."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pocket_cricket.computer.stars import Star
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Rules, Side

from .base import BaseOccasion, Fixture, Honour, Sequel

if TYPE_CHECKING:
    from pocket_cricket.computer.character import Character
    from pocket_cricket.computer.tour import Stop

FAILURE = "failure"
FAILURES_FOR_A_HINT = 2


class StopProgress(NamedTuple):
    """At one stop."""

    stars: tuple[Star, ...] = ()
    failures: int = 0  # a tie is one, and so is leaving
    passed: bool = False

    @property
    def next_star(self) -> Star | None:
        return next((star for star in Star if star not in self.stars), None)

    @property
    def has_hint(self) -> bool:
        return self.failures >= FAILURES_FOR_A_HINT or self.passed


@dataclass(frozen=True)
class TourMatch(BaseOccasion):
    """A try for a star, by the home side."""

    stop: str
    any_two_pass: bool = False  # it was played in 0.3.0, when any two stars passed a stop

    kind, has_super_overs, is_lost_if_left = "tour", False, True

    def label(self, rules: Rules) -> str:
        return "Tour"

    def honours(self, rules: Rules, winner: Side | None) -> list[Honour]:
        return [self.honour(rules.home, Star.of(rules) if winner is Side.HOME else FAILURE)]

    def sequels(self, match: Match) -> dict[Sequel, Fixture]:
        if match.result and match.result.winner is Side.HOME:
            return {}
        rules = _stop(self.stop).rules(Star.of(match.rules), match.rules.home)
        return {Sequel.AGAIN: Fixture(rules, TourMatch(self.stop))}

    def opening(self, rules: Rules) -> str:
        if rules.target and rules.opener is Side.AWAY:  # a tie wins no star
            return f"Take {rules.wickets} wickets before I tie on {rules.target - 1}"
        return super().opening(rules)

    @property
    def opponent(self) -> "Character":
        return _stop(self.stop).character

    def honour(self, player: Player, outcome: str) -> Honour:
        return self.kind, self.stop, outcome, "any two" if self.any_two_pass else "", player.id


def progress_at(stop: str, player: Player, honours: Counter[Honour]) -> StopProgress:
    """A stop is passed by its chase and its defence. One that was passed by 0.3.0's rule stays passed."""
    early, late = (
        Counter({each: honours[occasion.honour(player, each)] for each in (*Star, FAILURE)})
        for occasion in (TourMatch(stop, any_two_pass=True), TourMatch(stop))
    )
    ever = early + late
    passed = bool(ever[Star.CHASE] and ever[Star.DEFEND]) or sum(early[star] > 0 for star in Star) >= 2
    return StopProgress(tuple(star for star in sorted(Star) if ever[star]), ever[FAILURE], passed)


def _stop(name: str) -> "Stop":
    from pocket_cricket.computer.tour import STOPS  # here, since a start needs none of them

    return STOPS[name]


class Tour(NamedTuple):
    stops: list[StopProgress]  # in order

    @property
    def reached(self) -> int:
        """The index of the first stop that has not been passed, or the number of stops if all have."""
        return next((at for at, stop in enumerate(self.stops) if not stop.passed), len(self.stops))

    @property
    def stars(self) -> int:
        return sum(len(stop.stars) for stop in self.stops)

    @property
    def next_stop(self) -> int:
        """The index of the stop with the next star to be won, or the number of stops if none is left."""
        if self.reached < len(self.stops):
            return self.reached
        return next((at for at, stop in enumerate(self.stops) if stop.next_star), len(self.stops))
