"""The Urn: a series of five matches."""

from collections import Counter
from collections.abc import Sequence

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.rules import Rules, Side, TwoInnings

from .base import Counts, Fixture, InSeries, Played, unfinished
from .super_over import super_over

URN_MATCHES = 5


class UrnMatch(InSeries):
    kind, shapes = "urn", TwoInnings

    def label(self, rules: Rules) -> str:
        return "for the Urn"

    def counts_towards(self, rules: Rules) -> Counts:
        return Counts.EVERYTHING

    def is_long(self, rules: Rules) -> bool:
        return True


class Urn:
    """The standings of one series."""

    def __init__(self, played: Sequence[Played]) -> None:
        self.matches = [each for each in played if each.occasion.settled_id is None]
        self._super_overs = {each.occasion.settled_id: each for each in played if each.occasion.settled_id}

    @property
    def super_over(self) -> Fixture | None:
        """The super over on offer. A tie stays open until the series' next match has begun."""
        last = next((each for each in reversed(self.matches) if each.match.move), None)
        while last and last.id in self._super_overs:
            last = self._super_overs[last.id]
        return super_over(last) if last else None

    @property
    def played(self) -> int:
        return sum(each.match.result is not None for each in self.matches)

    @property
    def wins(self) -> Counter[Side | None]:
        """A tie is nobody's win, so a super over's winner simply gains one."""
        return Counter(
            each.match.result.winner
            for each in (*self.matches, *self._super_overs.values())
            if each.match.result and Counts.CONTEST in each.counts_towards
        )

    @property
    def winner(self) -> Side | None:
        """The side that no result still to come can catch."""
        has_a_tie_to_settle = bool(self.super_over or unfinished([*self._super_overs.values()]))
        lead = self.wins[Side.HOME] - self.wins[Side.AWAY]
        if abs(lead) <= URN_MATCHES - self.played + has_a_tie_to_settle:
            return None
        return Side.HOME if lead > 0 else Side.AWAY

    def next_match(self) -> Played | Fixture | None:
        """The match that was left, or else the next of the five, or else a deciding super over."""
        if left := unfinished([*self._super_overs.values(), *self.matches]):
            return left
        if self.played < URN_MATCHES:
            last = self.matches[-1]
            return Fixture(scorebook.rules_for_rematch(last.match), last.occasion)
        return None if self.winner else self.super_over
