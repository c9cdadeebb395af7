"""Paints hand cricket: two fists, and then the reveal, which stays up until the next.

Nothing here can draw a pick before both are in, because no view holds one.
"""

from pocket_cricket.engine.hand import Picks
from pocket_cricket.table.beats import Show
from pocket_cricket.ui.draw import commentary, glance, hands, widgets
from pocket_cricket.ui.draw.fonts import LOUDEST, PLAIN, TITLE
from pocket_cricket.ui.draw.frame import BAND, WIDTH, Frame, Wording

from .match import MatchScreen
from .showing import Showing

LEFT, RIGHT = hands.SIZE[0] - 1, WIDTH - hands.SIZE[0] + 1  # the room between the hands


def paint(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    match, view, picks = screen.match, screen.view, screen.match.move
    first, second = (picks.first, picks.second) if isinstance(picks, Picks) else (None, None)
    frame.image.paste(hands.hand(first), (0, BAND))
    frame.image.paste(hands.hand(second, mirrored=True), (WIDTH - hands.SIZE[0], BAND))
    is_waiting = view.presence and view.picked is screen.seat.side
    note = showing.announcement or ("Your pick is in" if is_waiting else widgets.legend(frame))
    if isinstance(picks, Picks) and match.ball:
        _paint_reveal(frame, screen, showing, picks, note)
    elif isinstance(picks, Picks) and match.toss_winner:
        total = f"{picks.first} + {picks.second} is {'even' if picks.are_even else 'odd'}"
        winner = screen.naming("{}", screen.name(match.toss_winner))
        _between_the_hands(frame, winner, "won the toss", showing.announcement or total)
    elif match.innings:
        name = screen.naming("{}", screen.name(match.batting))
        _between_the_hands(frame, name, "to bat", note or screen.hint)
    else:
        side = screen.seat.side if view.presence or view.to_play is None else view.to_play
        parity = "even" if side is match.rules.even else "odd"
        name = screen.naming("{}", screen.name(side))
        _between_the_hands(frame, name, f"called {parity}", note or screen.standing or "Pick in secret")


def _between_the_hands(frame: Frame, upper: Wording, lower: Wording, note: Wording) -> None:
    frame.text(upper, 26, LEFT, RIGHT, PLAIN, "centre")
    frame.text(lower, 38, LEFT, RIGHT, PLAIN, "centre")
    frame.centred(note, glance.NOTE)


def _paint_reveal(frame: Frame, screen: MatchScreen, showing: Showing, picks: Picks, note: Wording) -> None:
    ball, cheer = picks.ball, showing.cheer.words if showing.cheer else ""
    frame.text(commentary.shout(ball), 30, LEFT, RIGHT, LOUDEST, "centre")
    numbers = f"{picks.first} v {picks.second}"
    if cheer and TITLE.width(cheer) <= RIGHT - LEFT and not ball.no_ball:
        frame.text(cheer, 40, LEFT, RIGHT, PLAIN, "centre")
    else:
        frame.text("No ball: +1" if ball.no_ball else numbers, 41, LEFT, RIGHT, PLAIN, "centre")
        note = showing.announcement or cheer or note
    if numbers not in frame.words:
        frame.words.append(f"hands: {numbers}")
    if showing.beat.show is Show.OUTCOME:
        note = note or commentary.wicket_taker(screen.sheet)
    if note:
        frame.centred(note, glance.NOTE + 1)
    else:
        edge = frame.text("bowler", glance.NOTE + 1, align="right")[0] - 5
        frame.text(showing.about_the_batter(screen.match), glance.NOTE + 1, 2, edge)
