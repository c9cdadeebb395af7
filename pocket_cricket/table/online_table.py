"""The table for two players on two devices: both pick at once, and the computer covers for either."""

import math
from collections import Counter
from dataclasses import replace
from random import Random

from pocket_cricket.computer.levels import at_zero
from pocket_cricket.engine.rules import Side

from .beats import SETTLING
from .scoresheet import Mover
from .seat import Absence, Call, Order, Submit, View
from .sheet import SecretPick, Sheet
from .table import Briefing, Refused, Table
from .turn import Remark, Topic, Trigger

MISSES_ALLOWED = 2
TOO_LATE = 4.0  # with fewer seconds left, the computer finishes the ball for a player who returns


class OnlineTable(Table):
    def __init__(self, sheet: Sheet, rng: Random, public: bool, countdown: bool = True) -> None:
        self.paused_by: Side | None = None
        self.public = public
        self.absent = {sheet.computer} if sheet.computer else set()
        self._misses: Counter[Side] = Counter()
        self._late: tuple[Side, ...] = ()
        super().__init__(sheet, rng, Briefing(countdown=countdown, result_stands=True))

    @property
    def turn(self) -> int:
        """The move's number, so that a repeat is harmless even across a restart."""
        return self.match.move_count

    @property
    def deserted(self) -> bool:
        return len(self.absent) == len(Side) and not self.match.result

    @property
    def deadline(self) -> float | None:
        return None if self.deserted else super().deadline

    def view_for(self, side: Side, now: float) -> View:
        view = self.view(now)
        remark = view.remark._replace(side=side) if view.remark and side in self._late else view.remark
        to_play = side if self._may_move(side) else view.to_play
        return view._replace(to_play=to_play, remark=remark, absence=self._absence(side))

    def obey(self, side: Side, order: Order, now: float) -> None:
        match order:
            case Call.PRESENT:
                self._take_seat_back(side, now)
            case Call.LEAVE:
                self._set_absent(self.absent | {side})
                self._resume()
            case Call.PAUSE | Call.RESUME if self.public:
                raise Refused("a public game's clock never stops")
            case Call.PAUSE | Call.RESUME:
                if not self.paused:
                    self.paused_by = side
                super().obey(side, order, now)
            case Submit() if side in self.absent:
                self._take_seat_back(side, now)
                raise Refused("that took your seat back, and played nothing")
            case Submit():
                super().obey(side, order, now)
                self._misses[side] = 0
            case _:
                raise Refused("that is only for a shared device")

    def hold(self) -> None:
        """Stop the clock and the keys until the next `release`."""
        self._begin_turn(state=self._opening_state())

    def _absence(self, side: Side) -> Absence | None:
        if self.sheet.pick and self.sheet.pick.side is side and self.sheet.pick.mover is Mover.PERSON:
            return None
        absence = None
        for after, movers in zip(self.match.rewind(), reversed(self.sheet.movers), strict=True):
            before = after.before
            assert before is not None
            taken_up = before.stance and before.dice_due == (before.stance.die,)  # so it rolls by itself
            if side in before.to_move and not taken_up:
                if movers[before.to_move.index(side)] is Mover.PERSON:
                    break
                absence = Absence(absence.moves + 1 if absence else 1, before)
        return absence

    def _may_move(self, side: Side) -> bool:
        picked = self.sheet.pick and self.sheet.pick.side is side
        return side in self.match.to_move and not picked and side not in self.absent

    def _hold_pick(self, pick: SecretPick) -> None:
        # The turn goes on: both picks share the same ten seconds.
        self.sheet = replace(self.sheet, pick=pick)

    def _may_rest(self) -> bool:
        return False

    def _guard_on_resuming(self) -> float:
        return SETTLING if self.match.picks_due or self.match.result else 0.0

    def _time_up(self, side: Side) -> None:
        late = tuple(filter(self._may_move, Side))
        for each in late:
            self._choose(each, at_zero(self.match, self._rng), Mover.CLOCK)
        self._misses.update(late)
        guard, self._late = max(self.current.guard, SETTLING), late
        self.current = self.current._replace(guard=guard, remark=Remark(Topic.TIME_UP, side, self.match))
        self._set_absent(self.absent | {each for each in late if self._misses[each] >= MISSES_ALLOWED})

    def _take_seat_back(self, side: Side, now: float) -> None:
        if side in self.absent:
            seconds_left = (self.deadline or math.inf) - now
            if self.deserted:
                self._begin_turn(SETTLING)
            elif self.match.picks_due and not self.sheet.pick and seconds_left < TOO_LATE:
                self._hold_pick(self._computers_pick(side))
            self._misses[side] = 0
            self._set_absent(self.absent - {side})

    def _set_absent(self, absent: set[Side]) -> None:
        self.absent = absent
        computer = next(iter(absent)) if len(absent) == 1 else None
        if computer is not self.sheet.computer:
            self.sheet = replace(self.sheet, computer=computer)
            self._trigger(Trigger.COMPUTER_IN if self._automatic else Trigger.COMPUTER_OUT)
