"""The latest balls between Legend and one player, from one match into the next."""

from typing import NamedTuple

KEPT = 400  # balls: a dozen matches


class Played(NamedTuple):
    batting: bool  # whether the player was
    theirs: int  # from 0
    mine: int
    chosen: bool  # by the player, and not for them
