"""The app's end of a connection: what it is waiting for, and the seat once it has one."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.online import protocol
from pocket_cricket.online.protocol import Reason
from pocket_cricket.table.seat import Call, Order, Seat
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import (
    Connect,
    Connected,
    Dial,
    Failed,
    Found,
    HangUp,
    Heard,
    Host,
    NetEvent,
    NetRequest,
    Say,
    Ticket,
)

ENDINGS = {
    Reason.BUSY: "The server is full.\nTry again later.",
    Reason.NO_SUCH_GAME: "There is no such game.",
    Reason.TOO_MANY_GUESSES: "Too many wrong codes.\nWait a minute.",
    Reason.FULL: "That game is full.",
    Reason.DECLINED: "The host said no.",
    Reason.GONE: "That match is over,\nor was abandoned.",
    Reason.EXPIRED: "Nobody was playing, so\nthe game was closed.",
    Reason.REPLACED: "Your seat is being played\non another screen.",
    Reason.CLOSED: "The host has gone.",
}


class RemoteMatch:
    def __init__(
        self,
        request: Callable[[NetRequest], None],
        connect: Connect,
        name: str,
        opening: protocol.Message | None = None,
        token: str = "",
    ) -> None:
        self.connect, self._name, self.token = connect, name, token
        self.up = self.queued = self.knocked = self.moved_on = False
        self.address = ""  # where a host can be reached
        self.code: str | None = None
        self.hosts: tuple[tuple[str, str], ...] = ()
        self.knocks: dict[int, str] = {}
        self.ending: str | None = None
        self.seat: Seat | None = None
        self.finished: Sheet | None = None  # for the records, until it is taken
        self._request, self._opening = request, opening or {}
        self._side, self._filed, self._number = Side.HOME, False, 0
        self._text = ""
        request(connect)

    @classmethod
    def from_ticket(cls, request: Callable[[NetRequest], None], name: str, ticket: Ticket) -> "RemoteMatch":
        place = Host(name, ticket.hotspot, resume=True) if ticket.server is None else Dial(ticket.server)
        return cls(request, place, name, token=ticket.token)

    @property
    def ticket(self) -> Ticket | None:
        """A host with no guest is not worth reviving."""
        place = self.connect
        if not self.token or self._filed or self.ending:
            return None
        if isinstance(place, Host):
            return Ticket(self.token, None, self._name, place.hotspot) if self.seat or place.resume else None
        assert isinstance(place, Dial)
        return Ticket(self.token, place.server, self._name)

    def admit(self, guest: int, welcome: bool) -> None:
        del self.knocks[guest]
        self._request(Say(protocol.write("admit", guest=guest, welcome=welcome)))

    def close(self) -> None:
        if self.up:
            self._post(self._side, Call.LEAVE)
        self._request(HangUp())

    def take(self, event: NetEvent, now: float) -> None:
        if event.connect is not self.connect or self.ending:
            return
        match event:
            case Connected(up=True):
                self.up, self.address = True, event.address
                opening = self._opening | {"name": self._name, "key": event.key}
                self._request(
                    Say(protocol.write("rejoin", token=self.token) if self.token else json.dumps(opening))
                )
            case Connected():
                self._drop(now)
            case Found():
                self.hosts = event.hosts
            case Failed() if not (
                self.token and isinstance(self.connect, Dial)
            ):  # a seat is worth more tries
                self._end(event.why, now)
            case Heard():
                try:
                    self._hear(protocol.read(event.text), now)
                except (protocol.Refusal, KeyError, TypeError, ValueError, OverflowError):
                    self._end("The server is talking\nnonsense. Is it up to date?", now)

    def _post(self, side: Side, order: Order) -> None:
        # Only a player whose seat has been taken needs to say that they are there.
        view = self.seat and self.seat.view
        needless = (
            order is Call.PRESENT
            and view
            and view.computer is not side
            and not (view.presence and view.presence.waiting)
        )
        if self.up and not needless:
            self._request(Say(protocol.write_order(side, order)))

    def _drop(self, now: float) -> None:
        self.up = self.queued = self.knocked = False
        if self.seat and (view := self.seat.view).presence:
            presence = replace(view.presence, offline=True)
            self.seat.receive(
                replace(view, guard=0, countdown=None, pause=None, timeout=None, presence=presence), now
            )

    def _end(self, why: str, now: float) -> None:
        self._drop(now)
        self.ending = why
        self._request(HangUp())
        # A result stays up, though there can be no rematch.
        if not (self.seat and self.seat.view.match.result):
            self.seat, self.moved_on = None, True

    def _hear(self, message: protocol.Message, now: float) -> None:
        match message["type"]:
            case "queued":
                self.queued = True
            case "knocked":
                self.knocked = True
            case "knocking":
                self.knocks = {int(guest["guest"]): protocol.name_in(guest) for guest in message["guests"]}
            case "seated":
                self.token, self._side = protocol.field(message, "token", str), Side(message["seat"])
                self.code = message["code"] and protocol.code_in(message)
            case "view":
                self._see(message, now)
            case "refused" if message["reason"] == Reason.BUSY and self.token:
                pass
            case "refused" | "ended" if message["reason"] in ENDINGS:
                self._end(ENDINGS[message["reason"]], now)
            case "refused" if not self.token:
                raise ValueError(message)

    def _under_own_name(self, match: Match) -> Match:
        """A server renames the second of two namesakes, but our records must know which one was us."""
        rules = match.rules
        if self._side is Side.HOME or rules.home.casefold() != self._name.casefold():
            return match
        return reduce(Match.play, match.moves, Match(replace(rules, home=rules.away, away=self._name)))

    def _see(self, message: protocol.Message, now: float) -> None:
        fresh, self._number = message["number"] != self._number, message["number"]
        text, known = (
            protocol.field(message, "match", str),
            None if fresh or not self.seat else self.seat.view.match,
        )
        match = (
            notation.carry_on(known, text[len(self._text) :])
            if known and text.startswith(self._text)
            else notation.read(text)
        )
        view, self._text = protocol.read_view(message, match, self._number), text
        if fresh or not self.seat:
            self.seat, self.moved_on = Seat(self._side, self._post, view, now), True
            self._filed = False
        else:
            self.seat.receive(view, now)
        if match.result and not self._filed:
            self.finished, self._filed = (
                Sheet(0, self._under_own_name(match), movers=protocol.movers_in(message, match)),
                True,
            )
