"""The pocket card: the engine's dice chart on an A6 sheet, laid out like the keypad."""

from pocket_cricket.engine.dice import BATTERS_DICE, FACES, YELLOW, Die, Roll
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.ui.keypad import key_for, place

from .svg import COLOURS, INK, Drawing, lettering

WIDTH, HEIGHT, MARGIN = 148, 105, 6  # millimetres
PANEL = (44, 34)
NOTES = (
    "Every ball starts with red. After a shot at the stumps only Run out counts; otherwise roll black.",
    "After a no-ball the next ball is a free hit, when only Run out counts.",
    "Hand cricket: both pick 1 to 6 in secret. The batter scores their number, but the same number is out.",
)


def outcome(roll: Roll) -> str:
    consequence = roll.consequence
    if not isinstance(consequence, Ball):
        return "→ yellow" if consequence == YELLOW else f"→ {consequence[0].label}"
    return (
        "OUT"
        if consequence.wicket
        else "+1, free hit"
        if consequence.no_ball
        else f"+{consequence.hit}"
        if consequence.hit
        else "no run"
    )


def card() -> Drawing:
    sheet = Drawing(WIDTH, HEIGHT, "mm")
    sheet.text("POCKET CRICKET", MARGIN, 10.5, 5, font_weight="bold")
    sheet.text("Hold 6 to pause. Hold 1 and 6 to unlock.", WIDTH - MARGIN, 10.5, 3.2, "end")
    for die in Die:
        column, row = place(key_for(die))
        _panel(sheet, die, MARGIN + column * (PANEL[0] + 2), 14 + row * (PANEL[1] + 2))
    for line, note in enumerate(NOTES):
        sheet.text(note, MARGIN, 89.5 + 4.2 * line, 2.85)
    return sheet


def _panel(sheet: Drawing, die: Die, x: float, y: float) -> None:
    width, height = PANEL
    sheet.add("rect", x=x, y=y, width=width, height=6, fill=COLOURS[die], stroke=INK, stroke_width=0.25)
    sheet.add("rect", x=x, y=y, width=width, height=height, fill="none", stroke=INK, stroke_width=0.25)
    sheet.text(
        f"{key_for(die)}  {die.label.capitalize()}",
        x + 1.5,
        y + 4.3,
        3.5,
        font_weight="bold",
        fill=lettering(die),
    )
    sheet.text(
        "batter" if die in BATTERS_DICE else "bowler",
        x + width - 1.5,
        y + 4.2,
        2.8,
        "end",
        fill=lettering(die),
    )
    for face in FACES:
        roll, baseline = Roll(die, face), y + 5.9 + 4.4 * face
        sheet.text(str(face), x + 1.5, baseline, 2.9, font_weight="bold")
        sheet.text(roll.word, x + 5, baseline, 2.9)
        sheet.text(outcome(roll), x + width - 1.5, baseline, 2.8, "end", font_weight="bold")
