"""A person's tally against one of the computer's levels, in words."""

from pocket_cricket.computer.levels import Level
from pocket_cricket.table.records import Tally


def standing(tally: Tally, level: Level) -> list[str]:
    won, lost, _ = tally
    if won == lost:
        return [f"All square at {won}-{lost}", f"Level at {won}-{lost}"]
    if won > lost:
        return [f"You lead {won}-{lost}"]
    return [f"{level.capitalize()} leads {lost}-{won}", f"You trail {won}-{lost}"]
