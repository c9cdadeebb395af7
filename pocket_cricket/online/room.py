"""One match on a server, and whoever is connected to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from pocket_cricket.allowance import Allowance
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.table.online_table import OnlineTable
from pocket_cricket.table.seat import Call, Presence
from pocket_cricket.table.sheet import Sheet

from . import protocol

REGROUPING = 30.0  # after a restart
DESERTED = 600.0
IDLE = 3600.0


@dataclass(frozen=True)
class RoomRecord:
    """All of a room that outlives the server."""

    sheet: Sheet  # its id is the room's
    tokens: tuple[str, ...]  # home's, and away's once somebody has joined
    public: bool
    code: str | None
    left: tuple[Side, ...] = ()
    paused: bool = False
    absent: tuple[Side, ...] = ()
    number: int = 1  # of the match, counting rematches


@dataclass(eq=False)
class Client:
    address: str
    send: Callable[[str], None]
    allowance: Allowance
    is_host: bool = False
    name: str = ""
    token: str = ""  # of the seat that it has, or is asking for
    room: "Room | None" = None
    side: Side = Side.HOME
    introduced: bool = False  # to its room
    shown: object = field(default=None, repr=False)
    floods: int = 0


class Room:
    def __init__(
        self, record: RoomRecord, address: str, rng: Random, now: float, restored: bool = False
    ) -> None:
        self.id, self.code, self.address = record.sheet.id, record.code, address
        self.tokens, self.left, self.number = record.tokens, record.left, record.number
        self.table = OnlineTable(record.sheet, rng, record.public)
        self.clients: dict[Side, Client] = {}
        self.again: tuple[Side, ...] = ()
        self.recorded = self.saved = record if restored else None
        self.alarm = math.inf
        for side in record.absent:
            self.table.obey(side, Call.LEAVE, now)
        if record.paused:
            self.table.obey(Side.HOME, Call.PAUSE, now)
        self._regroup_by = now + REGROUPING if restored and self.begun else None
        self._state: object = None
        self._since = now
        self._text: tuple[Match | None, str] = None, ""

    @property
    def begun(self) -> bool:
        return len(self.tokens) == len(Side)

    @property
    def record(self) -> RoomRecord:
        table = self.table
        return RoomRecord(
            table.sheet,
            self.tokens,
            table.public,
            self.code,
            self.left,
            bool(table.pause),
            tuple(sorted(table.absent)),
            self.number,
        )

    @property
    def expires_at(self) -> float:
        unattended = self.table.deserted or not (self.clients or self.table.match.result)
        return self._since + (DESERTED if unattended else IDLE)

    @property
    def deadline(self) -> float:
        return min(self.expires_at, self._regroup_by or math.inf, self.table.deadline or math.inf)

    def side_of(self, token: str) -> Side:
        return list(Side)[self.tokens.index(token)]

    def begin(self, name: str, token: str, rng: Random) -> None:
        rules = self.table.match.rules
        if name.casefold() == rules.home.casefold():
            name = (
                "Roos"
                if name.casefold() == "lions"
                else f"{name[:10]} 2"
                if not name.endswith(" 2")
                else "Visitor"
            )
        self.tokens += (token,)
        self._lay_table(replace(rules, away=name), rng)

    def rematch(self, rng: Random) -> None:
        self.number, self.again = self.number + 1, ()
        self._lay_table(self.table.match.rules, rng)

    def _lay_table(self, rules: Rules, rng: Random) -> None:
        sheet = Sheet(self.id, Match(replace(rules, even=rng.choice(tuple(Side)))))
        self.table = OnlineTable(sheet, rng, self.table.public)

    def tick(self, now: float) -> None:
        everyone_back = all(side in self.clients or side in self.left for side in Side)
        if self._regroup_by and (everyone_back or now >= self._regroup_by):
            self._regroup_by = None
        self.table.tick(now)
        if (state := (self.table.match, self.table.deserted, bool(self.clients))) != self._state:
            self._state, self._since = state, now

    def publish(self, now: float) -> None:
        """Tell each player what has changed. Call it only once that is saved."""
        table = self.table
        if self.begun and not self._regroup_by:
            table.release(now)
        dropped = tuple(side for side in Side if side not in self.clients and side not in self.left)
        presence = Presence(
            table.public,
            bool(self._regroup_by) or table.deserted,
            dropped,
            self.left,
            self.again,
            table.deserted,
        )
        shown = (self.saved, table.changes, table.held, presence)
        for side, client in self.clients.items():
            if not client.introduced:
                client.introduced, client.shown = True, None
                token = self.tokens[list(Side).index(side)]
                client.send(protocol.write("seated", seat=side, token=token, code=self.code))
            if self.begun and client.shown != shown:
                client.shown = shown
                client.send(
                    protocol.write_view(
                        table.view_for(side, now), presence, side, table.sheet, self._notation(), self.number
                    )
                )

    def _notation(self) -> str:
        """Extended a move at a time, since writing it all for every view is most of a server's work."""
        match, (last, text) = self.table.match, self._text
        if match.move and match.before is last:
            text = f"{text} {notation.write_move(match.move)}"
        elif match is not last:
            text = notation.write(match)
        self._text = match, text
        return text
