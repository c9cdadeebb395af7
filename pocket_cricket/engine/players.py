"""Who plays a side: a person, a team of people, or the computer."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, count

from .names import LONGEST_NAME, BadName, Name, distinct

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


class Kind(StrEnum):
    PERSON = "person"
    TEAM = "team"
    COMPUTER = "computer"


@dataclass(frozen=True)
class Player:
    """Whoever plays a side. A batter in the line-up who is not one of its `people` is made up."""

    kind: Kind
    name: Name
    line_up: tuple[Name, ...] = ()  # with none, the batters go by their numbers
    members: tuple[Name, ...] = ()  # a team's people, in their bowling order

    def __post_init__(self) -> None:
        if len(self.line_up) > MOST_BATTERS:
            raise BadName(f"a line-up has at most {MOST_BATTERS} batters")
        for place, name in enumerate(self.line_up):
            if name in self.line_up[:place]:
                raise BadName(f"{name} is in the line-up twice; a short one goes round again by itself")
        if len(set(self.members) & set(self.line_up)) < len(self.members):
            raise BadName("each of a team's people must be in its line-up, and be named once")

    @property
    def id(self) -> str:
        """The same for one player in every match. A team is its members, whatever its name or their order."""
        keys = sorted(name.key for name in self.people) if self.kind is Kind.TEAM else [self.name.key]
        return "\n".join([self.kind, *keys])

    @property
    def people(self) -> tuple[Name, ...]:
        """Whoever really presses the keys."""
        return (self.name,) if self.kind is Kind.PERSON else self.members

    def in_charge_of(self, batter: Name | None) -> Name:
        """Who really plays for this batter."""
        return batter if batter and batter in self.members else self.name

    def bowler(self, over: int) -> Name:
        """Who bowls an over, counting from 0. A team's members take them in turn."""
        return self.members[over % len(self.members)] if self.members else self.name

    def renamed(self, names: Mapping[Name, Name]) -> "Player":
        """The same player and batters, with each name that is a key of `names` replaced by its value."""
        name, *line_up = (names.get(each, each) for each in (self.name, *self.line_up))
        return Player(self.kind, name, tuple(line_up), tuple(names.get(each, each) for each in self.members))

    def apart_from(self, opponent: "Player") -> "Player":
        """This player, renamed wherever they share a name with `opponent`, as two people far apart may."""
        if self.kind is Kind.PERSON and self.name == LIONS == opponent.name:
            lions, roos = ((side, *MADE_UP_ELEVENS[side]) for side in (LIONS, ROOS))
            return self.renamed(dict(zip(lions, roos, strict=True)))
        theirs, names = {opponent.name, *opponent.people}, dict[Name, Name]()
        for name in distinct(self.name, *self.people):
            if name in theirs:
                names[name] = name.apart_from({*theirs, self.name, *self.line_up, *names.values()})
        return self.renamed(names)


def for_a_person(name: Name) -> Name:
    """The name, numbered if it is one of the computer's."""
    return name.apart_from(COMPUTERS)


def person(name: Name) -> Player:
    return Player(Kind.PERSON, for_a_person(name), _batters_of(for_a_person(name)))


def team(name: Name, members: Sequence[Name]) -> Player:
    """A team that bats and bowls in this order."""
    return Player(Kind.TEAM, name, tuple(members), tuple(members))


def computer(name: Name, against: Player) -> Player:
    has_a_roo = not set(against.line_up).isdisjoint(MADE_UP_ELEVENS[ROOS])
    return Player(Kind.COMPUTER, name, MADE_UP_ELEVENS[LIONS if has_a_roo else ROOS])


def with_people(name: Name, line_up: Sequence[Name], people: Sequence[Name]) -> Player:
    """A team of these people, or one person if there are none but `name` itself."""
    if tuple(people) in ((), (name,)):
        return Player(Kind.PERSON, name, tuple(line_up))
    return Player(Kind.TEAM, name, tuple(line_up), tuple(people))


def name_for_team(members: Sequence[Name], taken: Container[Name]) -> Name:
    """Ann's XI, after the first member whose name fits and is free, or else Team, with a number."""
    fitting = (Name(f"{member}'s XI") for member in members if len(f"{member}'s XI") <= LONGEST_NAME)
    numbered = (Name(f"Team {number}") for number in count(1))
    return next(name for name in chain(fitting, numbered) if name not in taken and name not in members)


def _batters_of(name: Name) -> tuple[Name, ...]:
    """A person bats under their own name, unless they play as Lions, Roos or a country."""
    return MADE_UP_ELEVENS.get(name, () if name in COUNTRIES else (name,))
