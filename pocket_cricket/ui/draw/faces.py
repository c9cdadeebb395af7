"""A die's six faces, in an even grid like the keypad's."""

from collections.abc import Mapping

from pocket_cricket.engine.dice import FACES, Die, Roll

from .fonts import CAPS, PLAIN
from .frame import Frame
from .widgets import tile_box

SHORT = {
    "Clean bowled": "Bowled",
    "Fast ball": "Fast",
    "Swing ball": "Swing",
    "Cut shot": "Cut",
    "Pull shot": "Pull",
    "Cover drive": "Drive",
    "Hook shot": "Hook",
    "Thru the gap": "The gap",
    "Drop catch!": "Dropped",
    "Classic catch!": "Catch!",
    "Over the top": "Over top",
    "Shot at stumps": "Stumps",
    "Super shot, 4": "Super 4",
    "In the air?!": "In the air",
    "Marvellous, 6": "Marvel 6",
    "Outside edge?!": "Edge",
    "Big hit, 6": "Big hit 6",
    "Fielding chance?!": "Chance",
    "Caught and bowled": "C and B",
}


def faces(frame: Frame, die: Die, instead: Mapping[int, str] = {}) -> None:
    for face in FACES:
        left, top = tile_box(frame, face)
        word, mark = instead.get(face, Roll(die, face).word), frame.keycaps[face - 1]
        box = frame.text(str(face), top + 11, left, left + 42, PLAIN, "centre")
        frame.text(SHORT.get(word, word), top + 20, left + 2, left + 40, align="centre")
        frame.join_words(1, word)
        if mark not in CAPS:  # which way to push a joystick
            frame.text(mark, top + 10, box[2] + 3)
