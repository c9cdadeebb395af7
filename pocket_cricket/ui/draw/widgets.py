"""The parts that screens share: headings, the scoreboard, this over and footers."""

from collections.abc import Iterator, Mapping

from PIL import ImageChops

from pocket_cricket.computer.odds import Odds
from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import FACES, Die, Roll
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table.pace import COUNTDOWN
from pocket_cricket.ui.keypad import KEYS, place

from .fonts import BOLD, CAPS, ON_CAP, SHOUTS, SMALL, TITLES, cap
from .frame import BAND, HEIGHT, WIDTH, Frame, Wording

BESIDE_PICTURE = 35
STRIP = 51  # baselines
FOOT = 63
RULE = 53
METER = 33


def heading(frame: Frame, title: Wording, aside: str = "") -> None:
    edge = frame.text(aside, 11, align="right")[0] - 3 if aside else WIDTH
    frame.text(title, 12, right=edge, fonts=TITLES, align="left" if aside else "centre")


def scoreboard(frame: Frame, match: Match, wickets_first: bool, index: int, odds: Odds | None) -> None:
    rules = match.rules
    if not match.innings:
        edge = frame.text("Toss", 14, fonts=SHOUTS)[2] + 3
        frame.text(frame.alert or rules.home, 7, edge, align="right")
        frame.text(f"v {rules.away}", 15, edge, align="right")
        return
    innings = match.innings[index]
    edge = frame.text(phrases.score(innings, rules, wickets_first), 14, right=52, fonts=SHOUTS)[2] + 3
    edge = max(edge, METER + 3)
    name, overs = frame.alert or rules.name(innings.side), phrases.overs(innings.balls)
    limit = f"/{rules.overs}" if rules.overs else ""
    tops = [f"{name}  {overs}{limit} ov", f"{name} {overs} ov", f"{name} {overs}", name]
    if odds:
        chance = odds.chance(match, innings.side)
        meter(frame, chance)
        # Nothing is certain until it has happened.
        named = f"{name} {chance if match.result else min(0.99, max(0.01, chance)):.0%}"
        tops = [f"{named}  {overs}{limit} ov", f"{named}  {overs} ov", f"{named} {overs}", *tops]
    frame.text(tops, 7, edge, align="right")
    if match.target and innings is match.innings[1] and not match.result:
        need = match.target - innings.runs
        state = [f"need {need} off {rules.balls - innings.balls}"] if rules.balls else [f"need {need} to win"]
        state += [f"need {need}"]
    elif innings.run_rate is None:
        state = ["1st innings"]
    else:
        state = [f"run rate {innings.run_rate:.1f}", f"rate {innings.run_rate:.1f}"]
    if frame.words[-1] == name:
        state = [f"{overs} ov  {words}" for words in state] + state
    frame.text(state, 15, edge, align="right")


def meter(frame: Frame, chance: float) -> None:
    """Under the score, filled as far as the batting side's chance."""
    frame.pen.point([(x, BAND - 1) for x in range(0, METER + 1, 3)], 1)
    frame.pen.line((0, BAND - 1, round(chance * METER), BAND - 1), 1)


def ball_mark(ball: Ball) -> str:
    if ball.no_ball:
        return f"nb{ball.hit or ''}"
    return "W" if ball.wicket else str(ball.hit or "·")


def over_strip(frame: Frame, balls: list[Ball], left: int) -> None:
    marks = [ball_mark(ball) for ball in balls[-12:]]
    bare = [gap.join(marks[skip:]) for skip in range(len(marks)) for gap in ("  ", " ")]
    frame.text([f"over:  {bare[0]}", *bare], STRIP, left, align="left" if left else "centre")


def badge(frame: Frame, words: str, baseline: int, left: int) -> None:
    frame.pen.rounded_rectangle((left, baseline - 8, left + SMALL.width(words) + 5, baseline), 1, fill=1)
    frame.text(words, baseline, left + 3, ink=0)


