"""Everything needed to put a match back on a table, a secret pick included. No screen may import this."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import NamedTuple

from pocket_cricket.engine.match import Match, Move
from pocket_cricket.engine.rules import Side

from .scoresheet import Mover, Scoresheet

_scoresheet_fields = attrgetter(*(field.name for field in fields(Scoresheet)))


class SecretPick(NamedTuple):
    side: Side
    number: int
    mover: Mover


@dataclass(frozen=True, slots=True)
class Sheet(Scoresheet):
    """A scoresheet, with the state of the turn that is under way."""

    computer: Side | None = None  # the seat that it is in now; the last person's cannot be handed over
    pick: SecretPick | None = None
    # Until a key is pressed: whom the clock moved for, and the number of moves then (None for a pick).
    clock_notice: tuple[Side, int | None] | None = None

    @property
    def scoresheet(self) -> Scoresheet:
        """A copy with no secret in it."""
        return Scoresheet(*_scoresheet_fields(self))

    def after(self, move: Move, *movers: Mover) -> "Sheet":
        match, seats = self.match.play(move), (*self.seats, self.computer)
        return replace(self, match=match, pick=None, movers=(*self.movers, movers), seats=seats)

    def back_to(self, match: Match) -> "Sheet":
        """The sheet as it was at an earlier point of its match."""
        moves = match.move_count
        return replace(
            self,
            match=match,
            pick=None,
            clock_notice=None,
            movers=self.movers[:moves],
            seats=self.seats[:moves],
        )

    def with_seats_inferred(self) -> "Sheet":
        """Work `seats` out from `movers`: the computer has a seat from its move until a person's."""
        seats: list[Side | None] = []
        seat = self.match.rules.computer
        for movers in self.movers_by_side():
            if seat in movers:
                seat = None
            seat = next((side for side, mover in movers.items() if mover is Mover.COMPUTER), seat)
            seats.append(seat)
        return replace(self, seats=tuple(seats))

    def renumbered(self, shift: int) -> "Sheet":
        return replace(self, id=self.id + shift, occasion=self.occasion.renumbered(shift))

    @property
    def undo_point(self) -> Match | None:
        """The match less one roll of real dice, or one ball between two people. None if none may go.

        A secret pick goes by itself, so with one in, this is the match as it stands.
        """
        if self.is_online:
            return None
        if self.real_dice:
            return self.match.before
        if self.computer or self.match.rules.computer or not self.match.innings:
            return None
        if self.pick:
            return self.match
        match = self.match.before
        while match and not match.between_balls:
            match = match.before
        return match
