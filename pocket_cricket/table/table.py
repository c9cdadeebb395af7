"""The one authority on a match in progress. It owns the dice, the clock and the secret pick.

Every change begins a new turn, which is held, with no clock running, until `release`. Whoever runs the
table can therefore save a change before anybody is shown it.
"""

from dataclasses import replace
from random import Random

from pocket_cricket.computer.levels import Level, at_random
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.engine.dice import FACES, RED, YELLOW, Die, Roll, Stance
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Choice, Decision, Match, Move, Stage
from pocket_cricket.engine.rules import Side

from . import pace
from .seat import Call, Order, Pause, Submit, Timeout, View
from .sheet import Mover, SecretPick, Sheet


class Refused(Exception):
    """An order that cannot be obeyed. Nothing has changed."""


class Table:
    _thinking: bool
    _guard: float
    _began: float | None
    _timeout: Timeout | None
    _missed: Timeout | None

    def __init__(self, sheet: Sheet, rng: Random) -> None:
        self.sheet = sheet
        self.opponent = Opponent()
        self._countdown = True
        self.changes = 0
        self.pause: Pause | None = None
        self._rng = rng
        self._unanswered: Timeout | None = None  # the last move at zero, until somebody presses a key
        self._begin_turn(0.0)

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

    def brief(self, opponent: Opponent, countdown: bool = True) -> None:
        """Tell it what the computer knows by now, and whether the clock is wanted."""
        self.opponent, self._countdown = opponent, countdown

    def release(self, now: float) -> None:
        if self.held:
            self._began = now

    @property
    def to_play(self) -> Side | None:
        """Whose turn it is. Two people on one device pick one after the other."""
        sides, sheet = self.match.to_move, self.sheet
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
        if self._began is None or self.pause or self._thinking or self.to_play is None:
            return None
        if self._automatic:
            return self._began + pace.unprompted_wait(self.match, self._guard)
        if self._countdown and not self.sheet.real_dice:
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
            timeout=self._timeout,
            missed=self._missed,
        )

    def tick(self, now: float) -> None:
        if self._thinking != self._must_think:
            self._begin_turn(self._guard_left(now))
        side, deadline = self.to_play, self.deadline
        if side is None or deadline is None or now < deadline:
            return
        if side is self.sheet.computer:
            self._choose(side, self._computers_choice(side), Mover.COMPUTER)
        elif self._automatic:
            self._choose(side, at_random(self.match, self._rng), Mover.CLOCK)
        else:
            self._time_up(side)

    def obey(self, side: Side, order: Order, now: float) -> None:
        match order:
            case Submit():
                self._submit(side, order, now)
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
    def _automatic(self) -> bool:
        match = self.match
        quick = self.sheet.quick and match.stage is Stage.PLAY and match.dice_due not in (RED, YELLOW, ())
        taken_up = not self.sheet.real_dice and match.stance and match.dice_due == (match.stance.die,)
        return bool(quick or taken_up) or (self.to_play is not None and self.to_play is self.sheet.computer)

    @property
    def _must_think(self) -> bool:
        return self.sheet.computer in self.match.to_move and self.opponent.is_thinking(self.level, self.match)

    def _may_move(self, side: Side) -> bool:
        return side is self.to_play and side is not self.sheet.computer

    def _hold_pick(self, pick: SecretPick) -> None:
        self._change(replace(self.sheet, pick=pick), pace.HAND_OVER)

    def _passes_device(self, picker: Side) -> bool:
        """Whether the toss was won by whoever is not holding it."""
        return self.match.stage is Stage.DECISION and not self.sheet.computer and self.to_play is not picker

    def _time_up(self, side: Side) -> None:
        if self._unanswered:
            self._stop(Pause.NOBODY_THERE)
            return
        self._choose(side, at_random(self.match, self._rng), Mover.CLOCK)
        self._guard = max(self._guard, pace.GUARD)
        self._timeout = self._unanswered = Timeout(side, None if self.sheet.pick else self.match)

    def _computers_choice(self, side: Side) -> Choice:
        return self.opponent.choose(self.level, self.match, side, self._rng)

    def _computers_pick(self, side: Side) -> SecretPick:
        number = self._computers_choice(side)
        assert isinstance(number, int)
        return SecretPick(side, number, Mover.COMPUTER)

    def _guard_left(self, now: float) -> float:
        return self._guard if self._began is None else max(0.0, self._guard - (now - self._began))

    def _begin_turn(self, guard: float) -> None:
        self._thinking = self._must_think
        self.changes += 1
        self._guard = guard
        self._began = self._timeout = self._missed = None

    def _change(self, sheet: Sheet, guard: float = 0.0) -> None:
        self.sheet = sheet
        self._begin_turn(guard)

    def _stop(self, why: Pause) -> None:
        if not self.pause:
            self.pause = why
            self._begin_turn(0.0)

    def _resume(self) -> None:
        if not self.pause:
            return
        missed = self._unanswered if self.pause is Pause.NOBODY_THERE else None
        self.pause = None
        # Resume is key 6, and a double tap of it must not be taken for a pick, a face or Home.
        wary = missed or self.match.picks_due or self.match.result or self.sheet.real_dice
        self._begin_turn(pace.HAND_OVER if self.sheet.pick else pace.GUARD if wary else 0.0)
        self._missed = missed

    def _undo(self) -> None:
        if not self.sheet.real_dice:
            raise Refused("only real dice can be taken back")
        if self.match.before is None:
            raise Refused("there is nothing to undo")
        self._change(replace(self.sheet, match=self.match.before, movers=self.sheet.movers[:-1]))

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
        elif isinstance(choice, Roll) or choice not in self.match.choices:
            raise Refused(self.match.expectation)
        else:
            self._choose(side, choice, Mover.PERSON)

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
        if self._passes_device(pick.side):
            self._guard = pace.HAND_OVER

    def _play(self, move: Move, *movers: Mover) -> None:
        match = self.match.play(move)
        sheet = replace(self.sheet, match=match, pick=None, movers=(*self.sheet.movers, movers))
        if Mover.COMPUTER in movers and self.opponent.lacks_odds(self.level, self.match):
            sheet = replace(sheet, guessed=True)
        self._change(sheet, pace.guard_after(match))
