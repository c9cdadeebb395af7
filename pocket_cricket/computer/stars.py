"""The three stars of a stop on the Tour. The records need these at a start, and not the opponents."""

from enum import StrEnum

from pocket_cricket.engine.rules import Rules, Side


class Star(StrEnum):
    MATCH = "match"
    CHASE = "chase"
    DEFEND = "defend"

    @classmethod
    def of(cls, rules: Rules) -> "Star":
        return {None: cls.MATCH, Side.HOME: cls.CHASE, Side.AWAY: cls.DEFEND}[rules.opener]
