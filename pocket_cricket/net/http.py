"""The listening socket: the page, and who may open a WebSocket."""

import html
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping
from enum import StrEnum
from hmac import compare_digest
from http import HTTPStatus
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from pocket_cricket.online.limits import Limits
from pocket_cricket.online.lobby import LOCAL
from pocket_cricket.online.messages import Reason, Refusal
from pocket_cricket.online.protocol import LARGEST_MESSAGE

# A ping every two seconds, with two to answer, notices a silent link within five.
PING = 2.0
CLOSING = 0.5
BACKLOG = 256 * 1024  # bytes owed to a client that is not reading
PAGE = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

Handler = Callable[[ServerConnection, str], Awaitable[None]]
"""Given the connection and the address that it is counted against."""

# The library logs a traceback for each stranger who knocks wrongly.
_strangers = logging.getLogger(f"{__name__}.strangers")
_strangers.setLevel(logging.CRITICAL)
log = logging.getLogger(__name__)


class Site(StrEnum):
    """What serves the page, which decides its advice when there is no answer."""

    SERVER = "server"
    NEARBY = "nearby"
    SIMULATOR = "simulator"


def send(connection: ServerConnection, text: str) -> None:
    """Never waits, so that one slow reader holds up nobody else."""
    if connection.transport.get_write_buffer_size() > BACKLOG:
        connection.transport.abort()
    elif not connection.transport.is_closing():
        broadcast([connection], text)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def local_name(host: str) -> str:
    """This machine's name on its own network, for browsers that open no socket to a bare address."""
    return "" if is_loopback(host) else f"{socket.gethostname().partition('.')[0].lower()}.local"


def _address(connection: ServerConnection) -> str:
    assert connection.request is not None
    peer = connection.remote_address[0]
    try:
        if is_loopback(peer):
            # A proxy on this machine adds the address that it sees last.
            peer = connection.request.headers.get_all("X-Forwarded-For")[-1].rpartition(",")[2].strip()
        address = ip_address(peer)
    except (IndexError, ValueError):
        return LOCAL
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


class HttpServer:
    def __init__(
        self,
        sockets: Mapping[str, Handler],
        site: Site,
        limits: Limits,
        names: Collection[str] = (),
        token: str = "",
        local_name: str = "",
    ) -> None:
        self._sockets, self._limits, self._token = sockets, limits, token
        self._names = {"localhost", local_name, *map(str.lower, names)} - {""}
        self._connections: Counter[str] = Counter()
        folder = Path(__file__).with_name("page")
        self._page = {path: (folder / name).read_text("utf-8") for path, (name, _) in PAGE.items()}
        self._page["/"] = self._page["/"].replace("SITE", site).replace("LOCAL_NAME", html.escape(local_name))

    async def listen(self, host: str, port: int) -> Server:
        return await serve(
            self._handle,
            host,
            port,
            process_request=self._answer,
            compression=None,
            max_size=LARGEST_MESSAGE,
            ping_interval=None,  # a page answers heartbeats instead, so each handler watches its own link
            close_timeout=CLOSING,
            server_header=None,
            logger=_strangers,
            backlog=1024,
        )

    def _knows(self, host: str) -> bool:
        """Another site's name may be made to point here, but an address cannot."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        path, _, query = request.path.partition("?")
        host, origin = (",".join(request.headers.get_all(header)).lower() for header in ("Host", "Origin"))
        if not self._knows(host):
            return connection.respond(
                HTTPStatus.FORBIDDEN, "This server does not go by that name. See --name.\n"
            )
        if path in PAGE:
            response = connection.respond(HTTPStatus.OK, self._page[path])
            del response.headers["Content-Type"]
            response.headers.update({"Content-Type": f"{PAGE[path][1]}; charset=utf-8", **HEADERS})
            return response
        if path not in self._sockets:
            return connection.respond(
                HTTPStatus.NOT_FOUND, f"This server has /, {', '.join(self._sockets)}.\n"
            )
        if origin and origin not in (f"http://{host}", f"https://{host}"):
            return connection.respond(HTTPStatus.FORBIDDEN, "Another site's page may not use this server.\n")
        if self._token and not compare_digest(
            parse_qs(query).get("token", [""])[0].encode(), self._token.encode()
        ):
            return connection.respond(HTTPStatus.FORBIDDEN, "Use the whole address, with its token.\n")
        return None

    async def _handle(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        address, limits = _address(connection), self._limits
        crowded = address != LOCAL and self._connections[address] >= limits.connections_an_address
        if crowded or self._connections.total() >= limits.connections:
            why = "too many connections from your address" if crowded else "too many connections"
            send(connection, Refusal(Reason.BUSY, why).text)
            return
        self._connections[address] += 1
        try:
            await self._sockets[connection.request.path.partition("?")[0]](connection, address)
        except ConnectionClosed:
            pass
        except Refusal as refusal:
            send(connection, refusal.text)
        except Exception:
            log.exception("a bug; that connection is closed")
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]
