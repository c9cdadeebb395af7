"""Taking turns, which both games and the scorer share: whose keys are alive, and what comes next."""

from collections.abc import Hashable, Mapping

from pocket_cricket.engine.dice import Die, Roll, Stance
from pocket_cricket.engine.match import Choice, Stage
from pocket_cricket.table import pace
from pocket_cricket.table.seat import Call, Pause, Submit
from pocket_cricket.ui.attention import DOUBLE_TAP
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.keypad import key_for
from pocket_cricket.ui.messages import Cue
from pocket_cricket.ui.screens.base import Go, Next, Replace

from .match import MatchScreen
from .pause import call_umpire, paused
from .result import ResultScreen

LONG_AGO = -1e9


class TurnScreen(MatchScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.moved_at = LONG_AGO  # when the last move came in, for animations
        self.wrong_key_at = LONG_AGO
        self.sent: Choice | Roll | None = None  # a choice that the table has yet to answer
        self._seen = self.view
        self._turns, self._opened_at, self._hurrying = 0, context.now, False
        self._early_keys: list[int] = []

    def on_move(self) -> None:
        self.moved_at = self.seat.received

    def on_wrong_key(self) -> None:
        self.wrong_key_at = self.context.now
        self.context.sound(Cue.WRONG_KEY)

    @property
    def options(self) -> Mapping[int, Choice | Roll]:
        """The keys that would play now, guard aside."""
        mine = self.view.to_play in self.seats and not (self.unseated or self.view.any_key)
        return {key_for(choice): choice for choice in self.view.choices} if mine else {}

    @property
    def unseated(self) -> bool:
        view, presence = self.view, self.view.presence
        if presence:
            return presence.offline or presence.waiting or view.computer is self.seat.side
        return view.to_play is view.computer

    @property
    def scene(self) -> Hashable:
        # Our own move ends a turn as it is sent, so that its answer is no surprise.
        return self._turns

    @property
    def alive(self) -> bool:
        if self._roll_awaited:
            return True
        if self.view.any_key or (self.view.presence and self.unseated):
            return False  # the press that shows that somebody is there plays nothing
        return not self.sent and super().alive

    @property
    def _roll_awaited(self) -> bool:
        """While it is, a press is meant for the turn that it will bring, and is kept until then."""
        return isinstance(self.sent, Die | Roll | Stance)

    def is_choice(self, key: int) -> bool:
        """Rolling one die is not, unless the press may be one more of those that hurried the computer."""
        rolls = isinstance(self.sent, Die) or all(isinstance(choice, Die) for choice in self.view.choices)
        whole_ball = self.view.quick and bool(self.match.innings)
        return self.view.real_dice or whole_ball or self._hurrying or not rolls

    def touch(self, key: int, down: bool) -> None:
        # The second half of the double tap that opened this screen must not start the clock.
        if down and self.context.reached(self._opened_at + DOUBLE_TAP):
            self._hurrying = self._hurrying or (self.view.automatic and not self.view.presence)
            self.seat.send(Call.PRESENT)

    def hold(self) -> Next:
        return call_umpire(self)

    def update(self) -> Next:
        if self.outdated:
            return Go.MATCH
        seen, self._seen = self._seen, self.view
        if self.view is not seen:
            if self.view.turn != seen.turn:
                self._turns += 0 if self.sent else 1
                self.wrong_key_at = LONG_AGO
            self.sent = None
            if self.match.move_count > seen.match.move_count:
                self.on_move()
            if self.view.pause is Pause.NOBODY_THERE:
                self.context.lock()
        if self.view.pause:
            return Replace(paused(self))
        shown_at = self.moved_at + pace.LAST_LOOK
        if self.match.result and self.context.reached(shown_at):
            return Replace(ResultScreen(self.context, shown_at))
        if self._early_keys and not self.sent:
            key = self._early_keys.pop(0)
            if self.match.stage is not Stage.DECISION:  # nobody has seen who won the toss
                self.press(key)
            return Go.STAY
        return None

    def press(self, key: int) -> Next:
        if self._roll_awaited:
            self._early_keys.append(key)
        elif self.alive and key in self.options:
            self.submit(self.options[key])
        elif self.alive and self.options and not self.view.automatic:
            self.on_wrong_key()
        return None

    def submit(self, choice: Choice | Roll) -> None:
        assert self.view.to_play is not None
        self.sent, self._hurrying = choice, False
        self._turns += 1
        self.seats[self.view.to_play].send(Submit(self.view.turn, choice))
