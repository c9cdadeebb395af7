"""The latest balls between Legend and one player, from one match into the next."""

from collections.abc import Sequence
from typing import NamedTuple

KEPT = 400  # balls: a dozen matches


class Played(NamedTuple):
    batting: bool  # whether the player was
    theirs: int  # from 0
    mine: int
    chosen: bool  # by the player, and not for them


def favourite(picks: Sequence[int]) -> int:
    """The most frequent of some picks. Of equals, the latest."""
    return max(dict.fromkeys(reversed(picks)), key=picks.count)
