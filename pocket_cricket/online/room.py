"""One match on a server, and whoever is connected to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from pocket_cricket.allowance import Allowance
from pocket_cricket.computer.odds import Odds
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import UNNAMED_HOME, Rules, Side
from pocket_cricket.table.online_table import OnlineTable
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.table.seat import Call, Order, Presence
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.table import Refused

from . import protocol
from .messages import Seated

REGROUPING = 30.0  # after a restart
DESERTED = 600.0
IDLE = 3600.0
RAIN_DELAY = 24 * IDLE
RESULT_KEPT = 31 * RAIN_DELAY
THINKING = 1.5  # the longest that a match waits for the solver, before the computer guesses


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
    countdown: bool = True
    paused_by: Side | None = None


@dataclass(eq=False)
class Client:
    address: str
    send: Callable[[str], None]
    allowance: Allowance
    is_host: bool = False
    player: Player = UNNAMED_HOME
    token: str = ""  # of the seat that it has, or is asking for
    room: "Room | None" = None
    side: Side = Side.HOME
    introduced: bool = False  # to its room
    shown: object = field(default=None, repr=False)
    floods: int = 0


class Room:
    def __init__(
        self,
        record: RoomRecord,
        address: str,
        rng: Random,
        now: float,
        restored: bool = False,
        expires: bool = True,
    ) -> None:
        self.id, self.code, self.address = record.sheet.id, record.code, address
        self.tokens, self.left, self.number = record.tokens, record.left, record.number
        self.table = OnlineTable(record.sheet, rng, record.public, record.countdown)
        self.told_the_result: set[Side] = set()
        self._expires = expires
        self._thinks_until: float | None = None
        self.clients: dict[Side, Client] = {}
        self.again: tuple[Side, ...] = ()
        self.recorded = self.saved = record if restored else None
        self.alarm = math.inf
        for side in record.absent:
            self.table.obey(side, Call.LEAVE, now)
        if record.paused:
            self.table.obey(record.paused_by or Side.HOME, Call.PAUSE, now)
        self._regroup_by = now + REGROUPING if restored and self.begun else None
        self._state: object = None
        self._since = now
        self._text: tuple[Match | None, str] = None, ""

    @property
    def begun(self) -> bool:
        return len(self.tokens) == len(Side)

    @property
    def takes_a_guest(self) -> bool:
        """Whether the code lets somebody in, as it does for an empty seat until the toss."""
        return not (Side.AWAY in self.clients or self.table.public or self.table.match.toss_winner)

    @property
    def record(self) -> RoomRecord:
        table = self.table
        return RoomRecord(
            table.sheet,
            self.tokens,
            table.public,
            self.code,
            self.left,
            table.paused,
            tuple(sorted(table.absent)),
            self.number,
            table.briefing.countdown,
            table.paused_by if table.paused else None,
        )

    @property
    def expires_at(self) -> float:
        table = self.table
        if not self._expires:
            return math.inf
        if table.match.result:
            return self._since + RESULT_KEPT
        unattended = table.deserted or (table.match.move and not self.clients)
        if table.paused or not table.briefing.countdown or (unattended and not table.public):
            return self._since + RAIN_DELAY
        return self._since + (DESERTED if unattended else IDLE)

    @property
    def deadline(self) -> float:
        thinks_until = self._thinks_until if self.table.briefing.opponent.awaiting_odds else None
        return min(
            self.expires_at,
            *(moment or math.inf for moment in (self._regroup_by, thinks_until, self.table.deadline)),
        )

    @property
    def needs_odds(self) -> bool:
        return bool(self.table.sheet.computer and self.clients and not self.table.match.result)

    def brief(self, odds: Odds | None, now: float) -> None:
        if odds or not self.needs_odds:
            self._thinks_until = None
        elif self._thinks_until is None:
            self._thinks_until = now + THINKING
        opponent = Opponent(odds, awaiting_odds=now < (self._thinks_until or -math.inf))
        if opponent != self.table.briefing.opponent:
            self.table.brief(self.table.briefing._replace(opponent=opponent))

    def side_of(self, token: str) -> Side:
        return list(Side)[self.tokens.index(token)]

    def obey(self, side: Side, order: Order, now: float) -> None:
        """Raises `Refused` if the order cannot be obeyed."""
        if order is Call.STAND_IN:
            if self.table.public:
                raise Refused("in a public game the clock decides that")
            if side.other in self.clients:
                raise Refused("the other player is here")
            self.table.obey(side.other, Call.LEAVE, now)
            return
        if order is Call.LEAVE:
            self.left += (side,)
        if order is Call.LEAVE and side is Side.AWAY and self.takes_a_guest:
            self.table.hold()
        else:
            self.table.obey(side, order, now)

    def seat_guest(self, guest: Client, rng: Random, now: float) -> None:
        """The guest plays on in a match that is under way, and otherwise begins a new one."""
        had_a_guest = self.begun
        self.left, self.tokens = (), (self.tokens[0], guest.token)
        if self.table.match.toss_winner and not self.table.match.result:
            self.table.obey(Side.AWAY, Call.PRESENT, now)
            return
        if had_a_guest:
            self.number, self.again = self.number + 1, ()
        rules = self.table.match.rules
        self._lay_table(replace(rules, away=guest.player.apart_from(rules.home)), rng)

    def rematch(self, rng: Random) -> None:
        self.number, self.again = self.number + 1, ()
        self._lay_table(scorebook.rules_for_rematch(self.table.match), rng)

    def _lay_table(self, rules: Rules, rng: Random) -> None:
        sheet = Sheet(self.id, Match(replace(rules, even=rng.choice(tuple(Side)))), Style.of(rules.game))
        self.table = OnlineTable(sheet, rng, self.table.public, self.table.briefing.countdown)
        self.told_the_result = set()

    @property
    def _awaited(self) -> bool:
        """Whether a seat has neither a player nor the computer in it."""
        return any(side not in self.clients and side not in self.table.absent for side in Side)

    def tick(self, now: float) -> None:
        if self._regroup_by and (not self._awaited or now >= self._regroup_by):
            self._regroup_by = None
        self.table.tick(now)
        if (state := (self.table.match, self.table.deserted, bool(self.clients))) != self._state:
            self._state, self._since = state, now

    def publish(self, now: float, saving: bool) -> None:
        """Tell each player what has changed. Call it only once saving that has succeeded or failed."""
        table = self.table
        dropped = tuple(side for side in Side if side not in self.clients and side not in self.left)
        # Friends begin when both are there. A stranger who is not is left to the clock.
        yet_to_start = table.held and (Side.AWAY in self.left or not (table.match.move or table.sheet.pick))
        waiting = bool(self._regroup_by or (self._awaited and yet_to_start and not table.public))
        if self.begun and not waiting:
            table.release(now)
        presence = Presence(
            table.public,
            waiting or table.deserted,
            dropped,
            self.left,
            self.again,
            table.deserted,
            table.paused_by if table.paused else None,
            saving,
        )
        shown = (self.saved, table.changes, table.held, table.current.state, presence)
        for side, client in self.clients.items():
            if not client.introduced:
                client.introduced, client.shown = True, None
                token = self.tokens[list(Side).index(side)]
                client.send(Seated(side, token, self.code).text)
            if self.begun and client.shown != shown:
                client.shown = shown
                if table.match.result:
                    self.told_the_result.add(side)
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
            text = notation.write(match, say_who=False)
        self._text = match, text
        return text
