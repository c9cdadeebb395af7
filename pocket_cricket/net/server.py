"""A match server: a lobby, its phones and the HTTP server in front of them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from pocket_cricket.online import protocol
from pocket_cricket.online.limits import Limits
from pocket_cricket.store.database import set_aside
from pocket_cricket.store.rooms import Damaged, RoomStore, Unusable

from .http import PING, HttpServer, Site, local_name, send
from .lobby_runner import LobbyRunner
from .phones import Phones
from .solutions import FindOdds

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ServerConfig:
    """Where a server saves, and its solver, chance and clock."""

    rooms: Path
    find_odds: FindOdds
    rng: Random
    clock: Callable[[], float]
    ping: float = PING


@dataclass(frozen=True)
class Serving:
    runner: LobbyRunner
    phones: Phones
    port: int


@asynccontextmanager
async def serving(
    config: ServerConfig,
    host: str,
    port: int,
    names: Collection[str] = (),
    nearby: bool = False,
    limits: Limits = Limits(),
) -> AsyncIterator[Serving]:
    store = _open_hosts_store(config.rooms) if nearby else RoomStore(config.rooms, limits.saved_phones)
    runner = LobbyRunner(store, config.find_odds, config.rng, config.clock, nearby, limits)
    try:
        phones = Phones(runner)
        http = HttpServer(
            {protocol.PATH: partial(_play, runner, config.ping), "/screen": phones.serve},
            Site.NEARBY if nearby else Site.SERVER,
            limits,
            names,
            local_name=local_name(host),
        )
        async with await http.listen(host, port) as server:
            yield Serving(runner, phones, server.sockets[0].getsockname()[1])
    finally:
        await runner.close()


def _open_hosts_store(path: Path) -> RoomStore:
    """Nobody logs in to mend a handheld, and a game that is not saved beats no game."""
    try:
        try:
            return RoomStore(path)
        except Damaged:
            set_aside(path)
            return RoomStore(path)
    except (Unusable, OSError) as error:
        log.warning("hosting without saving: %s", error)
        return RoomStore(None)


async def _play(runner: LobbyRunner, ping: float, connection: ServerConnection, address: str) -> None:
    client = runner.lobby.connect(address, partial(send, connection))
    pinging = asyncio.create_task(_keep_alive(connection, ping))
    try:
        async for text in connection:
            if not runner.receive(client, text):
                return
    finally:
        pinging.cancel()
        runner.disconnect(client)


async def _keep_alive(connection: ServerConnection, seconds: float) -> None:
    """Ping a client every so many seconds, and cut it off if it takes as long to answer."""
    with suppress(TimeoutError, ConnectionClosed):
        while True:
            await asyncio.sleep(seconds)
            async with asyncio.timeout(seconds):
                await (await connection.ping())
    connection.transport.abort()
