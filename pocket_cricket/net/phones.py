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
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.messages import (
    Answer,
    Bookmark,
    Connected,
    Dial,
    Equipment,
    Event,
    HangUp,
    Heard,
    Log,
    News,
    Request,
    Save,
    Saved,
    Say,
    Solve,
    Stored,
    Ticket,
)
from pocket_cricket.ui.settings import Settings

from .lobby_runner import Alarm, LobbyRunner
from .page_socket import PageSocket, write_frame

log = logging.getLogger(__name__)


class Phone:
    """It outlives its page for a while, so that a reload comes back to the same screen."""

    def __init__(self, runner: LobbyRunner, address: str, name: str, token: str) -> None:
        self.address, self.left_at = address, runner.clock()
        self.page: PageSocket | None = None
        self.alarm = Alarm(runner.clock, self._draw)
        self._runner, self._key, self._token = runner, "", token
        self._dial: Dial | None = None
        self._client: Client | None = None
        equipment = Equipment(handheld=False, buzzer=False, server="", guest_of_handheld=runner.lobby.nearby)
        settings = Settings(home=name, away="Lions" if name.casefold() == "roos" else "Roos")
        stored = Stored(settings, ticket=Ticket(token, server="") if token else None)
        self.app = App(runner.rng, runner.clock(), equipment, stored)

    def attach(self, page: PageSocket) -> None:
        if self.page:
            self.page.tell(protocol.write("ended", reason=Reason.REPLACED))
        self.page = page
        self.app.event(News.PANEL_BACK, self._runner.clock())
        self._connect()
        self._draw()

    def detach(self) -> None:
        self.page, self.left_at = None, self._runner.clock()
        self.alarm.set(math.inf)
        self._event(News.PANEL_LOST)
        self._disconnect()
        if self._dial:
            self._event(Connected(self._dial, up=False))

    def key(self, key: int, down: bool) -> None:
        with self._excusing_bugs():
            self.app.key(key, down, self._runner.clock())
        self._draw()

    def _event(self, event: Event) -> None:
        with self._excusing_bugs():
            self.app.event(event, self._runner.clock())
        self._draw()

    @contextmanager
    def _excusing_bugs(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a bug in a phone's screen; its match is kept")
            self.app.event(News.BUG, self._runner.clock())

    def _soon(self, event: Event) -> None:
        """Never from within the lobby's own call."""
        asyncio.get_running_loop().call_soon(self._event, event)

    def _draw(self) -> None:
        frame = self._next_frame() if self.page else None
        for request in self.app.take_requests():
            self._carry_out(request)
        if self.page and frame:
            self.page.show(write_frame(frame.image, frame, self._token))
            self.alarm.set(frame.stale_at)

    def _next_frame(self) -> Frame:
        with self._excusing_bugs():
            self.app.tick(self._runner.clock())
            return self.app.draw()
        return self.app.draw()  # the apology

    def _carry_out(self, request: Request) -> None:
        if isinstance(request, Save):
            for change in request.changes:
                if isinstance(change, Bookmark):
                    self._token = change.ticket.token if change.ticket else ""
            self._soon(Saved())
        elif isinstance(request, Log):
            log.warning("%s", request.text)
        elif isinstance(request, Solve):
            self._runner.solve(request.rules).add_done_callback(partial(self._solved, request))
        elif isinstance(request, Dial | HangUp):
            self._disconnect()
            self._key = secrets.token_hex(16)
            self._dial = request if isinstance(request, Dial) else None
            self._connect()
        elif isinstance(request, Say) and self._client:
            self._runner.receive(self._client, request.text)

    def _solved(self, question: Solve, solution: asyncio.Future[Odds | None]) -> None:
        if not solution.cancelled():
            self._event(Answer(question, solution.result()))

    def _connect(self) -> None:
        if (dial := self._dial) and self.page and not self._client:
            self._client = self._runner.lobby.connect(
                self.address, lambda text: self._soon(Heard(dial, text))
            )
            self._soon(Connected(dial, True, key=self._key))

    def _disconnect(self) -> None:
        if self._client:
            self._runner.disconnect(self._client)
            self._client = None


class Phones:
    def __init__(self, runner: LobbyRunner) -> None:
        self.present: dict[str, Phone] = {}
        self._runner = runner

    async def serve(self, connection: ServerConnection, address: str) -> None:
        page = PageSocket(connection, self._runner.lobby.limits, self._runner.clock)
        page.tell(protocol.write("who"))
        hello = await page.hear()
        session = protocol.field(hello, "session", str)
        if session not in self.present:
            session = self._welcome(hello, address)
        phone = self.present[session]
        page.tell(protocol.write("session", session=session))
        phone.attach(page)
        try:
            async for key, down in page.keys():
                if phone.page is not page:
                    return
                phone.key(key, down)
        finally:
            if phone.page is page:
                phone.detach()

    def _welcome(self, hello: protocol.Message, address: str) -> str:
        lobby, name = self._runner.lobby, protocol.name_in(hello)
        # A seat that this browser had in another tab is taken up only if that tab has let go of it.
        token, spare = (protocol.field(hello, key, str) for key in ("ticket", "spare"))
        token = token or (spare if lobby.is_unattended(spare) else "")
        for session, phone in sorted(self.present.items(), key=lambda item: item[1].left_at):
            crowded = len(self.present) >= lobby.limits.phones
            if not phone.page and (crowded or self._runner.clock() > phone.left_at + DESERTED):
                del self.present[session]
        if len(self.present) >= lobby.limits.phones:
            raise Refusal(Reason.BUSY, "this server has all the phones that it can take")
        session = secrets.token_hex(16)
        self.present[session] = Phone(self._runner, address, name, token)
        return session
