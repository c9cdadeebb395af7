"""The three rows of every screen of play: the score, what has just happened, and what to press.

All of it is in capitals of nine pixels or more, but for one line of smaller type.
"""

from collections.abc import Sequence
from typing import TypeVar

from pocket_cricket.engine import phrases
from pocket_cricket.engine.match import Match

from .fonts import LOUD, LOUDEST, PLAIN, TITLE, Fonts
from .frame import HEIGHT, INSTANT, WIDTH, Frame, Wording
from .widgets import wrap

BESIDE_PICTURE = 34
NOTE = 48  # baselines
PROMPT = 61
PROMPT_TOP = 50
HURRY = 3  # seconds
TURN_OVER = 2.5  # seconds for each of the notes or pages that take turns

T = TypeVar("T")


def score(
    frame: Frame, match: Match, wickets_first: bool, index: int = -1, to_beat: int | None = None
) -> None:
    """The top row: one innings' score, with its overs, the runs needed or the score to beat."""
    edge = total(frame, match, wickets_first, index)
    frame.text(progress(match, index, to_beat), 12, edge, fonts=PLAIN, align="right")


def total(frame: Frame, match: Match, wickets_first: bool, index: int = -1) -> int:
    """Write the score alone, and return the column from which the top row is free."""
    figures = phrases.score(match.innings[index], match.rules, wickets_first) if match.innings else "Toss"
    return frame.text(figures, 14, right=56, fonts=LOUDEST)[2] + 3


def progress(match: Match, index: int = -1, to_beat: int | None = None) -> list[str]:
    rules = match.rules
    if not match.innings:
        rival = rules.computer and rules.name(rules.computer)
        return [f"v {rival}", f"v {rival.last_word}", ""] if rival else [""]
    innings = match.innings[index]
    target = match.target if to_beat is None else to_beat + 1
    if target and innings.runs < target and innings is match.innings[-1] and not match.result:
        need = target - innings.runs
        if rules.balls is None and rules.target and innings.side is rules.computer:
            return [f"{rules.name(innings.side).last_word} needs {need}", f"need {need}"]
        if rules.balls is None:
            return [f"need {need}"]
        return [f"need {need} off {rules.balls - innings.balls}", f"{need} off {rules.balls - innings.balls}"]
    overs = phrases.overs(innings.balls)
    if to_beat is not None and innings.runs > to_beat:
        return [f"leading, {overs} ov", f"{overs} ov"]
    return [f"{overs} of {rules.overs} ov", f"{overs} ov"] if rules.overs else [f"{overs} ov"]


def beside_picture(
    frame: Frame, headline: Wording, detail: Wording = "", note: Wording = "", fonts: Fonts = LOUD
) -> None:
    """Write what happened beside the picture: a headline, a `detail`, and a `note` in small type."""
    room = WIDTH - BESIDE_PICTURE
    if isinstance(headline, str) and TITLE.width(headline) > room:
        first, second = wrap(headline, room, TITLE)
        _two_lines(frame, first, second)
        frame.join_words(2, headline)
        frame.text(note or detail, NOTE, BESIDE_PICTURE)
    elif detail and note:
        _two_lines(frame, headline, detail)
        frame.text(note, NOTE, BESIDE_PICTURE)
    else:
        frame.text(headline, 31, BESIDE_PICTURE, fonts=fonts)
        frame.text(detail, 45, BESIDE_PICTURE, fonts=PLAIN)
        frame.text(note, 44, BESIDE_PICTURE)


def in_turn(frame: Frame, things: Sequence[T], since: float, seconds: float) -> T:
    """The one of `things` to show now, when each takes a turn of `seconds` starting at `since`."""
    turns = max(0, int((frame.now + INSTANT - since) / seconds))
    if len(things) > 1:
        frame.before(since + (turns + 1) * seconds)
    return things[turns % len(things)]


def _two_lines(frame: Frame, upper: Wording, lower: Wording) -> None:
    frame.text(upper, 26, BESIDE_PICTURE, fonts=PLAIN)
    frame.text(lower, 38, BESIDE_PICTURE, fonts=PLAIN)


def board(frame: Frame, upper: Wording, lower: Wording, note: Wording = "") -> None:
    """Write what happened across the whole width, with no picture."""
    frame.centred(upper, 26, PLAIN)
    frame.centred(lower, 38, PLAIN)
    frame.centred(note, NOTE)


def prompt(frame: Frame, wording: Wording, keys: tuple[int, ...] = ()) -> None:
    """Write the bottom row: who is to press what. It leaves room for a `countdown`."""
    frame.keys = keys
    frame.text(wording, PROMPT, right=WIDTH - 17, fonts=PLAIN)


def countdown(frame: Frame, seconds: int) -> None:
    frame.countdown = seconds
    frame.text(str(seconds), PROMPT, right=WIDTH - 1, fonts=PLAIN, align="right")
    if seconds <= HURRY:
        invert(frame, WIDTH - 9, WIDTH)


def last_line(frame: Frame, wording: Wording, keys: tuple[int, ...] = ()) -> None:
    """Write a centred bottom row, for a screen that has no countdown."""
    frame.keys = keys
    frame.centred(wording, PROMPT, PLAIN)


def banner(frame: Frame, wording: Wording, keys: tuple[int, ...] = ()) -> None:
    """Write an inverted bottom row, for something to be done with the handheld itself."""
    frame.keys = keys
    frame.text(wording, PROMPT, 2, WIDTH - 2, PLAIN, "centre")
    invert(frame, 0, WIDTH)


def invert(frame: Frame, left: int, right: int) -> None:
    box = (left, PROMPT_TOP, right, HEIGHT)
    was_lit = frame.image.crop(box)
    frame.image.paste(1, box)
    frame.image.paste(0, box, was_lit)
