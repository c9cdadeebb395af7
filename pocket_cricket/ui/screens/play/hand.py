"""Hand cricket: two secret picks, then the reveal.

Nothing here can draw a pick before both are in, because no view holds one.
"""

from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Stage
from pocket_cricket.engine.rules import Side
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import art, commentary, widgets
from pocket_cricket.ui.draw.fonts import BOLD, SHOUTS, SMALL, TITLES
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording

from . import boards
from .turns import TurnScreen

REVEAL = 3.0  # on show unless a pick cuts it short
DICE_FIRST = 0.45  # then a wicket or a boundary takes the stage for a while


class HandScreen(TurnScreen):
    def acts_on_release(self, key: int) -> bool:
        # So that a 6, which must wait to be told from a hold, looks and sounds like the rest.
        return self.match.picks_due or super().acts_on_release(key)

    @property
    def shows_break(self) -> bool:
        return not self._picked_here

    @property
    def _picked_here(self) -> bool:
        return self.view.picked in self.seats

    def draw_play(self, frame: Frame) -> None:
        self.scoreboard(frame, -1 if self._picked_here else None)
        match, picks = self.match, self.match.move
        left = 0
        if match.stage is Stage.DECISION:
            self._draw_toss(frame)
        elif isinstance(picks, Picks) and not self._picked_here and frame.before(self.moved_at + REVEAL):
            left = self._draw_reveal(frame, picks)
        else:
            self._draw_call(frame)
        if match.at_break and self._picked_here and not self.news:
            frame.centred(boards.chase(match), widgets.STRIP)
        else:
            self.strip(frame, left)

    def asks(self, name: str) -> Wording:
        role = f" to {self._role()}" if self.match.innings else ""
        return [f"{name}{role}: pick 1-6", f"{name}{role}: 1-6", f"{name}: 1-6"]

    def waits(self, name: str) -> Wording:
        return (
            [f"Pick in. Waiting for {name}", "Your pick is in"]
            if self._picked_here and not self.options
            else super().waits(name)
        )

    def warns(self, name: str) -> Wording:
        return [f"Pass to {name}", name] if self._handing_over else super().warns(name)

    @property
    def _handing_over(self) -> bool:
        if self.match.stage is Stage.DECISION:
            # Away picks second at the toss, and so is holding the device.
            return len(self.seats) == 2 and not self.view.computer and self.view.to_play is Side.HOME
        return bool(self._picked_here and self.options)

    def _role(self) -> str:
        if not self.match.innings:
            return "pick"
        return "bat" if self.view.to_play is self.match.batting else "bowl"

    def _draw_call(self, frame: Frame) -> None:
        """Who is to pick, over a replay of the last ball for whoever was not holding the device."""
        match, side = self.match, self.view.to_play
        assert side is not None
        name = self.name(side)
        passing = self._handing_over and frame.before(self.alive_at)
        frame.centred(f"Pass to {name}" if passing else f"{name} to {self._role()}", 27, TITLES)
        if isinstance(match.move, Picks):
            self._draw_replay(frame, match.move)
        elif self.view.picked and passing and not self.view.timeout:
            frame.centred([f"{self.name(self.view.picked)} picked in secret", "One pick is in"], 40)
        elif self._picked_here and not self.options:
            frame.centred("Your pick is in", 40)
        elif match.innings:
            frame.centred("Pick 1 to 6 in secret", 40)
        else:
            frame.centred(f"You win on an {'even' if side is match.rules.even else 'odd'} total", 40)

    def _draw_replay(self, frame: Frame, picks: Picks) -> None:
        ball = picks.ball
        frame.text("last ball", 40)
        frame.image.paste(art.die(picks.first, 12), (38, 30))
        frame.image.paste(art.die(picks.second, 12), (52, 30))
        frame.words.append(f"bat {picks.first}, ball {picks.second}")
        outcome = f"No ball, {ball.runs}" if ball.no_ball else commentary.shout(ball)
        right = frame.text(outcome, 40, 69, fonts=(BOLD, SMALL))[2]
        if ball.wicket:
            art.small_wicket(frame, right + 5, 30)

    def _draw_reveal(self, frame: Frame, picks: Picks) -> int:
        """Returns where the strip may start."""
        ball, starts = picks.ball, self.moved_at + DICE_FIRST
        line = commentary.on_picks(self.match, self.view.match_id)
        if pace.has_moment(self.match) and not frame.before(starts) and frame.before(starts + pace.MOMENT):
            art.moment(frame, ball, frame.step(starts, art.MOMENT_STEPS))
            frame.text(commentary.shout(ball), 31, widgets.BESIDE_PICTURE, fonts=SHOUTS)
            frame.text(line, 41, widgets.BESIDE_PICTURE)
            return widgets.BESIDE_PICTURE
        self._draw_dice(frame, picks, "bat", "ball")
        frame.text(commentary.shout(ball), 32, 22, WIDTH - 22, SHOUTS, "centre")
        frame.text(line, 42, 18, WIDTH - 18, align="centre")
        return 0

    def _draw_toss(self, frame: Frame) -> None:
        picks, winner = self.match.move, self.match.toss_winner
        assert isinstance(picks, Picks) and winner is not None
        home_is_even = self.match.rules.even is Side.HOME
        self._draw_dice(frame, picks, *(("even", "odd") if home_is_even else ("odd", "even")))
        total = f"{picks.first + picks.second} is {'even' if picks.are_even else 'odd'}"
        frame.text(total, 29, 22, WIDTH - 22, TITLES, "centre")
        won = [f"{self.name(winner)} won the toss", f"{self.name(winner)} won", self.name(winner)]
        frame.text(won, 41, 23, WIDTH - 23, align="centre")

    @staticmethod
    def _draw_dice(frame: Frame, picks: Picks, first: str, second: str) -> None:
        for left, number, label in ((0, picks.first, first), (WIDTH - 20, picks.second, second)):
            frame.image.paste(art.die(number, 18), (left + 1, 18))
            frame.text(label, 44, left, left + 20, align="centre")
            frame.join_words(1, f"{label} {number}")
