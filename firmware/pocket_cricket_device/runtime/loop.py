"""The one loop: it sleeps until a key moves, a job ends or the app has something to do."""

import gc
import logging
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import (
    Answer,
    Browse,
    Display,
    Equipment,
    Event,
    Fetch,
    HangUp,
    Log,
    NetRequest,
    News,
    PowerOff,
    Question,
    Save,
    Saved,
    Solve,
    Sound,
    Trouble,
)
from pocket_cricket.store.database import FAULTS
from pocket_cricket.store.store import Store, display_settings
from pocket_cricket.ui.app import App
from pocket_cricket.ui.draw import overlays
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.safety_net import SafetyNet

from ..hardware.battery import MISSES_BORNE, Gauge
from ..hardware.buttons import Buttons, Edge
from ..hardware.buzzer import Buzzer
from ..hardware.keymap import Keymap
from ..hardware.panel import Panel, PanelLost
from ..hardware.wiring import Wiring
from .worker import Worker

if TYPE_CHECKING:
    from pocket_cricket.net.client import NetworkClient

PANEL_RETRY = 1.0
DRAW_RETRY = 5.0

log = logging.getLogger(__name__)


class Handheld:
    def __init__(
        self,
        wiring: Wiring,
        data: Path,
        make_worker: Callable[[], Worker],
        power_off: Callable[[], bool],
        clock: Callable[[], float],
        rng: Random,
        lasting: bool = True,
        logged_in: Callable[[], bool] = lambda: False,
        upgrading: Callable[[float], None] = lambda done: None,
    ) -> None:
        """While old saves are being upgraded, `upgrading` is told what fraction is done."""
        self.clock = clock
        self.running, self.online = True, False
        self.network: NetworkClient | None = None
        self._rng, self._logged_in = rng, logged_in
        self._data, self._worker, self._power_off = data, make_worker(), power_off
        self._solver = make_worker()  # apart, so that no save waits for it
        self._inbox: SimpleQueue[Edge | Event | None] = SimpleQueue()
        self._store = Store(data, self._inbox.put, lasting)
        self._woken = True
        self._checking = False  # whether a step of the saves' check is queued
        self._stepping = threading.Lock()  # held for each of the loop's steps
        board = wiring.board
        self.panel = Panel(wiring.open_panel)
        self._keymap, self._upside_down = Keymap(board), board.upside_down
        self._panel_retry_at = math.inf
        # Before the buttons, so that nothing that is pressed during an upgrade is acted on afterwards.
        stored = self._store.load(self._progress_screen(board.equipment, upgrading))
        self.buttons = Buttons(self._keymap.contacts, wiring.pins, clock, self._inbox.put)
        self._buzzer = Buzzer(board.buzzer, wiring.pins)
        self._gauge = Gauge(board.battery, wiring.open_i2c)
        self._gauge_at = clock()
        held = tuple(filter(None, (self._keymap.key(contact, True, False) for contact in self.buttons.held)))
        self.app = App(rng, clock(), board.equipment, stored, held)
        self._safety_net = SafetyNet(self.app, clock)
        self.frame = Frame(clock())
        self.step()

    @property
    def deadline(self) -> float:
        if not self._inbox.empty():
            return -math.inf
        return min(self._redraw_at, self.buttons.deadline, self._gauge_at)

    @property
    def _redraw_at(self) -> float:
        """When the picture or the sound next needs attention, with no event."""
        retry = self._panel_retry_at if self.frame.lit else math.inf
        return min(self.frame.stale_at, self._buzzer.deadline, retry)

    @property
    def idle(self) -> bool:
        return self._inbox.empty()

    def step(self, wait: float = 0) -> None:
        """Wait up to `wait` seconds for an event, deal with all that has happened, and show the outcome."""
        events = list(self._collect(wait))
        with self._stepping:
            self._deal_with(events, self.clock())

    def _deal_with(self, events: list[Edge | Event], now: float) -> None:
        with self._safety_net:
            events += self.buttons.settle(now)
            events += self._read_gauge(now)
        was_woken, self._woken = self._woken, False
        if not (events or now >= self._redraw_at or (was_woken and self.frame.lit)):
            return
        for event in events:
            with self._safety_net:
                if not isinstance(event, Edge):
                    self.app.event(event, now)
                elif key := self._keymap.key(event.key, event.down, self.frame.display.flip):
                    self.app.key(key, event.down, event.at)
        self.frame = self._safety_net.next_frame(now, DRAW_RETRY)
        self._show(now)
        with self._safety_net:
            self._carry_out_requests(now)
            self.buttons.doze(not self.frame.lit, now)

    def run(self, after_step: Callable[[], None], longest_wait: float = 3600) -> None:
        self.app.warm_up()
        # With what lasts set aside, the collector comes often and briefly, and garbage does not pile up.
        gc.freeze()
        gc.enable()
        while self.running:
            after_step()
            self.step(min(longest_wait, max(0.0, self.deadline - self.clock())))

    def wake(self) -> None:
        """Have a lit screen drawn again. Safe from any thread, and from a signal handler."""
        self._woken = True
        self._inbox.put(None)

    def post(self, event: Event) -> None:
        """Safe from any thread."""
        self._inbox.put(event)

    def stop(self) -> None:
        self.running = False
        self.wake()

    def close(self) -> None:
        self.panel.close()
        self._buzzer.close()
        self.buttons.close()
        if self.network:
            self.network.close()
        self._worker.submit(self._close_saves)
        self._worker.finish()

    def _progress_screen(
        self, equipment: Equipment, tell: Callable[[float], None]
    ) -> Callable[[float], None]:
        """A function that shows how far an upgrade of the saves has gone, before there is an app."""

        @cache
        def display() -> Display:
            return equipment.display(display_settings(self._data))

        @cache
        def show(percent: int) -> None:
            self.frame = overlays.upgrading(percent)
            self.frame.display = display()
            self._show(self.clock())

        def progress(done: float) -> None:
            show(int(100 * done))
            tell(done)

        return progress

    def _collect(self, wait: float) -> Iterator[Edge | Event]:
        with suppress(Empty):
            event = self._inbox.get(timeout=wait)
            while True:
                if isinstance(event, Edge):
                    yield from self.buttons.accept(event)
                elif event:
                    yield event
                event = self._inbox.get_nowait()

    def _read_gauge(self, now: float) -> Iterator[Event]:
        if now >= self._gauge_at:
            try:
                charge = self._gauge.read()
            finally:
                self._gauge_at = now + self._gauge.interval
            if charge:
                yield charge
            elif self._gauge.misses == MISSES_BORNE:
                yield News.GAUGE_LOST

    def _show(self, now: float) -> None:
        frame = self.frame
        lost = self._panel_retry_at < math.inf
        if lost and (now < self._panel_retry_at or not frame.lit):
            return
        try:
            if frame.lit:
                kind, flip, contrast = frame.display
                image = frame.image.rotate(180) if flip != self._upside_down else frame.image
                self.panel.show(image, kind, contrast, frame.afresh)
            else:
                self.panel.sleep()
        except PanelLost as error:
            self._panel_retry_at = now + PANEL_RETRY
            if not lost:
                log.warning("the panel does not answer (%s); waiting for it", error)
                self._inbox.put(News.PANEL_LOST)
        else:
            self._panel_retry_at = math.inf
            if lost:
                log.warning("the panel is back")
                self._inbox.put(News.PANEL_BACK)

    def _carry_out_requests(self, now: float) -> None:
        for request in self.app.take_requests():
            if isinstance(request, Sound):
                self._buzzer.play(request, now)
            elif isinstance(request, Question):
                (self._solver if isinstance(request, Solve) else self._worker).submit(
                    partial(self._answer, request)
                )
            elif isinstance(request, Log):
                log.warning("%s", request.text)
            elif isinstance(request, NetRequest):
                self.online = not isinstance(request, HangUp)
                self._network_client().request(request)
            elif isinstance(request, PowerOff):
                if self.network:
                    self.network.announce_power_off()
                # Through the worker, so that it comes after every save.
                self._worker.submit(partial(self._switch_off, request))
            else:
                self._worker.submit(partial(self._save, request))
        self._buzzer.tick(now)

    def _network_client(self) -> "NetworkClient":
        if self.network is None:
            from . import network  # here, so that local play loads none of it

            self.network = network.start_client(self._inbox.put, self._data, self._rng, self.clock)
        return self.network

    def _save(self, save: Save) -> None:
        store, answer = self._store, Saved(Trouble.FAILING)
        try:
            if not store.opened and (stored := store.load()).opened:
                self._inbox.put(stored)
            answer = Saved(store.save(save.changes))
        finally:
            self._inbox.put(answer)
        self._start_checking()

    def _close_saves(self) -> None:
        """Saves that never opened get one last try. The loop has stopped, so the app is this thread's."""
        if not self._store.opened and (stored := self._store.load()).opened:
            self.app.event(stored, self.clock())
            for request in self.app.take_requests():
                if isinstance(request, Save):
                    self._store.save(request.changes)
        self._store.close()

    def _start_checking(self) -> None:
        if not self._checking:
            self._checking = True
            self._worker.submit(self._check_saves)

    def _check_saves(self) -> None:
        """Take one step, and queue the next behind any save. A step would slow the loop, so wait for that."""
        self._checking = False
        if self._stepping.locked():
            with self._stepping:
                pass  # the loop's step has ended
        elif not self._store.check_some():
            return
        self._start_checking()

    def _answer(self, question: Question) -> None:
        from pocket_cricket.store import queries  # here, and on a worker, since Home needs neither

        from . import solving

        value: object = None
        try:
            match question:
                case Solve(rules):
                    value = solving.find_odds(rules, self._data / "cache")
                case Browse(beyond, newer) if self._store.opened:
                    value = self._store.ask(partial(queries.browse, beyond=beyond, newer=newer))
                case Fetch(_, series) if series and self._store.opened:
                    value = self._store.ask(partial(queries.contest, series=series))
                case Fetch(ids) if self._store.opened:
                    value = self._store.ask(partial(queries.sheets, numbers=ids))
        except FAULTS as error:
            # As text, since a record that kept the error would keep its query's lock on the file.
            log.warning("the saves cannot be read: %s", repr(error))
        finally:
            self._inbox.put(Answer(question, value))

    def _switch_off(self, request: PowerOff) -> None:
        if request.unattended and self._logged_in():
            return
        if not self._power_off():
            self._inbox.put(News.POWER_OFF_FAILED)
