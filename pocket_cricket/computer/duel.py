"""One ball of hand cricket as a zero-sum game.

The batter wins `gains[i]` by playing number i + 1, or nothing if the bowler plays it too.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

NEGLIGIBLE = 1e-12


class Duel(NamedTuple):
    gains: Sequence[float]
    value: float
    batter: list[float]
    bowler: list[float]

    def mix(self, batting: bool) -> list[float]:
        return self.batter if batting else self.bowler


def equilibrium(gains: Sequence[float]) -> Duel:
    """Solve the duel. The batter mixes the k best numbers in inverse proportion to gain, for the best k."""
    if max(gains) < NEGLIGIBLE:
        # The match is as good as over. Play on for runs, with stakes too small to count.
        gains = [NEGLIGIBLE * runs for runs in range(2, len(gains) + 2)]
    best_first = sorted((i for i, gain in enumerate(gains) if gain > 0), key=lambda i: -gains[i])
    sums = list(accumulate(1 / gains[i] for i in best_first))
    value, last = max((k / total, k) for k, total in enumerate(sums))
    batter, bowler = [0.0] * len(gains), [0.0] * len(gains)
    for i in best_first[: last + 1]:
        batter[i] = 1 / gains[i] / sums[last]
        bowler[i] = max(0.0, 1 - value / gains[i])
    return Duel(gains, value, batter, bowler)
