"""The questions that an occasion answers, with the usual answer to each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Flag, StrEnum, auto
from types import UnionType
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, Self, cast

from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Chase, Rules, Side, TwoInnings

if TYPE_CHECKING:
    from pocket_cricket.computer.character import Character

    from .occasion import Occasion

SUPER_OVER_WICKETS = 2
SUPER_OVER_OPENING = f"Super over, {SUPER_OVER_WICKETS} wickets"

Honour = tuple[str, ...]
"""What a contest has the records count, such as wins of one famous finish. It ends with the player's id."""


class Counts(Flag):
    """What a match counts towards."""

    NOTHING = 0
    HEAD_TO_HEAD = auto()
    CAREERS = auto()  # runs, wickets and averages
    BESTS = auto()  # highest scores and totals, and best bowling
    CONTEST = auto()
    EVERYTHING = HEAD_TO_HEAD | CAREERS | BESTS | CONTEST


class Sequel(StrEnum):
    """A match that a result may offer next."""

    AGAIN = "Again"
    SWAP = "Swap"
    SUPER_OVER = "Super over"


class Fixture(NamedTuple):
    """A match that is yet to be played."""

    rules: Rules
    occasion: "Occasion"


class Played(Protocol):
    """What a contest may know of a saved match."""

    @property
    def id(self) -> int: ...
    @property
    def match(self) -> Match: ...
    @property
    def occasion(self) -> "Occasion": ...
    @property
    def counts_towards(self) -> Counts: ...


class BaseOccasion:
    """Each occasion is a frozen dataclass that inherits these answers. Its fields are saved as JSON."""

    kind: ClassVar[str]  # saved with each match, so it must not change
    shapes: ClassVar[type | UnionType] = TwoInnings | Chase  # that it can be played in
    has_super_overs: ClassVar[bool] = True
    is_super_over: bool = False
    # Whether choosing it commits the players, so that it counts as begun even with no moves.
    is_binding: ClassVar[bool] = False
    is_lost_if_left: ClassVar[bool] = False  # if so it cannot be taken up again

    def label(self, rules: Rules) -> str:
        """A word or two for a list of matches, or nothing."""
        raise NotImplementedError

    def counts_towards(self, rules: Rules) -> Counts:
        """What it counts towards if everybody plays their own part."""
        return Counts.CONTEST

    def honours(self, rules: Rules, winner: Side | None) -> list[Honour]:
        """What the records are to count for a result, or for a match that was lost by leaving it."""
        return []

    def sequels(self, match: Match) -> dict[Sequel, Fixture]:
        """What its result offers besides a super over: the same again, and the other side's turn to chase."""
        rules = scorebook.rules_for_rematch(match)
        offered = {Sequel.AGAIN: rules}
        if isinstance(rules.shape, Chase):
            offered[Sequel.SWAP] = replace(rules, shape=replace(rules.shape, first=rules.shape.first.other))
        return {sequel: Fixture(rules, cast("Occasion", self)) for sequel, rules in offered.items()}

    def opening(self, rules: Rules) -> str:
        """The line under the batter and the bowler, at the start of a match with no toss."""
        return phrases.length(rules).capitalize()

    def seats_may_change(self, rules: Rules) -> bool:
        """Whether a seat may be handed to the computer, or taken from it. It keeps its own in a contest."""
        return rules.computer is None

    def is_long(self, rules: Rules) -> bool:
        """Whether its game's menu offers it when it is left. A short match never displaces a long one."""
        return False

    def series_name(self, rules: Rules) -> str:
        """Of the series that share this name, only the latest can go on."""
        return self.contest.kind

    def renumbered(self, shift: int) -> Self:
        """The same occasion, once `shift` has been added to every match's id."""
        return self

    @property
    def contest(self) -> "Occasion":
        """The occasion whose screen and standings it belongs to. That is itself, but for a super over."""
        return cast("Occasion", self)

    @property
    def forfeits(self) -> Counts:
        """What an earlier match has ruled out for it."""
        return Counts.NOTHING

    @property
    def settled_id(self) -> int | None:
        """The id of the tied match that it settles."""
        return None

    @property
    def series(self) -> int | None:
        """In a contest of several matches, the id of the first."""
        return None

    @property
    def to_beat(self) -> int | None:
        """The score to show beside an innings that has no target."""
        return None

    @property
    def opponent(self) -> "Character | None":
        """The character that the computer plays, whose last picks are then kept on show."""
        return None


@dataclass(frozen=True)
class InSeries(BaseOccasion):
    """One of several matches, whose standings say what is played next."""

    first_id: int

    @property
    def series(self) -> int:
        return self.first_id

    def sequels(self, match: Match) -> dict[Sequel, Fixture]:
        return {}

    def renumbered(self, shift: int) -> Self:
        return replace(self, first_id=self.first_id + shift)


def unfinished(matches: Sequence[Played]) -> Played | None:
    """A series' match that was left. It has to be finished, so nobody escapes a defeat by leaving."""
    return next((played for played in matches if not played.match.result), None)
