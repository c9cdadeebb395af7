"""A whole match as one short text. docs/notation.md describes it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .dice import Die, Roll, Stance
from .hand import Picks
from .match import Decision, Match, Move
from .name_notation import BARE_NAME, QUOTED, infer_player, read_line_up, read_name, write_line_up, write_name
from .names import Name, quote
from .players import Kind, Player, with_people
from .rules import TACTICAL_OVERS, Chase, Game, Rules, Shape, Side, Solo, TwoInnings

LINE_UPS = ("homebatters", "awaybatters", "homepeople", "awaypeople")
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


Given = dict[str, re.Match[str]]
"""The options that have been read, each with its word."""


def read(text: str) -> Match:
    return carry_on(None, text)


def carry_on(match: Match | None, text: str) -> Match:
    """Read the rest of a match whose beginning has been read already."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    words = (word for word in _WORD.finditer(text) if not word["comment"])
    given: Given = {}
    previous = None
    for word in words:
        is_option = word["option"] or word["line_up"]
        try:
            if match is None:
                match = Match(Rules.standard(_game(word[0])))
            elif is_option:
                match = Match(_with_option(match, word, given))
            else:
                move = _move(word, match)
                match = _complete(match, given).play(move)
        except NotationError:
            raise
        except ValueError as error:
            raise _refusal(word, f"{error}{_hint(word, previous, match)}") from None
        previous = word
    if match is None:
        raise NotationError("line 1: no match here: the game (dice or hand) was due")
    return _complete(match, given)


def write(match: Match, say_who: bool = True) -> str:
    """The whole match. Only the protocol leaves out the sides' people, since it has a key for them."""
    return " ".join([*_heading(match.rules, say_who), *map(write_move, match.moves)])


def write_move(move: Move) -> str:
    if isinstance(move, Roll):
        return move.die + str(move.face)
    if isinstance(move, Picks):
        return f"{move.first}-{move.second}{'nb' if move.no_ball else ''}"
    return move.value


def _refusal(word: re.Match[str], cause: str) -> NotationError:
    line = word.string.count("\n", 0, word.start()) + 1
    return NotationError(f"line {line}: {quote(word[0])}: {cause}")


def _hint(word: re.Match[str], previous: re.Match[str] | None, match: Match | None) -> str:
    """The likely cause of a refusal, as the end of its message, or nothing."""
    if match and match.rules.opener:
        is_for_a_toss = word[0].lower() in tuple(Decision) or (word["die"] in ("k", "K") and not match.move)
        if is_for_a_toss:
            return "; there is no toss after first or target"
    if previous and previous["bare"] and previous["option"].lower() in tuple(Side):
        is_on_its_line = "\n" not in word.string[previous.end() : word.start()]
        if is_on_its_line and not word.lastgroup and "=" not in word[0]:
            return "; a name with a space needs double quotes"
    return ""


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


def _with_option(match: Match, word: re.Match[str], given: Given) -> Rules:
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
    if option in LINE_UPS and not word["line_up"]:
        raise ValueError(f"a line-up is written like {option}=[Ann, Mary Jo]")
    # "home= K6 K1" has lost its name, and must not take the toss for one.
    if word["gap"] and (next_word := _WORD.match(_value(word))) and next_word.lastgroup:
        raise ValueError(f"{word['option']} has no value")
    if option.startswith(tuple(Side)) or option == "computer":
        return replace(rules, home=_player(rules, Side.HOME, given), away=_player(rules, Side.AWAY, given))
    match option:
        case "wickets":
            return replace(rules, wickets=_number(_value(word)))
        case "noball":
            return replace(rules, no_ball_percent=_number(_value(word).removesuffix("%")))
        case "even":
            return replace(rules, even=Side(_one_of(word, *Side)))
    tactical = "rules" in given and _one_of(given["rules"], "published", "tactical") == "tactical"
    usual_overs = TACTICAL_OVERS if tactical else rules.game.laws.usual_overs
    return replace(rules, shape=_shape(given, usual_overs), tactical=tactical)


