"""Paints the boards that take a ball's place: the opening, an over, the break, and what was missed."""

from pocket_cricket.common.messages import CAPS
from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import Roll, Stance
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.beats import LONG_LOOK
from pocket_cricket.table.turn import Remark, Topic
from pocket_cricket.ui.draw import art, commentary, glance, portraits
from pocket_cricket.ui.draw.fonts import PLAIN, TITLE, cap
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.keypad import COLOURS

from .match import MatchScreen
from .showing import Showing


def paint_opening(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    """Who bats and who bowls, at the start of a match with no toss."""
    match = screen.match
    if screen.sheet.occasion.opponent:
        name = screen.name(Side.AWAY).spelt
        portraits.speaking(frame, name, name, screen.sheet.occasion.opening(match.rules))
        return
    batter, bowler = (screen.called(side, match) for side in (match.batting, match.batting.other))
    wickets = phrases.count(match.rules.wickets, "wicket")
    upper, lower = screen.naming("{} to bat", batter), screen.naming("{} to bowl", bowler)
    glance.board(
        frame, upper, lower, showing.announcement or [screen.sheet.occasion.opening(match.rules), wickets]
    )


def paint_over(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    (chance, rate), (balls, total) = screen.figures, screen.this_over
    who = list(showing.about_the_batter(screen.match))
    note = [*(f"{words}, {rate}" for words in who[:2]), *who]
    if TITLE.width(balls) > WIDTH:
        note = [balls.replace(" ", "  "), balls, *note]  # in small type, 1 1 can look like 11
    lower = chance if any(chance) else "End of the over"
    glance.board(frame, [f"Over: {balls}", balls, total], lower, showing.announcement or note)


def paint_break(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    match, name = screen.match, screen.name(screen.match.batting)
    wordings = f"{{}} {phrases.verb_for(name, 'need')} {match.target}", f"{{}}: {match.target} to win"
    lines = [*commentary.opener(match), showing.about_the_batter(match)]
    note = showing.announcement or glance.in_turn(frame, lines, showing.move.landed_at + LONG_LOOK, LONG_LOOK)
    glance.board(frame, "Innings break", screen.naming(wordings, name), note)


def paint_the_right_keys(frame: Frame, keys: tuple[int, ...], note: Wording) -> None:
    """Answer a wrong key with those that are wanted: where they are, their numbers and their colour."""
    numbers, (colour, *others) = " or ".join(map(cap, keys)), {COLOURS[key] for key in keys}
    in_colour = [] if others or frame.keycaps != CAPS else [f"Press {numbers} {colour}", f"Press {colour}"]
    art.keypad(frame, keys)
    frame.text([*in_colour, f"Press {numbers}"], 30, art.BESIDE_KEYPAD, fonts=PLAIN)
    frame.text(note, 44, art.BESIDE_KEYPAD)


def paint_remark(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    """Paint what was taken back, or what the clock played before a pause."""
    remark = screen.view.remark
    assert remark is not None
    then = remark.match
    if remark.topic is Topic.TAKEN_BACK:
        _paint_recap(frame, screen, "Taken back:", what_is_taken_back(then), "Play it again")
        return
    who = screen.naming([f"{what_the_clock_did(remark)} for {{}}", "For {}"], screen.moved_for(remark))
    note = "Time ran out"
    if then and then is not screen.match:
        note = f"Play went on from {screen.context.settings.where(then)}"
    _paint_recap(frame, screen, who, last_move(then) if then else "a secret pick", note)


def paint_absence(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    """Paint what was played for an online player while they were away."""
    absence = screen.view.absence
    assert absence is not None
    moves = phrases.count(absence.moves, "move")
    side = screen.seat.side
    ours = next(each for each in screen.match.rewind() if each.before and side in each.before.to_move)
    since = [f"{moves} from {screen.context.settings.where(absence.since)}", moves]
    _paint_recap(frame, screen, "Played for you", since, [f"Last: {words}" for words in last_move(ours)])


def what_the_clock_did(remark: Remark) -> str:
    move = remark.match.move if remark.match else None
    if isinstance(move, Roll):
        return "Rolled"
    return "Picked" if move is None or isinstance(move, Picks) else "Chose"


def what_is_taken_back(match: Match | None) -> str:
    """Words for what an undo takes back. `match` is None for a secret pick."""
    if match is None:
        return "a secret pick"
    return commentary.shout(match.ball) if match.ball else "the ball under way"


def last_move(match: Match) -> list[str]:
    outcome = commentary.shout(match.ball) if match.ball else ""
    match match.move:
        case Roll():
            word = commentary.on_roll(match)
            if match.ball and (match.ball.wicket or match.ball.reprieve):
                return [f"{word}, {outcome}", outcome]
            return [word]
        case Picks(first, second):
            return [f"{first} v {second}, {outcome or 'the toss'}"]
        case Stance():
            return [f"the {match.move} die", match.move]
    return [f"to {match.move}"]


def _paint_recap(frame: Frame, screen: MatchScreen, upper: Wording, lower: Wording, note: Wording) -> None:
    glance.board(frame, upper, lower, "FREE HIT" if screen.match.free_hit else frame.alert or note)
