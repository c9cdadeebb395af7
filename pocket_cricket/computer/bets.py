"""Sizes Legend's bet: how far to leave the equilibrium on one ball, given a forecast and a purse."""

from collections.abc import Sequence
from operator import mul

from .duel import Duel

STAKE = 0.33  # the largest share of the purse that one ball may lose
WORTH_A_BET = 0.01  # the smallest edge to bet on, as a share of the ball's largest gain
RISK_AVERSION = 0.35  # 1 is the Kelly bet, which grows the purse fastest; 0 wins most until it runs out


def edges(duel: Duel, batting: bool) -> list[list[float]]:
    """The payoff above the equilibrium's value, indexed by Legend's number and then the player's."""

    def edge(mine: int, theirs: int) -> float:
        to_the_batter = 0.0 if mine == theirs else duel.gains[mine if batting else theirs]
        return to_the_batter - duel.value if batting else duel.value - to_the_batter

    return [[edge(mine, theirs) for theirs in range(6)] for mine in range(6)]


def winnings(duel: Duel, batting: bool, mix: Sequence[float], theirs: int) -> float:
    return sum(chance * row[theirs] for chance, row in zip(mix, edges(duel, batting), strict=True))


def best_mix(duel: Duel, batting: bool, guess: Sequence[float], purse: float) -> list[float]:
    """The equilibrium mix, shifted towards the best number, or the best few to spread the risk."""
    safe, table = duel.mix(batting), edges(duel, batting)
    means = [sum(map(mul, guess, row)) for row in table]
    if purse <= 0 or max(means) < WORTH_A_BET * max(duel.gains):
        return safe
    best_first = sorted((n for n in range(6) if means[n] > 0), key=lambda n: -means[n])
    bets = []
    for count in range(1, len(best_first) + 1):
        backed = best_first[:count]
        returns = [sum(column) / count for column in zip(*(table[n] for n in backed), strict=True)]
        bets.append((*_size_bet(returns, guess, purse), backed))
    _, share, backed = max(bets)
    each = share / len(backed)
    return [(1 - share) * chance + (each if n in backed else 0) for n, chance in enumerate(safe)]


def _size_bet(returns: Sequence[float], guess: Sequence[float], purse: float) -> tuple[float, float]:
    """A bet's utility, and its share of the mix. `returns` is its payoff against each number."""
    mean, worst_loss = sum(map(mul, guess, returns)), -min(returns)
    second_moment = sum(chance * won**2 for chance, won in zip(guess, returns, strict=True))
    penalty = RISK_AVERSION * second_moment
    share = min(1.0, purse * mean / penalty)
    if share * worst_loss > STAKE * purse:
        share = STAKE * purse / worst_loss
    return share * mean - share**2 * penalty / (2 * purse), share
