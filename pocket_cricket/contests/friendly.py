"""A match, or a chase, that is played for its own sake."""

from dataclasses import dataclass

from pocket_cricket.engine.rules import Rules

from .base import BaseOccasion, Counts


@dataclass(frozen=True)
class Friendly(BaseOccasion):
    """The occasion of a match that is in no contest."""

    kind = "friendly"

    def label(self, rules: Rules) -> str:
        return "chase" if rules.target else ""

    def counts_towards(self, rules: Rules) -> Counts:
        return Counts.NOTHING if rules.target else Counts.EVERYTHING

    def seats_may_change(self, rules: Rules) -> bool:
        return True

    def is_long(self, rules: Rules) -> bool:
        return not rules.target


FRIENDLY = Friendly()
