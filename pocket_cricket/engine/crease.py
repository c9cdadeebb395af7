"""Who is batting, and who is next."""

from typing import NamedTuple

from .rules import Rules, Side
from .scoreboard import Ball, Dismissal


class Batter(NamedTuple):
    """One visit to the crease. A name that comes round again begins another."""

    number: int
    name: str | None
    runs: int = 0
    balls: int = 0  # no-balls too
    out: Dismissal | None = None

    @property
    def label(self) -> str:
        return self.name or f"No. {self.number}"

    def after(self, ball: Ball) -> "Batter":
        return Batter(self.number, self.name, self.runs + ball.hit, self.balls + 1, ball.wicket)


class Crease(NamedTuple):
    batters: tuple[Batter, ...]  # the striker first
    waiting: tuple[str | None, ...]

    @classmethod
    def opening(cls, rules: Rules, side: Side) -> "Crease":
        """Dice cricket has two batters in, unless the line-up is of one. Hand cricket has one."""
        count = rules.game.laws.batters_in
        names = rules.line_up(side) or (None,) * count
        return cls(tuple(Batter(number, name) for number, name in enumerate(names[:count], 1)), names[count:])

    @property
    def striker(self) -> Batter:
        return self.batters[0]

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
