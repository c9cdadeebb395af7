"""Everything needed to put a match back on a table."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match, Move
from pocket_cricket.engine.rules import Side


class Mover(StrEnum):
    PERSON = "person"
    CLOCK = "clock"
    COMPUTER = "computer"


class SecretPick(NamedTuple):
    side: Side
    number: int
    mover: Mover


@dataclass(frozen=True, slots=True)
class Sheet:
    id: int
    match: Match
    computer: Side | None = None  # one seat at most: the last person's cannot be handed over
    quick: bool = False
    real_dice: bool = False
    pick: SecretPick | None = None
    movers: tuple[tuple[Mover, ...], ...] = ()  # for each move, in the order of `Match.to_move`
    level: Level = Level.TEST  # as it was chosen, for `opponent`
    series: int | None = None  # for the Urn: the id of the series' first match
    opponent: Side | None = None  # the side that the computer began with, whatever has changed hands since
    guessed: bool = False  # the computer has had to move without the solver
    remote: Side | None = None  # in our record of an online match, the side that was played elsewhere

    def movers_by_side(self) -> list[dict[Side, Mover]]:
        moves = zip(scorebook.steps(self.match), self.movers, strict=True)
        return [dict(zip(before.to_move, movers, strict=True)) for (before, _), movers in moves]

    def after(self, move: Move, *movers: Mover) -> "Sheet":
        return replace(self, match=self.match.play(move), pick=None, movers=(*self.movers, movers))

    def renumbered(self, shift: int) -> "Sheet":
        return replace(self, id=self.id + shift, series=self.series and self.series + shift)

    def undone(self) -> "Sheet | None":
        """Less one roll of real dice, or one ball between two people. None if there is none to take back."""
        match: Match | None = self.match
        if self.remote:
            return None
        if self.real_dice:
            match = self.match.before
        elif self.computer or self.opponent or not self.match.innings:
            return None
        elif not self.pick:
            match = next((m for m in self.match.rewind() if m.between_balls and m is not self.match), None)
        if match is None:
            return None
        return replace(self, match=match, pick=None, movers=self.movers[: match.move_count])

    def level_for(self, side: Side | None) -> Level:
        """Test plays any seat that is handed over."""
        return self.level if side and side is self.opponent else Level.TEST

    @property
    def computer_throughout(self) -> Side | None:
        """The side that the computer has played from the start, against a person, if any."""
        if self.computer is None:
            return None
        throughout = all(
            (mover is Mover.COMPUTER) == (side is self.computer)
            for move in self.movers_by_side()
            for side, mover in move.items()
        )
        return self.computer if throughout else None
