"""A server's solved games: some are kept, and one is solved at a time while somebody still wants it."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from typing import Protocol

from pocket_cricket.allowance import Allowance
from pocket_cricket.computer.odds import STANDARD_GAMES, Axes, Odds, solver_key
from pocket_cricket.engine.rules import Rules

FindOdds = Callable[[Rules], Odds | None]
BYTES_KEPT = 200_000_000  # eight of the largest
TRIES, REST = 3, 60.0  # a game that fails so many times is then tried once in so many seconds


class Watcher(Protocol):
    def wants(self, rules: Rules) -> bool: ...

    def solution_changed(self, rules: Rules) -> None:
        """It has come or gone: `get` says which."""


class Solutions:
    def __init__(self, find_odds: FindOdds, clock: Callable[[], float]) -> None:
        self.watchers: list[Watcher] = []
        self._find_odds, self._clock = find_odds, clock
        self._solved: OrderedDict[Rules, Odds] = OrderedDict()
        self._queue: dict[Rules, None] = {}
        self._failures: defaultdict[Rules, Allowance] = defaultdict(lambda: Allowance(TRIES, 1 / REST))
        self._thread = ThreadPoolExecutor(1, "solver")
        self._working: asyncio.Task[None] | None = None

    def get(self, rules: Rules) -> Odds | None:
        return self._solved.get(solver_key(rules))

    def ask(self, rules: Rules) -> Odds | None:
        """The same, and have it solved if it is not."""
        rules = solver_key(rules)
        if rules in self._solved:
            self._solved.move_to_end(rules)
        elif self._failures[rules].left(self._clock()):
            self._queue[rules] = None
            self._working = self._working or asyncio.create_task(self._work())
        return self._solved.get(rules)

    def close(self) -> None:
        if self._working:
            self._working.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _work(self) -> None:
        try:
            while self._queue:
                rules = min(self._queue, key=lambda rules: rules not in STANDARD_GAMES)
                odds = None
                if rules in STANDARD_GAMES or self._is_wanted(rules):
                    odds = await asyncio.get_running_loop().run_in_executor(
                        self._thread, self._find_odds, rules
                    )
                    if odds is None:
                        self._failures[rules].spend(self._clock())
                del self._queue[rules]
                if odds:
                    self._keep(rules, odds)
        finally:
            self._working = None

    def _keep(self, rules: Rules, odds: Odds) -> None:
        self._solved[rules] = copy(odds)  # our own, to empty
        self._tell(rules)
        while sum(Axes.of(each).bytes for each in self._solved) > BYTES_KEPT:
            others = [each for each in self._solved if each not in (*STANDARD_GAMES, rules)]
            oldest = next((each for each in others if not self._is_wanted(each)), others[0])
            stale = self._solved.pop(oldest)
            self._tell(oldest)
            stale.empty()  # so that no closed room or phone can hold on to its memory

    def _is_wanted(self, rules: Rules) -> bool:
        return any(watcher.wants(rules) for watcher in self.watchers)

    def _tell(self, rules: Rules) -> None:
        for watcher in self.watchers:
            watcher.solution_changed(rules)
