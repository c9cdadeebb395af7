"""Guesses a player's next number from the balls so far.

Many small theories each keep a tally, such as "it depends on their last pick" or "it is my last pick plus
something". The guess is their average, weighted by belief. Each pick updates the beliefs by Bayes' rule.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul
from typing import NamedTuple

from .theories import Model, Situation, Theory, theories

SWITCH_RATE = 0.002  # the chance, each ball, that the player changes habit and belief returns to the prior
NO_PICKS = (0.0,) * 6


class Guess(NamedTuple):
    chances: list[float]  # of each number
    batting: bool
    theories: list[Theory]
    # The next three are keyed by each theory's name.
    forecasts: dict[str, Sequence[float]]
    prior_beliefs: dict[str, float]
    beliefs: dict[str, float]


def _normalised(weights: dict[str, float]) -> dict[str, float]:
    whole = sum(weights.values())
    return {name: weight / whole for name, weight in weights.items()}


@dataclass
class Habits:
    tallies: dict[str, list[float]] = field(default_factory=dict)
    beliefs: dict[str, dict[str, float]] = field(default_factory=dict)  # by role, then by theory

    def guess(self, situation: Situation) -> Guess:
        models, held = theories(situation)
        models += (Model(theory.name, self._forecast(theory), theory.prior_belief) for theory in held)
        forecasts = {model.name: model.forecast for model in models}
        prior_beliefs = _normalised({model.name: model.prior_belief for model in models})
        # A theory that the saved beliefs lack starts from its prior belief.
        known = self.beliefs.get(str(situation.batting), {})
        beliefs = _normalised({name: known.get(name, prior) for name, prior in prior_beliefs.items()})
        by_number = zip(*forecasts.values(), strict=True)
        chances = [sum(map(mul, beliefs.values(), column)) for column in by_number]
        return Guess(chances, situation.batting, held, forecasts, prior_beliefs, beliefs)

    def learn(self, guess: Guess, pick: int) -> None:
        scale = (1 - SWITCH_RATE) / guess.chances[pick]
        self.beliefs[str(guess.batting)] = {
            name: scale * belief * guess.forecasts[name][pick] + SWITCH_RATE * guess.prior_beliefs[name]
            for name, belief in guess.beliefs.items()
        }
        for theory in guess.theories:
            key, discount = theory.tally, theory.discount
            tally = [discount * count for count in self.tallies.get(key, NO_PICKS)]
            tally[theory.order.index(pick)] += 1
            self.tallies[key] = tally

    def _forecast(self, theory: Theory) -> Sequence[float]:
        tally, strength = self.tallies.get(theory.tally, NO_PICKS), theory.prior_strength
        total, forecast = sum(tally) + strength, [0.0] * 6
        for number, count, prior in zip(theory.order, tally, theory.prior, strict=True):
            forecast[number] = (count + strength * prior) / total
        return forecast
