"""The manual on the device."""

from pocket_cricket.engine.dice import Die
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.faces import faces
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Menu, Next, Pages, Screen, Tile, text_page
from pocket_cricket.ui.settings import Mode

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
            "Then",
            "Black gives the runs. Green is the fielders. White is the umpire, who says out or not out.",
        ),
        ("No ball", "One extra run, and the next ball is a FREE HIT: only a run out can get you out."),
        (
            "Winning",
            "Bat until your wickets or overs run out. The other side then needs one run more than you.",
        ),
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
        (
            "Winning",
            "Bat until your wickets or overs run out. The other side then needs one run more than you.",
        ),
        ("Levels", "Village XI guesses. Test XI plays perfectly. Legend learns your habits, so have none!"),
    ),
    Mode.SCORER: (
        (
            "The scorer",
            "Roll real dice, or one ordinary die. The screen names the die. Press the face that came up.",
        ),
        ("A slip", "Hold ⑥, then press Undo. Each press takes back one roll, even after the result."),
    ),
}

KEYS = (
    ("The keys", "Menus look like the keys. Press the one that is where the tile is. ⑥ goes back."),
    (
        "The umpire",
        "Hold ⑥ to pause. You can see the card, take back a ball, or let the computer play for you.",
    ),
    ("The clock", "You have ten seconds, or a move is made for you. If nobody is there, the match pauses."),
    ("The %", "At the end of an over, and in a pause, it is the batting side's chance of winning."),
    (
        "More of you?",
        "In a game's menu, choose Names and then Teams. Each of you is called to bat and to bowl.",
    ),
    ("In a hurry?", "While the computer is playing, any key hurries it along."),
)
LOCK = ("The lock", "Pause and choose Lock. It also locks in a pocket. To play on, hold ① and ⑥ together.")


def rules(context: Context, mode: Mode) -> Screen:
    return Pages(context, [text_page(*page) for page in RULES[mode]])


class DieFaces(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._dice = list(Die)

    def draw(self, frame: Frame) -> None:
        widgets.heading_with_notes(frame, self._dice[0].label.capitalize(), "1: next die", "6: back")
        faces(frame, self._dice[0])
        frame.keys = (1, WHITE)

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        if key == 1:
            self._dice.append(self._dice.pop(0))
        return Go.BACK if key == WHITE else None


class Help(Menu):
    title = "Help"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        about_keys = (*KEYS, LOCK) if context.equipment.handheld else KEYS
        return {
            1: Tile("Dice", lambda: rules(context, Mode.DICE)),
            2: Tile("Hand", lambda: rules(context, Mode.HAND)),
            3: Tile("Scorer", lambda: rules(context, Mode.SCORER)),
            4: Tile("Die faces", lambda: DieFaces(context)),
            5: Tile("Keys", lambda: Pages(context, [text_page(*page) for page in about_keys])),
        }
