"""The messages between a server and its players. docs/protocol.md describes them."""

import json
import re
from collections.abc import Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any

from pocket_cricket.engine import notation
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.match import Choice, Match
from pocket_cricket.engine.name_notation import infer_player
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.engine.players import Player, for_a_person, with_people
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.table.seat import Call, Order, Presence, Submit, View
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.turn import State

PATH = "/v1"
PORT = 8066
LARGEST_MESSAGE = 1024
CODE_LENGTH = 6
SHORTEST_KEY = 32
CALLS = {
    "present": Call.PRESENT,
    "pause": Call.PAUSE,
    "resume": Call.RESUME,
    "again": Call.AGAIN,
    "stand-in": Call.STAND_IN,
    "leave": Call.LEAVE,
}

KINDS = {str: "a string", int: "a whole number", float: "a fraction", bool: "true or false", list: "a list"}

Message = dict[str, Any]


class Reason(StrEnum):
    MALFORMED = "malformed"
    OUT_OF_PLACE = "out-of-place"
    ILLEGAL = "illegal"
    TOO_FAST = "too-fast"
    BUSY = "busy"
    NO_SUCH_GAME = "no-such-game"
    TOO_MANY_GUESSES = "too-many-guesses"
    FULL = "full"
    DECLINED = "declined"
    GONE = "gone"
    EXPIRED = "expired"
    REPLACED = "replaced"
    CLOSED = "closed"


class Refusal(Exception):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    @property
    def text(self) -> str:
        return write("refused", reason=self.reason, message=str(self))


def write(kind: str, **fields: object) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"), ensure_ascii=False, default=str)


def read(text: str | bytes) -> Message:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise Refusal(Reason.MALFORMED, "a message is a JSON object with a type")
    return message


def field(message: Message, key: str, *kinds: type) -> Any:
    if type(message.get(key)) not in kinds:
        wanted = " or ".join(KINDS[kind] for kind in kinds)
        raise Refusal(Reason.MALFORMED, f"{key} must be {wanted}")
    return message[key]


def name_in(message: Message) -> Name:
    try:
        return for_a_person(Name.typed(field(message, "name", str)))
    except BadName as error:
        raise Refusal(Reason.MALFORMED, str(error)) from None


def player_in(message: Message) -> Player:
    name, batters = name_in(message), field(message, "batters", list) if "batters" in message else []
    if not all(isinstance(batter, str) for batter in batters):
        raise Refusal(Reason.MALFORMED, "batters must be a list of names")
    try:
        line_up = [for_a_person(Name.typed(batter)) for batter in batters]
        if "people" not in message:
            return infer_player(name, line_up)
        return with_places(name, line_up, field(message, "people", list))
    except BadName as error:
        raise Refusal(Reason.MALFORMED, f"batters: {error}") from None


def stranger_in(message: Message, numbered_from: int = 1) -> Player:
    """The player in a `queue`. A family's names are not for strangers, so a team's people go by numbers."""
    size = len(field(message, "people", list)) if "people" in message else 0
    batters = [f"Player {numbered_from + place}" for place in range(size)]
    return player_in({**message, "batters": batters})


def places_of_people(player: Player) -> list[int]:
    """A team's members in their bowling order, by their places in its line-up. One person has none."""
    return [player.line_up.index(member) for member in player.members]


def with_places(name: Name, line_up: Sequence[Name], places: list[Any]) -> Player:
    if not all(type(place) is int and 0 <= place < len(line_up) for place in places):
        raise Refusal(Reason.MALFORMED, "people must be a list of places in batters, counted from 0")
    return with_people(name, line_up, [line_up[place] for place in places])


def token_from_key(message: Message) -> str | None:
    if "key" not in message:
        return None
    if len(field(message, "key", str)) < SHORTEST_KEY:
        raise Refusal(Reason.MALFORMED, f"a key has at least {SHORTEST_KEY} characters")
    return sha256(ascii(message["key"]).encode()).hexdigest()[:32]


def code_in(message: Message) -> str:
    code: str = field(message, "code", str)
    if not re.fullmatch(f"[1-6]{{{CODE_LENGTH}}}", code):
        raise Refusal(Reason.MALFORMED, "a code is six digits from 1 to 6")
    return code


def rules_in(message: Message) -> Rules:
    try:
        match = notation.read(field(message, "rules", str))
    except notation.NotationError as error:
        raise Refusal(Reason.MALFORMED, f"rules: {error}") from None
    if match.move:
        raise Refusal(Reason.MALFORMED, "rules are a game and its options, with no moves")
    if match.rules.opener:
        raise Refusal(Reason.MALFORMED, "rules: an online match starts with a toss, so cannot be a chase")
    return match.rules


def label(choice: Choice) -> str | int:
    return choice.label if isinstance(choice, Die) else choice


def write_order(side: Side, order: Order) -> str:
    if isinstance(order, Call):
        return write(next(kind for kind, call in CALLS.items() if call is order))
    assert not isinstance(order.choice, Roll), "only the server rolls dice"
    return write("move", seat=side, turn=order.turn, choice=label(order.choice))


def order_in(message: Message, side: Side, match: Match) -> Order:
    if message["type"] in CALLS:
        return CALLS[message["type"]]
    turn, choice = field(message, "turn", int), field(message, "choice", str, int)
    if field(message, "seat", str) != side:
        raise Refusal(Reason.ILLEGAL, f"your seat is {side}")
    if turn != match.move_count:
        raise Refusal(Reason.ILLEGAL, f"this is turn {match.move_count}")
    chosen = next((option for option in match.choices if label(option) == choice), None)
    if chosen is None:
        raise Refusal(Reason.ILLEGAL, match.expectation)
    return Submit(turn, chosen)


def write_view(view: View, presence: Presence, side: Side, sheet: Sheet, match_text: str, number: int) -> str:
    match = view.match
    yours = view.to_play is side and not (
        view.automatic or view.paused or presence.waiting or view.computer is side
    )
    return write(
        "view",
        match=match_text,
        people=[places_of_people(match.rules.player(each)) for each in Side],
        number=number,
        turn=view.turn,
        to_play=view.to_play,
        choices=[label(choice) for choice in match.choices] if yours else [],
        picked=view.picked,
        guard=round(view.guard, 3),
        countdown=view.countdown and round(view.countdown, 3),
        automatic=view.automatic,
        timed_out=view.timeout and view.timeout.side,
        computer=view.computer,
        thinking=view.state is State.THINKING,
        paused=view.paused,
        public=presence.public,
        waiting=presence.waiting,
        deserted=presence.deserted,
        dropped=presence.dropped,
        left=presence.left,
        again=presence.again,
        paused_by=presence.paused_by,
        saving=presence.saving,
        played_for_you=view.absence.moves if view.absence else 0,
        played_since=view.absence and view.absence.since.move_count,
        winner=match.result and (match.result.winner or "tie"),
        movers=match.result and sheet.movers,
    )
