"""The manual on the device."""

from functools import partial

from pocket_cricket.engine.dice import Die
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.faces import faces
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Menu, Pages, Screen, Tile, text_page

WINNING = "Bat until your wickets or overs run out. The other side then needs one run more than you."
RULES = {
    Mode.DICE: (
        (
            "Dice cricket",
            "Each key rolls one die. The bottom line says whose turn it is and which key. Most runs wins.",
        ),
        (
            "A ball",
            "The bowler rolls red. The batter then rolls a yellow: ② is cautious and ⑤ is aggressive.",
        ),
        (
            "Which yellow?",
            "Choose ⑤! It scores more than ② and is out less often. Only Tactical makes ② worth it.",
        ),
        (
            "Then",
            "Black gives the runs. Green is the fielders. White is the umpire, who says out or not out.",
        ),
        ("No ball", "One extra run, and the next ball is a FREE HIT: only a run out can get you out."),
        ("Winning", WINNING),
        (
            "Quick",
            "One press a ball. The batter presses ② or ⑤, and all of the ball's dice roll by themselves.",
        ),
        (
            "Tactical",
            "A house rule. Take up a yellow die before each ball. A cautious batter cannot be bowled.",
        ),
    ),
    Mode.HAND: (
        (
            "Hand cricket",
            "Batter and bowler each press a number, 1 to 6, in secret. Do not let the other one see!",
        ),
        ("A ball", "Different numbers: the batter scores their own number.\nThe same number: OUT!"),
        ("No ball", "Now and then the umpire calls a no-ball. It is one extra run, and you cannot be out."),
        ("The toss", "One side is odd, the other even. Both pick a number. Add them up to see who wins."),
        ("Winning", WINNING),
        ("Levels", "Village XI guesses. Test XI plays perfectly. Legend learns your habits, so have none!"),
    ),
    Mode.SCORER: (
        (
            "The scorer",
            "Roll real dice, or one ordinary die. The screen names the die. Press the face that came up.",
        ),
        ("A slip", "Hold ⑥, then press Undo. Each press takes back one roll. A result asks first."),
        (
            "Roll",
            "Roll, on Home, is the dice while you score on paper. Press the key that it names for each roll.",
        ),
    ),
}

CRICKET = (
    (
        "Cricket",
        "One side bats, to score runs. The other bowls, to stop them. Then they swap. Most runs wins.",
    ),
    ("A wicket", "A batter who is out loses a wicket. 48/2 means 48 runs, with 2 wickets lost."),
    ("An over", "An over is six balls. 0.3 ov means three balls so far, and 2.1 ov two overs and a ball."),
    ("4*", "A star means not out: the batter has made 4 runs, and nobody has got them out."),
    ("A duck", "A duck is being out with no runs. Out to your very first ball is a golden duck."),
    ("2 for 9", "A bowler's figures: they have taken 2 wickets, and given away 9 runs."),
)

KEYS = (
    ("The keys", "Menus look like the keys. Press the one that is where the tile is. ⑥ goes back."),
    (
        "The umpire",
        "Hold ⑥ to pause. You can see the card, take back a ball, or let the computer play for you.",
    ),
    ("The clock", "You have ten seconds, or a move is made for you. It waits at the end of each over."),
    ("The %", "At the end of an over, and in a pause, it is the batting side's chance of winning."),
    (
        "More of you?",
        "In a game's menu, choose Names and then Teams. Each of you is called to bat and to bowl.",
    ),
    ("In a hurry?", "While the computer is playing, any key hurries it along."),
)
LOCK = ("The lock", "Pause and choose Lock. It also locks in a pocket. To play on, hold ① and ⑥ together.")


def rules(context: Context, mode: Mode) -> Screen:
    pages = [text_page(*page) for page in RULES[mode]]
    if mode is Mode.HAND:
        return Pages(context, pages)
    dice = [partial(_draw_die, die) for die in Die]
    return Pages(context, [*pages, *dice], {"Rules": 0, "Faces": len(pages)})


def _draw_die(die: Die, frame: Frame, number: str) -> None:
    widgets.heading(frame, die.label.capitalize(), number)
    faces(frame, die)


class Help(Menu):
    title = "Help"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        about_keys = (*KEYS, LOCK) if context.equipment.handheld else KEYS
        return {
            1: Tile("Dice", lambda: rules(context, Mode.DICE)),
            2: Tile("Hand", lambda: rules(context, Mode.HAND)),
            3: Tile("Scorer & Roll", lambda: rules(context, Mode.SCORER)),
            4: Tile("Cricket", lambda: Pages(context, [text_page(*page) for page in CRICKET])),
            5: Tile("Keys", lambda: Pages(context, [text_page(*page) for page in about_keys])),
        }
