"""A handheld for each phone: the same app, run here, with none of our saves, settings or power."""

import asyncio
import logging
import math
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from websockets.asyncio.server import ServerConnection

from pocket_cricket.computer.odds import Odds
from pocket_cricket.online import protocol
from pocket_cricket.online.protocol import Reason, Refusal
from pocket_cricket.online.room import DESERTED, Client
from pocket_cricket.ui.app import App
from pocket_cricket.ui.messages import (
    Answer,
    Dial,
    Equipment,
    Event,
    HangUp,
    Heard,
    Linked,
    Request,
    Save,
    Saved,
    Say,
    Solve,
    Stored,
    Ticket,
)
from pocket_cricket.ui.screens.waiting import knock
from pocket_cricket.ui.settings import Settings

from .club import Alarm, Club
from .glass import Glass, write_frame

log = logging.getLogger(__name__)


class Guest:
    """It outlives its page for a while, so that a reload comes back to the same screen."""

    def __init__(self, club: Club, address: str, name: str, token: str) -> None:
        self.address, self.left_at = address, club.clock()
        self.glass: Glass | None = None
        self.alarm = Alarm(club.clock, self._draw)
        self._club, self._key = club, ""
        self._dial: Dial | None = None
        self._client: Client | None = None
        equipment = Equipment(handheld=False, buzzer=False, server="", guest_of_handheld=club.lobby.nearby)
        settings = Settings(home=name, away="Lions" if name.casefold() == "roos" else "Roos")
        stored = Stored(settings, ticket=Ticket(token, server="") if token else None)
        self.app = App(club.rng, club.clock(), equipment, stored)
        if club.lobby.nearby and not token:
            self.app.screen = knock(self.app.kit, self.app.home, "")

    def attach(self, glass: Glass) -> None:
        if self.glass:
            self.glass.tell(protocol.write("ended", reason=Reason.REPLACED))
        self.glass = glass
        self.app.let_go()
        self._connect()
        self._draw()

    def detach(self) -> None:
        self.glass, self.left_at = None, self._club.clock()
        self.alarm.set(math.inf)
        self.app.kit.pause()
        self._disconnect()
        if self._dial:
            self._event(Linked(self._dial, up=False))

    def key(self, key: int, down: bool) -> None:
        with self._excusing_bugs():
            self.app.key(key, down, self._club.clock())
        self._draw()

    def _event(self, event: Event) -> None:
        with self._excusing_bugs():
            self.app.event(event, self._club.clock())
        self._draw()

    @contextmanager
    def _excusing_bugs(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a bug in a phone's screen; its match is kept")
            self.app.apologise()

    def _soon(self, event: Event) -> None:
        """Never from within the lobby's own call."""
        asyncio.get_running_loop().call_soon(self._event, event)

    def _draw(self) -> None:
        app = self.app
        if self.glass:
            frame = None
            with self._excusing_bugs():
                app.tick(self._club.clock())
                frame = app.draw()
            frame, link = frame or app.draw(), app.kit.link
            self.glass.show(
                write_frame(frame.image, frame, ticket=link.token if link and link.ticket else "")
            )
            self.alarm.set(frame.stale_at)
        for request in app.take_requests():
            self._carry_out(request)

    def _carry_out(self, request: Request) -> None:
        if isinstance(request, Save):
            self._soon(Saved())
        elif isinstance(request, Solve):
            self._club.solve(request.rules).add_done_callback(partial(self._solved, request))
        elif isinstance(request, Dial | HangUp):
            self._disconnect()
            self._key = secrets.token_hex(16)
            self._dial = request if isinstance(request, Dial) else None
            self._connect()
        elif isinstance(request, Say) and self._client:
            self._club.receive(self._client, request.text)

    def _solved(self, question: Solve, solution: asyncio.Future[Odds | None]) -> None:
        if not solution.cancelled():
            self._event(Answer(question, solution.result()))

    def _connect(self) -> None:
        if (dial := self._dial) and self.glass and not self._client:
            self._client = self._club.lobby.connect(self.address, lambda text: self._soon(Heard(dial, text)))
            self._soon(Linked(dial, True, key=self._key))

    def _disconnect(self) -> None:
        if self._client:
            self._club.disconnect(self._client)
            self._client = None


class Guests:
    def __init__(self, club: Club) -> None:
        self.present: dict[str, Guest] = {}
        self._club = club

    async def serve(self, connection: ServerConnection, address: str) -> None:
        glass = Glass(connection, self._club.lobby.limits, self._club.clock)
        glass.tell(protocol.write("who"))
        hello = await glass.hear()
        session = protocol.field(hello, "session", str)
        if session not in self.present:
            session = self._welcome(hello, address)
        guest = self.present[session]
        glass.tell(protocol.write("session", session=session))
        guest.attach(glass)
        try:
            async for key, down in glass.keys():
                if guest.glass is not glass:
                    return
                guest.key(key, down)
        finally:
            if guest.glass is glass:
                guest.detach()

    def _welcome(self, hello: protocol.Message, address: str) -> str:
        lobby, name = self._club.lobby, protocol.name_in(hello)
        # A seat that this browser had in another tab is taken up only if that tab has let go of it.
        token, spare = (protocol.field(hello, key, str) for key in ("ticket", "spare"))
        token = token or (spare if lobby.is_unattended(spare) else "")
        for session, guest in sorted(self.present.items(), key=lambda item: item[1].left_at):
            crowded = len(self.present) >= lobby.limits.phones
            if not guest.glass and (crowded or self._club.clock() > guest.left_at + DESERTED):
                del self.present[session]
        if len(self.present) >= lobby.limits.phones:
            raise Refusal(Reason.BUSY, "this server has all the phones that it can take")
        session = secrets.token_hex(16)
        self.present[session] = Guest(self._club, address, name, token)
        return session
