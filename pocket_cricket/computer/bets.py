"""How far to leave the equilibrium on one ball, given a guess at the other pick and a purse to risk."""

from collections.abc import Sequence
from operator import mul

from .duel import Duel

STAKE = 0.33  # of the purse, on one ball
WORTH_A_BET = 0.01  # of what the ball is worth
CAUTION = 0.35  # 1 would grow the purse fastest, and 0 would win most until the purse ran out


def edges(duel: Duel, batting: bool) -> list[list[float]]:
    """What each of Legend's numbers is worth against each of theirs, above the equilibrium."""

    def edge(mine: int, theirs: int) -> float:
        to_the_batter = 0.0 if mine == theirs else duel.gains[mine if batting else theirs]
        return to_the_batter - duel.value if batting else duel.value - to_the_batter

    return [[edge(mine, theirs) for theirs in range(6)] for mine in range(6)]


def winnings(duel: Duel, batting: bool, mix: Sequence[float], theirs: int) -> float:
    return sum(chance * row[theirs] for chance, row in zip(mix, edges(duel, batting), strict=True))


def best_mix(duel: Duel, batting: bool, guess: Sequence[float], purse: float) -> list[float]:
    """Backs the best number, or the best few: a spread bet hopes for less, but seldom empties the purse."""
    safe, table = duel.mix(batting), edges(duel, batting)
    hopes = [sum(map(mul, guess, row)) for row in table]
    if purse <= 0 or max(hopes) < WORTH_A_BET * max(duel.gains):
        return safe
    best_first = sorted((n for n in range(6) if hopes[n] > 0), key=lambda n: -hopes[n])
    bets = []
    for count in range(1, len(best_first) + 1):
        backed = best_first[:count]
        returns = [sum(column) / count for column in zip(*(table[n] for n in backed), strict=True)]
        bets.append((*_weigh(returns, guess, purse), backed))
    _, share, backed = max(bets)
    return [
        (1 - share) * chance + (share / len(backed) if n in backed else 0) for n, chance in enumerate(safe)
    ]


def _weigh(returns: Sequence[float], guess: Sequence[float], purse: float) -> tuple[float, float]:
    """A bet's merit, and the share of the mix that it should have. `returns` is by their number."""
    hope, risk = sum(map(mul, guess, returns)), -min(returns)
    fear = CAUTION * sum(chance * won**2 for chance, won in zip(guess, returns, strict=True))
    share = min(1.0, purse * hope / fear)
    if share * risk > STAKE * purse:
        share = STAKE * purse / risk
    return share * hope - share**2 * fear / (2 * purse), share
