"""A die as it lies and what it means, for dice cricket and the scorer."""

from pocket_cricket.engine import phrases
from pocket_cricket.engine.crease import Batter
from pocket_cricket.engine.dice import Die, Roll, Stance
from pocket_cricket.engine.match import Decision
from pocket_cricket.engine.rules import Side
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import art, commentary, glance
from pocket_cricket.ui.draw.cheers import headline
from pocket_cricket.ui.draw.fonts import LOUDEST, PLAIN
from pocket_cricket.ui.draw.frame import Frame, Wording

from .play import PlayScreen

LANDED = 0.25  # the die is seen at rest before a wicket or a boundary takes its place
ADMIRING = 1.2  # seconds for which a boundary or a wicket has the screen, before the striker is named
YELLOWS = "cautious or aggressive"  # in the order of the prompt's keys
HOW_OUT = {"Caught and bowled": "Ct and bowled"}


def draw_last_roll(frame: Frame, play: PlayScreen, landed_at: float) -> None:
    match, roll = play.match, play.match.move
    play.score(frame)
    note = play.announcement(frame)
    if match.ball:
        _draw_ball(frame, play, match.ball, landed_at, note)
        return
    if list(play.options) == [2, 5] and not match.free_hit:
        note = note or YELLOWS
    free_hit = "FREE HIT" if match.free_hit else ""
    if isinstance(roll, Stance):
        art.stumps(frame)
        mood = "Guarding the stumps" if roll is Stance.CAUTIOUS else "Looking for runs"
        glance.beside_picture(frame, roll.capitalize(), free_hit, note or ("" if free_hit else mood))
    elif isinstance(roll, Roll) and match.innings:
        word, line = commentary.on_roll(match, play.view.match_id)
        art.landed(frame, roll)
        glance.beside_picture(frame, word, free_hit, note or ("" if free_hit else line))
    else:
        _draw_toss(frame, play, note)


def _draw_ball(frame: Frame, play: PlayScreen, ball: Ball, landed_at: float, note: Wording) -> None:
    """The roll that has finished one."""
    match, roll, batter, cheers = play.match, play.match.move, play.match.faced_by, play.cheers
    assert isinstance(roll, Roll) and batter is not None
    word, line = commentary.on_roll(match, play.view.match_id)
    striker = match.crease.striker
    next_up = (
        commentary.innings_of(batter, match.rules)
        if match.at_break or match.result
        else commentary.to_face(match)
    )
    if match.at_end_of_over and not (cheers or frame.before(landed_at + pace.LAST_LOOK)):
        chance, rate, balls = play.figures
        who = (
            commentary.innings_of(batter, match.rules) if ball.wicket else commentary.on(striker, match.rules)
        )[0]
        figures = [f"{who}, run {rate}", f"{who}, {rate}", who, f"run {rate}"]
        glance.board(frame, [f"Over: {marks}" for marks in balls], chance, note or figures)
        return
    lead, rest = headline(cheers)
    picture = lead.picture if lead else art.picture_of(ball)
    if (picture or cheers) and frame.before(landed_at + LANDED):
        art.landed(frame, roll)
        glance.beside_picture(frame, word, note=note)
        return
    if picture:
        art.animate(frame, picture, landed_at + LANDED)
    else:
        art.landed(frame, roll)
    if cheers:
        shout = commentary.shout(ball)
        rest += ["FREE HIT next"] if match.free_hit else []
        second = glance.in_turn(frame, rest or [shout], landed_at, pace.CHEER)
        names = (
            [commentary.innings_of(batter, match.rules), next_up] if ball.wicket or ball.hit else [next_up]
        )
        whose = glance.in_turn(frame, [*names, *commentary.wicket_taker(match)], landed_at, pace.CHEER)
        glance.beside_picture(frame, lead.words if lead else shout, second, note or whose)
    elif ball.wicket:
        in_next = not (match.at_break or match.result or frame.before(landed_at + ADMIRING))
        lines = [next_up] if in_next else commentary.wicket_taker(match)
        _draw_wicket(frame, play, batter, note or next(iter(lines), ""))
    elif ball.reprieve:
        glance.beside_picture(frame, HOW_OUT.get(word, word), "but NOT OUT", note or next_up)
    elif ball.no_ball:
        glance.beside_picture(frame, word, "FREE HIT next", note or next_up)
    elif note:
        glance.beside_picture(frame, commentary.shout(ball) if picture else word, next_up, note)
    elif picture:
        under = line if frame.before(landed_at + ADMIRING) else next_up
        glance.beside_picture(frame, commentary.shout(ball), note=under, fonts=LOUDEST)
    else:
        glance.beside_picture(frame, word, note=next_up)


def _draw_wicket(frame: Frame, play: PlayScreen, batter: Batter, note: Wording) -> None:
    how, runs = phrases.how_out(batter.out), batter.runs
    who = play.naming([f"{{}} for {runs}", f"{{}}, {runs}"], batter.label)
    if note:
        glance.beside_picture(frame, f"OUT! {how}", who, note)
        return
    edge = frame.text("OUT!", 31, glance.BESIDE_PICTURE, fonts=LOUDEST)[2] + 5
    frame.text(how, 31, edge, fonts=PLAIN)
    frame.text(who, 45, glance.BESIDE_PICTURE, fonts=PLAIN)


def _draw_toss(frame: Frame, play: PlayScreen, note: Wording) -> None:
    match, roll = play.match, play.match.move
    if roll is None:
        art.landed(frame, Roll(Die.BLACK, 6))
        glance.beside_picture(frame, "Roll to toss", note=note or play.tally or "More runs wins it")
    elif isinstance(roll, Decision):
        art.stumps(frame)
        lines = [*commentary.opener(match), play.hint]
        note = note or glance.in_turn(frame, lines, play.moved_at, pace.CHEER)
        glance.beside_picture(frame, play.naming("{} to bat", play.name(match.batting)), note=note)
    else:
        assert isinstance(roll, Roll) and match.before is not None
        art.landed(frame, roll)
        if match.toss_winner:
            best, worst = sorted((roll.runs, match.before.rolls[0].runs), reverse=True)
            winner = play.naming("{}", play.name(match.toss_winner))
            glance.beside_picture(frame, winner, "won the toss", note or f"by {best} runs to {worst}")
        elif match.rolls:
            glance.beside_picture(frame, roll.word, play.naming("for {}", play.name(Side.HOME)), note)
        else:
            glance.beside_picture(frame, f"{roll.word} each", "Roll again", note)
