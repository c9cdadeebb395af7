"""The one authority on a match in progress. It owns the dice, the clock and the secret pick.

Every change begins a new turn, which is held, with no clock running, until `release`. Whoever runs the
table can therefore save a change before anybody is shown it.
"""

from collections.abc import Callable, Sized
from dataclasses import replace
from random import Random

from pocket_cricket.computer.levels import Level, at_zero, takes_thought, usual_stance
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.engine.dice import FACES, YELLOW, Die, Roll, Stance
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Choice, Decision, Match, Move, Stage
from pocket_cricket.engine.moments import moments
from pocket_cricket.engine.rules import Side

from . import pace
from .seat import Call, Order, Pause, Submit, Timeout, View
from .sheet import Mover, SecretPick, Sheet


class Refused(Exception):
    """An order that cannot be obeyed. Nothing has changed."""


class Table:
    sheet: Sheet
    _resting: bool  # no clock runs until somebody presses a key
    _yellow: Die | None
    _thinking: bool
    _hurried: bool
    _guard: float
    _began: float | None
    _timeout: Timeout | None
    _missed: Timeout | None

    def __init__(
        self,
        sheet: Sheet,
        rng: Random,
        countdown: bool = True,
        bests: Callable[[Sheet, Match], Sized] = lambda sheet, match: (),
    ) -> None:
        """`bests` returns the records that the last ball broke. Each delays the computer's next move."""
        self.opponent = Opponent()
        self.changes = 0
        self.result_stands = False  # whether it is too late to take back a ball
        self.pause: Pause | None = None
        self._rng, self.countdown, self._bests = rng, countdown, bests
        self._unanswered: Timeout | None = None  # the last move at zero, until somebody presses a key
        self._change(sheet)

    @property
    def match(self) -> Match:
        return self.sheet.match

    @property
    def level(self) -> Level:
        return self.sheet.level_for(self.sheet.computer)

    @property
    def turn(self) -> int:
        return self.changes

    @property
    def held(self) -> bool:
        return self._began is None

    def brief(self, opponent: Opponent) -> None:
        """Tell it what the computer knows by now."""
        self.opponent = opponent

    def use_countdown(self, wanted: bool) -> None:
        self.countdown = wanted

    def release(self, now: float) -> None:
        if self.held:
            self._began = now

    @property
    def to_play(self) -> Side | None:
        """Whose turn it is. Two people on one device pick one after the other."""
        sides, sheet = self.match.to_move, self.sheet
        if self._quick_ball_due:
            return self.match.batting
        if len(sides) < 2:
            return sides[0] if sides else None
        if sheet.pick:
            return sheet.pick.side.other
        if sheet.computer:
            return sheet.computer.other
        # Whoever moved last still holds the device: the toss winner at first, then each side in turn.
        holder = self.match.toss_winner or Side.HOME
        return holder.other if self.match.move_count % 2 else holder

    @property
    def deadline(self) -> float | None:
        """When the table will next move by itself."""
        if self._began is None or self.pause or self._thinking or self._resting or self.to_play is None:
            return None
        if self._automatic:
            if self._hurried:
                return self._began + pace.hurried_wait(self.match, self._guard, self.sheet.quick)
            cheers = len(moments(self.match)) + len(self._bests(self.sheet, self.match))
            return (
                self._began
                + pace.unprompted_wait(self.match, self._guard, self.sheet.quick)
                + cheers * pace.CHEER
            )
        if self.countdown and not self.sheet.real_dice:
            return self._began + self._guard + pace.COUNTDOWN
        return None

    def view(self, now: float) -> View:
        sheet, deadline = self.sheet, self.deadline
        guard = self._guard_left(now)
        return View(
            match_id=sheet.id,
            match=sheet.match,
            turn=self.turn,
            to_play=self.to_play,
            picked=sheet.pick.side if sheet.pick else None,
            computer=sheet.computer,
            quick=sheet.quick,
            real_dice=sheet.real_dice,
            level=self.level,
            series=sheet.series,
            thinking=self._thinking,
            automatic=self._automatic or self._thinking,
            guard=guard,
            countdown=None if deadline is None or self._automatic else deadline - now - guard,
            pause=self.pause,
            timeout=self._timeout or self._unanswered,
            missed=self._missed,
            any_key=self._late_pick_expected or (self._resting and self._automatic),
            yellow=self._yellow,
            may_undo=not self.result_stands and sheet.undone() is not None,
        )

    def tick(self, now: float) -> None:
        if self._thinking != self._must_think:
            self._begin_turn(self._guard_left(now))
        side, deadline = self.to_play, self.deadline
        if side is None or deadline is None or now < deadline:
            return
        if side is self.sheet.computer:
            self._move_for(side, Mover.COMPUTER)
        elif self._automatic:
            self._move_for(side, Mover.CLOCK)
        else:
            self._time_up(side)

    def obey(self, side: Side, order: Order, now: float) -> None:
        match order:
            case Submit():
                self._submit(side, order, now)
            case Call.PRESENT if not self.pause:
                self._notice_a_press(now)
            case Call.PAUSE:
                self._stop(Pause.CALLED)
            case Call.RESUME:
                self._resume()
            case Call.HAND_OVER if self.sheet.computer is side.other or self.sheet.real_dice:
                raise Refused("somebody has to play")
            case Call.HAND_OVER:
                self._change(replace(self.sheet, computer=side))
            case Call.TAKE_BACK if self.sheet.computer is side:
                self._change(replace(self.sheet, computer=None))
            case Call.UNDO:
                self._undo()
        if not self.pause:
            self._unanswered = None

    @property
    def _quick_ball_due(self) -> bool:
        return self.sheet.quick and self.match.stage is Stage.PLAY

    @property
    def _automatic(self) -> bool:
        if self.to_play is not None and self.to_play is self.sheet.computer:
            return True
        # Under Tactical, the die that was taken up.
        stance = None if self.sheet.real_dice else self.match.stance
        return stance is not None and self.match.dice_due == (stance.die,)

    @property
    def _must_think(self) -> bool:
        if self._quick_ball_due:
            has_a_choice = self.sheet.computer is self.match.batting
        else:
            has_a_choice = self.sheet.computer in self.match.to_move and takes_thought(self.match)
        return has_a_choice and self.opponent.awaiting_odds and self.opponent.lacks_odds(self.level)

    @property
    def _late_pick_expected(self) -> bool:
        """The clock has chosen for one of two people, whose own choice must not count as the other's."""
        picked = self.sheet.pick or isinstance(self.match.move, Picks | Decision)
        return bool(self._unanswered and picked and not self.sheet.computer and not self.match.result)

    def _may_rest(self) -> bool:
        """Whether to wait for a key before any clock runs: at the first prompt, and at the break."""
        return not self.sheet.pick and (self.match.move is None or self.match.at_break)

    def _may_move(self, side: Side) -> bool:
        return side is self.to_play and side is not self.sheet.computer

    def _hold_pick(self, pick: SecretPick) -> None:
        self._change(replace(self.sheet, pick=pick), pace.HAND_OVER)

    def _notice_a_press(self, now: float) -> None:
        if self._late_pick_expected:
            self._begin_turn(max(self._guard_left(now), pace.AFTER_A_LATE_PICK))
            self._timeout = self._unanswered
        elif not self._guard_left(now):
            if self._resting and not self.held:
                self._resting, self._began, self._guard = False, now, 0.0
            self._hurried = True

    def _time_up(self, side: Side) -> None:
        if self._unanswered:
            self._stop(Pause.NOBODY_THERE)
            return
        self._move_for(side, Mover.CLOCK)
        self._guard = max(self._guard, pace.GUARD)
        self._unanswered = Timeout(side, None if self.sheet.pick else self.match)

    def _computers_choice(self, side: Side) -> Choice:
        if self.opponent.lacks_odds(self.level) and takes_thought(self.match):
            self.sheet = replace(self.sheet, guessed=True)
        return self.opponent.choose(self.level, self.match, side, self._rng)

    def _computers_pick(self, side: Side) -> SecretPick:
        number = self._computers_choice(side)
        assert isinstance(number, int)
        return SecretPick(side, number, Mover.COMPUTER)

    def _guard_left(self, now: float) -> float:
        return self._guard if self._began is None else max(0.0, self._began + self._guard - now)

    def _begin_turn(self, guard: float) -> None:
        self._thinking, self._hurried = self._must_think, False
        self.changes += 1
        self._guard = guard
        self._began = self._timeout = self._missed = None

    def _change(self, sheet: Sheet, guard: float = 0.0) -> None:
        self.sheet = sheet
        self._yellow = None
        self._resting = self._may_rest()
        self._begin_turn(guard)

    def _stop(self, why: Pause) -> None:
        if not self.pause:
            self.pause = why
            self._begin_turn(0.0)

    def _resume(self) -> None:
        if self.pause:
            self.pause = None
            self._begin_turn(self._guard_on_resuming())
            self._missed = self._unanswered

    def _guard_on_resuming(self) -> float:
        return pace.HAND_OVER if self.sheet.pick else 0.0

    def _undo(self) -> None:
        earlier = self.sheet if self._yellow else self.sheet.undone()
        if earlier is None or self.result_stands:
            raise Refused("there is nothing to take back")
        self._unanswered = None
        self._change(earlier)

    def _submit(self, side: Side, order: Submit, now: float) -> None:
        if order.turn != self.turn or self.pause:
            raise Refused("that turn has passed")
        if not self._may_move(side):
            raise Refused("it is not your turn")
        if self._began is None or self._thinking or now < self._began + self._guard:
            raise Refused("the keys are not alive yet")
        choice = order.choice
        if isinstance(choice, Roll) and self.sheet.real_dice and choice.die in self.match.dice_due:
            self._play(choice, Mover.PERSON)
        elif isinstance(choice, Roll) or choice not in self.view(now).choices:
            raise Refused(self.match.expectation)
        elif isinstance(choice, Die) and self.sheet.real_dice:
            self._begin_turn(0.0)
            self._yellow = choice
        elif isinstance(choice, Die) and self._quick_ball_due:
            self._play_quick_ball(Stance[choice.name], Mover.PERSON)
        else:
            self._choose(side, choice, Mover.PERSON)

    def _move_for(self, side: Side, mover: Mover) -> None:
        if self._quick_ball_due:
            self._play_quick_ball(usual_stance(self.match), mover)
        elif mover is Mover.COMPUTER:
            self._choose(side, self._computers_choice(side), mover)
        else:
            self._choose(side, at_zero(self.match, self._rng), mover)

    def _play_quick_ball(self, stance: Stance, batter: Mover) -> None:
        """Each roll in its order, as in the full game. The computer makes its own choice of yellow."""
        before = self.match
        while self.match is before or not self.match.ball:
            (side,), mover = self.match.to_move, Mover.CLOCK
            if side is self.sheet.computer:
                choice, mover = self._computers_choice(side), Mover.COMPUTER
            elif self.match.stance_due:
                choice, mover = stance, batter
            elif self.match.dice_due == YELLOW:
                choice, mover = stance.die, batter
            else:
                (choice,) = self.match.choices
            self._choose(side, choice, mover)

    def _choose(self, side: Side, choice: Choice, mover: Mover) -> None:
        if isinstance(choice, Die):
            self._play(Roll(choice, self._rng.choice(FACES)), mover)
        elif isinstance(choice, Decision | Stance):
            self._play(choice, mover)
        else:
            self._pick(SecretPick(side, choice, mover))

    def _pick(self, pick: SecretPick) -> None:
        other = self.sheet.pick
        if other is None and self.sheet.computer is pick.side.other:
            other = self._computers_pick(pick.side.other)
        if other is None:
            self._hold_pick(pick)
            return
        first, second = (pick, other) if pick.side is self.match.to_move[0] else (other, pick)
        no_ball = (
            self.match.stage is Stage.PLAY and self._rng.randrange(100) < self.match.rules.no_ball_percent
        )
        self._play(Picks(first.number, second.number, no_ball), first.mover, second.mover)

    def _play(self, move: Move, *movers: Mover) -> None:
        sheet = self.sheet.after(move, *movers)
        self._change(sheet, pace.guard_after(sheet.match))
