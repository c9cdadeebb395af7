"""One player's progress on the Tour, which the records work out from the saved matches."""

from typing import NamedTuple

from pocket_cricket.computer.stars import Star

STARS_TO_PASS = 2
FAILURES_FOR_A_HINT, FAILURES_TO_BE_TOLD = 2, 4


class Progress(NamedTuple):
    """At one stop."""

    stars: tuple[Star, ...] = ()
    failures: int = 0  # a tie is one

    def after(self, star: Star, won: bool) -> "Progress":
        if won:
            return self._replace(stars=tuple(sorted({*self.stars, star})))
        return self._replace(failures=self.failures + 1)

    @property
    def passed(self) -> bool:
        return len(self.stars) >= STARS_TO_PASS

    @property
    def next_star(self) -> Star | None:
        return next((star for star in Star if star not in self.stars), None)

    @property
    def has_hint(self) -> bool:
        return self.failures >= FAILURES_FOR_A_HINT

    @property
    def is_told(self) -> bool:
        """Whether the habit has been given away."""
        return self.failures >= FAILURES_TO_BE_TOLD or self.next_star is None


class Tour(NamedTuple):
    stops: list[Progress]  # in order

    @property
    def reached(self) -> int:
        """The index of the first stop that has not been passed, or the number of stops if all have."""
        return next((at for at, stop in enumerate(self.stops) if not stop.passed), len(self.stops))

    @property
    def stars(self) -> int:
        return sum(len(stop.stars) for stop in self.stops)

    @property
    def next_stop(self) -> int:
        """The index of the stop with the next star to be won, or the number of stops if none is left."""
        if self.reached < len(self.stops):
            return self.reached
        return next((at for at, stop in enumerate(self.stops) if stop.next_star), len(self.stops))
