"""The boards between balls: the break, and what was missed."""

from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import Roll, Stance
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.table import pace
from pocket_cricket.table.seat import Absence, Timeout
from pocket_cricket.ui.draw import commentary, glance
from pocket_cricket.ui.draw.cheers import Cheer
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.settings import Settings


def innings_break(
    frame: Frame, match: Match, cheers: list[Cheer], since: float, announcement: Wording
) -> None:
    name = match.rules.name(match.batting)
    wordings = f"{{}} {phrases.verb_for(name, 'need')} {match.target}", f"{{}}: {match.target} to win"
    need = naming(wordings, name, among=match.rules.names)
    assert match.faced_by is not None
    # The last ball had only a short look.
    last = next(
        words for words in commentary.innings_of(match.faced_by, match.rules) if SMALL.width(words) <= WIDTH
    )
    news = [*(cheer.words for cheer in cheers), last]
    lines: list[Wording] = [" ".join(news)] if SMALL.width(" ".join(news)) <= WIDTH else [*news]
    lines += commentary.opener(match)
    glance.board(
        frame, "Innings break", need, announcement or glance.in_turn(frame, lines, since, pace.CHEER)
    )


def missed(frame: Frame, timeout: Timeout, now: Match, settings: Settings) -> None:
    who = naming(["Played for {}:", "For {}:"], now.rules.name(timeout.side), among=now.rules.names)
    move = last_move(timeout.match) if timeout.match else "a secret pick"
    then = timeout.match
    moved_on = then is not None and then is not now and then.innings
    note = (
        f"Play went on from {settings.score(then.innings[-1], now.rules)}"
        if then and moved_on
        else "Time ran out"
    )
    glance.board(frame, who, move, note)


def absence(frame: Frame, away: Absence, now: Match, settings: Settings) -> None:
    then = away.since
    start = settings.score(then.innings[-1], now.rules) if then.innings else "the toss"
    moves = phrases.count(away.moves, "move")
    glance.board(
        frame,
        "Played for you:",
        [f"{moves} from {start}", moves],
        [f"Last: {words}" for words in last_move(now)],
    )


def last_move(match: Match) -> list[str]:
    outcome = commentary.shout(match.ball) if match.ball else ""
    match match.move:
        case Roll(die):
            word = commentary.on_roll(match, 0)[0]
            if match.ball and (match.ball.wicket or match.ball.reprieve):
                return [f"{die.label}: {word}, {outcome}", f"{word}, {outcome}", outcome]
            return [f"{die.label}: {word}", word]
        case Picks(first, second):
            return [f"{first} v {second}: {outcome or 'the toss'}"]
        case Stance():
            return [f"took up {match.move}", match.move]
    return [f"chose to {match.move}"]
