"""One over each, to settle a tie."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules, TwoInnings
from pocket_cricket.engine.scorebook import rules_for_rematch

from .base import SUPER_OVER_OPENING, SUPER_OVER_WICKETS, BaseOccasion, Counts, Fixture, Played, Sequel

if TYPE_CHECKING:
    from .occasion import Occasion


class Tie(NamedTuple):
    """A tied match. After a tied super over, the occasion and the rules are still the first tie's."""

    id: int
    occasion: "Occasion"
    rules: Rules  # for playing it again
    counts_towards: Counts


@dataclass(frozen=True)
class SuperOver(BaseOccasion):
    settles: Tie

    kind, shapes, is_binding, is_super_over = "super over", TwoInnings, True, True

    def __post_init__(self) -> None:
        if isinstance(self.contest, SuperOver) or not self.contest.has_super_overs:
            raise ValueError("no super over settles that kind of match")

    def label(self, rules: Rules) -> str:
        return "super over"

    def counts_towards(self, rules: Rules) -> Counts:
        """Its winner takes the tie in Head to head and in a series. It wins no famous finish."""
        return self.contest.counts_towards(self.settles.rules) & (Counts.HEAD_TO_HEAD | Counts.CONTEST)

    def sequels(self, match: Match) -> dict[Sequel, Fixture]:
        """What the tie offered."""
        return self.contest.sequels(Match(self.settles.rules))

    def opening(self, rules: Rules) -> str:
        return SUPER_OVER_OPENING

    def seats_may_change(self, rules: Rules) -> bool:
        return self.contest.seats_may_change(rules)

    def renumbered(self, shift: int) -> "SuperOver":
        tie = self.settles
        return SuperOver(tie._replace(id=tie.id + shift, occasion=tie.occasion.renumbered(shift)))

    @property
    def contest(self) -> "Occasion":
        return self.settles.occasion

    @property
    def forfeits(self) -> Counts:
        return ~self.settles.counts_towards

    @property
    def settled_id(self) -> int:
        return self.settles.id

    @property
    def series(self) -> int | None:
        return self.contest.series


def super_over(tie: Played) -> Fixture | None:
    """The super over that would settle this match, if any. Whoever batted last goes first."""
    match, occasion = tie.match, tie.occasion
    if not (match.result and match.result.by == "tie" and occasion.has_super_overs):
        return None
    tied_rules = occasion.settles.rules if isinstance(occasion, SuperOver) else rules_for_rematch(match)
    return Fixture(
        replace(match.rules, shape=TwoInnings(1, first=match.batting), wickets=SUPER_OVER_WICKETS),
        SuperOver(Tie(tie.id, occasion.contest, tied_rules, tie.counts_towards)),
    )
