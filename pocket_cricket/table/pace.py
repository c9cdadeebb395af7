"""How long things take, in seconds. The table waits by these and the screens animate by them."""

from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match

COUNTDOWN = 10
TUMBLE = 0.4
QUICK_DIE = 0.16  # each, in a Quick ball
CHEER = 1.5  # for each moment or best, and for calling a new batter
GUARD = 1.0
BEAT = 0.9  # for both to look at a reveal
HAND_OVER = 0.75
AFTER_A_LATE_PICK = 2.0  # whose maker is likely to try again
LAST_LOOK = 1.6  # at an innings' last ball, before the break or the result replaces it
READING = 0.7
GLIMPSE = 0.2


def is_highlight(match: Match) -> bool:
    """Whether the last move was a wicket or a boundary."""
    return match.ball is not None and (match.ball.wicket is not None or match.ball.hit in (4, 6))


def guard_after(match: Match) -> float:
    """How long a press would more likely be meant for the last move than for the next."""
    if match.at_break or match.result:
        return LAST_LOOK + GUARD
    return BEAT if isinstance(match.move, Picks) else 0.0


def unprompted_wait(match: Match, guard: float, quick: bool) -> float:
    """How long the last move is left on show before one that needs no press."""
    if guard:
        return guard + GUARD
    next_in = CHEER if match.ball and match.ball.wicket else 0
    return _rolling(match, quick) + (2 * READING if is_highlight(match) else READING) + next_in


def hurried_wait(match: Match, guard: float, quick: bool) -> float:
    """The same for somebody who is pressing keys, and must still see how the last roll fell."""
    return max(guard, _rolling(match, quick) + GLIMPSE)


def _rolling(match: Match, quick: bool) -> float:
    return max(TUMBLE, QUICK_DIE * len(match.last_rolls)) if quick else TUMBLE
