"""What the screen of play hands to a painter, and the words for a ball that all the painters share."""

from collections.abc import Callable
from typing import NamedTuple

from pocket_cricket.engine.crease import Batter
from pocket_cricket.engine.dice import Die
from pocket_cricket.engine.match import Match
from pocket_cricket.table.beats import Beat, Show
from pocket_cricket.ui.draw import commentary
from pocket_cricket.ui.draw.cheers import CHEERS, Cheer
from pocket_cricket.ui.draw.frame import Frame, Wording

from .match import MatchScreen


class Showing(NamedTuple):
    beat: Beat
    moved_at: float
    landed_at: float  # when the outcome came into view
    is_over: bool  # whether the beats have all been shown, and this last one is only staying up
    announcement: Wording  # if not empty, this takes the line of small type
    caption: str
    rolling: Die | None  # the die that is in the air
    before: Match  # the match before the dice that are rolling were thrown
    tumble_step: int
    # Who faced the last ball, and who faces the next, as the card has them.
    faced_by: Batter | None
    striker: Batter | None

    @property
    def cheer(self) -> Cheer | None:
        return CHEERS[self.beat.cheer] if self.beat.cheer else None

    def about_the_batter(self, match: Match) -> Wording:
        """A line on whoever faced the last ball if that is news, and otherwise on who faces the next."""
        assert self.faced_by is not None and self.striker is not None
        is_news = self.faced_by.out or self.cheer or match.at_break or match.result
        if is_news and self.beat.show is not Show.NEXT_BATTER:
            return commentary.innings_of(self.faced_by, match.rules)
        return commentary.to_face(self.striker, match.rules)


Painter = Callable[[Frame, MatchScreen, Showing], None]
"""Draws what has just happened, between the score and the prompt."""
