"""Everything needed to put a match back on a table."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match, Move
from pocket_cricket.engine.rules import Game, Side


class Mover(StrEnum):
    PERSON = "person"
    CLOCK = "clock"
    COMPUTER = "computer"


class Style(Enum):
    """How a match is played at the keys."""

    DICE = auto()
    QUICK = auto()
    HAND = auto()
    SCORER = auto()

    @classmethod
    def of(cls, game: Game) -> "Style":
        return {Game.DICE: cls.DICE, Game.HAND: cls.HAND}[game]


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
    level: Level = Level.TEST  # for the side that is the computer's own
    series: int | None = None  # in a contest, the id of its first match
    super_over: bool = False
    tie_counted: bool = False  # whether a super over's tie is in Head to head, where its winner will take it
    stop: str | None = None  # on the Tour, the opponent's name
    to_beat: int | None = None  # in Everyone bats, the best score so far
    finish: str | None = None  # the title of the famous finish that is being chased
    guessed: bool = False  # the computer has had to move without the solver
    remote: Side | None = None  # in our record of an online match, the side that was played elsewhere
    public: bool = False  # whether that side was a stranger
    seats: tuple[Side | None, ...] = ()  # for each move, the seat that the computer was in
    order: int = 0  # higher for a match that was saved later

    # Until a key is pressed: whom the clock moved for, and the number of moves then (None for a pick).
    untold: tuple[Side, int | None] | None = None

    @property
    def style(self) -> Style:
        if self.real_dice:
            return Style.SCORER
        return Style.QUICK if self.quick else Style.of(self.match.rules.game)

    def movers_by_side(self) -> list[dict[Side, Mover]]:
        moves = zip(scorebook.steps(self.match), self.movers, strict=True)
        return [dict(zip(before.to_move, movers, strict=True)) for (before, _), movers in moves]

    def after(self, move: Move, *movers: Mover) -> "Sheet":
        match, seats = self.match.play(move), (*self.seats, self.computer)
        return replace(self, match=match, pick=None, movers=(*self.movers, movers), seats=seats)

    def back_to(self, match: Match) -> "Sheet":
        """The sheet as it was at an earlier point of its match."""
        moves = match.move_count
        return replace(
            self, match=match, pick=None, untold=None, movers=self.movers[:moves], seats=self.seats[:moves]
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
        return replace(self, id=self.id + shift, series=self.series and self.series + shift)

    def undone(self) -> "Sheet | None":
        """This sheet less one roll of real dice, or one ball between two people. None if none may go."""
        match: Match | None = self.match
        if self.remote:
            return None
        if self.real_dice:
            match = self.match.before
        elif self.computer or self.match.rules.computer or not self.match.innings:
            return None
        elif not self.pick:
            match = self.match.before
            while match and not match.between_balls:
                match = match.before
        return self.back_to(match) if match else None

    def level_for(self, side: Side | None) -> Level:
        """The level at which the computer plays a seat. A person's seat always gets Test XI."""
        return self.level if side and side is self.match.rules.computer else Level.TEST

    @property
    def counts_head_to_head(self) -> bool:
        """Whether the result is the two players' own.

        The computer must keep its seat and never guess. Two people must play most of the match themselves.
        """
        own = self.match.rules.computer
        if self.stop or (self.match.rules.opener and not self.tie_counted):
            return False
        stood_in = sum(seat is not own for seat in self.seats)
        return not (stood_in or self.guessed) if own else 2 * stood_in <= len(self.seats)

    @property
    def counts_for_bests(self) -> bool:
        """False for a chase, a super over or the Tour, which are not played on equal terms with the rest."""
        return not (self.stop or self.super_over or self.match.rules.target)

    @property
    def occasion(self) -> str:
        """What kind of match this is, in a word or two, or nothing for an ordinary one."""
        if self.stop:
            return "Tour"
        if self.super_over:
            return "super over"
        if self.series:
            return "Everyone bats" if self.match.rules.solo else "Urn"
        return self.finish or ("chase" if self.match.rules.target else "")

    @property
    def handed_over(self) -> list[Side]:
        """The people's sides that the computer has played for."""
        return [side for side in Side if side in self.seats and side is not self.match.rules.computer]
