"""Paints hand cricket against an opponent with a habit: the last picks, from which it is to be read."""

from pocket_cricket.computer.character import CHANGES_AT, PICKS_ON_SHOW
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.beats import LONG_LOOK
from pocket_cricket.ui.draw import commentary, glance, widgets
from pocket_cricket.ui.draw.fonts import LARGE, PLAIN, SMALL, TITLES
from pocket_cricket.ui.draw.frame import BAND, WIDTH, Frame

from . import hand
from .match import MatchScreen
from .showing import Showing

FIRST_COLUMN, COLUMN, OUTCOME = 21, 12, 86  # pixels
ROWS = (30, 46)  # baselines


def paint(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    """A row for each player, with the latest ball boxed and its outcome beside it."""
    match, ball = screen.match, screen.match.ball
    if ball is None or _is_the_turn_of_news(frame, screen, showing):
        hand.paint(frame, screen, showing)
        return
    pairs = scorebook.latest_picks(match, Side.HOME, PICKS_ON_SHOW)
    opponent = screen.name(Side.AWAY).last_word
    for row, label in enumerate(("You", opponent if SMALL.width(opponent) < FIRST_COLUMN else "Me")):
        frame.text(label, ROWS[row] - 2)
        picks = [str(pair[row]) for pair in pairs]
        for place, pick in enumerate(picks, PICKS_ON_SHOW - len(picks)):
            left = FIRST_COLUMN + COLUMN * place
            frame.text(pick, ROWS[row], left, left + COLUMN, (LARGE,), "centre")
        frame.join_words(1 + len(picks), f"{label}: {' '.join(picks)}")
    right = FIRST_COLUMN + COLUMN * PICKS_ON_SHOW
    frame.pen.rounded_rectangle((right - COLUMN - 1, BAND, right, glance.PROMPT_TOP - 1), 2, outline=1)
    if match.at_break and showing.is_over(frame):
        frame.text("Target", ROWS[0] - 1, OUTCOME, WIDTH, PLAIN, "centre")
        frame.text(str(match.target), ROWS[1] - 2, OUTCOME, WIDTH, PLAIN, "centre")
        frame.join_words(2, f"Target {match.target}")
        return
    frame.text(commentary.shout(ball), ROWS[0] - 2, OUTCOME, WIDTH, TITLES[:2], "centre")
    if remark := _remark(screen, showing):
        widgets.remark(frame, remark, 39, OUTCOME, "centre")


def _is_the_turn_of_news(frame: Frame, screen: MatchScreen, showing: Showing) -> bool:
    """An announcement needs the room, and so takes turns with the picks. The clock's fits beside them."""
    if screen.view.timeout or not showing.announcement:
        return False
    return glance.in_turn(frame, (True, False), showing.move.landed_at, LONG_LOOK)


def _remark(screen: MatchScreen, showing: Showing) -> str:
    match, character = screen.match, screen.sheet.occasion.opponent
    if screen.view.timeout:
        return "Picked\nfor you"
    if character and character.has_changed(match) and match.innings[-1].wickets == CHANGES_AT:
        return "My habit\nis new!"
    if match.ball and match.ball.no_ball:
        return "+1 for a\nno ball"
    return showing.cheer.words.capitalize() if showing.cheer else ""
