"""Paints a die as it rolls or lies, and what it means. The scorer and Quick's toss use it too."""

from pocket_cricket.engine.dice import YELLOW, Die, Roll, Stance
from pocket_cricket.engine.match import Decision
from pocket_cricket.engine.rules import Side
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table.beats import LONG_LOOK, Show
from pocket_cricket.ui.draw import art, commentary, faces, glance
from pocket_cricket.ui.draw.fonts import LOUD, LOUDEST
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.tumble import tumbling

from .match import MatchScreen
from .showing import Showing

AT_REST = 0.25  # seconds for which a die is seen before a picture takes its place


def paint(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    match, note = screen.match, showing.announcement
    free_hit = "FREE HIT" if (showing.before if showing.rolling else match).free_hit else ""
    if showing.rolling:
        tumbling(frame, showing.rolling, showing.thrown_at)
        glance.beside_picture(frame, "", free_hit, note)
    elif match.ball:
        _paint_ball(frame, screen, showing, match.ball)
    elif isinstance(match.move, Stance):
        art.stumps(frame)
        mood = "Guarding the stumps" if match.move is Stance.CAUTIOUS else "Looking for runs"
        glance.beside_picture(frame, match.move.capitalize(), free_hit, note or mood)
    elif isinstance(match.move, Roll) and match.innings:
        art.landed(frame, match.move)
        word = commentary.on_roll(match)
        is_choosing = match.dice_due == YELLOW and match.batting in screen.seats and not screen.view.automatic
        line = "cautious or aggressive" if is_choosing and showing.is_over(frame) else showing.move.caption
        glance.beside_picture(frame, [word, faces.short(word)] if free_hit else word, free_hit, note or line)
    else:
        _paint_toss(frame, screen, showing)


def _paint_ball(frame: Frame, screen: MatchScreen, showing: Showing, ball: Ball) -> None:
    match, batter, cheer = screen.match, showing.move.faced_by, showing.cheer
    assert isinstance(match.move, Roll) and batter is not None
    picture = (cheer and cheer.picture) or art.picture_of(ball)
    if picture and not frame.before(showing.move.landed_at + AT_REST):
        art.animate(frame, picture, showing.move.landed_at + AT_REST)
    else:
        art.landed(frame, match.move)
    word = commentary.on_roll(match)
    headline: Wording = [word, faces.short(word)]
    detail: Wording = ""
    note = showing.about_the_batter(match)
    if ball.wicket:
        headline = f"OUT! {ball.wicket}"
        wordings = (
            [f"{{}} made {batter.runs}", f"{{}}, {batter.runs}"] if batter.out else f"{{}} on {batter.runs}"
        )
        detail = screen.naming(wordings, batter.label)
        note = commentary.wicket_taker(screen.sheet) if showing.beat.show is Show.OUTCOME else note
    elif ball.hit in (4, 6):
        is_fresh = showing.beat.show is Show.OUTCOME and not showing.is_over(frame)
        headline, note = commentary.shout(ball), showing.move.caption if is_fresh else note
    elif ball.reprieve and showing.before.free_hit:
        detail, note = "but NOT OUT", "It was a FREE HIT"
    if match.free_hit:
        detail, note = "FREE HIT next", cheer.words if cheer else note
    elif cheer:
        detail = cheer.words
    glance.beside_picture(frame, headline, detail, showing.announcement or note, LOUDEST if picture else LOUD)


def _paint_toss(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    match, roll, note = screen.match, screen.match.move, showing.announcement
    if roll is None:
        art.landed(frame, Roll(Die.BLACK, 6))
        glance.beside_picture(frame, "Roll to toss", note=note or screen.standing or "More runs wins it")
    elif isinstance(roll, Decision):
        art.stumps(frame)
        lines = [*commentary.opener(match), screen.hint]
        note = note or glance.in_turn(frame, lines, showing.move.moved_at, LONG_LOOK)
        glance.beside_picture(frame, screen.naming("{} to bat", screen.name(match.batting)), note=note)
    else:
        assert isinstance(roll, Roll) and match.before is not None
        art.landed(frame, roll)
        if match.toss_winner:
            best, worst = sorted((roll.runs, match.before.rolls[0].runs), reverse=True)
            winner = screen.naming("{}", screen.name(match.toss_winner))
            glance.beside_picture(frame, winner, "won the toss", note or f"by {best} runs to {worst}")
        elif match.rolls:
            glance.beside_picture(frame, roll.word, screen.naming("for {}", screen.name(Side.HOME)), note)
        else:
            glance.beside_picture(frame, f"{roll.word} each", "Roll again", note)
