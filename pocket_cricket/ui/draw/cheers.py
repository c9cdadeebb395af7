"""How each moment and each new best is greeted."""

from typing import NamedTuple

from pocket_cricket.engine.moments import Moment
from pocket_cricket.table.bests import Best

from . import art


class Cheer(NamedTuple):
    words: str
    picture: art.Picture | None = None  # with one, it can take the headline from the ball
    fanfare: bool = False  # one that is worth it is told again with the result


# The greatest first.
CHEERS: dict[Moment | Best, Cheer] = {
    Moment.HAT_TRICK: Cheer("HAT-TRICK!", art.hat, fanfare=True),
    Moment.SIX_SIXES: Cheer("SIX SIXES!", art.six, fanfare=True),
    Moment.HUNDRED: Cheer("HUNDRED!", art.raised_bat, fanfare=True),
    Moment.FIFTY: Cheer("FIFTY!", art.raised_bat, fanfare=True),
    Moment.LAST_BALL_FINISH: Cheer("Last-ball finish!", fanfare=True),
    Best.SCORE: Cheer("Record score!", art.raised_bat, fanfare=True),
    Best.OWN_SCORE: Cheer("New best!", art.raised_bat, fanfare=True),
    Best.CHASE: Cheer("Record chase!", fanfare=True),
    Best.TOTAL: Cheer("Record total!", fanfare=True),
    Moment.GOLDEN_DUCK: Cheer("Golden duck!", art.duck),
    Moment.DUCK: Cheer("A duck!", art.duck),
    Moment.ON_A_HAT_TRICK: Cheer("On a hat-trick!"),
    Moment.ALL_OUT: Cheer("All out!"),
    Moment.LAST_WICKET: Cheer("Last batter in!"),
    Moment.MAIDEN: Cheer("Maiden over!"),
}


def cheers_for(*happened: Moment | Best) -> list[Cheer]:
    return [cheer for what, cheer in CHEERS.items() if what in happened]


def headline(cheers: list[Cheer]) -> tuple[Cheer | None, list[str]]:
    """The one that takes it, if any does, and the words of the rest."""
    lead = next((cheer for cheer in cheers if cheer.picture), None)
    return lead, [cheer.words for cheer in cheers if cheer is not lead]
