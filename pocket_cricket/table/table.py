"""The one authority on a match in progress. It owns the dice, the clock and the secret pick.

turn.py has the states of a turn, and beats.py has how long each move is on show.
"""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from pocket_cricket.computer.levels import Level, at_zero, takes_thought, usual_stance
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.engine.dice import FACES, YELLOW, Die, Roll, Stance
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Choice, Decision, Match, Move, Stage
from pocket_cricket.engine.rules import Side

from . import beats
from .bests import Marks, bests
from .scoresheet import Mover, Style
from .seat import Call, Order, Submit, View, choices
from .sheet import SecretPick, Sheet
from .turn import (
    AFTER_A_LATE_PICK,
    AT_REST,
    COUNTDOWN,
    COUNTING,
    STOPPED,
    Remark,
    State,
    Topic,
    Trigger,
    Turn,
    opening_state,
)

INSTANT = 1e-6  # slack for sums of seconds


class Refused(Exception):
    """An order that cannot be obeyed. Nothing has changed."""


class Briefing(NamedTuple):
    """What a table is told from outside the match."""

    opponent: Opponent = Opponent()
    countdown: bool = True
    result_stands: bool = False  # whether it is too late for a take back or a super over
    marks: Marks = Marks()


class Table:
    def __init__(self, sheet: Sheet, rng: Random, briefing: Briefing = Briefing()) -> None:
        self.changes = 0
        self.sheet, self.current, self.briefing, self._rng = sheet, Turn(), briefing, rng
        self._beats = self._beats_of(sheet)
        self._begin_turn()

    def brief(self, briefing: Briefing) -> None:
        """Take in news from outside. The next `tick` acts on it."""
        self.briefing = briefing

    def renumber(self, shift: int) -> None:
        """Add `shift` to the match's id. Nothing that the players see changes."""
        self.sheet = self.sheet.renumbered(shift)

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
        return self.current.began is None

    @property
    def paused(self) -> bool:
        return self.current.state in STOPPED

    def release(self, now: float) -> None:
        if self.held:
            self.current = self.current._replace(began=now)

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
        turn, match, style = self.current, self.match, self.sheet.style
        if turn.began is None:
            return None
        if turn.state is State.AUTOMATIC:
            return turn.began + max(turn.guard, sum(beat.seconds for beat in self._beats))
        if turn.state is State.HURRIED:
            return turn.began + max(turn.guard, beats.rolling_time(match, style) + beats.GLIMPSE)
        if turn.state in COUNTING and self.briefing.countdown and not self.sheet.real_dice:
            return turn.began + turn.guard + COUNTDOWN
        return None

    def view(self, now: float) -> View:
        sheet, turn, guard = self.sheet, self.current, self.current.guard_left(now)
        zero = self.deadline if turn.state in COUNTING else None
        return View(
            sheet=sheet.scoresheet,
            turn=self.turn,
            state=turn.state,
            to_play=self.to_play,
            picked=sheet.pick.side if sheet.pick else None,
            computer=sheet.computer,
            guard=guard,
            countdown=None if zero is None else zero - now - guard,
            remark=self._clock_remark(Topic.TIME_UP) or turn.remark,
            beats=self._beats,
            yellow=turn.yellow,
            result_stands=self.briefing.result_stands,
            may_undo=not self.briefing.result_stands and sheet.undo_point is not None,
        )

    def tick(self, now: float) -> None:
        if not self.paused and (self.current.state is State.THINKING) != self._must_think:
            self._begin_turn(self.current.guard_left(now))
        side, deadline = self.to_play, self.deadline
        if side is None or deadline is None or now < deadline:
            return
        if state := self.current.after(Trigger.ZERO):
            self._begin_turn(state=state)
        elif self.current.state in COUNTING:
            self._time_up(side)
        else:
            self._move_for(side, Mover.COMPUTER if side is self.sheet.computer else Mover.CLOCK)

    def obey(self, side: Side, order: Order, now: float) -> None:
        """Raises `Refused` if the order cannot be obeyed."""
        match order:
            case Submit():
                self._submit(side, order, now)
            case Call.PRESENT if not self.paused:
                self._notice_a_press(now)
            case Call.PAUSE if state := self.current.after(Trigger.PAUSE):
                self._begin_turn(state=state)
            case Call.RESUME:
                self._resume()
            case Call.HAND_OVER | Call.TAKE_BACK if not self.sheet.seats_may_change:
                raise Refused("everybody keeps their seat in this match")
            case Call.HAND_OVER if self.sheet.computer is side.other:
                raise Refused("somebody has to play")
            case Call.HAND_OVER:
                self._change(replace(self.sheet, computer=side))
            case Call.TAKE_BACK if self.sheet.computer is side:
                self._change(replace(self.sheet, computer=None))
            case Call.UNDO:
                self._undo(side)

    @property
    def _quick_ball_due(self) -> bool:
        return self.sheet.style is Style.QUICK and self.match.stage is Stage.PLAY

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
        return (
            has_a_choice
            and self.briefing.opponent.awaiting_odds
            and self.briefing.opponent.lacks_odds(self.level)
        )

    def _opening_state(self) -> State:
        sheet, match = self.sheet, self.match
        was_secret = sheet.pick or isinstance(match.move, Picks | Decision)
        return opening_state(
            finished=match.result is not None,
            thinking=self._must_think,
            late=bool(sheet.clock_notice and was_secret and not sheet.computer),
            rests=self._may_rest(),
            automatic=self._automatic,
            clock_moved=sheet.clock_notice is not None,
        )

    def _may_rest(self) -> bool:
        """Whether to wait for a key: at the first prompt, at the end of each over and at the break."""
        match = self.match
        return not self.sheet.pick and (match.move is None or match.at_end_of_over or match.at_break)

    def _may_move(self, side: Side) -> bool:
        return side is self.to_play and side is not self.sheet.computer

    def _hold_pick(self, pick: SecretPick) -> None:
        if self.current.remark and self.current.remark.topic is not Topic.TIME_UP:
            self.current = self.current._replace(remark=None)  # it has been read by whoever picked
        self._change(replace(self.sheet, pick=pick), beats.HAND_OVER)

    def _clock_remark(self, topic: Topic) -> Remark | None:
        if self.sheet.clock_notice is None:
            return None
        side, moves = self.sheet.clock_notice
        return Remark(topic, side, None if moves is None else self.match.after_move(moves))

    def _clear_clock_notice(self, topic: Topic) -> None:
        """Somebody is here, so the clock's last move need be told only until the next. A result keeps it."""
        if self.sheet.clock_notice and not self.match.result:
            self.current = self.current._replace(remark=self._clock_remark(topic))
            self.sheet = replace(self.sheet, clock_notice=None)

    def _notice_a_press(self, now: float) -> None:
        self._clear_clock_notice(Topic.TIME_UP)
        turn, state = self.current, self.current.after(Trigger.PRESS)
        if state is None or (turn.state in AT_REST and (self.held or turn.guard_left(now))):
            return
        if turn.state is State.LATE:
            self._begin_turn(max(turn.guard_left(now), AFTER_A_LATE_PICK))
        elif turn.state is State.RESTING:
            self.current = turn._replace(state=state, guard=0.0, began=now)
        else:
            self._trigger(Trigger.PRESS)

    def _time_up(self, side: Side) -> None:
        self._move_for(side, Mover.CLOCK)
        notice = side, None if self.sheet.pick else self.match.move_count
        self._change(replace(self.sheet, clock_notice=notice), max(self.current.guard, beats.SETTLING))

    def _computers_choice(self, side: Side) -> Choice:
        if self.briefing.opponent.lacks_odds(self.level) and takes_thought(self.match):
            self.sheet = replace(self.sheet, guessed=True)
        return self.briefing.opponent.choose(self.level, self.match, side, self._rng)

    def _computers_pick(self, side: Side) -> SecretPick:
        number = self._computers_choice(side)
        assert isinstance(number, int)
        return SecretPick(side, number, Mover.COMPUTER)

    def _trigger(self, trigger: Trigger) -> None:
        """Go on with the same turn and the same clock, in whatever state the trigger leads to."""
        self.current = self.current._replace(state=self.current.after(trigger) or self.current.state)

    def _begin_turn(self, guard: float = 0.0, state: State | None = None) -> None:
        """Unless it is given a `state`, a turn that follows a paused one is paused too."""
        state = state or (self.current.state if self.paused else self._opening_state())
        self.current = self.current._replace(state=state, guard=guard, began=None)
        self.changes += 1

    def _change(self, sheet: Sheet, guard: float = 0.0) -> None:
        if sheet.match is not self.match:
            self.current = self.current._replace(remark=None, yellow=None)
            self._beats = self._beats_of(sheet)
        self.sheet = sheet
        self._begin_turn(guard)

    def _resume(self) -> None:
        if self.paused:
            self._clear_clock_notice(Topic.MISSED)
            self._begin_turn(self._guard_on_resuming(), self._opening_state())

    def _guard_on_resuming(self) -> float:
        return beats.HAND_OVER if self.sheet.pick else 0.0

    def _undo(self, side: Side) -> None:
        later = self.sheet
        earlier = later.match if self.current.yellow else later.undo_point
        if earlier is None or self.briefing.result_stands:
            raise Refused("there is nothing to take back")
        # Undoing a yellow die's face leaves the press that said which yellow it was.
        move = None if self.current.yellow else later.match.move
        named = move.die if isinstance(move, Roll) and earlier.dice_due == YELLOW else None
        self._change(later if self.current.yellow else later.back_to(earlier))
        if later.real_dice:
            self.current = self.current._replace(remark=None, yellow=named)
        else:
            self.current = self.current._replace(
                remark=Remark(Topic.TAKEN_BACK, side, None if later.pick else later.match)
            )

    def _submit(self, side: Side, order: Submit, now: float) -> None:
        if order.turn != self.turn or self.paused:
            raise Refused("that turn has passed")
        if not self._may_move(side):
            raise Refused("it is not your turn")
        if self.held or self.current.state is State.THINKING or self.current.guard_left(now) > INSTANT:
            raise Refused("the keys are not alive yet")
        self._clear_clock_notice(Topic.TIME_UP)
        choice = order.choice
        if isinstance(choice, Roll) and self.sheet.real_dice and choice.die in self.match.dice_due:
            self._play(choice, Mover.PERSON)
        elif isinstance(choice, Roll) or choice not in choices(self.match, self.sheet.style):
            raise Refused(self.match.expectation)
        elif isinstance(choice, Die) and self.sheet.real_dice:
            self.current = self.current._replace(yellow=choice)
            self._begin_turn()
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
        while self.match is before or not (self.match.ball or self.match.result):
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
        self._change(self.sheet.after(move, *movers))
        self.current = self.current._replace(guard=beats.guard(self.match, self.sheet.style, self._beats))

    def _beats_of(self, sheet: Sheet) -> list[beats.Beat]:
        return beats.beats(sheet.match, sheet.style, bests(self.briefing.marks, sheet))
