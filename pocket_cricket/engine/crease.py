"""Who is batting, and who is next."""

from typing import NamedTuple

from .names import Name
from .rules import Rules, Side
from .scoreboard import Ball, Dismissal


class Batter(NamedTuple):
    """One visit to the crease. A name that comes round again begins another."""

    number: int
    name: Name | None
    runs: int = 0
    balls: int = 0  # no-balls too
    out: Dismissal | None = None

    @property
    def label(self) -> Name:
        return self.name or Name(f"No. {self.number}")

    def after(self, ball: Ball) -> "Batter":
        return Batter(self.number, self.name, self.runs + ball.hit, self.balls + 1, ball.wicket)


class Crease(NamedTuple):
    batters: tuple[Batter, ...]  # the striker first
    waiting: tuple[Name | None, ...]

    @classmethod
    def opening(cls, rules: Rules, side: Side) -> "Crease":
        """A line-up of two bats one at a time, or whoever was out would come straight back in."""
        usual = rules.game.laws.batters_in
        names = rules.player(side).line_up or (None,) * (usual + 1)
        count = usual if len(names) > usual else 1
        return cls(tuple(Batter(number, name) for number, name in enumerate(names[:count], 1)), names[count:])

    @property
    def striker(self) -> Batter:
        return self.batters[0]

    @property
    def is_one_person(self) -> bool:
        return len(self.batters) == 1 and not self.waiting

    def with_striker(self, striker: Batter) -> "Crease":
        return Crease((striker, *self.batters[1:]), self.waiting)

    def next_in(self) -> "Crease":
        """Whoever is out joins the back of the queue, so nobody is ever at both ends."""
        name, *waiting = *self.waiting, self.striker.name
        number = max(batter.number for batter in self.batters) + 1
        return Crease((Batter(number, name), *self.batters[1:]), tuple(waiting))

    def crossed(self) -> "Crease":
        return Crease(self.batters[::-1], self.waiting)


NOBODY_IN = Crease((), ())
