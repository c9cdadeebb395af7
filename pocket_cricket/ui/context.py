"""What every screen can reach: the time, the settings, the match in hand and the device's condition."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.table.local import LocalSeats
from pocket_cricket.table.seat import Call, Seat
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.table.table import Table

from .battery import Battery
from .draw.frame import INSTANT
from .messages import Connect, Cue, Equipment, InHand, Request, Stored, Ticket
from .playing.learning import Learning
from .playing.queries import Queries
from .playing.saving import Saving
from .settings import PanelType
from .standby import Standby

if TYPE_CHECKING:
    from .playing.remote import RemoteMatch


class Notice(NamedTuple):
    title: str
    detail: str
    since: float


class Context:
    def __init__(self, rng: Random, now: float, equipment: Equipment, stored: Stored) -> None:
        self.now = now
        self.equipment = equipment
        self.settings = stored.settings
        self.requests: list[Request] = []
        self.saving = Saving(now, stored.trouble)
        self.queries = Queries(self.requests.append)
        self._learning = Learning(stored.habits, self.saving.add)
        self.standby = Standby(now, equipment.handheld)
        self.battery = Battery()
        self.host: LocalSeats | None = None
        self.link: RemoteMatch | None = None
        self.notice: Notice | None = None
        self.panel_on_trial: PanelType | None = None
        self._rng = rng
        self._last_id = stored.last_id
        self._saved_sheet = stored.in_hand
        self._saved_in_hand = InHand(stored.in_hand.id if stored.in_hand else None, stored.ticket)

    @property
    def panel(self) -> PanelType:
        equipment = self.equipment
        return equipment.fixed_panel or self.panel_on_trial or self.settings.panel or equipment.usual_panel

    @property
    def flip(self) -> bool:
        return self.settings.flip if self.equipment.fixed_flip is None else self.equipment.fixed_flip

    @property
    def next_id(self) -> int:
        return self._last_id + 1

    @property
    def seats(self) -> Mapping[Side, Seat]:
        """Those of the match in hand that are played here."""
        if self.link and self.link.seat:
            return {self.link.seat.side: self.link.seat}
        return self.host.seats if self.host else {}

    def reached(self, moment: float) -> bool:
        return self.now + INSTANT >= moment

    def go_online(self, connect: Connect, **opening: str) -> None:
        from .playing.remote import RemoteMatch  # here, so that local play loads none of it

        self.link = RemoteMatch(self.requests.append, connect, self.settings.home, opening)

    def rejoin(self, ticket: Ticket) -> None:
        from .playing.remote import RemoteMatch

        self.link = RemoteMatch.from_ticket(self.requests.append, ticket.name or self.settings.home, ticket)

    def invent_hotspot(self) -> tuple[str, str]:
        """A name, and a password with no two characters that look alike."""
        return f"Cricket-{self._rng.randrange(10, 100)}", "".join(
            self._rng.choices("abcdefhjkpqrstuxyz234678", k=10)
        )

    def step(self) -> None:
        """Let the match in hand go on."""
        if self.link and self.link.finished:
            self._last_id += 1
            self.saving.add(replace(self.link.finished, id=self._last_id))
            self.link.finished = None
        if self.host:
            table = self.host.table
            self._brief(table)
            self.host.play(self.now)
            self._brief(table)
            if table.sheet is not self._saved_sheet:
                self._saved_sheet = table.sheet
                self.saving.add(table.sheet)
            self.host.show(self.now, self.saving.may_show(table.sheet))
        in_hand = InHand(
            self.host.table.sheet.id if self.host else None, self.link.ticket if self.link else None
        )
        if in_hand != self._saved_in_hand:
            self._saved_in_hand = in_hand
            self.saving.add(in_hand)

    def _brief(self, table: Table) -> None:
        sheet, opponent = table.sheet, table.opponent
        table.countdown = self.settings.countdown
        if sheet.computer and table.level is not Level.VILLAGE and not sheet.match.result:
            opponent.odds = self.queries.odds(sheet.match.rules)
            opponent.awaiting_odds = self.queries.is_solving(sheet.match.rules)
        opponent.legend = self._learning.follow(sheet, opponent.odds)

    def start(
        self,
        rules: Rules,
        computer: Side | None,
        real_dice: bool,
        level: Level | None = None,
        series: int | None = None,
    ) -> Mapping[Side, Seat]:
        self._last_id += 1
        rules = replace(rules, even=self._rng.choice(tuple(Side))) if rules.game is Game.HAND else rules
        level = level or (self.settings.level(rules.game) if computer else Level.TEST)
        quick = self.settings.quick and rules.game is Game.DICE and not real_dice
        return self.sit(
            Sheet(
                self._last_id,
                Match(rules),
                computer,
                quick,
                real_dice,
                level=level,
                series=series,
                opponent=computer,
            )
        )

    def sit(self, sheet: Sheet, paused: bool = False) -> Mapping[Side, Seat]:
        table = Table(sheet, self._rng, self.settings.countdown)
        self.queries.refresh()
        self._brief(table)
        table.tick(self.now)
        if paused and not sheet.match.result:
            table.obey(Side.HOME, Call.PAUSE, self.now)
        self.host = LocalSeats(table, self.now)
        return self.host.seats

    def leave(self) -> None:
        self._learning.keep()
        self.queries.refresh()
        if self.link:
            self.link.close()
        self.host = self.link = None

    def pause(self) -> None:
        """Only a match on this device: an online clock runs on through our own troubles."""
        if self.host and not self.host.table.match.result:
            self.host.seats[Side.HOME].send(Call.PAUSE)

    def lock(self) -> None:
        self.pause()
        self.standby.lock(self.now)

    def notify(self, title: str, detail: str) -> None:
        self.notice = Notice(title, detail, self.now)
        self.sound(Cue.WARNING)

    def sound(self, cue: Cue) -> None:
        if self.settings.sound:
            self.requests.append(cue)
