"""Everything needed to put a match back on a table."""

from dataclasses import dataclass
from enum import StrEnum

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side


class Mover(StrEnum):
    PERSON = "person"
    CLOCK = "clock"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class SecretPick:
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

    def movers_by_side(self) -> list[dict[Side, Mover]]:
        moves = zip(scorebook.steps(self.match), self.movers, strict=True)
        return [dict(zip(before.to_move, movers, strict=True)) for (before, _), movers in moves]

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
