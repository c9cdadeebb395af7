"""Everyone bats: a solo innings each, and then a super over each among any leaders who are level."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind, Player, team
from pocket_cricket.engine.rules import Rules, Solo

from .base import SUPER_OVER_OPENING, SUPER_OVER_WICKETS, Counts, Fixture, InSeries, Played, unfinished

FEWEST_PEOPLE, MOST_PEOPLE = 3, 8
WICKETS_EACH = 3
BOWLERS = Name("Bowlers")


@dataclass(frozen=True)
class EveryoneInnings(InSeries):
    best_so_far: int | None = None
    is_super_over: bool = False

    kind, shapes, has_super_overs = "everyone bats", Solo, False

    def label(self, rules: Rules) -> str:
        return "super over" if self.is_super_over else "Everyone bats"

    def counts_towards(self, rules: Rules) -> Counts:
        return Counts.CONTEST if self.is_super_over else Counts.CONTEST | Counts.CAREERS

    def opening(self, rules: Rules) -> str:
        return SUPER_OVER_OPENING if self.is_super_over else super().opening(rules)

    def seats_may_change(self, rules: Rules) -> bool:
        return False

    @property
    def to_beat(self) -> int | None:
        return self.best_so_far


class Standing(NamedTuple):
    place: int
    name: Name
    runs: int
    super_over: int | None  # their runs in the latest round of super overs, if they have batted in it


class Round:
    """The standings of one round."""

    def __init__(self, played: Sequence[Played]) -> None:
        self._played, self._rules = played, played[0].match.rules
        self.people = self._rules.home.name, *self._rules.away.line_up  # in batting order
        # Each person's innings, and then any super overs.
        self.scores: dict[Name, list[int]] = {name: [] for name in self.people}
        for match in (each.match for each in played if each.match.result):
            self.scores[match.rules.home.name].append(match.innings[0].runs)

    @property
    def standings(self) -> list[Standing]:
        """Whoever has batted, the leader first."""
        batted = {name: runs for name, runs in self.scores.items() if runs}
        stages = max(map(len, batted.values()), default=0)
        standings = [
            Standing(
                1 + sum(other > runs for other in batted.values()),
                name,
                runs[0],
                runs[-1] if len(runs) == stages > 1 else None,
            )
            for name, runs in batted.items()
        ]
        return sorted(standings, key=lambda standing: standing.place)

    @property
    def next_batter(self) -> tuple[Name, int | None] | None:
        """Who bats next, and the score to beat if there is one. None when there is a winner."""
        scores, contenders, stage = self.scores, list(self.people), 0
        while len(contenders) > 1:
            made = {name: scores[name][stage] for name in contenders if len(scores[name]) > stage}
            best = max(made.values(), default=None)
            if waiting := [name for name in contenders if name not in made]:
                return waiting[0], best
            contenders, stage = [name for name in contenders if made[name] == best], stage + 1
        return None

    def next_match(self) -> Played | Fixture | None:
        if (left := unfinished(self._played)) or self.next_batter is None:
            return left
        (batter, best), rules = self.next_batter, self._rules
        if is_super_over := bool(self.scores[batter]):
            rules = replace(rules, shape=Solo(1), wickets=SUPER_OVER_WICKETS)
        place = self.people.index(batter)
        return Fixture(
            _innings(rules, self.people[place:] + self.people[:place]),
            EveryoneInnings(self._played[0].id, best, is_super_over),
        )


def first_innings(match_id: int, rules: Rules, overs: int, people: Sequence[Name]) -> Fixture:
    """The innings that begins a round for these people, in this order."""
    rules = replace(rules, shape=Solo(overs), wickets=WICKETS_EACH)
    return Fixture(_innings(rules, people), EveryoneInnings(match_id))


def _innings(rules: Rules, people: Sequence[Name]) -> Rules:
    """The rules for an innings by the first of `people`, to whom the rest bowl in their order."""
    batter, *rest = people
    return replace(
        rules, home=Player(Kind.PERSON, batter, (batter,)), away=team(BOWLERS.apart_from(people), rest)
    )
