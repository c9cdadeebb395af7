"""The Tour: its matches, and one player's progress. computer/tour.py has the opponents."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pocket_cricket.computer.stars import Star
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.engine.scoreboard import Result

from .base import BaseOccasion, Fixture, Honour, Sequel

if TYPE_CHECKING:
    from pocket_cricket.computer.tour import Stop

STARS_TO_PASS = 2
FAILURE = "failure"
FAILURES_FOR_A_HINT, FAILURES_TO_BE_TOLD = 2, 4


class Progress(NamedTuple):
    """At one stop."""

    stars: tuple[Star, ...] = ()
    failures: int = 0  # a tie is one

    @property
    def passed(self) -> bool:
        return len(self.stars) >= STARS_TO_PASS

    @property
    def next_star(self) -> Star | None:
        return next((star for star in Star if star not in self.stars), None)

    @property
    def has_hint(self) -> bool:
        return self.failures >= FAILURES_FOR_A_HINT

    @property
    def is_told(self) -> bool:
        """Whether the habit has been given away."""
        return self.failures >= FAILURES_TO_BE_TOLD or self.next_star is None


@dataclass(frozen=True)
class TourMatch(BaseOccasion):
    """A try for a star, by the home side."""

    stop: str

    kind, has_super_overs = "tour", False

    def label(self, rules: Rules) -> str:
        return "Tour"

    def honours(self, rules: Rules, result: Result) -> list[Honour]:
        return [self._honour(rules.home, Star.of(rules) if result.winner is Side.HOME else FAILURE)]

    def sequels(self, match: Match) -> dict[Sequel, Fixture]:
        has_won = match.result and match.result.winner is Side.HOME
        return {} if has_won else {Sequel.AGAIN: Fixture(match.rules, self)}

    def opening(self, rules: Rules) -> str:
        if rules.target and rules.opener is Side.AWAY:  # one short of the target is a tie, which wins no star
            return f"Take {rules.wickets} wickets before I get {rules.target - 1}"
        return super().opening(rules)

    @property
    def opponent(self) -> "Stop":
        from pocket_cricket.computer.tour import STOPS  # here, since a start needs none of them

        return STOPS[self.stop]

    def progress(self, player: Player, honours: Counter[Honour]) -> Progress:
        stars = tuple(star for star in sorted(Star) if honours[self._honour(player, star)])
        return Progress(stars, honours[self._honour(player, FAILURE)])

    def _honour(self, player: Player, outcome: str) -> Honour:
        return self.kind, self.stop, outcome, player.id


class Tour(NamedTuple):
    stops: list[Progress]  # in order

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
