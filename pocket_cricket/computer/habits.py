"""Guesses a player's next number from the balls so far.

Many small theories each keep a tally, such as "it depends on their last pick" or "it is my last pick plus
something". The guess is their blend, and each pick moves belief towards the theories that expected it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul
from typing import NamedTuple

from .theories import Model, Situation, Theory, theories

CHANGE_OF_HEART = 0.002  # the chance, each ball, that belief starts afresh
NO_PICKS = (0.0,) * 6


class Guess(NamedTuple):
    chances: list[float]  # of each number
    batting: bool
    theories: list[Theory]
    # By each theory's name.
    forecasts: dict[str, Sequence[float]]
    appeals: dict[str, float]
    beliefs: dict[str, float]


def _shares(weights: dict[str, float]) -> dict[str, float]:
    whole = sum(weights.values())
    return {name: weight / whole for name, weight in weights.items()}


@dataclass
class Habits:
    tallies: dict[str, list[float]] = field(default_factory=dict)
    beliefs: dict[str, dict[str, float]] = field(default_factory=dict)  # by role, then by theory

    def guess(self, situation: Situation) -> Guess:
        models, held = theories(situation)
        models += (Model(theory.name, self._forecast(theory), theory.appeal) for theory in held)
        forecasts = {model.name: model.forecast for model in models}
        appeals = _shares({model.name: model.appeal for model in models})
        # A theory that is newer than these beliefs starts as it would with a stranger.
        known = self.beliefs.get(str(situation.batting), {})
        beliefs = _shares({name: known.get(name, appeal) for name, appeal in appeals.items()})
        by_number = zip(*forecasts.values(), strict=True)
        chances = [sum(map(mul, beliefs.values(), column)) for column in by_number]
        return Guess(chances, situation.batting, held, forecasts, appeals, beliefs)

    def learn(self, guess: Guess, pick: int) -> None:
        scale = (1 - CHANGE_OF_HEART) / guess.chances[pick]
        self.beliefs[str(guess.batting)] = {
            name: scale * belief * guess.forecasts[name][pick] + CHANGE_OF_HEART * guess.appeals[name]
            for name, belief in guess.beliefs.items()
        }
        for theory in guess.theories:
            key, memory = theory.tally, theory.memory
            tally = [memory * count for count in self.tallies.get(key, NO_PICKS)]
            tally[theory.order.index(pick)] += 1
            self.tallies[key] = tally

    def _forecast(self, theory: Theory) -> Sequence[float]:
        tally, doubt = self.tallies.get(theory.tally, NO_PICKS), theory.doubt
        total, forecast = sum(tally) + doubt, [0.0] * 6
        for number, count, hunch in zip(theory.order, tally, theory.hunch, strict=True):
            forecast[number] = (count + doubt * hunch) / total
        return forecast
