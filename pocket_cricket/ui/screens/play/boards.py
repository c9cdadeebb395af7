"""The notices between balls: the break, the result, and what was missed."""

from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import Roll, Stance
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.table.seat import Timeout
from pocket_cricket.ui.draw import commentary
from pocket_cricket.ui.draw.fonts import HEADLINES, TITLES
from pocket_cricket.ui.draw.frame import Frame


def chase(match: Match) -> list[str]:
    need = f"{phrases.does(match.rules.name(match.batting), 'need')} {match.target}"
    return [f"{need} to win", need]


def innings_break(frame: Frame, match: Match) -> None:
    frame.centred("Innings break", 26)
    frame.centred(f"Target {match.target}", 40, HEADLINES)
    frame.centred(chase(match), 51)


def result(frame: Frame, match: Match, wickets_first: bool) -> None:
    assert match.result is not None
    who, margin = phrases.verdict(match.result, match.rules)
    frame.centred(who, 13, HEADLINES)
    frame.centred(margin, 28, TITLES)
    for baseline, innings in zip((41, 50), match.innings, strict=True):
        edge = frame.text(match.rules.name(innings.side), baseline)[2] + 3
        score = phrases.score(innings, match.rules, wickets_first)
        overs = phrases.overs(innings.balls)
        frame.text([f"{score}  ({overs} ov)", f"{score} ({overs})", score], baseline, edge, align="right")


def missed(frame: Frame, timeout: Timeout, now: Match, wickets_first: bool) -> None:
    name, then = now.rules.name(timeout.side), timeout.match
    frame.centred("While you were away", 27, TITLES)
    if then and then.innings and then.innings != now.innings:
        score = phrases.score(then.innings[-1], now.rules, wickets_first)
        frame.centred([f"play went on from {score} after", f"on from {score} after"], 39)
    else:
        frame.centred([f"the clock played for {name}", f"clock for {name}"], 39)
    frame.centred(last_move(timeout.match) if timeout.match else "a secret pick", 50)


def last_move(match: Match) -> list[str]:
    outcome = commentary.shout(match.ball) if match.ball else ""
    match match.move:
        case Roll(die):
            word = commentary.on_roll(match, 0)[0]
            extra = f", {outcome}" if match.ball and (match.ball.wicket or match.ball.reprieve) else ""
            return [f"{die.label}: {word}{extra}", f"{word}{extra}", word]
        case Picks(first, second):
            return [
                f"bat {first}, ball {second}: {outcome}" if outcome else f"the toss: {first} and {second}"
            ]
        case Stance():
            return [f"took up {match.move}", match.move]
    return [f"chose to {match.move}"]
