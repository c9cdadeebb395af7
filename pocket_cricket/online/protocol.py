"""What the messages mean: players, rules, orders and views, each to a message and back."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from msgspec import UNSET, structs

from pocket_cricket.engine import notation
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.match import Choice, Match
from pocket_cricket.engine.name_notation import infer_player
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.engine.players import Player, with_people
from pocket_cricket.engine.rules import UNNAMED_AWAY, UNNAMED_HOME, Rules, Side
from pocket_cricket.table.scoresheet import Mover, Scoresheet, Style
from pocket_cricket.table.seat import Absence, Call, Order, Presence, Submit, View
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.turn import Remark, State, Topic

from . import messages
from .messages import CALLS, Bare, Malformed, Places, Reason, Refusal, ViewMessage

PATH = "/v1"
PORT = 8066
LARGEST_MESSAGE = 1024
LONGEST_WAIT = 60.0  # for a guard or a countdown, whatever a server says
STATES = {"paused": State.PAUSED, "thinking": State.THINKING, "automatic": State.AUTOMATIC}
PRESENCE = [name for name in Presence._fields if name in ViewMessage.__struct_fields__]  # sent as they are


class Shown(NamedTuple):
    view: View  # its sheet's id counts rematches
    text: str
    movers: tuple[tuple[Mover, ...], ...]  # only with a result


def signed(opening: messages.Opening, player: Player, key: str) -> messages.Opening:
    """The opening, saying who is asking. A token says that by itself."""
    if isinstance(opening, messages.AmongFriends):
        opening = structs.replace(opening, batters=player.line_up)
    if isinstance(opening, messages.Application):
        opening = structs.replace(opening, name=player.name, people=_places(player), key=key)
    return opening


def player_in(message: messages.Application, numbered_from: int = 1) -> Player:
    """Among strangers, a team's people go by numbers."""
    if message.name is UNSET:
        raise Malformed("name is missing")
    if isinstance(message, messages.AmongFriends):
        line_up = message.batters
    else:
        line_up = tuple(
            Name(f"Player {number}") for number, _ in enumerate(message.people or (), numbered_from)
        )
    try:
        if message.people is UNSET:
            return infer_player(message.name, line_up)
        return _with_places(message.name, line_up, message.people)
    except BadName as error:
        raise Malformed(f"batters: {error}") from None


def _places(player: Player) -> Places:
    return tuple(map(player.line_up.index, player.members))


def _with_places(name: Name, line_up: Sequence[Name], places: Places) -> Player:
    if not all(0 <= place < len(line_up) for place in places):
        raise Malformed("people must be a list of places in batters, counted from 0")
    return with_people(name, line_up, [line_up[place] for place in places])


def token_from_key(key: str) -> str:
    return sha256(ascii(key).encode()).hexdigest()[:32]


def write_rules(rules: Rules) -> str:
    return notation.write(Match(replace(rules, home=UNNAMED_HOME, away=UNNAMED_AWAY)))


def read_rules(text: str) -> Rules:
    try:
        match = notation.read(text)
    except notation.NotationError as error:
        raise Malformed(f"rules: {error}") from None
    if match.move:
        raise Malformed("rules are a game and its options, with no moves")
    if match.rules.opener:
        raise Malformed("rules: an online match starts with a toss, so cannot be a chase")
    return match.rules


def label(choice: Choice) -> str | int:
    return choice.label if isinstance(choice, Die) else choice


def write_order(side: Side, order: Order) -> str:
    if isinstance(order, Call):
        return next(Bare(kind).text for kind, call in CALLS.items() if call is order)
    assert not isinstance(order.choice, Roll), "only the server rolls dice"
    return messages.MoveMessage(side, order.turn, label(order.choice)).text


def order_in(message: messages.MoveMessage | Bare, side: Side, match: Match) -> Order:
    if isinstance(message, Bare):
        return CALLS[message.type]
    if message.seat != side:
        raise Refusal(Reason.ILLEGAL, f"your seat is {side}")
    if message.turn != match.move_count:
        raise Refusal(Reason.ILLEGAL, f"this is turn {match.move_count}")
    chosen = next((option for option in match.choices if label(option) == message.choice), None)
    if chosen is None:
        raise Refusal(Reason.ILLEGAL, match.expectation)
    return Submit(message.turn, chosen)


def write_view(view: View, presence: Presence, side: Side, sheet: Sheet, match_text: str, number: int) -> str:
    match = view.match
    yours = view.to_play is side and not (
        view.automatic or view.paused or presence.waiting or view.computer is side
    )
    return ViewMessage(
        match=match_text,
        people=(_places(match.rules.home), _places(match.rules.away)),
        number=number,
        turn=view.turn,
        to_play=view.to_play,
        choices=[label(choice) for choice in match.choices] if yours else [],
        picked=view.picked,
        guard=round(view.guard, 3),
        countdown=view.countdown and round(view.countdown, 3),
        automatic=view.automatic,
        timed_out=view.timeout.side if view.timeout else None,
        computer=view.computer,
        thinking=view.state is State.THINKING,
        paused=view.paused,
        played_for_you=view.absence.moves if view.absence else 0,
        played_since=view.absence.since.move_count if view.absence else None,
        winner=(match.result.winner or "tie") if match.result else None,
        movers=sheet.movers if match.result else None,
        **{name: getattr(presence, name) for name in PRESENCE},
    ).text


def read_view(message: ViewMessage, last: Shown | None) -> Shown:
    """`last` saves reading the whole match again for each move."""
    match = _match_in(message, last)
    if (message.to_play is None) != bool(match.result):
        raise Malformed("to_play does not go with the match")
    since = message.played_since
    view = View(
        sheet=Scoresheet(message.number, match, Style.of(match.rules.game)),
        turn=message.turn,
        state=next((state for key, state in STATES.items() if getattr(message, key)), State.WAITING),
        to_play=message.to_play,
        picked=message.picked,
        computer=message.computer,
        guard=_within_reason(message.guard),
        countdown=message.countdown and _within_reason(message.countdown),
        remark=Remark(Topic.TIME_UP, message.timed_out, match) if message.timed_out else None,
        presence=Presence(**{name: getattr(message, name) for name in PRESENCE}),
        absence=None if since is None else Absence(message.played_for_you, match.after_move(since)),
    )
    return Shown(view, message.match, _movers_in(message, view.sheet) if match.result else ())


def _within_reason(seconds: float) -> float:
    return min(max(seconds, 0.0), LONGEST_WAIT)


def _match_in(message: ViewMessage, last: Shown | None) -> Match:
    try:
        if last and last.view.sheet.id == message.number and message.match.startswith(last.text):
            return notation.carry_on(last.view.match, message.match.removeprefix(last.text))
        match = notation.read(message.match)
        rules = match.rules
        for side, places in zip(Side, message.people, strict=False):
            rules = rules.with_player(
                side, _with_places(rules.name(side), rules.player(side).line_up, places)
            )
    except (notation.NotationError, BadName) as error:
        raise Malformed(f"match: {error}") from None
    return match if rules == match.rules else match.under(rules)


def _movers_in(message: ViewMessage, sheet: Scoresheet) -> tuple[tuple[Mover, ...], ...]:
    sheet = replace(sheet, movers=message.movers or ())
    try:
        sheet.movers_by_side()
    except ValueError:
        raise Malformed("movers do not go with the moves") from None
    return sheet.movers
