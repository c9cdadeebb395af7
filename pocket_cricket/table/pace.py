"""How long things take, in seconds. The table waits by these and the screens animate by them."""

from pocket_cricket.engine.match import Match

COUNTDOWN = 10
TUMBLE = 0.4
MOMENT = 1.0
GUARD = 1.0
HAND_OVER = 2.0
LAST_LOOK = 1.6  # at an innings' last ball, before the break or the result replaces it
READING = 0.7


def has_moment(match: Match) -> bool:
    """Whether the last move was a wicket or a boundary."""
    return match.ball is not None and (match.ball.wicket is not None or match.ball.hit in (4, 6))


def guard_after(match: Match) -> float:
    """How long a press would more likely be meant for the last move than for the next."""
    if match.at_break or match.result:
        return LAST_LOOK + GUARD
    return GUARD if match.rules.game.laws.secret_picks and match.move else 0.0


def unprompted_wait(match: Match, guard: float) -> float:
    """How long the computer, or a Quick die, leaves the last move on show."""
    if guard:
        return guard + GUARD
    return TUMBLE + READING + has_moment(match) * READING
