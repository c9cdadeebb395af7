"""Pairs players, and passes their messages to their tables. Nothing is sent until it has been saved."""

import heapq
import math
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from pocket_cricket.allowance import Allowance
from pocket_cricket.computer.odds import Odds, solver_key
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import UNNAMED_AWAY, Game, Rules, Side
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.table.seat import Call
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.table import Refused

from . import messages, protocol
from .join_requests import JoinRequests
from .limits import Limits
from .messages import CALLS, Bare, Ended, Malformed, Message, Reason, Refusal
from .room import Client, Room, RoomRecord

LOCAL = "local"  # the address of this machine's own programs, which is not capped
FLOODS_BORNE = 50
Changes = dict[int, RoomRecord | None]


class Lobby:
    """With `nearby`, it has one game, its host's, and a guest must knock."""

    def __init__(
        self,
        rng: Random,
        secrets: Random,
        odds_for: Callable[[Rules], Odds | None],
        nearby: bool = False,
        limits: Limits = Limits(),
    ) -> None:
        self.limits, self.nearby = limits, nearby
        self.rooms: dict[int, Room] = {}
        self._rng, self._secrets, self._odds_for = rng, secrets, odds_for
        self._by_token: dict[str, Room] = {}
        self._displaced: deque[str] = deque(maxlen=limits.rooms)  # tokens whose seats went to other guests
        self._by_code: dict[str, Room] = {}
        self._rooms_of: Counter[str] = Counter()
        self._queues: dict[Game, Client] = {}  # nobody waits once there are two
        self._join_requests = JoinRequests(limits.knocks)
        self._guesses: dict[str, Allowance] = {}
        self._alarms: list[tuple[float, int]] = []
        self._unsaved: Changes = {}
        self._last_id = 0
        self._saving = True  # whether the last save succeeded

    def restore(self, records: Iterable[RoomRecord], now: float) -> None:
        for record in records:
            self._last_id = max(self._last_id, record.sheet.id)
            self._review(
                self._add(Room(record, LOCAL, self._rng, now, restored=True, expires=not self.nearby)), now
            )

    def connect(self, address: str, send: Callable[[str], None], is_host: bool = False) -> Client:
        allowance = Allowance(self.limits.messages_at_once, self.limits.messages_a_second)
        client = Client(address, send, allowance, is_host)
        if is_host:
            self._join_requests.host = client
        return client

    def receive(self, client: Client, text: str | bytes, now: float) -> bool:
        """Whether the client is still worth listening to."""
        try:
            if not client.allowance.spend(now):
                client.floods += 1
                raise Refusal(Reason.TOO_FAST, "too many messages; slow down")
            self._obey(client, messages.read_from_player(text), now)
        except Refusal as refusal:
            client.send(refusal.text)
            client.shown = None  # so that a fresh view follows
        if client.room:
            self._review(client.room, now)
        return client.floods < FLOODS_BORNE

    def disconnect(self, client: Client, now: float) -> None:
        self._stop_waiting(client)
        if room := self._unseat(client):
            self._review(room, now)

    def has_seat(self, token: str) -> bool:
        return token in self._by_token

    @property
    def deadline(self) -> float:
        return self._alarms[0][0] if self._alarms else math.inf

    def tick(self, now: float) -> None:
        while self.deadline <= now:
            alarm, number = heapq.heappop(self._alarms)
            if (room := self.rooms.get(number)) and room.alarm == alarm:
                room.alarm = math.inf
                if now >= room.expires_at:
                    self._close(room, Reason.EXPIRED)
                else:
                    self._review(room, now)

    def rebrief(self, rules: Rules, now: float) -> None:
        """That game's solution has come, or is about to go."""
        for room in self.rooms_needing(rules):
            self._review(room, now)

    def rooms_needing(self, rules: Rules) -> list[Room]:
        return [
            room
            for room in self.rooms.values()
            if room.needs_odds and solver_key(room.table.match.rules) == rules
        ]

    def take_unsaved(self) -> Changes:
        changes, self._unsaved = self._unsaved, {}
        return changes

    def saved(self, changes: Changes, now: float, succeeded: bool = True) -> None:
        """Those changes are on the disk, or cannot be. Every player is told when that starts or stops."""
        was_saving, self._saving = self._saving, succeeded
        for number, record in changes.items():
            if room := self.rooms.get(number):
                room.saved = record
                self._review(room, now)
        if succeeded != was_saving:
            for room in self.rooms.values():
                self._review(room, now)

    def close_every_room(self) -> None:
        self._join_requests.shut(Refusal(Reason.CLOSED, "the host has gone"))
        for room in list(self.rooms.values()):
            self._close(room, Reason.CLOSED)

    @property
    def _waiting(self) -> tuple[Client, ...]:
        return *self._queues.values(), *self._join_requests.waiting.values()

    def _obey(self, client: Client, message: Message, now: float) -> None:
        match message:
            case Bare("leave"):
                self._leave(client, now)
            case messages.Admit() if client.is_host:
                self._admit(client, message, now)
            case messages.Rejoin() | messages.Application() if client.room or client in self._waiting:
                raise Refusal(Reason.OUT_OF_PLACE, "leave first")
            case messages.Rejoin(token):
                self._rejoin(client, token, now)
            case messages.Application():
                self._apply(client, message, now)
            case messages.MoveMessage():
                self._play(client, message, now)
            case Bare(kind) if kind in CALLS:
                self._play(client, message, now)
            case _:
                raise Malformed("there is no such type of message")

    def _apply(self, client: Client, message: messages.Application, now: float) -> None:
        if not client.is_host and isinstance(message, messages.Knock) != self.nearby:
            raise Refusal(
                Reason.NO_SUCH_GAME, "knock to play this host" if self.nearby else "this is not a handheld"
            )
        client.player = protocol.player_in(message)
        client.token = (
            protocol.token_from_key(message.key) if message.key else self._secrets.randbytes(16).hex()
        )
        # The same key again is the same player, whose last connection has not been noticed dead.
        for ghost in self._waiting:
            if ghost.token == client.token:
                self._stop_waiting(ghost)
        match message:
            case _ if client.token in self._by_token:
                self._rejoin(client, client.token, now)
            case messages.Queue():
                self._queue(client, message, now)
            case messages.Create(rules, clock):
                self._create(client, protocol.read_rules(rules), clock, now)
            case messages.Join(code):
                self._join(client, code, now)
            case messages.Knock():
                self._knock(client)

    def _queue(self, client: Client, message: messages.Queue, now: float) -> None:
        self._check_room_for(client)
        if first := self._queues.pop(message.game, None):
            client.player = protocol.player_in(message, numbered_from=len(first.player.line_up) + 1)
            self._let_in(client, self._open(first, Rules.standard(message.game), True, None, now), now)
        else:
            self._queues[message.game] = client
            client.send(messages.QUEUED.text)

    def _create(self, client: Client, rules: Rules, clock: bool, now: float) -> None:
        self._check_room_for(client)
        code = None
        while not self.nearby and (code is None or code in self._by_code):
            code = "".join(self._secrets.choices("123456", k=messages.CODE_LENGTH))
        self._open(client, rules, False, code, now, clock)

    def _join(self, client: Client, code: str, now: float) -> None:
        limits = self.limits
        self._guesses = {address: tries for address, tries in self._guesses.items() if tries.repaid_at > now}
        tries = self._guesses.setdefault(
            client.address, Allowance(limits.wrong_codes_at_once, limits.wrong_codes_a_second)
        )
        if not tries.left(now):
            raise Refusal(Reason.TOO_MANY_GUESSES, "too many wrong codes from your address; wait a minute")
        room = self._by_code.get(code)
        if room is None or not room.takes_a_guest:
            tries.spend(now)
            raise (
                Refusal(Reason.FULL, "that game is full")
                if room
                else Refusal(Reason.NO_SUCH_GAME, "no game has that code")
            )
        self._let_in(client, room, now)

    def _knock(self, client: Client) -> None:
        if not self.rooms:
            raise Refusal(Reason.NO_SUCH_GAME, "nobody is hosting")
        if any(Side.AWAY in room.clients for room in self.rooms.values()):
            raise Refusal(Reason.FULL, "that game is full")
        self._join_requests.knock(client)

    def _admit(self, host: Client, message: messages.Admit, now: float) -> None:
        guest, room = self._join_requests.answer(message.guest, message.welcome), host.room
        if guest is None:
            return
        if room is None or Side.AWAY in room.clients:
            guest.send(Refusal(Reason.FULL, "that game is full").text)
        else:
            self._let_in(guest, room, now)

    def _rejoin(self, client: Client, token: str, now: float) -> None:
        room = self._by_token.get(token)
        if room is None and token in self._displaced:
            raise Refusal(Reason.GONE, "somebody else has taken that seat", taken=True)
        if room is None:
            raise Refusal(Reason.GONE, "that match is over, or was abandoned")
        side = room.side_of(token)
        if earlier := room.clients.get(side):
            self._unseat(earlier)
            earlier.send(Ended(Reason.REPLACED).text)
        self._seat(client, room, side)
        room.left = tuple(other for other in room.left if other is not side)
        room.table.obey(side, Call.PRESENT, now)

    def _play(self, client: Client, message: messages.MoveMessage | Bare, now: float) -> None:
        room = client.room
        if room is None or not room.begun:
            raise Refusal(Reason.OUT_OF_PLACE, "you are not in a match")
        order = protocol.order_in(message, client.side, room.table.match)
        if order is Call.AGAIN:
            self._again(room, client.side, now)
            return
        try:
            room.obey(client.side, order, now)
        except Refused as refused:
            raise Refusal(Reason.ILLEGAL, str(refused)) from None

    def _again(self, room: Room, side: Side, now: float) -> None:
        if not room.table.match.result or room.left:
            raise Refusal(
                Reason.OUT_OF_PLACE, "the other player has left" if room.left else "the match is not over"
            )
        room.again = tuple(each for each in Side if each is side or each in room.again)
        if len(room.again) == len(Side):
            room.rematch(self._rng)

    def _leave(self, client: Client, now: float) -> None:
        self._stop_waiting(client)
        if room := self._unseat(client):
            room.obey(client.side, Call.LEAVE, now)
            if len(room.left) == len(room.tokens):
                self._close(room, Reason.CLOSED)
            else:
                self._review(room, now)

    def _check_room_for(self, client: Client) -> None:
        greedy = client.address != LOCAL and self._rooms_of[client.address] >= self.limits.rooms_an_address
        if not greedy and len(self.rooms) < self.limits.rooms:
            return
        finished = [
            room
            for room in self.rooms.values()
            if room.table.match.result and not room.clients and (not greedy or room.address == client.address)
        ]
        if finished:  # the oldest, of those whose results have been collected if there are any
            self._close(
                max(finished, key=lambda room: len(room.told_the_result.union(room.left))), Reason.EXPIRED
            )
            return
        raise Refusal(Reason.BUSY, f"{'your address' if greedy else 'the server'} has too many games open")

    def _open(
        self, client: Client, rules: Rules, public: bool, code: str | None, now: float, clock: bool = True
    ) -> Room:
        self._last_id += 1
        sheet = Sheet(
            self._last_id, Match(replace(rules, home=client.player, away=UNNAMED_AWAY)), Style.of(rules.game)
        )
        record = RoomRecord(sheet, (client.token,), public, code, countdown=clock)
        room = self._add(Room(record, client.address, self._rng, now, expires=not self.nearby))
        self._seat(client, room, Side.HOME)
        return room

    def _add(self, room: Room) -> Room:
        self.rooms[room.id] = room
        self._rooms_of[room.address] += 1
        self._by_token |= dict.fromkeys(room.tokens, room)
        if room.code:
            self._by_code[room.code] = room
        return room

    def _let_in(self, guest: Client, room: Room, now: float) -> None:
        for token in room.tokens[1:]:
            del self._by_token[token]
            self._displaced.append(token)
        room.seat_guest(guest, self._rng, now)
        self._by_token[guest.token] = room
        self._seat(guest, room, Side.AWAY)

    def _close(self, room: Room, reason: Reason) -> None:
        for client in list(room.clients.values()):
            self._unseat(client)
            client.send(Ended(reason).text)
        del self.rooms[room.id]
        self._rooms_of -= Counter([room.address])
        self._by_code.pop(room.code or "", None)
        for token in room.tokens:
            del self._by_token[token]
        self._unsaved[room.id] = None

    @staticmethod
    def _seat(client: Client, room: Room, side: Side) -> None:
        client.room, client.side, client.introduced = room, side, False
        room.clients[side] = client

    @staticmethod
    def _unseat(client: Client) -> Room | None:
        room, client.room = client.room, None
        if room:
            del room.clients[client.side]
            room.again = tuple(side for side in room.again if side is not client.side)
        return room

    def _stop_waiting(self, client: Client) -> None:
        self._queues = {game: other for game, other in self._queues.items() if other is not client}
        self._join_requests.forget(client)

    def _review(self, room: Room, now: float) -> None:
        room.brief(self._odds_for(room.table.match.rules) if room.needs_odds else None, now)
        room.tick(now)
        if (record := room.record) != room.recorded:
            room.recorded = self._unsaved[room.id] = record
        elif room.saved is room.recorded:
            room.publish(now, self._saving)
        if room.deadline < room.alarm:
            room.alarm = room.deadline
            heapq.heappush(self._alarms, (room.alarm, room.id))
