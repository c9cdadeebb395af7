"""A die as it lies and what it means, for dice cricket and the scorer."""

from pocket_cricket.engine.dice import Die, Roll, Stance
from pocket_cricket.engine.match import Decision
from pocket_cricket.engine.rules import Side
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import art, commentary, glance
from pocket_cricket.ui.draw.fonts import LOUDEST
from pocket_cricket.ui.draw.frame import Frame, Wording, naming

from .play import PlayScreen

LANDED = 0.25  # the die is seen at rest before a wicket or a boundary takes its place
YELLOWS = "cautious or aggressive"  # in the order of the prompt's keys
HOW_OUT = {"Caught and bowled": "Ct and bowled"}


def draw_last_roll(frame: Frame, play: PlayScreen, landed_at: float) -> None:
    match, roll, ball = play.match, play.match.move, play.match.ball
    play.score(frame)
    note = play.announcement(frame)
    if match.at_end_of_over and not frame.before(landed_at + pace.LAST_LOOK):
        chance, rate, balls = play.figures
        glance.board(frame, [f"Over: {marks}" for marks in balls], chance, note or f"run {rate}")
        return
    if list(play.options) == [2, 5] and not (match.free_hit or (ball and (ball.reprieve or ball.wicket))):
        note = note or YELLOWS
    if isinstance(roll, Stance):
        art.stumps(frame)
        mood = "Guarding the stumps" if roll is Stance.CAUTIOUS else "Looking for runs"
        glance.beside_picture(
            frame,
            roll.capitalize(),
            "FREE HIT" if match.free_hit else "",
            note or ("" if match.free_hit else mood),
        )
    elif not isinstance(roll, Roll) or not match.innings:
        _draw_toss(frame, play, note)
    elif ball and pace.has_moment(match) and not frame.before(landed_at + LANDED):
        word, line = commentary.on_roll(match, play.view.match_id)
        art.moment(frame, ball, frame.step(landed_at + LANDED, art.MOMENT_STEPS))
        if ball.wicket:
            glance.beside_picture(frame, "OUT!", HOW_OUT.get(word, word), note, LOUDEST)
        else:
            glance.beside_picture(frame, commentary.shout(ball), "", note or line, LOUDEST)
    else:
        word, line = commentary.on_roll(match, play.view.match_id)
        art.landed(frame, roll)
        if ball and ball.reprieve:
            glance.beside_picture(frame, HOW_OUT.get(word, word), "but NOT OUT", note)
        elif match.free_hit:
            glance.beside_picture(frame, word, "FREE HIT next" if ball else "FREE HIT", note)
        else:
            glance.beside_picture(frame, word, note=note or line)


def _draw_toss(frame: Frame, play: PlayScreen, note: Wording) -> None:
    match, roll = play.match, play.match.move
    if roll is None:
        art.landed(frame, Roll(Die.BLACK, 6))
        glance.beside_picture(frame, "Roll to toss", note=note or "More runs wins it")
    elif isinstance(roll, Decision):
        art.stumps(frame)
        glance.beside_picture(frame, naming("{} to bat", play.name(match.batting)), note=note or play.hint)
    else:
        assert isinstance(roll, Roll) and match.before is not None
        art.landed(frame, roll)
        if match.toss_winner:
            best, worst = sorted((roll.runs, match.before.rolls[0].runs), reverse=True)
            winner = naming("{}", play.name(match.toss_winner))
            glance.beside_picture(frame, winner, "won the toss", note or f"by {best} runs to {worst}")
        elif match.rolls:
            glance.beside_picture(frame, roll.word, naming("for {}", play.name(Side.HOME)), note)
        else:
            glance.beside_picture(frame, f"{roll.word} each", "Roll again", note)
