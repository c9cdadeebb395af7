"""Real servers and network clients, on loopback alone."""

import asyncio
import json
import subprocess
import sys
import threading
from contextlib import contextmanager, nullcontext
from queue import SimpleQueue
from random import Random
from unittest.mock import Mock

import uvloop

from ground import Match, give_server
from player import odds_for
from pocket_cricket.net.client import LocalNetwork, NetworkClient
from pocket_cricket.net.server import ServerConfig, serving
from pocket_cricket.ui.keypad import PAGE_AFTER


class Server:
    def __init__(self, folder, clock=lambda: 0, ping=2.0, find_odds=odds_for, **options):
        config, started = ServerConfig(folder / "rooms.db", find_odds, Random(1), clock, ping), SimpleQueue()

        async def main():
            self.loop, self.stopping = asyncio.get_running_loop(), asyncio.Event()
            async with serving(config, "127.0.0.1", 0, **options) as served:
                started.put(served)
                await self.stopping.wait()

        self.thread = threading.Thread(target=uvloop.run, args=[main()], daemon=True)
        self.thread.start()
        self.served = started.get(timeout=20)
        self.url = f"http://127.0.0.1:{self.served.port}"

    def run(self, work):
        """The result of a coroutine, which is run on the server's loop."""
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(20)

    def ring(self):
        """Its clock has moved."""
        for alarm in (self.served.runner.alarm, self.served.phones.alarm):
            self.loop.call_soon_threadsafe(alarm.ring)

    def close(self):
        if self.thread.is_alive():
            self.loop.call_soon_threadsafe(self.stopping.set)
        self.thread.join(20)


@contextmanager
def program(*words):
    """The real command, and the address that it prints."""
    command = [sys.executable, "-m", "pocket_cricket_device", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


def hear(socket, kind, **wanted):
    heard = []
    while heard.count({"type": "beat"}) < 10:
        heard.append(json.loads(socket.recv(20)))
        if heard[-1]["type"] == kind and heard[-1].items() >= wanted.items():
            return heard[-1]
    raise AssertionError(heard)


def say(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


class Page:
    """What page.js says and hears, with no browser."""

    def __init__(self, dial, url, name="<b>Jo</b>", browser="b" * 32, path="/screen"):
        self.socket, self.frame = dial(url, path), None
        if path == "/screen":
            say(self.socket, "hello", name=name, browser=browser)

    def until(self, condition):
        while not (self.frame and condition(self.frame)):
            self.frame = hear(self.socket, "frame")
        return self.frame

    def sees(self, words):
        return self.until(lambda frame: any(words in each for each in frame["words"]))

    def tap(self, key, **fields):
        say(self.socket, "tap", **{"key": key, "scene": self.frame["scene"], "gap": None} | fields)
        return self

    def turn(self):
        """To the page after."""
        words = self.frame["words"]
        self.tap(PAGE_AFTER).until(lambda frame: frame["words"] != words)
        return self

    def choose(self, *labels):
        for label in labels:
            words = self.until(
                lambda frame, label=label: any(each.endswith(label) for each in frame["words"])
            )["words"]
            at = next(at for at, each in enumerate(words) if each.endswith(label))
            self.tap(int(words[at - 1] if words[at] == label else words[at][0]))
            self.until(lambda frame, scene=self.frame["scene"]: frame["scene"] != scene)
        return self


class RealGround(Match):
    """Handhelds with real network clients. All of them, and the server, keep one virtual time."""

    def __init__(self, *players, server=None):
        self.players, self.server, self.hotspot = list(players), None, Mock(return_value="127.0.0.1")
        for player in players:
            self.fit(player)
        if server:
            self.server = Server(server, self.clock)
            for player in players:
                give_server(player, self.server.url)

    def fit(self, player, port=0):
        near = LocalNetwork(
            self.hotspot, self.hotspot.drop, lambda: "127.0.0.1", lambda *_: nullcontext(), port
        )
        config = ServerConfig(player.data / "hosted.db", odds_for, Random(1), self.clock)
        player.handheld.network = NetworkClient(player.handheld._inbox.put, config, near)
        give_server(player, None)
        return player

    @property
    def served(self):
        """What the first handheld is hosting."""
        return self.players[0].handheld.network.hosting

    def clock(self):
        return max(player.now for player in self.players)

    def wait(self, seconds):
        now = self.clock() + seconds
        for player in self.players:
            player.wait(now - player.now)
        hosts = [
            (client.loop, client.hosting)
            for player in self.players
            if (client := player.handheld.network).hosting
        ]
        for loop, served in hosts + ([(self.server.loop, self.server.served)] if self.server else []):
            for alarm in (served.runner.alarm, served.phones.alarm):
                loop.call_soon_threadsafe(alarm.ring)
        self.listen()
        return self

    def listen(self):
        for player in self.players:
            player.handheld.step(wait=0.001)
            player.wait(0)

    def until(self, condition):
        for _ in range(20_000):
            if condition():
                return self
            self.listen()
        raise AssertionError([player.text for player in self.players])

    def close(self):
        for player in self.players:
            player.handheld.network.close(20)
        if self.server:
            self.server.close()
