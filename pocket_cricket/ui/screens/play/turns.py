"""What the screens of both games and the scorer have in common: turns, guards, the footer and the end."""

import math
from collections.abc import Mapping
from functools import partial

from pocket_cricket.engine.dice import Die, Roll, Stance
from pocket_cricket.engine.match import Choice, Match, Stage
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table import pace
from pocket_cricket.table.seat import Call, Pause, Submit
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import INSTANT, WIDTH, Frame, Wording
from pocket_cricket.ui.keypad import KEYS, key_for
from pocket_cricket.ui.messages import Cue
from pocket_cricket.ui.screens.base import Go, Next, Replace

from . import boards
from .match import MatchScreen
from .pause import PauseMenu, call_umpire
from .result import ResultScreen

POINTING = 0.9  # seconds for which a wrong key is answered
RECAP = 3.5
LONG_AGO = -1e9


def _cue(ball: Ball) -> Cue | None:
    if ball.wicket:
        return Cue.WICKET
    return Cue.NO_BALL if ball.no_ball else {4: Cue.FOUR, 6: Cue.SIX}.get(ball.hit)


class TurnScreen(MatchScreen):
    suspense = 0.0  # from a move to the showing of its outcome

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.moved_at = LONG_AGO  # when the last move came in, for animations
        self.sent: Choice | Roll | None = None  # a choice that the table has yet to answer
        self._seen = self.view
        self._early_keys: list[int] = []
        self._wrong_key_at = LONG_AGO

    def draw_play(self, frame: Frame) -> None:
        """Everything above the footer, while there is a ball or a toss to show."""
        raise NotImplementedError

    def asks(self, name: str) -> Wording:
        """The footer that asks `name` for a roll or a pick."""
        raise NotImplementedError

    def asks_briefly(self, name: str) -> list[str]:
        """The same, where a legend of the keys takes half of the line."""
        return [f"{name}:", "Pick:"]

    def on_move(self) -> None:
        self.moved_at = self.seat.received

    @property
    def options(self) -> Mapping[int, Choice | Roll]:
        """The keys that would play now, guard aside."""
        mine = self.view.to_play in self.seats and not self._unseated
        return {key_for(choice): choice for choice in self.match.choices} if mine else {}

    @property
    def _unseated(self) -> bool:
        view, presence = self.view, self.view.presence
        if presence:
            return presence.offline or presence.waiting or view.computer is self.seat.side
        return view.to_play is view.computer

    @property
    def turn(self) -> int | None:
        if self._roll_awaited:
            return self.view.turn + 1
        if self.view.presence and self._unseated and not self.match.result:
            return None  # the press that takes a seat back plays nothing
        return None if self.sent else super().turn

    @property
    def _roll_awaited(self) -> bool:
        """While it is, a press is meant for the turn that it will bring, and is kept until then."""
        return isinstance(self.sent, Die | Roll | Stance)

    def touch(self, key: int, down: bool) -> None:
        if down:
            self.seat.send(Call.PRESENT)

    def hold(self) -> Next:
        return call_umpire(self)

    def update(self) -> Next:
        if self.outdated:
            return Go.MATCH
        seen, self._seen = self._seen, self.view
        if self.view is not seen:
            self.sent, self._wrong_key_at = None, LONG_AGO
            if self.match.move_count > seen.match.move_count:
                self.on_move()
            if self.view.pause is Pause.NOBODY_THERE:
                self.context.lock()
        if self.view.pause:
            return Replace(PauseMenu(self.context, self))
        shown_at = self.moved_at + pace.LAST_LOOK
        if self.match.result and self.context.reached(shown_at):
            return Replace(ResultScreen(self.context, shown_at))
        if self._early_keys and not self.sent:
            key = self._early_keys.pop(0)
            if self.match.dice_due or self.match.stance_due:
                self.press(key)
            return Go.STAY
        return None

    def press(self, key: int) -> Next:
        if self._roll_awaited:
            self._early_keys.append(key)
        if self.sent or self.turn is None:
            return None
        if key in self.options:
            self.submit(self.options[key])
        elif self.options and not self.view.automatic:
            self._wrong_key_at = self.context.now
            self.context.sound(Cue.WRONG_KEY)
        return None

    def submit(self, choice: Choice | Roll) -> None:
        assert self.view.to_play is not None
        self.sent = choice
        self.seats[self.view.to_play].send(Submit(self.view.turn, choice))

    def draw(self, frame: Frame) -> None:
        match, view = self.match, self.view
        ended = (match.result or match.at_break) and not frame.before(self.moved_at + pace.LAST_LOOK)
        if match.ball and (cue := _cue(match.ball)):
            frame.sound(cue, self.moved_at + self.suspense)
        if view.missed and not self.sent and frame.before(self.seat.received + RECAP):
            self.scoreboard(frame)
            boards.missed(frame, view.missed, match, self.context.settings.wickets_first)
        elif ended and match.at_break and self.shows_break:
            self.scoreboard(frame, 0)
            boards.innings_break(frame, match)
        else:
            self.draw_play(frame)
        self.footer(frame)

    @property
    def shows_break(self) -> bool:
        return not self.sent

    def scoreboard(self, frame: Frame, index: int | None = None, earlier: Match | None = None) -> None:
        match, settings = earlier or self.match, self.context.settings
        index = (0 if match.at_break else -1) if index is None else index
        odds = self.context.queries.odds(match.rules) if settings.meter else None
        widgets.scoreboard(frame, match, settings.wickets_first, index, odds)

    def strip(self, frame: Frame, left: int) -> None:
        """The line above the footer: this over's balls, unless something more pressing needs saying."""
        say = partial(frame.text, baseline=widgets.STRIP, left=left, align="left" if left else "centre")
        if news := self.news:
            say(news)
        elif timeout := self.view.timeout:
            did = "rolled" if isinstance(self.match.move, Roll) else "chose"
            say([f"Time! {did.capitalize()} for {self.name(timeout.side)}", f"Time! I {did} for you"])
        elif self.view.presence and not self.match.innings:
            say([f"You are {self.name(self.seat.side)}", self.name(self.seat.side)])
        elif balls := self.match.this_over():
            widgets.over_strip(frame, balls, left)
        else:
            say("Hold ⑥ to pause" if self.can_pause else "Hold ⑥ for the menu")

    def footer(self, frame: Frame) -> None:
        side = self.view.to_play
        presence = self.view.presence
        if side is None:
            widgets.prompt(frame, "That's the match!", ())
        elif presence and presence.offline:
            widgets.prompt(frame, "No signal: reconnecting", ())
        elif presence and presence.waiting and presence.dropped and not presence.deserted:
            widgets.prompt(frame, [f"Waiting for {self.name(presence.dropped[0])}", "Waiting for them"], ())
        elif presence and self._unseated:
            widgets.prompt(
                frame, "Away? Any key plays on" if presence.waiting else "Any key to take over again", KEYS
            )
        elif frame.before(self.alive_at):
            widgets.prompt(frame, self.warns(self.name(side)), ())
        elif self.view.automatic or self.sent or not self.options:
            widgets.prompt(frame, self.waits(self.name(side)), (), None if self.sent else self.seconds(frame))
        else:
            name = self.name(side)
            choosing = [f"{name}: ① bat  ② bowl", f"{name} ①②"]
            wording = choosing if self.match.stage is Stage.DECISION else self.asks(name)
            if len(self.options) == len(KEYS) and (legend := widgets.legend(frame)):
                wording = [f"{words}  {legend}" for words in self.asks_briefly(name)]
            widgets.prompt(frame, wording, tuple(self.options), self.seconds(frame))
            if self.pointing(frame) and frame.step(self._wrong_key_at, (0.25, 0.4, 0.65)) % 2 == 0:
                widgets.invert(frame, 0, WIDTH - 12, top=54)

    def pointing(self, frame: Frame) -> bool:
        return frame.before(self._wrong_key_at + POINTING)

    def warns(self, name: str) -> Wording:
        """The footer during a guard."""
        return [f"Get ready, {name}", f"{name} next"]

    def waits(self, name: str) -> Wording:
        """The footer while nobody here has anything to press."""
        if self.view.thinking and self.view.computer:
            name = self.name(self.view.computer)
            return [f"{name} (computer) thinking", f"{name} thinking", "Thinking"]
        doing = "choosing" if self.match.stage is Stage.DECISION else "playing"
        if self.view.to_play is self.view.computer:
            return [f"{name} (computer) {doing}", f"{name} (computer)", f"{name} (CPU)"]
        return [f"{name} {doing}", name]

    def seconds(self, frame: Frame) -> int | None:
        if self.view.countdown is None:
            return None
        zero = self.alive_at + self.view.countdown
        seconds = max(1, math.ceil(zero - frame.now - 2 * INSTANT))
        frame.before(zero - seconds + 1)
        if seconds <= 3 and self.options:
            frame.sound(Cue.HURRY, zero - seconds)
        return seconds
