"""Starts matches, takes them up and leaves them, and remembers which is in hand."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import Bookmark, Connect, ConnectTo, Host, Request, Stored, Ticket
from pocket_cricket.computer.levels import Level
from pocket_cricket.contests.base import Fixture
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Player, computer, person
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.table.scoresheet import Mode, Online, Scoresheet, Style
from pocket_cricket.table.sheet import Sheet

from .archive import Archive
from .in_hand import MatchInHand, Place
from .learning import Learning
from .queries import Queries
from .saving import Saving

if TYPE_CHECKING:
    from pocket_cricket.contests.occasion import Occasion
    from pocket_cricket.online.messages import Opening
    from pocket_cricket.table.bests import Marks


class Matches:
    def __init__(
        self,
        rng: Random,
        clock: Callable[[], float],
        stored: Stored,
        saving: Saving,
        queries: Queries,
        request: Callable[[Request], None],
        notify: Callable[[str, str], None],
        keeps_records: bool,
    ) -> None:
        self.in_hand = MatchInHand()
        self.archive = Archive(stored, saving)
        self._rng, self._clock, self._settings = rng, clock, stored.settings
        self._saving, self._queries, self._request = saving, queries, request
        self._learning = Learning(stored.habits, saving.add)
        self._notify, self._keeps_records = notify, keeps_records
        # As it was last saved.
        self._bookmark: Bookmark | None = Bookmark(
            stored.in_hand.id if stored.in_hand and not stored.ticket else None, stored.ticket
        )
        self._recorded: Sheet | None = None  # the online match that was saved last
        self._resume(stored)

    def adopt(self, stored: Stored, idle: bool) -> None:
        """The saves have opened late. Whatever has been played meanwhile joins what was in them.

        Their match in hand comes back if the player is `idle`, or if it is online and so cannot wait.
        """
        self.archive.adopt(stored)
        self._learning.adopt(stored.habits)
        self._queries.refresh()
        self._bookmark = None
        self._recorded = self._recorded and self._recorded.renumbered(stored.last_id)
        self.in_hand.renumber(stored.last_id)
        if idle or (stored.ticket and self.in_hand.place in (Place.NOWHERE, Place.HERE)):
            self._resume(stored)

    @property
    def next_id(self) -> int:
        return self.archive.last_id + 1

    def start(
        self, rules: Rules, mode: Mode, occasion: "Occasion" = FRIENDLY, level: Level | None = None
    ) -> None:
        """Start a match. With a `level`, the computer plays the away side."""
        if level and not rules.computer:
            rules = replace(rules, away=computer(level.billing, rules.home))
        self.begin(self._new_sheet(Fixture(rules, occasion), self._settings.style(mode), level or Level.TEST))

    def follow(self, earlier: Scoresheet, fixture: Fixture) -> None:
        """Start a match that follows from an `earlier` one, in the same style and at the same level."""
        self.begin(self._new_sheet(fixture, earlier.style, earlier.level))

    def schedule(self, earlier: Scoresheet, fixture: Fixture) -> None:
        """Save a match that follows from an `earlier` one, without starting it."""
        self.archive.save(self.archive.numbered(self._new_sheet(fixture, earlier.style, earlier.level)))

    def _new_sheet(self, fixture: Fixture, style: Style, level: Level) -> Sheet:
        rules, occasion = fixture
        rules = replace(rules, away=rules.away.apart_from(rules.home))  # an old series may share somebody
        if rules.game.laws.secret_picks and not rules.opener:
            rules = replace(rules, even=self._rng.choice(tuple(Side)))
        return Sheet(0, Match(rules), style, occasion, level=level, computer=rules.computer)

    def begin(self, sheet: Sheet) -> None:
        """Play a new sheet, under the next number."""
        self._play_here(self.archive.numbered(sheet), saved=False)

    def take_up(self, sheet: Scoresheet) -> None:
        """Play on in, or look at, a match that has come from the saves."""
        assert isinstance(sheet, Sheet)
        self._play_here(sheet, saved=True)

    def go_online(
        self, connect: Connect, opening: "Opening | None" = None, ticket: Ticket | None = None
    ) -> None:
        from .remote import RemoteMatch  # here, so that local play loads none of it

        self.leave()
        self.in_hand = RemoteMatch(
            connect,
            opening,
            self._player_on(ticket),
            self._request,
            self._record if self._keeps_records else None,
            ticket,
        )

    def host(self, opening: "Opening", hotspot: bool) -> None:
        self.go_online(
            Host(self._settings.home.name.spelt, self._invent_hotspot() if hotspot else None), opening
        )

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
        from .local import LocalMatch  # here, so that Home is shown sooner

        self.leave()
        self.in_hand = LocalMatch(
            sheet,
            self._clock(),
            self._rng,
            self._settings,
            self._saving,
            self._queries,
            self._learning,
            self.archive,
            saved=saved,
        )

    def _resume(self, stored: Stored) -> None:
        if stored.ticket:
            self._recorded = stored.in_hand
            self._rejoin(stored.ticket)
        elif stored.in_hand:
            self.take_up(stored.in_hand)

    def _rejoin(self, ticket: Ticket) -> None:
        from pocket_cricket.online.messages import Queue, Rejoin

        name = self._player_on(ticket).name.spelt
        connect = (
            Host(name, ticket.hotspot, resume=True) if ticket.server is None else ConnectTo(ticket.server)
        )
        self.go_online(connect, Queue(ticket.queued) if ticket.queued else Rejoin(ticket.token), ticket)

    def _player_on(self, ticket: Ticket | None) -> Player:
        """Who is playing online: the home side, unless the ticket's match or name says otherwise."""
        settings, recorded = self._settings, self._recorded
        if ticket and recorded and isinstance(recorded.venue, Online) and recorded.id == ticket.match_id:
            return recorded.match.rules.player(recorded.venue.side)
        name = Name(ticket.name) if ticket and ticket.name else settings.home.name
        return next(
            (player for player in (settings.home, *settings.teams) if player.name == name), person(name)
        )

    def _record(self, sheet: Sheet, shown: Match | None) -> tuple[Sheet, "Marks | None"]:
        """Save an online match as it stands. Returns it, numbered, with the records that it could break."""
        sheet, recorded = sheet if sheet.id else self.archive.numbered(sheet), self._recorded
        before = recorded.match if recorded and recorded.id == sheet.id else None
        if before and sheet.match.move_count < (shown or before).move_count:
            self._notify(
                "PLAY WENT BACK", "The first result stands" if before.result else "The server lost moves"
            )
        if not (before and before.result):  # a result stands, even if the server has lost it
            self._recorded = sheet
            self.archive.save(sheet)
            self._settings.follow(None, sheet.match)
        return sheet, self.archive.marks(sheet)

    def _invent_hotspot(self) -> tuple[str, str]:
        """A name, and a password with no two characters that look alike."""
        name = f"Cricket-{self._rng.randrange(10, 100)}"
        return name, "".join(self._rng.choices("abcdefhjkpqrstuxyz234678", k=10))
