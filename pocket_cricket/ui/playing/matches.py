"""Starts matches, takes them up and leaves them, and remembers which is in hand."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import Bookmark, Connect, Dial, Host, Request, Stored, Ticket

from .form import Form
from .in_hand import MatchInHand
from .learning import Learning
from .local import LocalMatch
from .queries import Queries
from .saving import Saving

if TYPE_CHECKING:
    from pocket_cricket.online.messages import Opening


class Matches:
    def __init__(
        self,
        rng: Random,
        clock: Callable[[], float],
        stored: Stored,
        saving: Saving,
        queries: Queries,
        request: Callable[[Request], None],
        keeps_records: bool,
    ) -> None:
        self.in_hand = MatchInHand()
        self.form = Form(queries if keeps_records else None, stored.last_id)
        self._rng, self._clock, self._settings = rng, clock, stored.settings
        self._saving, self._queries, self._request = saving, queries, request
        self._learning = Learning(stored.habits, saving.add)
        self._keeps_records = keeps_records
        self._last_id = stored.last_id
        self._bookmark = Bookmark(stored.in_hand.id if stored.in_hand else None, stored.ticket)
        if stored.ticket:
            self._rejoin(stored.ticket)
        elif stored.in_hand:
            self.take_up(stored.in_hand)

    @property
    def next_id(self) -> int:
        return self._last_id + 1

    def start(
        self,
        rules: Rules,
        computer: Side | None = None,
        real_dice: bool = False,
        level: Level | None = None,
        series: int | None = None,
    ) -> None:
        if rules.game.laws.secret_picks:
            rules = replace(rules, even=self._rng.choice(tuple(Side)))
        level = level or (self._settings.level(rules.game) if computer else Level.TEST)
        quick = self._settings.quick and rules.game.laws.rolls_dice and not real_dice
        self.begin(
            Sheet(0, Match(rules), computer, quick, real_dice, level=level, series=series, opponent=computer)
        )

    def begin(self, sheet: Sheet) -> None:
        """Play a new sheet, under the next number."""
        self._play_here(self._numbered(sheet), saved=False)

    def take_up(self, sheet: Sheet) -> None:
        self._play_here(sheet, saved=True)

    def go_online(
        self, connect: Connect, opening: "Opening | None" = None, ticket: Ticket | None = None
    ) -> None:
        from .remote import RemoteMatch  # here, so that local play loads none of it

        self.leave()
        name = (ticket and ticket.name) or self._settings.home
        record = self._record if self._keeps_records else None
        self.in_hand = RemoteMatch(
            connect, opening, name, self._settings.line_up(name), self._request, record, ticket
        )

    def host(self, opening: "Opening", hotspot: bool) -> None:
        self.go_online(Host(self._settings.home, self._invent_hotspot() if hotspot else None), opening)

    def leave(self) -> None:
        self.in_hand.close()
        self.in_hand = MatchInHand()
        self._queries.refresh()

    def step(self) -> None:
        self.in_hand.step(self._clock())
        if self.in_hand.bookmark != self._bookmark:
            self._bookmark = self.in_hand.bookmark
            self._saving.add(self._bookmark)

    def _play_here(self, sheet: Sheet, saved: bool) -> None:
        self.leave()
        self.in_hand = LocalMatch(
            sheet,
            self._clock(),
            self._rng,
            self._settings,
            self._saving,
            self._queries,
            self._learning,
            self.form,
            saved=saved,
        )

    def _rejoin(self, ticket: Ticket) -> None:
        from pocket_cricket.online.messages import Queue, Rejoin

        name = ticket.name or self._settings.home
        connect = Host(name, ticket.hotspot, resume=True) if ticket.server is None else Dial(ticket.server)
        self.go_online(connect, Queue(ticket.queued) if ticket.queued else Rejoin(ticket.token), ticket)

    def _record(self, sheet: Sheet) -> int:
        """Save an online match as it stands, under a new number if it has none, and return that."""
        sheet = sheet if sheet.id else self._numbered(sheet)
        self._saving.add(sheet)
        self.form.follow(sheet)
        self._settings.take_turns_after(sheet.match)
        return sheet.id

    def _numbered(self, sheet: Sheet) -> Sheet:
        self._last_id += 1
        return replace(sheet, id=self._last_id)

    def _invent_hotspot(self) -> tuple[str, str]:
        """A name, and a password with no two characters that look alike."""
        name = f"Cricket-{self._rng.randrange(10, 100)}"
        return name, "".join(self._rng.choices("abcdefhjkpqrstuxyz234678", k=10))
