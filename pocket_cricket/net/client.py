"""A handheld's networking: one thread, which does one thing at a time and answers with events."""

import asyncio
import errno
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat

from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast
from websockets.exceptions import InvalidStatus, WebSocketException

from pocket_cricket.common.messages import (
    Connect,
    Connected,
    ConnectTo,
    Failed,
    Found,
    HangUp,
    Heard,
    Host,
    NetEvent,
    NetRequest,
    Say,
)
from pocket_cricket.online import protocol
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.lobby import LOCAL

from . import discovery
from .http import CLOSING
from .page_socket import CLOSED, SWITCHING_OFF
from .server import ServerConfig, Serving, serving

RETRIES = (0.1, 0.5, 1.0, 2.0)  # the last goes on for ever
LARGEST_VIEW = 1 << 16
CLOSING_WAIT = 0.3
HOST_RETRIES = (1.0, 2.0, 2.0, 5.0, 5.0, 10.0)
NO_WIFI = "There is no Wi-Fi here.\nThe host can try Hotspot."
# What a Zero can bear, with a match of its own to play.
NEARBY = Limits(connections=32, connections_an_address=8, phones=16)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LocalNetwork:
    """How a handheld reaches those around it."""

    raise_hotspot: Callable[[str, str], str]
    drop_hotspot: Callable[[], None]
    own_address: Callable[[], str | None] = discovery.own_address
    advertising: Callable[[str, str, int], AbstractAsyncContextManager[object]] = discovery.advertising
    port: int = protocol.PORT


class NetworkClient:
    def __init__(self, post: Callable[[NetEvent], None], config: ServerConfig, near: LocalNetwork) -> None:
        self.hosting: Serving | None = None
        self.loop = asyncio.new_event_loop()
        self._post, self._config, self._near = post, config, near
        self._requests: asyncio.Queue[NetRequest | None] = asyncio.Queue()
        self._say: Callable[[str], object] | None = None
        self._hung_up = False
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def request(self, request: NetRequest | None) -> None:
        self.loop.call_soon_threadsafe(self._requests.put_nowait, request)

    def announce_power_off(self) -> None:
        """Tell a host's phones now, since the Wi-Fi may go down before this program does."""
        if served := self.hosting:
            self.loop.call_soon_threadsafe(served.phones.tell_all, SWITCHING_OFF)

    def close(self, patience: float = CLOSING_WAIT) -> None:
        """Without leaving: the seat is there to come back to."""
        if self._thread.is_alive():
            self.request(None)
            self._thread.join(patience)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._obey())

    async def _obey(self) -> None:
        task: asyncio.Task[None] | None = None
        while True:
            request = await self._requests.get()
            if isinstance(request, Say):
                if self._say:
                    self._say(request.text)
                continue
            self._say, self._hung_up = None, request is not None
            if task:
                task.cancel()
                await asyncio.wait([task])
            if request is None:
                return
            task = None if isinstance(request, HangUp) else asyncio.create_task(self._connect(request))

    async def _connect(self, request: Connect) -> None:
        try:
            if isinstance(request, ConnectTo):
                await self._stay_connected(request)
            elif isinstance(request, Host):
                await self._keep_hosting(request)
            elif address := self._near.own_address():
                await discovery.search(address, lambda hosts: self._post(Found(request, hosts)))
            else:
                self._post(Failed(request, NO_WIFI))
        except Exception:
            log.exception("the network failed")
            self._post(Failed(request, "The network failed.\nThe log says why."))

    async def _stay_connected(self, request: ConnectTo) -> None:
        url, ping = "ws" + request.server.removeprefix("http").rstrip("/") + protocol.PATH, self._config.ping
        key, failure, failures = secrets.token_hex(16), "", 0
        while True:
            try:
                async with connect(
                    url,
                    proxy=None,
                    compression=None,
                    open_timeout=8,
                    ping_interval=ping,
                    ping_timeout=ping,
                    close_timeout=CLOSING,
                    max_size=LARGEST_VIEW,
                ) as connection:
                    self._say = partial(broadcast, [connection])
                    self._post(Connected(request, True, key=key))
                    try:
                        heard = 0
                        async for text in connection:
                            self._post(Heard(request, text))
                            heard += 1
                            if heard > 1:  # one message may be no more than "busy"
                                failures = 0
                    finally:
                        self._say = None
                        self._post(Connected(request, False))
            except (OSError, WebSocketException, EOFError) as error:
                if repr(error) != failure:
                    log.warning("%s: %s", url, error)
                failure = repr(error)
                if isinstance(error, InvalidStatus) and error.response.status_code in (403, 404):
                    self._post(Failed(request, "The server refused us.\nCheck its address."))
            await asyncio.sleep(RETRIES[min(failures, len(RETRIES) - 1)])
            failures += 1

    async def _keep_hosting(self, host: Host) -> None:
        """After a restart the game is up before the network is, so a resumed match waits for it."""
        for pause in chain(HOST_RETRIES, repeat(HOST_RETRIES[-1])):
            try:
                await self._host(host)
            except _NoAddress as error:
                self._post(Failed(host, str(error)))
            except OSError as error:
                log.error("cannot host: %s", error)
                self._post(Failed(host, "It cannot host.\nThe log says why."))
            if not host.resume:
                return
            await asyncio.sleep(pause)

    async def _host(self, host: Host) -> None:
        async with AsyncExitStack() as stack:
            address = await self._get_address(host, stack)
            served = await self._listen(address, stack)
            runner, self.hosting = served.runner, served
            if not host.resume:
                runner.lobby.close_every_room()
            await stack.enter_async_context(self._near.advertising(host.name, address, served.port))
            client = runner.lobby.connect(LOCAL, lambda text: self._post(Heard(host, text)), is_host=True)
            self._say = partial(runner.receive, client)
            self._post(Connected(host, True, f"http://{address}:{served.port}", secrets.token_hex(16)))
            try:
                await asyncio.Future()
            finally:
                self.hosting = None
                if self._hung_up:
                    runner.lobby.close_every_room()
                    served.phones.tell_all(CLOSED)
                    await asyncio.sleep(0.1)  # for the news to go out

    async def _get_address(self, host: Host, stack: AsyncExitStack) -> str:
        if not host.hotspot:
            if address := self._near.own_address():
                return address
            raise _NoAddress("There is no Wi-Fi yet." if host.resume else NO_WIFI)
        raising = asyncio.ensure_future(asyncio.to_thread(self._near.raise_hotspot, *host.hotspot))

        async def drop() -> None:
            with suppress(OSError):
                await raising
                await asyncio.to_thread(self._near.drop_hotspot)

        stack.push_async_callback(drop)
        try:
            return await asyncio.shield(raising)
        except OSError as error:
            raise _NoAddress(f"No hotspot.\n{error}") from None

    async def _listen(self, address: str, stack: AsyncExitStack) -> Serving:
        def on(port: int) -> AbstractAsyncContextManager[Serving]:
            return serving(self._config, address, port, nearby=True, limits=NEARBY)

        try:
            return await stack.enter_async_context(on(self._near.port))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            return await stack.enter_async_context(on(0))


class _NoAddress(OSError):
    """Its message is for the screen."""
