"""What the six keys stand for."""

from pocket_cricket.engine.dice import Die, Stance
from pocket_cricket.engine.match import Choice, Decision

KEYS = (1, 2, 3, 4, 5, 6)
PAGE_BEFORE, PAGE_AFTER, WHITE = 4, 5, 6
COLOURS = dict(zip(KEYS, ("red", "yellow", "black", "green", "yellow", "white"), strict=True))
DICE = dict(zip(KEYS, Die, strict=True))
_KEY_OF = {die: key for key, die in DICE.items()}


def key_for(choice: Choice) -> int:
    if isinstance(choice, Stance):
        choice = choice.die
    if isinstance(choice, Die):
        return _KEY_OF[choice]
    if isinstance(choice, Decision):
        return 1 if choice is Decision.BAT else 2
    return choice


def place(key: int) -> tuple[int, int]:
    """The key's column and row."""
    return (key - 1) % 3, (key - 1) // 3
