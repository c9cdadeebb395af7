"""Everyone bats: a solo innings each, and then a super over each among any leaders who are level."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from pocket_cricket.engine.names import Name, distinct
from pocket_cricket.engine.players import Kind, Player, team
from pocket_cricket.engine.rules import Rules, Solo

from .base import SUPER_OVER_OPENING, SUPER_OVER_WICKETS, Counts, Fixture, InSeries, Played, unfinished

FEWEST_PEOPLE, MOST_PEOPLE = 3, 8
FEWEST_TO_GO_ON = 2  # a batter and a bowler
WICKETS_EACH = 3
BOWLERS = Name("Bowlers")


@dataclass(frozen=True)
class EveryoneInnings(InSeries):
    best_so_far: int | None = None
    is_super_over: bool = False
    earlier_winners: tuple[str, ...] = ()  # in a round's first innings: a name for each round won before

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
    """The standings of one round. Whoever plays in its latest innings, begun or not, is still there."""

    def __init__(self, played: Sequence[Played]) -> None:
        self._played, self._rules = played, played[0].match.rules
        people: tuple[Name, ...] = ()
        # Each person's innings, and then any super overs. A score stands when its batter has gone.
        self.scores: dict[Name, list[int]] = {}
        for match in (each.match for each in played):
            there = [match.rules.home.name, *match.rules.away.line_up]
            staying = [name for name in people if name in there]
            people = distinct(*staying, *there)
            if match.result:
                self.scores.setdefault(match.rules.home.name, []).append(match.innings[0].runs)
        self.people = people  # who are there, in batting order

    @property
    def standings(self) -> list[Standing]:
        """Whoever has batted, the leader first."""
        stages = max(map(len, self.scores.values()), default=0)
        standings = [
            Standing(
                1 + sum(other > runs for other in self.scores.values()),
                name,
                runs[0],
                runs[-1] if len(runs) == stages > 1 else None,
            )
            for name, runs in self.scores.items()
        ]
        return sorted(standings, key=lambda standing: standing.place)

    @property
    def leaders(self) -> list[Name]:
        return [standing.name for standing in self.standings if standing.place == 1]

    @property
    def earlier_winners(self) -> list[Name]:
        first = self._played[0].occasion
        assert isinstance(first, EveryoneInnings)
        return [Name(name) for name in first.earlier_winners]

    @property
    def rounds_won(self) -> Counter[Name]:
        """By each person, counting this round once it is over. Leaders who stay level share it."""
        return Counter(self.earlier_winners + ([] if self.next_batter else self.leaders))

    @property
    def may_be_joined(self) -> bool:
        """While somebody is to bat, or if it was ended by skipping them, which may have been a slip."""
        return self.next_batter is not None or not self._played[-1].match.result

    @property
    def next_batter(self) -> tuple[Name, int | None] | None:
        """Who bats next, and the score to beat if there is one. None when the round is over."""
        contenders = distinct(*self.people, *self.scores)
        for stage in count():
            innings = {name: self.scores.get(name, [])[stage:] for name in contenders}
            made = {name: runs[0] for name, runs in innings.items() if runs}
            waiting = [name for name in contenders if name in self.people and name not in made]
            if len(made) + len(waiting) < 2:
                break
            best = max(made.values(), default=None)
            if waiting:
                return waiting[0], best
            contenders = tuple(name for name in contenders if made.get(name) == best)
        return None

    @property
    def left(self) -> Played | None:
        """An innings that was left part way, and has to be finished."""
        return unfinished([each for each in self._played if each.match.move])

    def next_match(self) -> Played | Fixture | None:
        left, next_batter = self.left, self.next_batter
        if left or next_batter is None:
            return left
        (batter, best), rules = next_batter, self._rules
        if is_super_over := batter in self.scores:
            rules = replace(rules, shape=Solo(1), wickets=SUPER_OVER_WICKETS)
        place = self.people.index(batter)
        return Fixture(
            _innings(rules, self.people[place:] + self.people[:place]),
            EveryoneInnings(self._played[0].id, best, is_super_over),
        )

    def with_people(self, people: Sequence[Name]) -> Fixture:
        """An innings that is saved and never played, to say who is there from now on."""
        return Fixture(_innings(self._rules, people), EveryoneInnings(self._played[0].id))

    def next_round(self, match_id: int, people: Sequence[Name]) -> Fixture:
        """The innings that begins another round of the same length, carrying the rounds won."""
        winners = tuple(name.spelt for name in self.rounds_won.elements())
        return Fixture(_innings(self._rules, people), EveryoneInnings(match_id, earlier_winners=winners))


def first_innings(match_id: int, rules: Rules, overs: int, people: Sequence[Name]) -> Fixture:
    """The innings that begins a first round for these people, in this order."""
    rules = replace(rules, shape=Solo(overs), wickets=WICKETS_EACH)
    return Fixture(_innings(rules, people), EveryoneInnings(match_id))


def _innings(rules: Rules, people: Sequence[Name]) -> Rules:
    """The rules for an innings by the first of `people`, to whom the rest bowl in their order."""
    batter, *rest = people
    return replace(
        rules, home=Player(Kind.PERSON, batter, (batter,)), away=team(BOWLERS.apart_from(people), rest)
    )
