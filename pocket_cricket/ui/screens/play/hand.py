"""Hand cricket: two secret picks, then the reveal, which stays up until the next.

Nothing here can draw a pick before both are in, because no view holds one.
"""

from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Stage
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import commentary, glance, hands, widgets
from pocket_cricket.ui.draw.cheers import headline
from pocket_cricket.ui.draw.fonts import LOUDEST, PLAIN
from pocket_cricket.ui.draw.frame import BAND, WIDTH, Frame, Wording

from .play import PlayScreen

BETWEEN = (hands.SIZE[0] - 1, WIDTH - hands.SIZE[0] + 1)
FIGURES = 2.5  # seconds for which those of an over take the batter's place
PASSING = 0.9  # it goes on saying so after the keys have come alive


class HandScreen(PlayScreen):
    def acts_on_release(self, key: int) -> bool:
        # So that a 6, which must wait to be told from a hold, behaves like the rest.
        return self.match.picks_due or super().acts_on_release(key)

    def draw_ball(self, frame: Frame) -> None:
        match, picks = self.match, self.match.move
        self.score(frame)
        # There is room between the hands for one cheer. The others take turns with the reveal.
        lead, others = headline(self.cheers)
        boards = [others[at : at + 2] for at in range(0, len(others), 2)]
        if match.faced_by and (board := glance.in_turn(frame, [[], *boards], self.moved_at, pace.CHEER)):
            upper, lower, note, *_ = *board, commentary.innings_of(match.faced_by, match.rules), ""
            glance.board(frame, upper, lower, self._note(frame) or note)
            return
        shown = (picks.first, picks.second) if isinstance(picks, Picks) else (None, None)
        frame.image.paste(hands.hand(shown[0]), (0, BAND))
        frame.image.paste(hands.hand(shown[1], mirrored=True), (WIDTH - hands.SIZE[0], BAND))
        if not isinstance(picks, Picks):
            self._draw_fists(frame)
        elif match.toss_winner and not match.innings:
            total = f"{picks.first} + {picks.second} is {'even' if picks.are_even else 'odd'}"
            self._between_the_hands(frame, self.naming("{}", self.name(match.toss_winner)), "won the toss")
            frame.centred(self.announcement(frame) or total, glance.NOTE)
        else:
            self._draw_reveal(frame, picks, lead.words if lead else commentary.shout(picks.ball))

    def asks(self, name: Name) -> Wording:
        if not self.match.innings:
            return self.naming(["{}: pick 1-6", "{}: pick"], name)
        role = "bat" if self.view.to_play is self.match.batting else "bowl"
        return self.naming([f"{{}} {role}: pick", f"{{}}: {role}"], name)

    def waits(self, side: Side) -> Wording:
        if self._picked_here and not self.options:
            return self.naming(["Waiting for {}", "{}..."], self.called(side, self.match))
        return super().waits(side)

    def draw_guard(self, frame: Frame, name: Name) -> None:
        if self.view.any_key or not self._shared:
            super().draw_guard(frame, name)
        elif self._handing_over:
            glance.banner(frame, self.naming("Pass to {}", name))
        elif self.view.timeout:
            glance.banner(frame, self.naming("{} again", name))
        else:
            glance.banner(frame, "Both look!")

    def draw_prompt(self, frame: Frame) -> None:
        side = self.view.to_play
        passing = self._handing_over and self.alive and frame.before(self.alive_at + PASSING)
        if side and passing and self.view.guard:
            glance.banner(
                frame, self.naming("Pass to {}", self.called(side, self.match)), tuple(self.options)
            )
        else:
            super().draw_prompt(frame)

    @property
    def _shared(self) -> bool:
        return len(self.seats) == len(Side) and not self.view.computer

    @property
    def _picked_here(self) -> bool:
        return self.view.picked in self.seats

    @property
    def _handing_over(self) -> bool:
        # Away picks second at the toss, and so is holding the device.
        won_by_home = self.match.stage is Stage.DECISION and self.view.to_play is Side.HOME
        return self._shared and (self._picked_here or won_by_home)

    def _note(self, frame: Frame) -> Wording:
        """The line of small type, if anything more than labels needs it."""
        if announcement := self.announcement(frame):
            return announcement
        if self._picked_here and not (self._shared or self.options):
            return "Your pick is in"
        return widgets.legend(frame)

    def _between_the_hands(self, frame: Frame, upper: Wording, lower: Wording) -> None:
        frame.text(upper, 26, *BETWEEN, PLAIN, "centre")
        frame.text(lower, 38, *BETWEEN, PLAIN, "centre")

    def _draw_fists(self, frame: Frame) -> None:
        match, side = self.match, self.view.to_play
        if match.innings:
            self._between_the_hands(frame, self.naming("{}", self.name(match.batting)), "to bat")
        else:
            side = self.seat.side if self.view.presence or side is None else side
            parity = "even" if side is match.rules.even else "odd"
            self._between_the_hands(frame, self.naming("{}:", self.name(side)), f"{parity} wins")
        frame.centred(
            self._note(frame) or (self.hint if match.innings else self.tally or "Pick in secret"), glance.NOTE
        )

    def _draw_reveal(self, frame: Frame, picks: Picks, shout: str) -> None:
        ball, batter = picks.ball, self.match.faced_by
        assert batter is not None
        frame.text(shout, 30, *BETWEEN, LOUDEST, "centre")
        numbers = f"{picks.first} v {picks.second}"
        frame.text("No ball: +1" if ball.no_ball else numbers, 41, *BETWEEN, PLAIN, "centre")
        frame.join_words(1, f"{numbers}, no ball" if ball.no_ball else numbers)
        figures = "" if ball.wicket else self.over_in_a_line
        if note := self._note(frame) or (
            figures and glance.in_turn(frame, [figures, ""], self.moved_at, FIGURES)
        ):
            frame.centred(note, glance.NOTE + 1)
        else:
            rules = self.match.rules
            whose = commentary.innings_of(batter, rules) if batter.out else commentary.on(batter, rules)
            lines = [whose, *commentary.wicket_taker(self.match)]
            edge = frame.text("bowl", glance.NOTE + 1, right=WIDTH - 5, align="right")[0] - 5
            frame.text(
                glance.in_turn(frame, lines, self.moved_at, pace.CHEER),
                glance.NOTE + 1,
                2,
                edge,
            )