def _shape(given: Given, overs: int | None) -> Shape:
    if word := given.get("overs"):
        overs = None if _value(word).lower() == "none" else _number(_value(word))
    first = Side(_one_of(given["first"], *Side)) if "first" in given else None
    is_solo = "innings" in given and _one_of(given["innings"], "1", "2") == "1"
    if is_solo and "target" in given:
        raise ValueError("a chase has one innings already, so give target or innings, not both")
    if "target" in given or "balls" in given:
        target = _number(_value(given["target"])) if "target" in given else 1  # until `_complete` checks
        balls = _number(_value(given["balls"])) if "balls" in given else TwoInnings(overs).balls
        return Chase(target, balls, first or Side.HOME)
    return Solo(overs, first or Side.HOME) if is_solo else TwoInnings(overs, first)


def _player(rules: Rules, side: Side, given: Given) -> Player:
    """A side's player from all its options but its people, which `_complete` reads once the rest are in."""
    name = Name(_value(given[side])) if side in given else rules.name(side)
    line_up = _names(given[f"{side}batters"]) if f"{side}batters" in given else ()
    if "computer" in given and _one_of(given["computer"], *Side) == side:
        return Player(Kind.COMPUTER, name, line_up)
    return infer_player(name, line_up)


def _complete(match: Match, given: Given) -> Match:
    """The match once all its options are in, with those that depend on others checked and applied."""
    if match.move:
        return match
    if "balls" in given and "target" not in given:
        raise _refusal(given["balls"], "balls is for a chase, so give a target, or else overs")
    for side in Side:
        if word := given.get(f"{side}people"):
            try:
                if side is match.rules.computer:
                    raise ValueError("the computer's side has no people")
                player, people = match.rules.player(side), _names(word)
                player = with_people(player.name, player.line_up or people, people)
            except ValueError as error:
                raise _refusal(word, str(error)) from None
            match = Match(match.rules.with_player(side, player))
    return match


def _value(word: re.Match[str]) -> str:
    return read_name(word["quoted"] or word["bare"])


def _names(word: re.Match[str]) -> tuple[Name, ...]:
    return tuple(map(Name, read_line_up(word["names"])))


def _one_of(word: re.Match[str], *values: str) -> str:
    if (value := _value(word).lower()) not in values:
        raise ValueError(f"{word['option'].lower()} must be {' or '.join(values)}")
    return value


def _number(value: str) -> int:
    """The number, or one that no setting allows, so that `Rules` names the range."""
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else -1


def _heading(rules: Rules, say_who: bool) -> Iterator[str]:
    yield rules.game
    standard = _STANDARD_SETTINGS[rules.game]
    for option, value in _settings(rules).items():
        if option in OPTIONS[rules.game] and value != standard.get(option):
            yield f"{option}={write_name(value)}"
    for side in Side:
        player = rules.player(side)
        if player.line_up:
            yield f"{side}batters={write_line_up(*map(str, player.line_up))}"
            if player.people and say_who:
                yield f"{side}people={write_line_up(*map(str, player.people))}"


def _settings(rules: Rules) -> dict[str, str]:
    limit = {"overs": str(rules.overs or "none")}
    if rules.target and rules.balls:
        limit = {"balls": str(rules.balls)}
    usual_first = Side.HOME if rules.target or rules.solo else None
    return {
        "target": str(rules.target),
        **limit,
        "innings": "1" if rules.solo else "2",
        "first": "" if rules.opener is usual_first else str(rules.opener),
        "wickets": str(rules.wickets),
        "home": rules.home.name.spelt,
        "away": rules.away.name.spelt,
        "computer": rules.computer or "",
        "rules": "tactical" if rules.tactical else "published",
        "even": rules.even,
        "noball": str(rules.no_ball_percent),
    }


_STANDARD_SETTINGS = {game: _settings(Rules.standard(game)) for game in Game}
