"""The manual on the device: one run of pages, in topics."""

# ruff: noqa: E501 (a page is a line)

from functools import partial

from pocket_cricket.engine.dice import Die
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.faces import faces
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import COLOURS, key_for
from pocket_cricket.ui.screens.base import Page, Pages, Screen, text_page

KEYS = {
    "To pause": "Hold ⑥ in a match. You can then see the card, take back a ball, or leave.",
    "The clock": "You have ten seconds, or a move is made for you. It waits at the end of each over.",
}
LOCK = {"The lock": "Pause and choose Lock. It also locks in a pocket. To play on, hold ① and ⑥ together."}
DICE = {
    "Dice cricket": "Each key rolls one die. The bottom line says whose turn it is and which key. Most runs wins.",
    "A ball": "The bowler rolls red. The batter then chooses a yellow die: ② is cautious and ⑤ is aggressive.",
    "Then": "Black gives the runs. Green is the fielders. White is the umpire, who says out or not out.",
    "No ball": "It is one extra run. The next ball is a FREE HIT: you can only be run out.",
}
HAND = {
    "Hand cricket": "Batter and bowler each press a number, 1 to 6, in secret. Do not let the other one see!",
    "A ball": "Different numbers: the batter scores their own number.\nThe same number: OUT!",
    "The toss": "One side is odd, the other even. Both pick a number. Add them up to see who wins.",
    "No ball": "Now and then the umpire calls a no ball. It is one extra run, and you cannot be out.",
}
SCORER = {
    "The scorer": "Roll real dice, or one ordinary die. The screen names the die. Press the face that came up.",
    "A slip": "Hold ⑥, then press Undo. Each Undo takes back one press.",
}
CRICKET = {
    "Cricket": "One side bats, to score runs. The other bowls, to stop them. Then they swap. Most runs wins.",
    "The score": "48/2 is 48 runs, with 2 wickets lost: 2 batters are out. 2.1 ov is two overs of six balls, and one ball.",
    "On the card": "4* is 4 runs, not out. A duck is out for 0. A bowler's 2 for 9 is 2 wickets for 9 runs.",
    "Under Rules": "Quick rolls a whole ball with one press. In Tactical you choose your yellow die before the ball is bowled.",
}
CREDITS = {
    "Our thanks": "to the designers of Pocket Cricket v1.2, at bgdf.com, and of hand cricket, as told at sillypoint.net."
}


def open_help(context: Context, topic: str = "") -> Screen:
    """The help, open at its first page or at a topic. Each mode is a topic."""
    topics: dict[str, list[Page]] = {
        "Keys": _pages(KEYS | LOCK if context.equipment.handheld else KEYS),
        "Dice": _pages(DICE),
        "Faces": [partial(_draw_die, die) for die in Die],
        "Hand": _pages(HAND),
        "Scorer": _pages(SCORER),
        "Cricket": _pages(CRICKET),
        "Credits": _pages(CREDITS),
    }
    return Pages(context, topics, topic)


def _pages(texts: dict[str, str]) -> list[Page]:
    return [text_page(title, text) for title, text in texts.items()]


def _draw_die(die: Die, frame: Frame, number: str) -> None:
    colour = COLOURS[key_for(die)]
    widgets.heading(
        frame, f"The {colour} die" if die.label == colour else f"{die.label.title()} yellow", number
    )
    faces(frame, die)
