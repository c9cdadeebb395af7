"""Quick dice cricket: one press rolls the whole ball, and all of its dice stay on show."""

from pocket_cricket.engine.dice import Die
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import art, commentary, glance
from pocket_cricket.ui.draw.cheers import headline
from pocket_cricket.ui.draw.fonts import LOUDEST, PLAIN, TITLE
from pocket_cricket.ui.draw.frame import BAND, WIDTH, Frame, Wording

from .dice import DiceScreen

SIZE, PITCH = 14, 16
FLICKER = (5, 2, 6, 3)


class QuickScreen(DiceScreen):
    @property
    def _ball_on_show(self) -> bool:
        """The toss is rolled as in the full game."""
        return bool(self.match.innings and (self.sent or self.match.last_rolls))

    @property
    def suspense(self) -> float:
        return pace.QUICK_DIE * len(self.match.last_rolls) if self._ball_on_show else super().suspense

    @property
    def before_the_roll(self) -> Match:
        match = super().before_the_roll
        while match.innings and match.before and not match.between_balls:
            match = match.before
        return match

    def draw_first_tumble(self, frame: Frame, rolled: Die) -> None:
        if self._ball_on_show:
            self._draw_rolling(frame, 0, 0)
        else:
            super().draw_first_tumble(frame, rolled)

    def draw_ball(self, frame: Frame) -> None:
        if not self._ball_on_show:
            super().draw_ball(frame)
            return
        rolls = () if self.sent else self.match.last_rolls
        landed = frame.step(self.moved_at, [pace.QUICK_DIE * (n + 1) for n in range(len(rolls))])
        for place, roll in enumerate(rolls[:landed]):
            frame.image.paste(art.face(roll, SIZE), (PITCH * place, BAND + 1))
        if self.in_the_air(frame):
            self.score(frame, self.before_the_roll, index=-1)
            self._draw_rolling(frame, landed, self.tumble_step(frame))
            frame.text(self.announcement(frame), 45)
        else:
            self.score(frame)
            self._draw_outcome(frame, PITCH * len(rolls))

    def rolling(self, rolled: Die) -> Wording:
        if not self._ball_on_show:
            return super().rolling(rolled)
        match = self.before_the_roll
        return self._batting(match) if match.batting is self.view.computer else self.asks_for_yellow(match)

    def waits(self, side: Side) -> Wording:
        return (
            self._batting(self.match)
            if self.match.innings and not self.view.thinking
            else super().waits(side)
        )

    def _batting(self, match: Match) -> Wording:
        return self.naming(["{} batting", "{}..."], self.called(match.batting, match))

    def _draw_rolling(self, frame: Frame, place: int, step: int) -> None:
        frame.image.paste(art.die(FLICKER[step % len(FLICKER)], SIZE), (PITCH * place, BAND + step % 2))

    def _draw_outcome(self, frame: Frame, left: int) -> None:
        match, cheers = self.match, self.cheers
        lead, rest = headline(cheers)
        if lead and TITLE.width(lead.words) > WIDTH - left:  # the dice have left it no room
            lead, rest = None, [cheer.words for cheer in cheers]
        if match.ball:
            frame.text(
                lead.words if lead else commentary.shout(match.ball), 31, left, fonts=LOUDEST, align="right"
            )
        # Black only counts the runs, so the roll before it tells the story.
        telling = match.before if match.before and match.last_rolls[-1].die is Die.BLACK else match
        word, _ = commentary.on_roll(telling, self.view.match_id)
        lines: list[Wording] = [*rest, "FREE HIT next"] if match.free_hit else [*rest]
        if match.faced_by and (match.faced_by.out or lead):
            lines = [
                commentary.innings_of(match.faced_by, match.rules),
                *lines,
                *commentary.wicket_taker(match),
            ]
        if note := self.announcement(frame) or ("" if lines else self.over_in_a_line):
            frame.text(note, 45, right=WIDTH)
        else:
            landed_at = self.moved_at + self.suspense
            frame.text(glance.in_turn(frame, lines or [word], landed_at, pace.CHEER), 45, fonts=PLAIN)
