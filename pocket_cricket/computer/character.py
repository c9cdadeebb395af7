"""An opponent with a habit that can be read from the last picks, as on the Tour."""

from random import Random
from typing import NamedTuple

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.hand import NUMBERS
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side

from .phrasebook import Before, Habit

PICKS_ON_SHOW = 5  # no habit looks further back
CHANGES_AT = 5  # wickets


class Character(NamedTuple):
    habit: Habit | None = None  # with none, it plays at the match's level
    fidelity: float = 0  # the chance of following the habit on a ball, and not picking at random
    second_habit: Habit | None = None  # taken up at the fifth wicket

    def has_changed(self, match: Match) -> bool:
        return self.second_habit is not None and match.innings[-1].wickets >= CHANGES_AT

    def expected(self, match: Match, side: Side) -> int | None:
        """The number that the habit points to on the next ball, from the picks that are on show."""
        before = Before.start()
        for own, other in scorebook.latest_picks(match, side, PICKS_ON_SHOW):
            before.add(own - 1, other - 1)
        habit = self.second_habit if self.has_changed(match) else self.habit
        number = habit.predict(before) if habit else None
        return None if number is None else number + 1

    def pick(self, match: Match, side: Side, rng: Random) -> int:
        expected = self.expected(match, side)
        return expected if expected and rng.random() < self.fidelity else rng.choice(NUMBERS)
