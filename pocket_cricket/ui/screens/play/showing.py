"""What the screen of play hands to a painter, and the words for a ball that all the painters share."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from pocket_cricket.common.messages import Sound
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.dice import Die
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table.beats import Beat, Show, rolling_time
from pocket_cricket.ui.draw import commentary
from pocket_cricket.ui.draw.cheers import CHEERS, Cheer
from pocket_cricket.ui.draw.frame import Frame, Wording

from .match import MatchScreen


class Timeline:
    """The beats of a view's last move, set against the clock, with what is to be said of that move."""

    def __init__(self, screen: MatchScreen, moved_at: float) -> None:
        view, match = screen.view, screen.match
        self.beats, self.moved_at = view.beats, moved_at
        self.landed_at = moved_at + rolling_time(match, view.style)  # when the outcome comes into view
        self.ends = [moved_at + seconds for seconds in accumulate(beat.seconds for beat in self.beats)]
        self.sound = _sound_for(match.ball, self.beats) if match.ball else None
        self.caption = screen.context.captions.take(match)
        is_stood_in = match.innings and (view.computer is match.batting) != (
            match.rules.computer is match.batting
        )
        stand_in = screen.called(match.batting, match) if is_stood_in and not view.presence else None
        # Who faced the last ball, and who faces the next, as the card has them.
        self.faced_by, self.striker = scorebook.at_the_crease(match, view.sheet.stand_ins(), stand_in)


def _sound_for(ball: Ball, beats: Sequence[Beat]) -> Sound | None:
    if any(beat.cheer and CHEERS[beat.cheer].fanfare for beat in beats):
        return Sound.MILESTONE
    if ball.wicket:
        return Sound.WICKET
    return Sound.NO_BALL if ball.no_ball else {4: Sound.FOUR, 6: Sound.SIX}.get(ball.hit)


class Showing(NamedTuple):
    beat: Beat
    move: Timeline
    announcement: Wording  # if not empty, this takes the line of small type
    rolling: Die | None  # the die that is in the air
    before: Match  # the match before the dice that are rolling were thrown
    thrown_at: float

    def is_over(self, frame: Frame) -> bool:
        """Whether the beats have all been shown, and this last one is only staying up."""
        return not frame.before(self.move.ends[-1])

    @property
    def cheer(self) -> Cheer | None:
        return CHEERS[self.beat.cheer] if self.beat.cheer else None

    def about_the_batter(self, match: Match) -> Wording:
        """A line on whoever faced the last ball if that is news, and otherwise on who faces the next."""
        faced_by, striker = self.move.faced_by, self.move.striker
        assert faced_by and striker
        is_news = faced_by.out or self.cheer or match.at_break or match.result
        if is_news and self.beat.show is not Show.NEXT_BATTER:
            return commentary.innings_of(faced_by, match.rules)
        return commentary.to_face(striker, match.rules)


Painter = Callable[[Frame, MatchScreen, Showing], None]
"""Draws what has just happened, between the score and the prompt."""