def prompt(frame: Frame, wording: Wording, keys: tuple[int, ...], seconds: int | None = None) -> None:
    """A match's footer: a map of the keypad, who is to press what, and the seconds left."""
    frame.keys, frame.countdown = keys, seconds
    for key in KEYS:
        column, row = place(key)
        x, y = column * 4, 56 + row * 4
        frame.pen.rectangle((x, y, x + 2, y + 2) if key in keys else (x + 1, y + 1, x + 1, y + 1), 1)
    frame.text(wording, FOOT, 14, WIDTH if seconds is None else WIDTH - 14)
    for x in range(0, WIDTH, 4):
        frame.pen.point((x, RULE), 1)
    if seconds is not None:
        frame.pen.line((0, RULE, WIDTH * seconds // COUNTDOWN - 1, RULE), 1)
        frame.text(str(seconds), FOOT, right=WIDTH - 1, fonts=(BOLD,), align="right")
        if seconds <= 3:
            invert(frame, WIDTH - 9, WIDTH, top=RULE + 1)


def invert(frame: Frame, left: int, right: int, top: int) -> None:
    box = (left, top, right, HEIGHT)
    part = frame.image.crop(box)
    frame.image.paste(ImageChops.logical_xor(part, part.point(lambda _: 255)), box)


def choices(frame: Frame, labels: Mapping[int, str], alive: bool = True) -> None:
    """A footer of keys and what they do, spread across the screen."""
    texts = [f"{cap(key)} {label}" for key, label in labels.items()]
    if sum(SMALL.width(text) + 4 for text in texts) > WIDTH:
        texts = [text.replace(" ", "", 1) for text in texts]
    spare = WIDTH - sum(map(SMALL.width, texts))
    x = spare if len(texts) == 1 else 0
    frame.keys = tuple(labels) if alive else ()
    for text in texts if alive else ():
        x = frame.text(text, FOOT, x)[2] + spare // max(1, len(texts) - 1)
        label = text[1:].strip()
        frame.join_words(1, f"{frame.words[-1].removesuffix(label).strip()} {label}")


def wrap(text: str, width: int = WIDTH) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and SMALL.width(f"{line} {word}") > width:
                yield line
                line = word
            else:
                line = f"{line} {word}".lstrip()
        yield line


def paragraph(frame: Frame, text: str) -> None:
    for number, line in enumerate(wrap(text)):
        frame.text(line, 25 + 9 * number)


def message(frame: Frame, text: str) -> None:
    for number, line in enumerate(wrap(text)):
        frame.centred(line, 28 + 10 * number)


def rows(frame: Frame, choices: Mapping[int, tuple[str, str]]) -> None:
    """Choices too wide for tiles, one to a line, each with a note at its end. Draw the footer first."""
    frame.keys = tuple(sorted((*choices, *frame.keys)))
    for line, (key, (label, note)) in enumerate(choices.items()):
        edge = frame.text(f"{cap(key)} {label}", 27 + 11 * line)[2]
        frame.text([note, ""], 27 + 11 * line, edge + 3, align="right")


def legend(frame: Frame) -> str:
    """Which way to push for which number, on a board whose keys are not all numbered."""
    return " ".join(f"{key}{ON_CAP[mark]}" for key, mark in enumerate(frame.keycaps, 1) if mark not in CAPS)


def split_label(label: str, beside: int, below: int) -> tuple[str, str]:
    """A tile's label as the part beside its key cap and the part below."""
    if SMALL.width(label) <= below:
        return "", label
    first, *rest = wrap(label, beside)
    return first, " ".join(rest)


_FACE_BREAKS = {
    "Bouncer": ("", "Bouncer"),
    "Blocked!": ("", "Blocked!"),
    "Big hit, 6": ("Big", "hit, 6"),
    "Marvellous, 6": ("Marvel-", "lous, 6"),
    "Caught and bowled": ("Caught", "& bowled"),
}


def faces(frame: Frame, die: Die, words: Mapping[int, str] | None = None) -> None:
    """A die's six faces as tiles, where the keys with their numbers are."""
    for key in FACES:
        column, row = place(key)
        left, baseline = 43 * column, 25 + 18 * row
        word = (words or {}).get(key, Roll(die, key).word)
        beside, below = _FACE_BREAKS.get(word) or _face_lines(word)
        frame.text(cap(key) if frame.keycaps[key - 1] in CAPS else f"{key}.", baseline, left)
        frame.text(beside, baseline, left + 10)
        frame.text(below, baseline + 8, left + min(10 if beside else 0, 41 - SMALL.width(below)))
        frame.join_words(bool(beside) + bool(below), word)


def _face_lines(word: str) -> tuple[str, str]:
    first, *rest = wrap(word, 31)
    # A number of runs goes below, where it cannot be read as part of the key's.
    return ("", word) if word[0].isdigit() else (first, " ".join(rest))
