"""Who plays a side: a person, a team of people, or the computer."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain, count

from .names import LONGEST_NAME, BadName, Name

MOST_BATTERS = 11


def _names(text: str) -> tuple[Name, ...]:
    return tuple(map(Name, text.split(", ")))


LIONS, ROOS = _names("Lions, Roos")
VILLAGE_XI, TEST_XI, LEGEND = COMPUTERS = _names("Village XI, Test XI, Legend")
COUNTRIES = _names(
    "England, Australia, India, Pakistan, Kiwis, Proteas, Windies, Sri Lanka, "
    "Bangladesh, Afghanistan, Ireland, Zimbabwe"
)
MADE_UP_ELEVENS = {
    LIONS: _names("Roary, Shaggy, Paws, Pounce, Growler, Tawny, Claws, Cubby, Purrcy, Fluffy, Snoozer"),
    ROOS: _names("Skipper, Hoppy, Boomer, Waltzer, Boing, Pouch, Springs, Wobbly, Jumper, Bigfoot, Dozy"),
}
_MADE_UP = {name for eleven in MADE_UP_ELEVENS.values() for name in eleven}


class Kind(StrEnum):
    PERSON = "person"
    TEAM = "team"
    COMPUTER = "computer"


@dataclass(frozen=True)
class Player:
    """A team's line-up is its members. Anybody else's is only for the commentary and the card."""

    kind: Kind
    name: Name
    line_up: tuple[Name, ...] = ()  # with none, the batters go by their numbers

    def __post_init__(self) -> None:
        if len(self.line_up) > MOST_BATTERS:
            raise BadName(f"a line-up has at most {MOST_BATTERS} batters")
        for place, name in enumerate(self.line_up):
            if name in self.line_up[:place]:
                raise BadName(f"{name} is in the line-up twice; a short one goes round again by itself")

    @property
    def id(self) -> str:
        """The same for one player in every match. A team is its members, whatever its name or their order."""
        keys = sorted(name.key for name in self.people) if self.kind is Kind.TEAM else [self.name.key]
        return "\n".join([self.kind, *keys])

    @cached_property
    def people(self) -> tuple[Name, ...]:
        """Whoever really presses the keys."""
        if self.kind is Kind.TEAM:
            return real_people(self.line_up)
        return (self.name,) if self.kind is Kind.PERSON else ()

    def in_charge_of(self, batter: Name | None) -> Name:
        """Who really plays for this batter."""
        return batter if batter and self.kind is Kind.TEAM and batter in self.people else self.name

    def bowler(self, over: int) -> Name:
        """Who bowls an over, counting from 0. A team's members take them in turn."""
        return self.people[over % len(self.people)] if self.kind is Kind.TEAM else self.name

    def apart_from(self, opponent: "Player") -> "Player":
        """This player, renamed wherever they share a name with `opponent`, as two people far apart may."""
        theirs = {opponent.name, *opponent.people}
        if self.kind is not Kind.TEAM:
            name = ROOS if self.name == LIONS == opponent.name else self.name.apart_from(theirs)
            if name == self.name:
                return self
            return Player(self.kind, name, _batters_of(name) if self.line_up else ())
        taken, renamed = {*theirs, self.name, *self.line_up}, {}
        for name in (self.name, *self.line_up):
            renamed[name] = name.apart_from(taken) if name in theirs else name
            taken.add(renamed[name])
        return Player(Kind.TEAM, renamed[self.name], tuple(renamed[name] for name in self.line_up))


def real_people(line_up: Sequence[Name]) -> tuple[Name, ...]:
    """A line-up less any made-up batters that fill it out. A single Skipper or Fluffy is somebody's name."""
    real = tuple(name for name in line_up if name not in _MADE_UP)
    return real if len(line_up) - len(real) > 1 else tuple(line_up)


def for_a_person(name: Name) -> Name:
    """The name, numbered if it is one of the computer's."""
    return name.apart_from(COMPUTERS)


def person(name: Name) -> Player:
    return Player(Kind.PERSON, for_a_person(name), _batters_of(for_a_person(name)))


def computer(name: Name, against: Player) -> Player:
    eleven = MADE_UP_ELEVENS[LIONS if against.line_up == MADE_UP_ELEVENS[ROOS] else ROOS]
    return Player(Kind.COMPUTER, name, eleven)


def with_line_up(name: Name, line_up: Sequence[Name]) -> Player:
    """The player that the notation and the protocol mean by a name and a line-up.

    That is a team, unless the line-up has nobody real in it but the name itself.
    """
    is_one_person = real_people(line_up) in ((), (name,))
    return Player(Kind.PERSON if is_one_person else Kind.TEAM, name, tuple(line_up))


def name_for_team(members: Sequence[Name], taken: Container[Name]) -> Name:
    """Ann's XI, after the first member whose name fits and is free, or else Team, with a number."""
    fitting = (Name(f"{member}'s XI") for member in members if len(f"{member}'s XI") <= LONGEST_NAME)
    numbered = (Name(f"Team {number}") for number in count(1))
    return next(name for name in chain(fitting, numbered) if name not in taken and name not in members)


def _batters_of(name: Name) -> tuple[Name, ...]:
    """A person bats under their own name, unless they play as Lions, Roos or a country."""
    return MADE_UP_ELEVENS.get(name, () if name in COUNTRIES else (name,))
