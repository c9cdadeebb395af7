"""The real firmware on mock hardware."""

import math
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import Image
from smbus2 import SMBus

from ..hardware.board import SPI_DC, Board
from ..hardware.wiring import Serial, Wiring
from ..runtime.loop import Handheld
from ..runtime.worker import Job, ThreadWorker, Worker
from .bus import Bus, SpiDevice
from .chips import CHIPS

ZERO_2_W = "902120"
TAP = 0.05


class _UnstampedPin(MockPWMPin):  # type: ignore[misc]
    """gpiozero stamps a mock edge with the real time, which could be mistaken for a virtual one."""

    def _call_when_changed(self) -> None:
        self._last_change = -math.inf
        super()._call_when_changed()


class MockWiring(Wiring):
    """Its panel is the type that the board usually has, whatever the firmware drives it as."""

    def __init__(self, board: Board) -> None:
        self.bus = Bus(CHIPS[board.panel or board.usual_panel](), None if board.spi else board.address)
        self._last_pins = board.key_pins
        pins = MockFactory(ZERO_2_W, _UnstampedPin)
        super().__init__(board, pins, SpiDevice(self.bus, lambda: bool(pins.pin(SPI_DC).state)))

    def open_panel(self) -> Serial:
        with patch("smbus2.SMBus", lambda port: self.bus):
            return super().open_panel()

    def open_i2c(self) -> SMBus:
        return self.bus  # type: ignore[return-value]

    def picture(self) -> Image.Image:
        return self.bus.chip.picture().rotate(180 if self.board.upside_down else 0)

    def contact(self, key: int, closed: bool, flipped: bool = False) -> None:
        if closed:
            self._last_pins[key] = self.board.key_pins_when(flipped)[key]
        pin = self.pins.pin(self._last_pins[key])
        (pin.drive_low if closed else pin.drive_high)()
        pin.clear_states()  # a mock pin would otherwise remember every edge for ever


class Rig:
    def __init__(
        self,
        wiring: MockWiring,
        data: Path,
        rng: Random,
        make_worker: Callable[[], Worker] = ThreadWorker,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.wiring, self.bus = wiring, wiring.bus
        self.handheld = Handheld(wiring, data, make_worker, self._power_off, clock, rng)

    def picture(self) -> Image.Image:
        return self.wiring.picture()

    def contact(self, key: int, closed: bool) -> None:
        self.wiring.contact(key, closed, self.handheld.frame.display.flip)

    def close(self) -> None:
        self.handheld.close()

    def _power_off(self) -> bool:
        self.handheld.stop()
        return True


class VirtualWorker:
    """Does each job `delay` virtual seconds after it is free to start on it."""

    delay = 0.0

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._jobs: deque[tuple[float, Job]] = deque()

    @property
    def deadline(self) -> float:
        return self._jobs[0][0] if self._jobs else math.inf

    def submit(self, job: Job) -> None:
        self._jobs.append(((self._jobs[-1][0] if self._jobs else self._clock()) + self.delay, job))

    def work(self) -> None:
        while self.deadline <= self._clock():
            self._jobs.popleft()[1]()

    def finish(self) -> None:
        while self._jobs:
            self._jobs.popleft()[1]()


class VirtualRig(Rig):
    """A rig whose clock moves only when it is told to."""

    def __init__(self, wiring: MockWiring, data: Path, rng: Random) -> None:
        self.now = 0.0
        self.after_step: Callable[[], None] = lambda: None
        self.worker, self.solver = workers = VirtualWorker(lambda: self.now), VirtualWorker(lambda: self.now)
        super().__init__(wiring, data, rng, iter(workers).__next__, lambda: self.now)

    def wait(self, seconds: float) -> None:
        self.handheld.wake()
        self._step()
        self.run_on(seconds)

    def run_on(self, seconds: float) -> None:
        """Let time pass, stepping the loop only when something is due."""
        end = self.now + seconds
        while (
            self.handheld.running
            and (due := min(self.handheld.deadline, self.worker.deadline, self.solver.deadline)) <= end
        ):
            self.now = max(self.now, due)
            self._step()
        self.now = end

    def hold(self, keys: tuple[int, ...], seconds: float) -> None:
        for closed, duration in ((True, seconds), (False, 0)):
            for key in keys:
                self.contact(key, closed)
            self.wait(duration)

    def press(self, key: int) -> None:
        self.hold((key,), TAP)

    def _step(self) -> None:
        self.worker.work()
        self.solver.work()
        if self.handheld.running:
            self.handheld.step()
        else:
            self.handheld.panel.sleep()
        self.after_step()
