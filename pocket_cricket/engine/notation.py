"""A whole match as one short text. docs/notation.md describes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .dice import Die, Roll, Stance
from .hand import Picks
from .match import Decision, Match, Move
from .name_notation import BARE_NAME, QUOTED, read_line_up, read_name, write_line_up, write_name
from .names import Name
from .players import Kind, with_line_up
from .rules import TACTICAL_OVERS, Game, Rules, Side

LINE_UPS = {"homebatters": Side.HOME, "awaybatters": Side.AWAY}
POSITION = ("first", "target", "balls", "innings")
OPTIONS = {
    Game.DICE: ("overs", "wickets", "home", "away", "rules", "computer", *LINE_UPS, *POSITION),
    Game.HAND: ("overs", "wickets", "home", "away", "even", "noball", "computer", *LINE_UPS, *POSITION),
}

_END = r"(?![^\s,#])"
_GAP = r"[^\S\n]*"
_WORD = re.compile(
    rf"""
      (?P<comment> \#.* )
    | (?P<line_up> {"|".join(LINE_UPS)} ) {_GAP} = \s*
      \[ (?P<names> (?: {QUOTED} | \#.* | [^][\#"“”] )*+ ) \]
    | (?P<option> [a-z]+ ) {_GAP} =
      (?: {_GAP} (?P<quoted> {QUOTED} ) | (?P<gap> {_GAP} ) (?P<bare> {BARE_NAME} ) ) {_END}
    | (?P<die> [rckgaw] ) {_GAP} (?P<face> [0-9] ) (?= {_END} | [rckgaw][0-9] )
    | (?P<first> [0-9] ) {_GAP} [-\u2010-\u2014\u2212] {_GAP} (?P<second> [0-9] )
      (?P<no_ball> {_GAP} nb )? {_END}
    | [^\s,#]+
    """,
    re.VERBOSE | re.IGNORECASE,
)


class NotationError(ValueError):
    """A text that is no match. The message names the line, the word and the cause."""


def read(text: str) -> Match:
    return carry_on(None, text)


def carry_on(match: Match | None, text: str) -> Match:
    """Read the rest of a match whose beginning has been read already."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    given: dict[str, re.Match[str]] = {}
    bare_name_ends = 0
    for word in _WORD.finditer(text):
        if word["comment"]:
            continue
        try:
            if match is None:
                match = Match(Rules.standard(_game(word[0])))
            elif word["option"] or word["line_up"]:
                match = Match(_with_option(match, word, given))
            else:
                match = match.play(_move(word, match))
        except ValueError as error:
            follows_name = bare_name_ends and "\n" not in text[bare_name_ends : word.start()]
            split_name = follows_name and not word.lastgroup and "=" not in word[0]
            hint = "; a name with a space needs double quotes" if split_name else ""
            if match and match.rules.opener and _belongs_to_a_toss(word, match):
                hint = "; there is no toss after first or target"
            raise _refusal(word, f"{error}{hint}") from None
        bare_name_ends = word.end() if word["bare"] and word["option"].lower() in tuple(Side) else 0
    if match is None:
        raise NotationError("line 1: no match here: the game (dice or hand) was due")
    if "balls" in given and not match.rules.target:
        raise _refusal(given["balls"], "balls is for a chase, so give a target, or else overs")
    return match


def write(match: Match) -> str:
    return " ".join([*_heading(match.rules), *map(write_move, match.moves)])


def write_move(move: Move) -> str:
    match move:
        case Roll(die, face):
            return f"{die.value}{face}"
        case Picks(first, second, no_ball):
            return f"{first}-{second}nb" if no_ball else f"{first}-{second}"
    return move.value


def quote(word: str, longest: int = 40) -> str:
    """Somebody's word, made safe and short enough for a one-line message."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in word[:longest])
    return f"{shown}..." if len(word) > longest else shown


def _refusal(word: re.Match[str], cause: str) -> NotationError:
    line = word.string.count("\n", 0, word.start()) + 1
    return NotationError(f"line {line}: {quote(word[0])}: {cause}")


def _belongs_to_a_toss(word: re.Match[str], match: Match) -> bool:
    return word[0].lower() in tuple(Decision) or (word["die"] in ("k", "K") and not match.move)


def _game(word: str) -> Game:
    if word.lower() not in tuple(Game):
        raise ValueError("the game (dice or hand) was due")
    return Game(word.lower())


def _move(word: re.Match[str], match: Match) -> Move:
    if word["die"]:
        return Roll(Die(word["die"].upper()), int(word["face"]))
    if word["first"]:
        return Picks(int(word["first"]), int(word["second"]), bool(word["no_ball"]))
    if word[0].lower() in tuple(Decision):
        return Decision(word[0].lower())
    if word[0].lower() in tuple(Stance):
        return Stance(word[0].lower())
    if "=" in word[0]:
        raise ValueError('an option is written like overs=5 or home="The Lads"')
    raise ValueError(match.expectation)


def _with_option(match: Match, word: re.Match[str], given: dict[str, re.Match[str]]) -> Rules:
    rules, option = match.rules, (word["option"] or word["line_up"]).lower()
    if option not in OPTIONS[rules.game]:
        raise ValueError(f"the options of {rules.game} are {', '.join(OPTIONS[rules.game])}")
    if match.move:
        raise ValueError(f"options come before the {'first ball' if rules.opener else 'toss'}")
    if option in given:
        raise ValueError(f"{option} is set twice")
    given[option] = word
    if {"overs", "balls"} <= given.keys():
        raise ValueError("give overs or balls, not both")
    if word["line_up"]:
        side = LINE_UPS[option]
        return _with_names(rules, side, rules.name(side), list(map(Name, read_line_up(word["names"]))))
    if option in LINE_UPS:
        raise ValueError(f"a line-up is written like {option}=[Ann, Mary Jo]")
    value = read_name(word["quoted"] or word["bare"])
    # "home= K6 K1" has lost its name, and must not take the toss for one.
    if word["gap"] and (next_word := _WORD.match(value)) and next_word.lastgroup:
        raise ValueError(f"{word['option']} has no value")
    match option:
        case "home" | "away":
            return _with_names(rules, Side(option), Name(value), rules.player(Side(option)).line_up)
        case "overs":
            return replace(rules, overs=None if value.lower() == "none" else _number(value))
        case "wickets":
            return replace(rules, wickets=_number(value))
        case "target":
            return replace(rules, target=_number(value))
        case "balls":
            return replace(rules, overs=None, chase_balls=_number(value))
        case "innings" if value in ("1", "2"):
            return replace(rules, solo=value == "1")
        case "innings":
            raise ValueError("innings must be 1 or 2")
        case "rules" if value.lower() == "tactical":
            has_a_limit = "overs" in given or "balls" in given
            return replace(rules, overs=rules.overs if has_a_limit else TACTICAL_OVERS, tactical=True)
        case "rules" if value.lower() == "published":
            return rules
        case "rules":
            raise ValueError("rules must be published or tactical")
        case "noball":
            return replace(rules, no_ball_percent=_number(value.removesuffix("%")))
    if value.lower() not in tuple(Side):
        raise ValueError(f"{option} must be home or away")
    side = Side(value.lower())
    if option == "computer":
        return rules.with_player(side, replace(rules.player(side), kind=Kind.COMPUTER))
    return replace(rules, first=side) if option == "first" else replace(rules, even=side)


def _with_names(rules: Rules, side: Side, name: Name, line_up: Sequence[Name]) -> Rules:
    player = with_line_up(name, line_up)
    return rules.with_player(side, replace(player, kind=Kind.COMPUTER) if side is rules.computer else player)


def _number(value: str) -> int:
    """The number, or one that no setting allows, so that `Rules` names the range."""
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else -1


def _heading(rules: Rules) -> Iterator[str]:
    yield rules.game
    standard = _settings(Rules.standard(rules.game))
    for option, value in _settings(rules).items():
        if option in OPTIONS[rules.game] and value != standard.get(option):
            yield f"{option}={write_name(value)}"
    for option, side in LINE_UPS.items():
        if names := rules.player(side).line_up:
            yield f"{option}={write_line_up(map(str, names))}"


def _settings(rules: Rules) -> dict[str, str]:
    return {
        "target": str(rules.target),
        **({"balls": str(rules.chase_balls)} if rules.chase_balls else {"overs": str(rules.overs or "none")}),
        "innings": "1" if rules.solo else "2",
        "first": rules.first or "",
        "wickets": str(rules.wickets),
        "home": rules.home.name.spelt,
        "away": rules.away.name.spelt,
        "computer": rules.computer or "",
        "rules": "tactical" if rules.tactical else "published",
        "even": rules.even,
        "noball": str(rules.no_ball_percent),
    }
