"""The Urn: a series of five matches."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.rules import Rules, Side, TwoInnings

from .base import Counts, Fixture, InSeries, Played, unfinished
from .super_over import super_over

URN_MATCHES = 5


@dataclass(frozen=True)
class UrnMatch(InSeries):
    kind, shapes = "urn", TwoInnings

    def label(self, rules: Rules) -> str:
        return "for the Urn"

    def counts_towards(self, rules: Rules) -> Counts:
        return Counts.EVERYTHING

    def is_long(self, rules: Rules) -> bool:
        return True


class Urn:
    """The standings of one series. `latest_id` is the match that was played last, in this series or not."""

    def __init__(self, played: Sequence[Played], latest_id: int | None) -> None:
        self.matches = [each for each in played if isinstance(each.occasion, UrnMatch)]
        # A super over with no ball in it has settled nothing, and its tie may still be open.
        self._super_overs = [each for each in played if each not in self.matches and each.match.move]
        self.super_over = next((super_over(each) for each in played if each.id == latest_id), None)

    @property
    def played(self) -> int:
        return sum(each.match.result is not None for each in self.matches)

    @property
    def wins(self) -> Counter[Side | None]:
        """A tie is nobody's win, so a super over's winner simply gains one."""
        return Counter(
            each.match.result.winner
            for each in (*self.matches, *self._super_overs)
            if each.match.result and Counts.CONTEST in each.counts_towards
        )

    @property
    def has_a_tie_to_settle(self) -> bool:
        return bool(self.super_over or unfinished(self._super_overs))

    @property
    def winner(self) -> Side | None:
        """The side that no result still to come can catch."""
        lead = self.wins[Side.HOME] - self.wins[Side.AWAY]
        if abs(lead) <= URN_MATCHES - self.played + self.has_a_tie_to_settle:
            return None
        return Side.HOME if lead > 0 else Side.AWAY

    def next_match(self) -> Played | Fixture | None:
        """The match that was left, or else the next of the five, or else a deciding super over."""
        if left := unfinished([*self._super_overs, *self.matches]):
            return left
        if self.played < URN_MATCHES:
            last = self.matches[-1]
            return Fixture(scorebook.rules_for_rematch(last.match), last.occasion)
        return None if self.winner else self.super_over
