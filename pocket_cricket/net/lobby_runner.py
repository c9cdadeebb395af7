"""Runs a lobby on the event loop: its clock, its saves and its solver."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random, SystemRandom

from pocket_cricket.common.messages import Trouble
from pocket_cricket.computer.odds import STANDARD_GAMES
from pocket_cricket.engine.rules import Rules
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.lobby import Changes, Lobby
from pocket_cricket.online.room import Client
from pocket_cricket.store.database import Rows
from pocket_cricket.store.rooms import RoomStore

from .solutions import FindOdds, Solutions

RETRY = 10.0  # after a save that failed
BREATHER = 0.005  # between syncs, so that a fast disk is not asked for a thousand a second


class Alarm:
    """Calls back at one moment of the given clock."""

    def __init__(self, clock: Callable[[], float], ring: Callable[[], None]) -> None:
        self._clock, self._ring, self.moment = clock, ring, math.inf
        self._timer: asyncio.TimerHandle | None = None

    def set(self, moment: float) -> None:
        if moment != self.moment:
            if self._timer:
                self._timer.cancel()
            self.moment, self._timer = moment, None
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
        self.solutions = Solutions(find_odds, clock)
        self.solutions.watchers.append(self)
        # Tokens and codes must be unguessable even when the dice are seeded.
        self.lobby = Lobby(rng, SystemRandom(), self.solutions.ask, nearby, limits)
        self.alarm = Alarm(clock, self._tick)
        self._store, self._disk = store, ThreadPoolExecutor(1, "disk")
        self._unsaved_phones: dict[str, Rows] = {}
        self._retry_at = math.inf
        self._when_saved: list[Callable[[bool], None]] = []
        self._saving: asyncio.Task[None] | None = None
        self.lobby.restore(store.load(), clock())
        for rules in () if nearby else STANDARD_GAMES:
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

    async def load_phone(self, name: str) -> tuple[Rows, Trouble | None]:
        """A phone's rows, and the reason if it must not be saved."""
        unsaved = self._unsaved_phones.get(name, {})
        saved, trouble = await asyncio.get_running_loop().run_in_executor(self._disk, self._store.phone, name)
        return {**saved, **unsaved}, trouble

    def save_phone(self, name: str, changed: Rows, when_saved: Callable[[bool], None]) -> None:
        self._unsaved_phones[name] = {**self._unsaved_phones.get(name, {}), **changed}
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
        self.alarm.set(min(self.lobby.deadline, math.inf if self._saving else self._retry_at))
        if self._saving:
            return  # whatever changes during one sync shares the next
        changes = self.lobby.take_unsaved()
        if changes or self._unsaved_phones or self.clock() >= self._retry_at:
            self._retry_at = math.inf
            self._saving = asyncio.create_task(self._save(changes))

    async def _save(self, changes: Changes) -> None:
        phones, when_saved = self._unsaved_phones, self._when_saved
        self._unsaved_phones, self._when_saved = {}, []
        try:
            loop = asyncio.get_running_loop()
            done = await loop.run_in_executor(self._disk, self._store.save, changes, phones)
            self._retry_at = math.inf if done else self.clock() + RETRY
            self.lobby.saved(changes, self.clock(), done)
            self.alarm.set(self.lobby.deadline)
            for tell in when_saved:
                tell(done)
            await asyncio.sleep(BREATHER)
        finally:
            self._saving = None
            self._carry_on()
