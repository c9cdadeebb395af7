"""Finding a host on the same Wi-Fi. Only its player's name and its address are advertised."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ipaddress import IPv4Address

import ifaddr
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from pocket_cricket.engine.names import BadName, Name

SERVICE = "_pocket-cricket._tcp.local."
MOST_HOSTS = 16

Hosts = tuple[tuple[Name, str], ...]


def own_address() -> str | None:
    """This machine on its local network, by Wi-Fi for choice. A public address is no place for Nearby."""
    found = [
        (not adapter.name.startswith(("wl", "en")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((it := IPv4Address(ip.ip)).is_global or it.is_loopback or it.is_link_local)
    ]
    return min(found, key=lambda choice: choice[0])[1] if found else None


@asynccontextmanager
async def advertising(name: str, address: str, port: int) -> AsyncIterator[None]:
    label = f"cricket-{secrets.token_hex(4)}"
    service = AsyncServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port,
        properties={"name": name},
        server=f"{label}.local.",
        parsed_addresses=[address],
    )
    async with AsyncZeroconf([address]) as zeroconf:
        # Announcing takes a second or two, which nobody need wait for.
        announcing = asyncio.create_task(zeroconf.async_register_service(service))
        try:
            yield
        finally:
            announcing.cancel()


async def search(address: str, found: Callable[[Hosts], None]) -> None:
    """Report the hosts, by name and address, whenever they change, until cancelled."""
    changes: asyncio.Queue[tuple[str, ServiceStateChange]] = asyncio.Queue()
    hosts: dict[str, tuple[Name, str]] = {}
    # zeroconf can send a queued answer after its goodbye. Each game has a new label, so none comes back.
    closed: set[str] = set()

    def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
        changes.put_nowait((name, state_change))

    async with (
        AsyncZeroconf([address]) as zeroconf,
        AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [changed]),
    ):
        while True:
            key, change = await changes.get()
            if change is ServiceStateChange.Removed:
                closed.add(key)
            service = AsyncServiceInfo(SERVICE, key)
            there = key not in closed and await service.async_request(zeroconf.zeroconf, 2000)
            if there and (host := _host(service)) and (key in hosts or len(hosts) < MOST_HOSTS):
                hosts[key] = host
            else:
                hosts.pop(key, None)
            found(tuple(hosts.values()))


def _host(service: AsyncServiceInfo) -> tuple[Name, str] | None:
    addresses = [
        ip for ip in service.ip_addresses_by_version(IPVersion.V4Only) if not (ip.is_global or ip.is_loopback)
    ]
    try:
        name = Name(service.decoded_properties.get("name") or "")
    except BadName:
        return None
    return (name, f"http://{addresses[0]}:{service.port}") if addresses else None
