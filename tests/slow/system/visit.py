"""A player, for inside.sh: visit.py WHAT URL [TOKEN]. It fails if the server does not answer as it should."""

import asyncio
import json
import resource
import sys
from urllib.request import urlopen

from websockets.asyncio.client import connect

from pocket_cricket.online.limits import Limits

CROWD = 5000


def dial(url, path="/v1", **options):
    return connect(url.replace("http", "ws", 1) + path, ping_interval=None, **options)


async def say(socket, kind, **fields):
    await socket.send(json.dumps({"type": kind, **fields}))


async def hear(socket, kind):
    async for text in socket:
        if (message := json.loads(text))["type"] == kind:
            return message
        assert message["type"] != "refused", message
    sys.exit(f"closed before {kind}")


async def page(url):
    with urlopen(url, timeout=5) as response:
        assert b"<title>Pocket Cricket" in response.read()


async def phone(url):
    async with dial(url, "/screen", origin=url) as socket:
        await say(socket, "hello", name="Sam", browser="b" * 32)
        await hear(socket, "frame")


async def begin(url):
    """Leaves a private match waiting, and prints a seat's token."""
    async with dial(url) as home, dial(url) as away:
        await say(home, "create", name="Sam", rules="hand")
        seat = await hear(home, "seated")
        await say(away, "join", name="Kit", code=seat["code"])
        await hear(away, "view")
        print(seat["token"])


async def rejoin(url, token):
    async with dial(url) as socket:
        await say(socket, "rejoin", token=token)
        assert "Kit" in (await hear(socket, "view"))["match"]


async def desert(url):
    """The computer takes over."""
    async with dial(url) as home, dial(url) as away:
        for socket, name in ((home, "Sam"), (away, "Kit")):
            await say(socket, "queue", name=name, game="hand")
        await hear(away, "view")
        await say(away, "leave")
        while not (await hear(home, "view"))["computer"]:
            pass


async def crowd(url):
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * CROWD, 2 * CROWD))
    sockets = []
    while len(sockets) < CROWD:
        sockets += await asyncio.gather(*(dial(url) for _ in range(100)))
    for socket in sockets:
        await say(socket, "rejoin", token="none")
    for socket in sockets:
        assert (await hear(socket, "refused"))["reason"] == "gone"
    await asyncio.gather(*(socket.close() for socket in sockets))


async def capped(url):
    """Loopback is not capped, so this passes only if a proxy has told the server our address."""
    sockets = [await dial(url) for _ in range(Limits().connections_an_address + 1)]
    assert "your address" in (await hear(sockets[-1], "refused"))["message"]
    await asyncio.gather(*(socket.close() for socket in sockets))


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(globals()[sys.argv[1]](*sys.argv[2:]), 120))
