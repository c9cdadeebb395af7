"""`make bench-server`: a real `serve` process on loopback, under a bounded load. Linux only.

python -m benchmarks.server [MATCHES [PHONES]]
"""

import asyncio
import gc
import json
import os
import resource
import secrets
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

BALL_EVERY = 2.0
WARM_UP, MEASURED = 12.0, 30.0
RUNS = 5
BUDGET_MS, BUDGET_MB = 50, 300
PHONES_SHARE = 0.5  # of a core


class Load:
    def __init__(self, url: str) -> None:
        self.url, self.rng = url, Random(1)
        self.starts = time.monotonic() + WARM_UP
        self.waits: list[float] = []

    def dial(self, path: str) -> connect:
        return connect(self.url + path, proxy=None, compression=None, ping_interval=2, open_timeout=30)

    def note(self, began: float) -> None:
        if began > self.starts:
            self.waits.append(time.monotonic() - began)

    async def match(self) -> None:
        """Thirty balls an innings with no wicket, which outlasts the measurement."""
        await asyncio.sleep(self.rng.uniform(0, 3 * BALL_EVERY))
        async with self.dial("/v1") as home, self.dial("/v1") as away:
            await say(home, "create", name="Home", rules="hand")
            await say(away, "join", name="Away", code=(await hear(home, "seated"))["code"])
            seats = {"home": home, "away": away}
            views = [await hear(seat, "view") for seat in seats.values()]
            due = time.monotonic()
            while True:
                turn, due = views[0]["turn"], due + BALL_EVERY
                await asyncio.sleep(max(due - time.monotonic(), views[0]["guard"]))
                for (side, seat), view, number in zip(seats.items(), views, (1, 2), strict=True):
                    if view["choices"]:
                        began = time.monotonic()
                        await say(seat, "move", seat=side, turn=turn, choice=view["choices"][number - 1])
                views = [await hear(seat, "view", turn=turn + 1) for seat in seats.values()]
                self.note(began)

    async def phone(self) -> None:
        """Public dice cricket, which draws the most frames. Each has its own name, as real ones do."""
        await asyncio.sleep(self.rng.uniform(0, BALL_EVERY))
        name = "".join(self.rng.choices(ascii_lowercase, k=self.rng.randint(3, 9))).title()
        async with self.dial("/screen") as page:
            await say(page, "hello", name=name, browser=secrets.token_hex(16))
            for screen, key in (("Online", 4), ("Public", 1), ("Play a stranger", 1)):
                while screen not in (frame := await hear(page, "frame"))["words"]:
                    pass
                await tap(page, key, frame["scene"])
            while True:
                frame = await hear(page, "frame")
                if frame["keys"] and frame["countdown"] and frame["countdown"] < 10:
                    began = time.monotonic()
                    await tap(page, frame["keys"][-1], frame["scene"])
                    await hear(page, "frame")
                    self.note(began)
                    while (await hear(page, "frame"))["countdown"] == frame["countdown"]:
                        pass


async def say(socket: ClientConnection, kind: str, **fields: object) -> None:
    await socket.send(json.dumps({"type": kind, **fields}))


async def tap(page: ClientConnection, key: int, scene: int) -> None:
    await say(page, "tap", key=key, scene=scene, gap=None)


async def hear(socket: ClientConnection, kind: str, **wanted: object) -> dict[str, Any]:
    while True:
        message: dict[str, Any] = json.loads(await socket.recv())
        if message["type"] == "refused":
            raise RuntimeError(message)
        if message["type"] == "beat":
            await say(socket, "beat")
        if message["type"] == kind and message.items() >= wanted.items():
            return message


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


async def apply(load: Load, player: Callable[[Load], Awaitable[None]], count: int, pid: int) -> float:
    """The share of a core that the server used."""
    players = asyncio.gather(*(player(load) for _ in range(count)))
    await asyncio.wait([players], timeout=WARM_UP)
    before = cpu_seconds(pid)
    await asyncio.wait([players], timeout=MEASURED)
    used, waits = cpu_seconds(pid) - before, load.waits.copy()
    players.cancel()
    with suppress(asyncio.CancelledError):
        await players
    load.waits = waits
    return used / MEASURED


def run_once(player: Callable[[Load], Awaitable[None]], count: int) -> tuple[float, float, float, float]:
    """The median and 99th percentile in milliseconds, the peak megabytes, and the share of a core."""
    with TemporaryDirectory() as data:
        command = [sys.executable, "-m", "pocket_cricket_device", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                load = Load("ws" + server.stdout.readline().split()[-1].removeprefix("http"))
                share = asyncio.run(apply(load, player, count, server.pid))
                status = Path(f"/proc/{server.pid}/status").read_text()
            finally:
                server.kill()
    megabytes = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    cuts = [1000 * cut for cut in quantiles(load.waits, n=100)]
    return cuts[49], cuts[98], megabytes, share


def measure(what: str, player: Callable[[Load], Awaitable[None]], count: int, most_share: float) -> bool:
    """Whether the budgets hold. That for the 99th percentile must hold in every run."""
    runs = [run_once(player, count) for _ in range(RUNS)]
    usual, slow, megabytes, share = map(median, zip(*runs, strict=True))
    print(
        f"{count} {what}, the median of {RUNS} runs: median {usual:.1f} ms, 99th percentile {slow:.1f} ms "
        f"({', '.join(f'{run[1]:.0f}' for run in runs)}), {megabytes:.0f} MB, {share:.0%} of a core"
    )
    return all(run[1] <= BUDGET_MS for run in runs) and megabytes <= BUDGET_MB and share <= most_share


def main(matches: int = 1000, phones: int = 500) -> int:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.disable()  # our own pauses are not the server's
    loads = [("matches", Load.match, matches, 1.0), ("phones", Load.phone, phones, PHONES_SHARE)]
    return not all([measure(*load) for load in loads if load[2]])  # noqa: C419


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
