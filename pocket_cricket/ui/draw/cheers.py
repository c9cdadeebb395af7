"""How each moment and each new best is greeted."""

from typing import NamedTuple

from pocket_cricket.engine.moments import Moment
from pocket_cricket.table.bests import Best

from . import art


class Cheer(NamedTuple):
    words: str
    picture: art.Picture | None = None  # in place of the ball's own
    fanfare: bool = False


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
