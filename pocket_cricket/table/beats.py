"""The timeline of a move: what is shown after it, and for how long, in seconds.

The table works them out once, and waits for their sum before a move that needs no press. The screen of play
takes them from its view, shows whichever is current, and then stays on the last.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.engine.dice import Roll, survives_throw
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Decision, Match
from pocket_cricket.engine.moments import Moment, moments

from .bests import Best
from .scoresheet import Style

TUMBLE = 0.4
QUICK_DIE = 0.16  # for each die of a Quick ball
GLIMPSE = 0.3  # the least time for which a ball's outcome is on show
READING = 0.7
LONG_LOOK = 1.5  # at a wicket, a boundary, a cheer, a new batter or a board
BEFORE_THE_BOARD = 0.9  # the most for any of those at the end of an over, when the board is still to come
REVEAL = 0.9  # for both players to look at the picks
HAND_OVER = 0.75  # for passing the handheld on, which also outlasts a slow double tap
SETTLING = 1.0  # from a change that interrupts play until the keys work again


class Show(Enum):
    ROLL = auto()
    OUTCOME = auto()
    CHEER = auto()  # the outcome, with one moment or broken record beside it
    NEXT_BATTER = auto()  # the outcome, with who is in next
    OVER = auto()
    BREAK = auto()


class Beat(NamedTuple):
    show: Show
    seconds: float
    cheer: Moment | Best | None = None


def beats(match: Match, style: Style, bests: Iterable[Best] = ()) -> list[Beat]:
    """The beats of the match's last move. `bests` are the records that it broke."""
    timeline = [Beat(Show.ROLL, seconds)] if (seconds := rolling_time(match, style)) else []
    cheers: list[Moment | Best] = [*moments(match), *bests]
    timeline += [Beat(Show.CHEER, LONG_LOOK, cheer) for cheer in cheers]
    if not cheers:
        timeline.append(Beat(Show.OUTCOME, _reading_time(match, style)))
    if match.at_break:
        timeline.append(Beat(Show.BREAK, LONG_LOOK))
    elif match.at_end_of_over:
        timeline = [beat._replace(seconds=min(beat.seconds, BEFORE_THE_BOARD)) for beat in timeline]
        timeline.append(Beat(Show.OVER, LONG_LOOK))
    elif match.ball and match.ball.wicket and not match.result:
        timeline.append(Beat(Show.NEXT_BATTER, LONG_LOOK))
    return timeline


def guard(match: Match, style: Style, timeline: Sequence[Beat]) -> float:
    """How long after the last move no other is taken, so that no key can cut past a ball's outcome."""
    if match.at_break or match.result:
        return rolling_time(match, style) + LONG_LOOK + SETTLING
    if isinstance(match.move, Picks):
        return REVEAL
    if isinstance(match.move, Decision):
        return HAND_OVER
    if match.at_end_of_over and style is not Style.SCORER:  # whose next real die may have landed already
        *before_the_board, _ = timeline
        return sum(beat.seconds for beat in before_the_board) + GLIMPSE
    return rolling_time(match, style) + GLIMPSE if match.ball else 0.0


def rolling_time(match: Match, style: Style) -> float:
    if style is Style.SCORER or not isinstance(match.move, Roll):
        return 0.0
    return QUICK_DIE * len(match.last_rolls) if style is Style.QUICK and match.ball else TUMBLE


def _reading_time(match: Match, style: Style) -> float:
    ball = match.ball
    if match.at_break or match.result or isinstance(match.move, Picks):
        return LONG_LOOK
    if ball and (ball.wicket or ball.hit in (4, 6) or style is Style.SCORER):
        return LONG_LOOK
    if style is not Style.SCORER:
        return READING
    # A real die has been read already, so only a roll with a surprise in it is worth showing.
    level_toss = match.move is not None and not (match.innings or match.rolls)
    return LONG_LOOK if level_toss or isinstance(match.move, Decision) or survives_throw(match.rolls) else 0.0
