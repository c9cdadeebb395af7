"""Reviews a match with the solver: the chance of winning ball by ball, and the turning point."""

from typing import NamedTuple

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side

from .odds import Odds


class HomeChance(NamedTuple):
    match: Match
    home: float  # home's chance


def chances(match: Match, odds: Odds) -> list[HomeChance]:
    """Home's chance at the start of play, and after every ball."""
    marks = (
        after
        for before, after in scorebook.steps(match)
        if after.ball or (after.innings and not before.innings)
    )
    opening = [match.after_move(0)] if match.rules.opener else []
    return [HomeChance(mark, odds.chance(mark, Side.HOME)) for mark in (*opening, *marks)]


def turning_point(points: list[HomeChance]) -> int:
    """The index of the ball that did most for the winner, or with no winner, of the biggest swing."""
    result = points[-1].match.result
    winner = result.winner if result else None

    def swing(at: int) -> float:
        change = points[at].home - points[at - 1].home
        if winner is None:
            return abs(change)
        return change if winner is Side.HOME else -change

    return max(range(1, len(points)), key=swing)
