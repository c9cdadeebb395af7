"""The latest balls between Legend and one player, from one match into the next."""

from typing import NamedTuple

KEPT = 400  # balls: a dozen matches


class PastBall(NamedTuple):
    batting: bool  # whether the player was batting
    theirs: int  # the player's number, counted from 0
    mine: int  # Legend's number, counted from 0
    chosen: bool  # whether the player picked it, and not the clock or the computer
