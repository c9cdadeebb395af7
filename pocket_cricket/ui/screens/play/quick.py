"""Paints a Quick ball, whose dice land one after another and all stay on show."""

from pocket_cricket.engine.dice import Die
from pocket_cricket.table.beats import QUICK_DIE
from pocket_cricket.ui.draw import art, commentary, faces
from pocket_cricket.ui.draw.fonts import LOUDEST, PLAIN
from pocket_cricket.ui.draw.frame import BAND, Frame, Wording
from pocket_cricket.ui.draw.tumble import TUMBLE_STEPS, tumble_step

from . import dice
from .match import MatchScreen
from .showing import Showing

SIZE, PITCH = 14, 16
FLICKER = (5, 2, 6, 3)


def paint(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    match = screen.match
    if not (showing.before.innings if showing.rolling else match.ball):
        dice.paint(frame, screen, showing)  # the toss is rolled as in the full game
        return
    rolls = () if showing.before is match else match.last_rolls
    landed = frame.step(showing.move.moved_at, [QUICK_DIE * (n + 1) for n in range(len(rolls))])
    for place, roll in enumerate(rolls[:landed]):
        frame.image.paste(art.face(roll, SIZE), (PITCH * place, BAND + 1))
    if showing.rolling:
        step = frame.step(showing.thrown_at, TUMBLE_STEPS)
        tumble(frame, landed, step if rolls else tumble_step(frame, showing.thrown_at))
        free_hit, line = "FREE HIT" if showing.before.free_hit else "", ""
    else:
        assert match.ball is not None
        frame.text(commentary.shout(match.ball), 31, PITCH * len(rolls), fonts=LOUDEST, align="right")
        free_hit = "FREE HIT next" if match.free_hit else ""
        line = showing.cheer.words if showing.cheer else ""
    if free_hit and (note := showing.announcement or line):
        frame.text(free_hit, 41, fonts=PLAIN)
        frame.text(note, 49)
    elif line and not showing.announcement:
        frame.text(line, 41, fonts=PLAIN)
        frame.text(showing.about_the_batter(match), 49)
    elif showing.announcement:
        frame.text(showing.announcement, 45)
    elif free_hit or not showing.rolling:
        frame.text(free_hit or _story(screen, showing), 45, fonts=PLAIN)


def tumble(frame: Frame, place: int, step: int) -> None:
    frame.image.paste(art.die(FLICKER[step % len(FLICKER)], SIZE), (PITCH * place, BAND + step % 2))


def _story(screen: MatchScreen, showing: Showing) -> Wording:
    match = screen.match
    assert match.ball and match.before
    if match.ball.wicket:
        return showing.about_the_batter(match)
    # Black only counts the runs, so the roll before it tells the story.
    word = commentary.on_roll(match.before if match.last_rolls[-1].die is Die.BLACK else match)
    if match.ball.reprieve and showing.before.free_hit:
        return f"FREE HIT: {word}", f"FREE HIT: {faces.short(word)}"
    return word
