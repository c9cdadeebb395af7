"""Runs a lobby on the event loop: its clock, its saves and its solver."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random, SystemRandom

from pocket_cricket.computer.odds import Odds, essence
from pocket_cricket.computer.opponent import Opponent
from pocket_cricket.engine.rules import Rules
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.lobby import Changes, Lobby
from pocket_cricket.online.room import Client
from pocket_cricket.store.rooms import RoomStore

FindOdds = Callable[[Rules], Odds | None]
SOLUTIONS_KEPT = 8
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
        # Tokens and codes must be unguessable even when the dice are seeded.
        self.lobby = Lobby(rng, SystemRandom(), self._opponent_for, nearby, limits)
        self.alarm = Alarm(clock, self._tick)
        self._store, self._find_odds = store, find_odds
        self._disk, self._solver = ThreadPoolExecutor(1, "disk"), ThreadPoolExecutor(1, "solver")
        self._solutions: OrderedDict[Rules, asyncio.Future[Odds | None]] = OrderedDict()
        self._saving: asyncio.Task[None] | None = None
        self.lobby.restore(store.load(), clock())
        self._carry_on()

    def receive(self, client: Client, text: str | bytes) -> bool:
        try:
            return self.lobby.receive(client, text, self.clock())
        finally:
            self._carry_on()

    def disconnect(self, client: Client) -> None:
        self.lobby.disconnect(client, self.clock())
        self._carry_on()

    def solve(self, rules: Rules) -> asyncio.Future[Odds | None]:
        rules = essence(rules)
        if rules not in self._solutions:
            self._solutions[rules] = asyncio.get_running_loop().run_in_executor(
                self._solver, self._find_odds, rules
            )
            self._solutions[rules].add_done_callback(self._solved)
            for stale in [key for key, solution in self._solutions.items() if solution.done()][
                :-SOLUTIONS_KEPT
            ]:
                del self._solutions[stale]
        self._solutions.move_to_end(rules)
        return self._solutions[rules]

    async def close(self) -> None:
        self._carry_on()
        while self._saving:
            await self._saving
        self.alarm.set(math.inf)
        self._solver.shutdown(wait=False, cancel_futures=True)
        self._disk.shutdown()
        self._store.close()

    def _opponent_for(self, rules: Rules) -> Opponent:
        solution = self.solve(rules)
        return Opponent(solution.result()) if solution.done() else Opponent(awaiting_odds=True)

    def _solved(self, solution: asyncio.Future[Odds | None]) -> None:
        if not solution.cancelled():
            self.lobby.rebrief(self.clock())
            self._carry_on()

    def _tick(self) -> None:
        try:
            self.lobby.tick(self.clock())
        finally:
            self._carry_on()

    def _carry_on(self) -> None:
        self.alarm.set(self.lobby.deadline)
        # Whatever changes during one sync shares the next.
        if not self._saving and (changes := self.lobby.take_unsaved()):
            self._saving = asyncio.create_task(self._save(changes))

    async def _save(self, changes: Changes) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._disk, self._store.save, changes)
            self.lobby.saved(changes, self.clock())
            self.alarm.set(self.lobby.deadline)
            await asyncio.sleep(BREATHER)
        finally:
            self._saving = None
            self._carry_on()
