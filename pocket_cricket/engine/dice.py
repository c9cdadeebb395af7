"""The six dice, and how their rolls make a ball."""

from dataclasses import dataclass
from enum import StrEnum

from .scoreboard import Ball, Dismissal

FACES = range(1, 7)


class Die(StrEnum):
    """Each die, by its letter in the notation, in the keypad's order."""

    RED = "R"
    CAUTIOUS = "C"
    BLACK = "K"
    GREEN = "G"
    AGGRESSIVE = "A"
    WHITE = "W"

    @property
    def label(self) -> str:
        return self.name.lower()


class Stance(StrEnum):
    """Under the Tactical rule, the yellow die that the batter takes up before the delivery."""

    CAUTIOUS = "cautious"
    AGGRESSIVE = "aggressive"

    @property
    def die(self) -> Die:
        return Die[self.name]


RED = (Die.RED,)
YELLOW = (Die.CAUTIOUS, Die.AGGRESSIVE)
BLACK = (Die.BLACK,)
GREEN = (Die.GREEN,)
WHITE = (Die.WHITE,)
BATTERS_DICE = YELLOW + BLACK

Consequence = Ball | tuple[Die, ...]
"""What a roll leads to: a finished ball, or the dice of which one is rolled next."""

CHART: dict[Die, tuple[tuple[str, Consequence], ...]] = {
    Die.RED: (
        ("Clean bowled", Ball(wicket=Dismissal.BOWLED)),
        ("Fast ball", YELLOW),
        ("No ball", Ball(no_ball=True)),
        ("Spin", YELLOW),
        ("Bouncer", YELLOW),
        ("Swing ball", YELLOW),
    ),
    Die.CAUTIOUS: (
        ("Dot ball", Ball(0)),
        ("Cut shot", BLACK),
        ("Pull shot", BLACK),
        ("Cover drive", BLACK),
        ("Howzat!", WHITE),
        ("Hook shot", BLACK),
    ),
    Die.BLACK: (
        ("1 run", Ball(1)),
        ("1 run", Ball(1)),
        ("1 run", Ball(1)),
        ("2 runs", Ball(2)),
        ("2 runs", Ball(2)),
        ("3 runs", Ball(3)),
    ),
    Die.GREEN: (
        ("Thru the gap", BLACK),
        ("Drop catch!", BLACK),
        ("Fielded", Ball(0)),
        ("Classic catch!", Ball(wicket=Dismissal.CAUGHT)),
        ("Over the top", BLACK),
        ("Shot at stumps", WHITE),
    ),
    Die.AGGRESSIVE: (
        ("Super shot, 4", Ball(4)),
        ("In the air?!", GREEN),
        ("Marvellous, 6", Ball(6)),
        ("Outside edge?!", GREEN),
        ("Big hit, 6", Ball(6)),
        ("Fielding chance?!", GREEN),
    ),
    Die.WHITE: (
        ("Not out", Ball(0)),
        ("Caught", Ball(wicket=Dismissal.CAUGHT)),
        ("LBW", Ball(wicket=Dismissal.LBW)),
        ("Run out", Ball(wicket=Dismissal.RUN_OUT)),
        ("Caught and bowled", Ball(wicket=Dismissal.CAUGHT_AND_BOWLED)),
        ("Not out", Ball(0)),
    ),
}


@dataclass(frozen=True, slots=True)
class Roll:
    """One die, and the face that came up."""

    die: Die
    face: int

    def __post_init__(self) -> None:
        if self.face not in FACES:
            raise ValueError("a die's faces are 1 to 6")

    @property
    def word(self) -> str:
        return CHART[self.die][self.face - 1][0]

    @property
    def consequence(self) -> Consequence:
        return CHART[self.die][self.face - 1][1]

    @property
    def runs(self) -> int:
        return self.consequence.hit if isinstance(self.consequence, Ball) else 0


def survives_throw(rolls: tuple[Roll, ...]) -> bool:
    """Whether the last roll is the umpire turning down a shot at the stumps, which can only run out."""
    thrown = len(rolls) > 1 and rolls[-2].die is Die.GREEN and rolls[-1].die is Die.WHITE
    return thrown and rolls[-1].consequence != Ball(wicket=Dismissal.RUN_OUT)


def follow(rolls: tuple[Roll, ...], free_hit: bool, stance: Stance | None = None) -> Consequence:
    """Where the rolls of one ball have led so far. Only the last two matter."""
    if not rolls:
        return RED
    if survives_throw(rolls):
        return BLACK
    consequence = rolls[-1].consequence
    if stance and consequence == YELLOW:
        return (stance.die,)
    if stance is Stance.CAUTIOUS and consequence == Ball(wicket=Dismissal.BOWLED):
        return Ball(reprieve=True)
    if free_hit and isinstance(consequence, Ball) and consequence.wicket not in (None, Dismissal.RUN_OUT):
        return Ball(reprieve=True)
    return consequence
