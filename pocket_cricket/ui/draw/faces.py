"""A die's six faces, laid out like the keypad."""

from collections.abc import Mapping

from pocket_cricket.engine.dice import FACES, Die, Roll
from pocket_cricket.ui.keypad import place

from .fonts import PLAIN
from .frame import Frame

SHORT = {
    "Clean bowled": "Bowled",
    "Fast ball": "Fast",
    "Swing ball": "Swing",
    "Cut shot": "Cut",
    "Pull shot": "Pull",
    "Cover drive": "Drive",
    "Hook shot": "Hook",
    "Thru the gap": "Gap",
    "Drop catch!": "Dropped",
    "Classic catch!": "Caught",
    "Over the top": "Lofted",
    "Shot at stumps": "Throw",
    "Super shot, 4": "Four",
    "In the air?!": "In air",
    "Marvellous, 6": "Six",
    "Outside edge?!": "Edge",
    "Big hit, 6": "Six",
    "Fielding chance?!": "Chance",
    "Caught and bowled": "Caught",
    "Blocked!": "Blocked",
    "1 run": "Single",
    "2 runs": "Two",
    "3 runs": "Three",
}
COLUMNS = (0, 43, 88)


def short(word: str) -> str:
    return SHORT.get(word, word)


def faces(frame: Frame, die: Die, instead: Mapping[int, str] = {}) -> None:
    for face in FACES:
        column, row = place(face)
        left, baseline, word = COLUMNS[column], 26 + 12 * row, instead.get(face, Roll(die, face).word)
        frame.text(str(face), baseline, left, fonts=PLAIN)
        frame.text(short(word), baseline, left + 9)
