"""Runs a table for two seats on this device."""

from collections import deque
from functools import partial

from pocket_cricket.engine.rules import Side

from .seat import Order, Seat
from .table import Refused, Table


class LocalSeats:
    def __init__(self, table: Table, now: float) -> None:
        self.table = table
        self._orders: deque[tuple[Side, Order]] = deque()
        self._refused = False
        table.release(now)
        self._shown = self._news
        # A bound method would make a reference cycle, and keep each finished match until garbage collection.
        post = partial(_post, self._orders)
        self.by_side = {side: Seat(side, post, table.view(now), now) for side in Side}

    @property
    def _news(self) -> tuple[object, ...]:
        """A new view is due whenever this changes."""
        return self.table.current, self.table.deadline, self.table.sheet.id

    def play(self, now: float) -> None:
        """Obey the seats' orders, and let the clock run."""
        while self._orders:
            try:
                self.table.obey(*self._orders.popleft(), now)
            except Refused:
                self._refused = True
        self.table.tick(now)

    def show(self, now: float, saved: bool) -> None:
        """Send each seat a new view after any change. Until the sheet is `saved`, show only a pause."""
        table = self.table
        if not saved:
            # A pause gives no outcome away, so it need not wait for the disk.
            for seat in self.by_side.values():
                if table.paused and not seat.view.paused:
                    seat.receive(seat.view._replace(state=table.current.state), now)
        elif self._refused or self._news != self._shown:
            table.release(now)
            self._refused, self._shown = False, self._news
            view = table.view(now)
            for seat in self.by_side.values():
                seat.receive(view, now)


def _post(orders: deque[tuple[Side, Order]], side: Side, order: Order) -> None:
    orders.append((side, order))
