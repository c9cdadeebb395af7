"""A player's side of the protocol, as types: what it opens with, and all that it may be told."""

import math
from dataclasses import dataclass, replace
from typing import Any, assert_never

from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import UNNAMED_AWAY, UNNAMED_HOME, Game, Rules, Side
from pocket_cricket.table.scoresheet import Mover, Scoresheet, Style
from pocket_cricket.table.seat import Absence, Presence, View
from pocket_cricket.table.turn import Remark, State, Topic

from . import protocol
from .protocol import Message, Refusal, field

STATES = {"paused": State.PAUSED, "thinking": State.THINKING, "automatic": State.AUTOMATIC}
LONGEST_WAIT = 60.0  # for a guard or a countdown, whatever a server says


@dataclass(frozen=True)
class Queue:
    game: Game


@dataclass(frozen=True)
class Create:
    rules: Rules
    clock: bool = True


@dataclass(frozen=True)
class Join:
    code: str


@dataclass(frozen=True)
class Knock:
    pass


@dataclass(frozen=True)
class Rejoin:
    token: str


Opening = Queue | Create | Join | Knock | Rejoin


def write_opening(opening: Opening, player: Player, key: str) -> str:
    name, batters = player.name, player.line_up
    people = protocol.places_of_people(player)
    match opening:
        case Queue(game):  # a family's names are not for strangers
            return protocol.write("queue", game=game, name=name, people=people, key=key)
        case Create(rules, clock):
            return protocol.write(
                "create",
                rules=notation.write(Match(replace(rules, home=UNNAMED_HOME, away=UNNAMED_AWAY))),
                clock=clock,
                name=name,
                batters=batters,
                people=people,
                key=key,
            )
        case Join(code):
            return protocol.write("join", code=code, name=name, batters=batters, people=people, key=key)
        case Knock():
            return protocol.write("knock", name=name, batters=batters, people=people, key=key)
        case Rejoin(token):
            return protocol.write("rejoin", token=token)
    assert_never(opening)


@dataclass(frozen=True)
class Queued:
    pass


@dataclass(frozen=True)
class Knocked:
    pass


@dataclass(frozen=True)
class AtTheDoor:
    guests: dict[int, Name]


@dataclass(frozen=True)
class SeatGiven:
    side: Side
    token: str
    code: str | None


@dataclass(frozen=True)
class Shown:
    view: View  # its sheet's id counts rematches
    text: str
    movers: tuple[tuple[Mover, ...], ...]  # only with a result


@dataclass(frozen=True)
class TurnedAway:
    """`refused` or `ended`. The reason may be one that a later server has added."""

    reason: str


Told = Queued | Knocked | AtTheDoor | SeatGiven | Shown | TurnedAway


class Nonsense(Exception):
    """What the server sent is not the protocol."""


def read(text: str | bytes, last: Shown | None) -> Told | None:
    """None for a type that is unknown. `last` saves reading the whole match again for each move."""
    try:
        message = protocol.read(text)
        match message["type"]:
            case "queued":
                return Queued()
            case "knocked":
                return Knocked()
            case "knocking":
                guests = _list(message, "guests", dict)
                return AtTheDoor({field(guest, "guest", int): protocol.name_in(guest) for guest in guests})
            case "seated":
                code = protocol.code_in(message) if message.get("code") else None
                return SeatGiven(_side(field(message, "seat", str)), field(message, "token", str), code)
            case "view":
                return _shown(message, last)
            case "refused" | "ended":
                return TurnedAway(field(message, "reason", str))
    except (Refusal, notation.NotationError, BadName) as error:
        raise Nonsense(str(error)) from None
    return None


def _shown(message: Message, last: Shown | None) -> Shown:
    number, text = field(message, "number", int), field(message, "match", str)
    if last and last.view.sheet.id == number and text.startswith(last.text):
        match = notation.carry_on(last.view.match, text[len(last.text) :])
    else:
        match = _with_people(notation.read(text), message)
    to_play, picked, computer, timed_out, paused_by = (
        _side(message[key]) if message.get(key) else None
        for key in ("to_play", "picked", "computer", "timed_out", "paused_by")
    )
    if (to_play is None) != bool(match.result):
        raise Nonsense("to_play does not go with the match")
    dropped, left, again = (
        tuple(map(_side, _list(message, key, str))) for key in ("dropped", "left", "again")
    )
    public, waiting, deserted = (field(message, key, bool) for key in ("public", "waiting", "deserted"))
    saving = message.get("saving") is not False
    movers = _movers(message, match) if match.result else ()
    view = View(
        sheet=Scoresheet(number, match, Style.of(match.rules.game)),
        turn=field(message, "turn", int),
        state=next((state for key, state in STATES.items() if field(message, key, bool)), State.WAITING),
        to_play=to_play,
        picked=picked,
        computer=computer,
        guard=_seconds(message, "guard"),
        countdown=None if message.get("countdown") is None else _seconds(message, "countdown"),
        remark=Remark(Topic.TIME_UP, timed_out, match) if timed_out else None,
        presence=Presence(public, waiting, dropped, left, again, deserted, paused_by, saving),
        absence=_absence(message, match),
    )
    return Shown(view, text, movers)


def _with_people(match: Match, message: Message) -> Match:
    rules = match.rules
    for side, places in zip(
        Side, _list(message, "people", list) if "people" in message else (), strict=False
    ):
        rules = rules.with_player(
            side, protocol.with_places(rules.name(side), rules.player(side).line_up, places)
        )
    return match if rules == match.rules else match.under(rules)


def _absence(message: Message, match: Match) -> Absence | None:
    if not message.get("played_for_you"):
        return None
    return Absence(
        field(message, "played_for_you", int), match.after_move(field(message, "played_since", int))
    )


def _movers(message: Message, match: Match) -> tuple[tuple[Mover, ...], ...]:
    try:
        movers = tuple(tuple(map(Mover, move)) for move in _list(message, "movers", list))
        Scoresheet(0, match, Style.of(match.rules.game), movers=movers).movers_by_side()
    except ValueError:
        raise Nonsense("movers do not go with the moves") from None
    return movers


def _side(word: object) -> Side:
    if word not in tuple(Side):
        raise Nonsense("a side is home or away")
    return Side(str(word))


def _seconds(message: Message, key: str) -> float:
    seconds: float = field(message, key, int, float)
    if isinstance(seconds, float) and math.isnan(seconds):
        raise Nonsense(f"{key} is no number")
    return float(min(max(seconds, 0), LONGEST_WAIT))


def _list(message: Message, key: str, kind: type) -> list[Any]:
    items: list[Any] = field(message, key, list)
    if not all(isinstance(item, kind) for item in items):
        raise Nonsense(f"{key} holds the wrong things")
    return items
