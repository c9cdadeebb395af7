"""A match server: a club, its phones and the site in front of them."""

import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from websockets.asyncio.server import ServerConnection

from pocket_cricket.online import protocol
from pocket_cricket.online.limits import Limits
from pocket_cricket.store.rooms import Damaged, RoomStore, Unusable
from pocket_cricket.store.store import set_aside

from .club import Club, FindOdds
from .guests import Guests
from .site import PING, Site, send

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Grounds:
    """What a server is built on."""

    rooms: Path
    find_odds: FindOdds
    rng: Random
    clock: Callable[[], float]
    ping: float = PING


@dataclass(frozen=True)
class Serving:
    club: Club
    guests: Guests
    port: int


@asynccontextmanager
async def serving(
    grounds: Grounds,
    host: str,
    port: int,
    names: Collection[str] = (),
    nearby: bool = False,
    limits: Limits = Limits(),
) -> AsyncIterator[Serving]:
    store = _open_hosts_store(grounds.rooms) if nearby else RoomStore(grounds.rooms)
    club = Club(store, grounds.find_odds, grounds.rng, grounds.clock, nearby, limits)
    try:
        guests = Guests(club)
        site = Site(
            {protocol.PATH: partial(_play, club), "/screen": guests.serve}, limits, names, ping=grounds.ping
        )
        async with await site.listen(host, port) as server:
            yield Serving(club, guests, server.sockets[0].getsockname()[1])
    finally:
        await club.close()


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


async def _play(club: Club, connection: ServerConnection, address: str) -> None:
    client = club.lobby.connect(address, partial(send, connection))
    try:
        async for text in connection:
            if not club.receive(client, text):
                return
    finally:
        club.disconnect(client)
