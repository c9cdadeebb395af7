"""Handhelds and a lobby, joined in memory on one clock, with links that can be cut."""

import json
from random import Random

from player import odds_for
from pocket_cricket.common.messages import Connected, ConnectTo, HangUp, Heard, Say
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.lobby import Lobby
from pocket_cricket.ui.playing.phases import Phase


class Pavilion:
    """A lobby with a disk that takes no time."""

    def __init__(self, nearby=False, limits=Limits(), seed=1):
        self.disk, self.now, self.disk_works = {}, 0.0, True
        self.open = lambda: Lobby(Random(seed), Random(self.now), odds_for, nearby, limits)
        self.lobby = self.open()

    def settle(self):
        self.lobby.tick(self.now)
        while changes := self.lobby.take_unsaved():
            self.disk |= changes if self.disk_works else {}
            self.lobby.saved(changes, self.now, self.disk_works)

    def wait(self, seconds):
        end = self.now + seconds
        while self.lobby.deadline <= end:
            self.now = max(self.now, self.lobby.deadline)
            self.settle()
        self.now = end

    def restart(self):
        self.lobby = self.open()
        self.lobby.restore(filter(None, self.disk.values()), self.now)


class Bot:
    def __init__(self, pavilion, address="10.0.0.1", is_host=False):
        self.pavilion, self.heard = pavilion, []
        self.client = pavilion.lobby.connect(
            address, lambda text: self.heard.append(json.loads(text)), is_host
        )

    def say(self, kind, **fields):
        self.pavilion.lobby.receive(self.client, json.dumps({"type": kind, **fields}), self.pavilion.now)
        self.pavilion.settle()
        return self

    def last(self, kind):
        return next((message for message in reversed(self.heard) if message["type"] == kind), None)

    def move(self, choice):
        return self.say(
            "move", seat=self.last("seated")["seat"], turn=self.last("view")["turn"], choice=choice
        )

    def drop(self):
        self.pavilion.lobby.disconnect(self.client, self.pavilion.now)


class MemoryClient:
    def __init__(self, ground, player):
        self.ground, self.post = ground, player.handheld._inbox.put
        self.dial = self.client = None
        self.signal, self.deaf, self.calls = ground.connected, False, 0
        player.handheld.network = self

    def request(self, request):
        if isinstance(request, Say):
            if self.client:
                self.ground.lobby.receive(self.client, request.text, self.ground.catch_up())
                self.ground.settle()
        elif isinstance(request, ConnectTo | HangUp):
            self.close()
            self.calls += 1
            self.dial = request if isinstance(request, ConnectTo) else None
            self.connect()

    def connect(self):
        if (dial := self.dial) and self.signal and not self.client:
            self.client = self.ground.lobby.connect(
                "10.0.0.1", lambda text: self.deaf or self.post(Heard(dial, text))
            )
            self.post(Connected(dial, True, key=f"{id(self)} {self.calls}".ljust(32)))

    def close(self):
        if self.client:
            self.ground.lobby.disconnect(self.client, self.ground.catch_up())
            self.client = None

    def announce_power_off(self):
        pass

    def cut(self):
        self.close()
        self.signal = False
        self.post(Connected(self.dial, False))

    def mend(self):
        self.signal, self.deaf = True, False
        self.connect()


def give_server(player, server):
    context = player.context
    context.equipment = context.equipment._replace(server=server, hotspot=True)


class Match:
    """Plays through the handhelds' keys. A subclass says how time passes."""

    def meet(self, how, game):
        one, other = self.players
        one.choose("Online", how, game)
        self.until(lambda: one.in_hand.phase in (Phase.QUEUED, Phase.INVITING))
        if how == "Public":
            other.choose("Online", how, game)
        else:
            other.choose("Online", "Enter a code").pick(*map(int, one.frame.words[0].split()))
        self.until(lambda: one.match and other.match)
        return self

    def play(self, until=lambda match: match.result, players=None):
        whim, players = Random(1), players or self.players
        for _ in range(3000):
            if all(player.match and until(player.match) for player in players):
                return self
            ready = [p for p in players if p.frame.keys and not p.match.result and not until(p.match)]
            if ready:
                view = ready[0].view
                ready[0].tap(whim.choice(ready[0].frame.keys), then=0.03)
                self.until(lambda: ready[0].view is not view)  # noqa: B023
            else:
                self.wait(0.5)
        raise AssertionError(f"stuck at {[player.text for player in players]}")


class Ground(Pavilion, Match):
    def __init__(self, *players, connected=True):
        super().__init__()
        self.players, self.connected = list(players), connected
        self.clients = [MemoryClient(self, player) for player in players]
        for player in players:
            give_server(player, "http://server")

    def catch_up(self):
        self.now = max(self.now, *(player.now for player in self.players))
        return self.now

    def wait(self, seconds):
        for _ in range(max(1, round(seconds * 4))):
            self.catch_up()
            super().wait(min(seconds, 0.25))
            for player in self.players * 2:
                player.run_on(max(0, self.now - player.now))
        return self

    def until(self, condition):
        self.wait(0)
        assert condition(), [player.text for player in self.players]

    def restart_handheld(self, place):
        self.clients[place].close()
        player = self.players[place] = self.players[place].restart()
        player.now = self.now
        player.context.standby.touch(self.now)
        self.clients[place] = MemoryClient(self, player)
        give_server(player, "http://server")
        return player

    def kill_server(self, for_seconds):
        for client in self.clients:
            client.cut()
        self.lobby = self.open()
        self.wait(for_seconds).restart()
