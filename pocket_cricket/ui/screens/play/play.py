"""Drawing a match in play, but for the ball itself: the score, the break, announcements and the prompt."""

import math

from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import Roll
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match, Stage
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.engine.rules import Side
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import glance
from pocket_cricket.ui.draw.cheers import Cheer
from pocket_cricket.ui.draw.frame import INSTANT, WIDTH, Frame, Wording
from pocket_cricket.ui.keypad import KEYS
from pocket_cricket.ui.messages import Cue

from . import boards, rivalry
from .turns import TurnScreen

POINTING = 0.9  # seconds for which a wrong key is answered
FLASHES = (0.25, 0.4, 0.65)


def _cue(ball: Ball, cheers: list[Cheer]) -> Cue | None:
    if any(cheer.fanfare for cheer in cheers):
        return Cue.MILESTONE
    if ball.wicket:
        return Cue.WICKET
    return Cue.NO_BALL if ball.no_ball else {4: Cue.FOUR, 6: Cue.SIX}.get(ball.hit)


class PlayScreen(TurnScreen):
    def draw_ball(self, frame: Frame) -> None:
        """Everything above the prompt, while there is a ball or a toss to show."""
        raise NotImplementedError

    def asks(self, name: Name) -> Wording:
        """The prompt that asks `name` for a roll or a pick."""
        raise NotImplementedError

    @property
    def suspense(self) -> float:
        """From a move to the showing of its outcome."""
        return 0.0

    def draw(self, frame: Frame) -> None:
        match, view = self.match, self.view
        looked = (match.result or match.at_break) and not frame.before(self.moved_at + pace.LAST_LOOK)
        if match.ball and (cue := _cue(match.ball, self.cheers)):
            frame.sound(cue, self.moved_at + self.suspense)
        if view.missed and not self.sent:
            self.score(frame, index=-1)
            boards.missed(frame, view.missed, match, self.context.settings)
        elif view.absence and self.options and not self.sent and (view.absence.moves > 1 or not view.timeout):
            self.score(frame, index=-1)
            boards.absence(frame, view.absence, match, self.context.settings)
        elif looked and match.at_break and not self.sent:
            self.score(frame)
            boards.innings_break(
                frame, match, self.cheers, self.moved_at + pace.LAST_LOOK, self.announcement(frame)
            )
        else:
            self.draw_ball(frame)
        self.draw_prompt(frame)

    def score(self, frame: Frame, earlier: Match | None = None, index: int | None = None) -> None:
        match = earlier or self.match
        if index is None:
            index = 0 if match.at_break else -1
        computer = None if match.innings else match.rules.computer
        versus = f"v {self.name(computer)}" if computer else ""
        glance.score(frame, match, self.context.settings.wickets_first, index, versus)

    @property
    def tally(self) -> Wording:
        return rivalry.standing(self.context.in_hand.tally, self.match.rules)

    def asks_for_yellow(self, match: Match) -> Wording:
        return self.naming("{} ② or ⑤", self.called(match.batting, match))

    def announcement(self, frame: Frame) -> Wording:
        """What must have the line of small type, whatever else would go there."""
        presence, timeout = self.view.presence, self.view.timeout
        if presence and presence.offline:
            return "Reconnecting..."
        if presence and self.view.computer is self.seat.side:
            return f"{TEST_XI} plays for you"
        if self.may_call_stand_in and self.view.countdown is None:  # nothing else would end the wait
            return glance.in_turn(
                frame, [self.news, "Hold ⑥ for the computer"], self.seat.received, 2 * pace.CHEER
            )
        if timeout and (not presence or timeout.side is self.seat.side or not self.news):
            if timeout.match not in (None, self.match):  # the computer has played since
                return self.naming(["Time ran out for {}", "Time up for {}"], self.name(timeout.side))
            move = timeout.match and timeout.match.move
            did = (
                "Rolled"
                if isinstance(move, Roll)
                else "Picked"
                if isinstance(move, Picks | None)
                else "Chose"
            )
            return self.naming([f"Time! {did} for {{}}", "Time! For {}"], self.name(timeout.side))
        if self.view.absence and not self.news:
            return f"{phrases.count(self.view.absence.moves, 'move')} made for you"
        if presence and not (
            self.news or self.match.move or self.view.picked is self.seat.side or frame.alert
        ):
            return self.naming("You are {}", self.name(self.seat.side))
        return self.news or frame.alert

    @property
    def hint(self) -> str:
        return "Hold ⑥ to pause" if self.can_pause else "Hold ⑥ for the menu"

    @property
    def over_in_a_line(self) -> Wording:
        """The figures that can wait, at the end of an over. Otherwise nothing."""
        if not self.match.at_end_of_over:
            return ""
        chance, rate, balls = self.figures
        percent = chance[0].rpartition(" ")[2]
        return [f"{marks}   {rate}   {percent}".strip() for marks in balls]

    def draw_prompt(self, frame: Frame) -> None:
        view, presence = self.view, self.view.presence
        if view.to_play is None:
            glance.last_line(frame, "That's the match!")
            return
        name = self.called(view.to_play, self.match)
        if presence and presence.offline:
            glance.banner(frame, "No signal")
        elif presence and presence.waiting and presence.dropped and not presence.deserted:
            glance.last_line(frame, self.naming("Waiting for {}", self.name(presence.dropped[0])))
        elif presence and presence.waiting and presence.left and not presence.deserted:
            code = self.context.in_hand.code
            glance.last_line(frame, f"Code: {code}" if code else "Waiting for a guest")
        elif presence and self.unseated:
            glance.banner(frame, "Any key to play on", KEYS)
        elif frame.before(self.alive_at):
            self.draw_guard(frame, name)
        elif view.any_key and view.automatic:
            glance.last_line(frame, "Any key to play on", KEYS)
        elif view.any_key:
            glance.prompt(frame, self.naming("{}: any key", name), KEYS, self.seconds(frame))
        elif view.automatic or self.sent or not self.options:
            glance.prompt(frame, self.waits(view.to_play), (), None if self.sent else self.seconds(frame))
        else:
            wording = "① bat  ② bowl" if self.match.stage is Stage.DECISION else self.asks(name)
            glance.prompt(frame, wording, tuple(self.options), self.seconds(frame))
            if frame.before(self.wrong_key_at + POINTING) and frame.step(self.wrong_key_at, FLASHES) % 2 == 0:
                glance.invert(frame, 0, WIDTH - 13)

    def draw_guard(self, frame: Frame, name: Name) -> None:
        if self.view.timeout:
            glance.banner(frame, self.naming("Time up, {}!", self.name(self.view.timeout.side)))
        else:
            glance.prompt(frame, "Innings over" if self.match.at_break else self.naming("{} next", name))

    def waits(self, side: Side) -> Wording:
        """The prompt while nobody here has anything to press."""
        if self.view.thinking and self.view.computer:
            return self.naming(["{} thinking", "{}..."], self.view.level.billing)
        doing = "choosing" if self.match.stage is Stage.DECISION else "playing"
        return self.naming([f"{{}} {doing}", "{}..."], self.called(side, self.match))

    def seconds(self, frame: Frame) -> int | None:
        if self.view.countdown is None:
            return None
        zero = self.alive_at + self.view.countdown
        seconds = max(1, math.ceil(zero - frame.now - 2 * INSTANT))
        frame.before(zero - seconds + 1)
        if seconds <= glance.HURRY and self.options:
            frame.sound(Cue.HURRY, zero - seconds)
        return seconds
