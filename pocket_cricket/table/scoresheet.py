"""The open record of a match: its moves, who made each, and what it counts for. Anybody may see it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from pocket_cricket.computer.levels import Level
from pocket_cricket.contests.base import Counts
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.engine.rules import Game, Side

if TYPE_CHECKING:
    from pocket_cricket.contests.occasion import Occasion

GUEST = Name("Guest")  # whoever has taken the computer's own seat


class Mover(StrEnum):
    PERSON = "person"
    CLOCK = "clock"
    COMPUTER = "computer"


class Style(StrEnum):
    """How a match is played at the keys."""

    DICE = auto()
    QUICK = auto()
    HAND = auto()
    SCORER = auto()

    @classmethod
    def of(cls, game: Game) -> "Style":
        return cls(game)


class Mode(StrEnum):
    """A game as Home offers it. Each has its own settings and its own contests."""

    DICE = "dice"
    HAND = "hand"
    SCORER = "scorer"

    @classmethod
    def of(cls, style: Style) -> "Mode":
        return cls.DICE if style is Style.QUICK else cls(style)

    @property
    def game(self) -> Game:
        return Game.HAND if self is Mode.HAND else Game.DICE


@dataclass(frozen=True)
class Local:
    """Both sides were played on this device."""


@dataclass(frozen=True)
class Online:
    """The two sides were played on two devices."""

    side: Side  # the one that was played on this device
    public: bool  # whether the other was a stranger


Venue = Local | Online
LOCAL = Local()


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """A match, with who made each move and what it is played for."""

    id: int
    match: Match
    style: Style
    occasion: "Occasion" = FRIENDLY
    venue: Venue = LOCAL
    level: Level = Level.TEST  # for the side that is the computer's own
    movers: tuple[tuple[Mover, ...], ...] = ()  # for each move, in the order of `Match.to_move`
    seats: tuple[Side | None, ...] = ()  # for each move, the seat that the computer was in
    guessed: bool = False  # the computer has had to move without the solver

    def __post_init__(self) -> None:
        rules = self.match.rules
        if (self.style is Style.HAND) != (rules.game is Game.HAND):
            raise ValueError(f"{rules.game} cricket has no {self.style} style")
        if not isinstance(rules.shape, self.occasion.shapes):
            raise ValueError(f"a match of that shape is no {self.occasion.kind}")
        if self.is_online and self.occasion != FRIENDLY:
            raise ValueError("only a friendly is played online")

    @property
    def real_dice(self) -> bool:
        return self.style is Style.SCORER

    @property
    def begun(self) -> bool:
        """A match that has not begun is in no list, and leaves the last result open."""
        return self.match.move is not None or self.occasion.is_binding

    @property
    def is_online(self) -> bool:
        return isinstance(self.venue, Online)

    @property
    def own_sides(self) -> set[Side]:
        """The sides that belong to people at this device."""
        if isinstance(self.venue, Online):
            return {self.venue.side}
        return {side for side in Side if side is not self.match.rules.computer}

    @property
    def seats_may_change(self) -> bool:
        """Whether a seat may be handed to the computer now, or taken from it."""
        is_playable = not (self.real_dice or self.is_online or self.match.result)
        return is_playable and self.occasion.seats_may_change(self.match.rules)

    def movers_by_side(self) -> list[dict[Side, Mover]]:
        moves = zip(scorebook.steps(self.match), self.movers, strict=True)
        return [dict(zip(before.to_move, movers, strict=True)) for (before, _), movers in moves]

    def level_for(self, side: Side | None) -> Level:
        """The level at which the computer plays a seat. A person's seat always gets Test XI."""
        return self.level if side and side is self.match.rules.computer else Level.TEST

    @property
    def counts_towards(self) -> Counts:
        """What this match counts towards: all that its occasion does, less what was not fairly played for."""
        if self.guest_played:
            return Counts.NOTHING
        rules = self.match.rules
        counts = self.occasion.counts_towards(rules) & ~self.occasion.forfeits
        if rules.computer:
            is_their_own_result = not self.guessed
        else:
            is_their_own_result = 2 * self.seats.count(None) >= len(self.seats)
        if not is_their_own_result:
            counts &= ~Counts.HEAD_TO_HEAD
        if rules.target and any(side is rules.opener for _, side in self.stand_ins()):
            counts &= ~Counts.CONTEST
        return counts

    @property
    def is_void(self) -> bool:
        """Whether it counts for nothing because of who played it."""
        return self.guest_played or bool(
            self.occasion.counts_towards(self.match.rules) and not self.counts_towards
        )

    @property
    def guest_played(self) -> bool:
        """Whether a person has played from the computer's own seat, and so could have thrown the match."""
        return self.match.rules.computer is not None and self._has_stand_ins

    @property
    def _has_stand_ins(self) -> bool:
        """Whether the computer has ever been out of its place. It has none in a match between people."""
        own = self.match.rules.computer
        # A secret pick can be made from a seat, and the seat handed back before the ball is played.
        picks = [movers for movers in set(self.movers) if len(movers) == len(Side)]
        return self.seats.count(own) < len(self.seats) or any(
            (Mover.COMPUTER in each) != bool(own) for each in picks
        )

    def stand_ins(self) -> scorebook.StandIns:
        """The balls that the computer played for a person, or a guest for it. All credit follows this."""
        own, found = self.match.rules.computer, {}
        if not self._has_stand_ins:
            return {}  # as in most matches
        moves = zip(scorebook.steps(self.match), self.movers_by_side(), self.seats, strict=True)
        for (_, after), movers, seat in moves:
            for side in Side if after.ball else ():
                by_computer = movers[side] is Mover.COMPUTER if side in movers else seat is side
                if by_computer != (side is own):
                    found[after.move_count, side] = TEST_XI if by_computer else GUEST
        return found

    @property
    def handed_over(self) -> list[Side]:
        """The people's sides whose seats the computer has had."""
        return [side for side in Side if side in self.seats and side is not self.match.rules.computer]
