"""A match whose table is at the other end of a connection."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from pocket_cricket.common.messages import (
    Bookmark,
    Connect,
    Connected,
    ConnectTo,
    Failed,
    Found,
    HangUp,
    Heard,
    Host,
    Log,
    NetEvent,
    Request,
    Say,
    Search,
    Ticket,
)
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.online import messages, protocol
from pocket_cricket.online.messages import Malformed, Message, Opening, Queue, Reason, Rejoin, Seated
from pocket_cricket.online.protocol import Shown
from pocket_cricket.table.beats import beats
from pocket_cricket.table.bests import Best, Marks, bests
from pocket_cricket.table.scoresheet import Mover, Online, Scoresheet
from pocket_cricket.table.seat import Call, Order, Seat, View
from pocket_cricket.table.sheet import Sheet

from .in_hand import MatchInHand, Place
from .phases import TRANSITIONS, Link, Phase

NONSENSE = "The server is talking\nnonsense. Is it up to date?"
SEAT_TAKEN = "Somebody else took your\nseat while you were away."
ENDINGS: dict[str, str] = {
    Reason.BUSY: "The server is full.\nTry again later.",
    Reason.NO_SUCH_GAME: "There is no such game.",
    Reason.TOO_MANY_GUESSES: "Too many wrong codes.\nWait a minute.",
    Reason.FULL: "That game is full.",
    Reason.DECLINED: "The host said no.",
    Reason.GONE: "That match is over, or\nwent on without you.",
    Reason.EXPIRED: "Nobody was playing, so\nthe game was closed.",
    Reason.REPLACED: "Your seat is being played\non another screen.",
    Reason.CLOSED: "The host has gone.",
}


class RemoteMatch(MatchInHand):
    def __init__(
        self,
        connect: Connect,
        opening: Opening | None,
        player: Player,
        request: Callable[[Request], None],
        record: Callable[[Sheet, Match | None], tuple[Sheet, Marks | None]] | None,
        ticket: Ticket | None = None,
    ) -> None:
        """`record`, if this device keeps records, is given the match at each move, and as it was before."""
        self.connect, self.opening = connect, opening
        self.phase = Phase.SEARCHING if isinstance(connect, Search) else Phase.CONNECTING
        self.hosts: tuple[tuple[Name, str], ...] = ()  # that a search has found
        self.address = ""  # where a host can be reached
        self._knocks: dict[int, Name] = {}
        self.seated: Seated | None = None
        self.ending, self.reason = "", ""
        self.obstacle = ""  # why the last try to get back to a seat failed
        self._player, self._request, self._record = player, request, record
        self._number, self._match_id = (ticket.number, ticket.match_id) if ticket else (0, None)
        self.sheet: Sheet | None = None  # as our own records have it
        self._seat: Seat | None = None
        self._shown: Shown | None = None
        request(connect)

    @property
    def place(self) -> Place:
        return Place.HOSTED if isinstance(self.connect, Host) else Place.SERVER

    @property
    def seats(self) -> Mapping[Side, Seat]:
        return {self._seat.side: self._seat} if self._seat else {}

    @property
    def view(self) -> View | None:
        return self._seat.view if self._seat else None

    @property
    def token(self) -> str | None:
        if self.seated:
            return self.seated.token
        return self.opening.token if isinstance(self.opening, Rejoin) else None

    @property
    def bookmark(self) -> Bookmark:
        if self.phase is Phase.ENDED:
            return Bookmark()
        ticket = partial(
            Ticket,
            self.token or "",
            name=self._player.name.spelt,
            number=self._number,
            match_id=self._match_id,
        )
        match self.connect, self.opening:
            case ConnectTo(server), _ if self.token:
                return Bookmark(ticket=ticket(server=server))
            case ConnectTo(server), Queue(game):
                return Bookmark(ticket=ticket(server=server, queued=game))
            case Host(hotspot=hotspot, resume=resumed), _ if self._seat or resumed:
                return Bookmark(ticket=ticket(hotspot=hotspot))
        return Bookmark()  # a host with no guest is not worth reviving

    @property
    def code(self) -> str:
        presence = self._seat and self._seat.view.presence
        vacant = presence and presence.waiting and Side.AWAY in presence.left
        return (self.seated and (self.phase is Phase.INVITING or vacant) and self.seated.code) or ""

    @property
    def knocks(self) -> Mapping[int, Name]:
        return self._knocks

    def admit(self, guest: int, welcome: bool) -> None:
        del self._knocks[guest]
        self._request(Say(messages.Admit(guest, welcome).text))

    def renumber(self, shift: int) -> None:
        self._match_id = self._match_id and self._match_id + shift
        self.sheet = self.sheet and self.sheet.renumbered(shift)

    def close(self) -> None:
        self._post(Side.HOME, Call.LEAVE)
        self._request(HangUp())

    def take(self, event: NetEvent, now: float) -> None:
        if event.connect is not self.connect:
            return
        match event:
            case Connected(up=True) if self.opening and self._advance(Link.UP):
                self.address = event.address
                opening = Rejoin(self.token) if self.token else self.opening
                self._request(Say(protocol.signed(opening, self._player, event.key).text))
            case Connected(up=False) if self._advance(Link.DOWN):
                self._stop_the_clock(now)
            case Found():
                self.hosts = event.hosts
            case Failed() if self.bookmark.ticket and self.token:
                self.obstacle = event.why  # a seat is worth more tries
            case Failed():
                self._end(event.why, now)
            case Heard():
                try:
                    self._hear(messages.read_from_server(event.text), now)
                except Malformed as error:
                    self._request(Log(f"the server is talking nonsense: {error}"))
                    self._end(NONSENSE, now)

    def _advance(self, news: Link) -> bool:
        """Whether this phase has a use for that."""
        following = TRANSITIONS[self.phase].get(news)
        self.phase = following or self.phase
        return following is not None

    def _hear(self, told: Message, now: float) -> None:
        match told:
            case messages.QUEUED:
                self._advance(Link.QUEUED)
            case messages.KNOCKED:
                self._advance(Link.KNOCKED)
            case messages.Knocking(guests):
                self._knocks = {guest.number: guest.name for guest in guests}
            case Seated() if self._advance(Link.SEATED):
                self.seated = told
            case messages.ViewMessage():
                shown = protocol.read_view(told, self._shown)
                if self._advance(Link.SHOWN):
                    self._show(shown, now)
            case messages.RefusedMessage(Reason.BUSY) if self.token:
                pass  # a seat is worth more tries
            case messages.RefusedMessage(taken=True):
                self._end(SEAT_TAKEN, now)
            case messages.RefusedMessage(reason) | messages.Ended(reason) if (
                reason in ENDINGS or not self.token
            ):
                self.reason = reason
                self._end(ENDINGS.get(reason, NONSENSE), now)

    def _show(self, shown: Shown, now: float) -> None:
        assert self.seated is not None
        side, last = self.seated.side, self._shown
        if shown.view.sheet.id != self._number:  # a rematch
            if last and self._player.members:
                self._player = scorebook.rules_for_rematch(
                    self._under_own_names(last.view.match, side)
                ).player(side)
            self._number, self._match_id = shown.view.sheet.id, None
        self._shown = shown = self._with_own_team(shown, side)
        same_match = last is not None and last.view.sheet.id == shown.view.sheet.id
        if self._seat and last and same_match and last.text == shown.text:
            sheet, timeline = self._seat.view.sheet, self._seat.view.beats
        else:
            sheet, broken = self._take_down(shown, side)
            timeline = beats(sheet.match, sheet.style, broken)
        view = shown.view._replace(sheet=sheet, beats=timeline)
        if self._seat and same_match:
            self._seat.receive(view, now)
        else:
            self._seat = Seat(side, self._post, view, now)

    def _take_down(self, shown: Shown, side: Side) -> tuple[Scoresheet, list[Best]]:
        """Record the match. Returns it as it is to be shown, with the records that its last ball broke."""
        view, match = shown.view, shown.view.match
        venue = Online(side, public=bool(view.presence and view.presence.public))
        if not (self._record or match.result):
            return replace(view.sheet, venue=venue), []
        # Who made each move is told only with the result.
        movers = shown.movers or tuple(
            (Mover.PERSON,) * len(before.to_move) for before, _ in scorebook.steps(match)
        )
        sheet = Sheet(
            self._match_id or 0, match, view.style, venue=venue, movers=movers
        ).with_seats_inferred()
        if not self._record:
            return sheet.scoresheet, []
        own = replace(sheet, match=self._under_own_names(match, side))
        self.sheet, marks = self._record(own, self.sheet.match if self.sheet else None)
        self._match_id = self.sheet.id
        return sheet.scoresheet, bests(marks, self.sheet) if marks else []

    def _post(self, side: Side, order: Order) -> None:
        if self.phase.connected and (order is not Call.PRESENT or self._thought_absent):
            self._request(Say(protocol.write_order(side, order)))

    @property
    def _thought_absent(self) -> bool:
        """Only then does the server need telling that somebody is here."""
        if (seat := self._seat) is None:
            return False
        return seat.view.computer is seat.side or bool(seat.view.presence and seat.view.presence.waiting)

    def _stop_the_clock(self, now: float) -> None:
        if self._seat and (view := self._seat.view).presence:
            presence = view.presence._replace(offline=True)
            self._seat.receive(view._replace(guard=0, countdown=None, remark=None, presence=presence), now)

    def _end(self, why: str, now: float) -> None:
        if self._advance(Link.END):
            self.ending, self._knocks = why, {}
            self._request(HangUp())
            self._stop_the_clock(now)
            # A result stays up, though there can be no rematch.
            if not (self.match and self.match.result):
                self._seat = None

    def _with_own_team(self, shown: Shown, side: Side) -> Shown:
        """A stranger is not told who is in a team, but they are still called by name here."""
        match, rules = shown.view.match, shown.view.match.rules
        if not (self._player.members and shown.view.presence and shown.view.presence.public):
            return shown
        team = replace(self._player.apart_from(rules.player(side.other)), name=rules.name(side))
        if team == rules.player(side):  # as in a view that has carried on from the last
            return shown
        sheet = replace(shown.view.sheet, match=match.under(rules.with_player(side, team)))
        return shown._replace(view=shown.view._replace(sheet=sheet))

    def _under_own_names(self, match: Match, side: Side) -> Match:
        """A server renames a guest who shares a name with the host. Our records rename the host instead."""
        seated, opponent = match.rules.player(side), match.rules.player(side.other)
        real = dict(zip(self._player.apart_from(opponent).line_up, self._player.line_up, strict=True))
        own = seated.renamed(real | {seated.name: self._player.name})
        if own == seated:
            return match
        return match.under(
            match.rules.with_player(side, own).with_player(side.other, opponent.apart_from(own))
        )
