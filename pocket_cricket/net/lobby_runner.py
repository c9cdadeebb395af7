"""Runs a lobby on the event loop: its clock, its saves and its solver."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random, SystemRandom

from pocket_cricket.engine.rules import Rules
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.lobby import Changes, Lobby
from pocket_cricket.online.room import Client
from pocket_cricket.store.rooms import RoomStore

from .solutions import STANDARD, FindOdds, Solutions

BREATHER = 0.005  # between syncs, so that a fast disk is not asked for a thousand a second


class Alarm:
    """Calls back at one moment of the given clock."""

    def __init__(self, clock: Callable[[], float], ring: Callable[[], None]) -> None:
        self._clock, self._ring, self._moment = clock, ring, math.inf
        self._timer: asyncio.TimerHandle | None = None

    def set(self, moment: float) -> None:
        if moment != self._moment:
            if self._timer:
                self._timer.cancel()
            self._moment, self._timer = moment, None
            if moment < math.inf:
                self._timer = asyncio.get_running_loop().call_later(moment - self._clock(), self.ring)

    def ring(self) -> None:
        self.set(math.inf)
        self._ring()


class LobbyRunner:
    def __init__(
        self,
        store: RoomStore,
        find_odds: FindOdds,
        rng: Random,
        clock: Callable[[], float],
        nearby: bool,
        limits: Limits,
    ) -> None:
        self.clock, self.rng = clock, rng
        self.solutions = Solutions(find_odds)
        self.solutions.watchers.append(self)
        # Tokens and codes must be unguessable even when the dice are seeded.
        self.lobby = Lobby(rng, SystemRandom(), self.solutions.ask, nearby, limits)
        self.alarm = Alarm(clock, self._tick)
        self.saved_phones = store.count_phones()
        self._store, self._disk = store, ThreadPoolExecutor(1, "disk")
        self._unsaved_phones: dict[str, str | None] = {}
        self._when_saved: list[Callable[[bool], None]] = []
        self._saving: asyncio.Task[None] | None = None
        self.lobby.restore(store.load(), clock())
        for rules in () if nearby else STANDARD:
            self.solutions.ask(rules)
        self._carry_on()

    def receive(self, client: Client, text: str | bytes) -> bool:
        try:
            return self.lobby.receive(client, text, self.clock())
        finally:
            self._carry_on()

    def disconnect(self, client: Client) -> None:
        self.lobby.disconnect(client, self.clock())
        self._carry_on()

    async def load_phone(self, name: str) -> str | None:
        if name in self._unsaved_phones:
            return self._unsaved_phones[name]
        return await asyncio.get_running_loop().run_in_executor(self._disk, self._store.phone, name)

    def save_phone(self, name: str, saves: str | None, when_saved: Callable[[bool], None]) -> None:
        self._unsaved_phones[name] = saves
        self._when_saved.append(when_saved)
        self._carry_on()

    def wants(self, rules: Rules) -> bool:
        return bool(self.lobby.rooms_needing(rules))

    def solution_changed(self, rules: Rules) -> None:
        self.lobby.rebrief(rules, self.clock())
        self._carry_on()

    async def close(self) -> None:
        self._carry_on()
        while self._saving:
            await self._saving
        self.alarm.set(math.inf)
        self.solutions.close()
        self._disk.shutdown()
        self._store.close()

    def _tick(self) -> None:
        try:
            self.lobby.tick(self.clock())
        finally:
            self._carry_on()

    def _carry_on(self) -> None:
        self.alarm.set(self.lobby.deadline)
        # Whatever changes during one sync shares the next.
        if not self._saving and ((changes := self.lobby.take_unsaved()) or self._unsaved_phones):
            self._saving = asyncio.create_task(self._save(changes))

    async def _save(self, changes: Changes) -> None:
        phones, when_saved = self._unsaved_phones, self._when_saved
        self._unsaved_phones, self._when_saved = {}, []
        try:
            done = await asyncio.get_running_loop().run_in_executor(self._disk, self._write, changes, phones)
            self.lobby.saved(changes, self.clock())
            self.alarm.set(self.lobby.deadline)
            for tell in when_saved:
                tell(done)
            await asyncio.sleep(BREATHER)
        finally:
            self._saving = None
            self._carry_on()

    def _write(self, changes: Changes, phones: dict[str, str | None]) -> bool:
        done = self._store.save(changes, phones)
        if phones:
            self.saved_phones = self._store.count_phones()
        return done
