"""A player's tally against the computer, in words."""

from pocket_cricket.engine.rules import Rules
from pocket_cricket.table.records import Tally


def standing(tally: Tally | None, rules: Rules) -> list[str]:
    """No wording at all, until a match has been finished."""
    if not (tally and any(tally) and rules.computer):
        return []
    won, lost, _ = tally
    if won == lost:
        return [f"All square at {won}-{lost}", f"Level at {won}-{lost}"]
    if won > lost:
        return [f"You lead {won}-{lost}"]
    return [f"{rules.name(rules.computer)} leads {lost}-{won}", f"You trail {won}-{lost}"]
