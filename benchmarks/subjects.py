"""The firmware and the baseline as child processes, each on mock pins and a bus that only listens.

    python -m benchmarks.subjects firmware|baseline TASK DATA

The tasks are start|memory|latency|first-use|upgrade|recount|endurance|asleep.

Imports are made late and sparingly, because they are part of what is measured.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import smbus2

PINS = (17, 27, 22, 5, 6, 26)
PRESSES = 500
RECORDS = {1: "Past matches", 2: "Head to head", 3: "Bests"}


class QuietBus:
    def __init__(self) -> None:
        self.bytes_sent = 0
        self.first_byte_at: float | None = None

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        self.first_byte_at = self.first_byte_at or time.perf_counter()
        self.bytes_sent += 2 + len(data)

    def i2c_rdwr(self, message: Any) -> None:
        self.bytes_sent += 1 + len(message)

    def read_byte_data(self, *_: int) -> int:
        raise OSError

    read_i2c_block_data = read_byte_data

    def __enter__(self) -> "QuietBus":
        return self

    def close(self, *_: object) -> None:
        pass

    __exit__ = close


BUS = QuietBus()


def report(*figures: float) -> None:
    print(*figures, flush=True)
    os._exit(0)


def status(field: str, task: str = "") -> int:
    with open(f"/proc/self/{task}status") as lines:  # noqa: PTH123
        return next(int(line.split()[1]) for line in lines if line.startswith(field))


def pin(key: int) -> Any:
    from gpiozero import Device

    return Device.pin_factory.pin(PINS[key - 1])


def time_reply(edge: Callable[[], None]) -> float:
    BUS.first_byte_at, start = None, time.perf_counter()
    edge()
    for _ in range(40):
        time.sleep(0.025)
        if BUS.first_byte_at:
            return BUS.first_byte_at - start
    raise TimeoutError("the key had no reply within a second")


def baseline(task: str) -> None:
    """What anyone would write first."""
    from gpiozero import Button
    from luma.core.interface.serial import i2c
    from luma.core.render import canvas
    from luma.oled.device import ssd1306

    panel = ssd1306(i2c())

    def draw() -> None:
        with canvas(panel) as pen:
            pen.text((0, 0), "47/2  Lions 3.4 ov\nBouncer\nRoos: roll red", fill="white")
            pen.rectangle((96, 20, 126, 50), fill="white")

    buttons = [Button(number) for number in PINS]
    for button in buttons:
        button.when_pressed = draw
    draw()
    if task == "start":
        report(time.perf_counter())
    if task == "asleep":
        report(*watch_wake_ups())
    sent, replies = BUS.bytes_sent, []
    for _ in range(PRESSES if task == "latency" else 20):
        replies.append(time_reply(pin(1).drive_low))
        pin(1).drive_high()
    report(*replies) if task == "latency" else report(status("VmHWM"), (BUS.bytes_sent - sent) / 20)


def watch_wake_ups(seconds: int = 5) -> tuple[float, int]:
    def switches() -> int:
        others = [
            thread.native_id for thread in threading.enumerate() if thread is not threading.current_thread()
        ]
        return sum(status("voluntary_ctxt_switches", f"task/{thread}/") for thread in others)

    time.sleep(1)  # for a start's work on the saves to end
    before, sent = switches(), BUS.bytes_sent
    time.sleep(seconds)
    return (switches() - before) / seconds, BUS.bytes_sent - sent


def _has_figures(title: str, frame: Any) -> bool:
    return frame.words[0] == title and "Looking them up..." not in frame.words


class Thumb:
    """Plays the real `run` from another thread, and winds its clock on to skip the waiting."""

    def __init__(self) -> None:
        self.handheld: Any = None
        self._skipped = 0.0
        self._asked = self._saved = 0
        self._idle = threading.Event()
        self._watch: Callable[[], None] = lambda: None

    def attach(self, handheld: Any) -> None:
        self.handheld = handheld
        save = handheld._save

        def counted_save(request: object) -> None:
            save(request)
            self._saved += 1
            handheld.wake()

        def counted_requests(take: Callable[[], list[Any]] = handheld.app.take_requests) -> list[Any]:
            requests = take()
            self._asked += sum(type(request).__name__ == "Save" for request in requests)
            return requests

        handheld._save, handheld.app.take_requests = counted_save, counted_requests

    def clock(self) -> float:
        return time.perf_counter() + self._skipped

    def stepped(self) -> None:
        self._watch()
        if self._asked == self._saved and self.handheld.deadline > self.clock():
            self._idle.set()

    def skip(self, seconds: float) -> None:
        for jump in (0, seconds):
            self._skipped += jump
            # Twice, because the first answer may come from a step that was already under way.
            for _ in range(2):
                self._idle.clear()
                self.handheld.wake()
                self._idle.wait()

    def tap(self, *keys: int) -> None:
        for key in keys:
            for edge in (pin(key).drive_low, pin(key).drive_high):
                edge()
                self.skip(0.05)
            pin(key).clear_states()
            self.skip(2.7)

    def invited_key(self) -> int:
        while not self.handheld.frame.keys:
            self.skip(0.5)
        key: int = self.handheld.frame.keys[-1]
        return key

    def play_out(self) -> None:
        while not self.handheld.frame.match.result:
            self.tap(self.invited_key())
        self.invited_key()

    def measure(self, task: str) -> None:
        if task == "asleep":
            self.skip(121)
            self.skip(30)
            report(*watch_wake_ups())
        if task == "first-use":
            report(*self._time_first_use())
        self.tap(*((1, 5, 1, 2, 6, 1) if task == "endurance" else (1, 1)))
        if task == "recount":
            report(*self._time_recount())
        if task == "latency":
            report(*(self._time_a_roll() for _ in range(PRESSES)))
        if task == "endurance":
            report(self._memory_after(100), self._memory_after(900))
        self._memory_after(1)
        report(status("VmHWM"))

    def _memory_after(self, matches: int) -> int:
        for _ in range(matches):
            self.play_out()
            self.tap(1)
        return status("VmRSS")

    def _time_first_use(self) -> list[float]:
        """From a start on a paused match: its next roll, each screen of Records, and then the Urn."""
        self.tap(6)
        moves = self.handheld.frame.match.move_count
        times = [self._time_until(1, lambda frame: frame.match.move_count > moves)]
        pin(6).drive_low()
        self.skip(0.05)
        self.skip(0.9)
        pin(6).drive_high()
        self.skip(0.5)
        self.tap(5, 1, 6, 5)
        for key, title in RECORDS.items():
            times.append(self._time_until(key, partial(_has_figures, title)))
            if title == "Bests":  # from which 1 goes on to the players
                times.append(self._time_until(1, lambda frame: frame.words[0].endswith(" at dice")))
            self.tap(6)
        self.tap(6, 6, 1, 3)
        return [*times, self._time_until(1, lambda frame: any("played" in word for word in frame.words))]

    def _time_recount(self) -> list[float]:
        """The median time for a roll while the matches are being recounted, and then the peak memory."""

        def time_a_move() -> float:
            while not self.handheld.frame.match.dice_due or (key := self.invited_key()) == 6:
                self.tap(self.invited_key())
            moves = self.handheld.frame.match.move_count
            seconds = self._time_until(key, lambda frame: frame.match.move_count > moves)
            self.skip(2.7)
            return seconds

        moves, began = sorted(time_a_move() for _ in range(21)), time.perf_counter()
        while not self.handheld.app._context.records:
            time.sleep(0.5)
        return [moves[len(moves) // 2], time.perf_counter() - began, status("VmHWM")]

    def _time_until(self, key: int, is_done: Callable[[Any], bool]) -> float:
        done: list[float] = []
        self._watch = lambda: done.append(time.perf_counter()) if is_done(self.handheld.frame) else None
        began = time.perf_counter()
        pin(key).drive_low()
        for _ in range(2000):
            time.sleep(0.005)
            if done:
                break
        self._watch = lambda: None
        pin(key).drive_high()
        self.skip(0.5)
        return done[0] - began

    def _time_a_roll(self) -> float:
        while not self.handheld.frame.match.dice_due:
            self.tap(1)
        key = self.invited_key()
        if key == 6:  # white acts on release
            pin(key).drive_low()
            self.skip(0.05)
        reply = time_reply(pin(key).drive_high if key == 6 else pin(key).drive_low)
        pin(key).drive_high()
        self.skip(2.7)
        return reply


def firmware(task: str, data: str) -> None:
    import importlib

    def import_and_watch(name: str, package: str | None = None, real: Any = importlib.import_module) -> Any:
        """The command line imports the firmware itself, just as it does in a real start."""
        module = real(name, package)
        if name == ".commands.run":
            watch(task)
        return module

    importlib.import_module = import_and_watch
    from pocket_cricket_device import cli

    cli.main(["run", "--seed", "1", "--data", data])


def watch(task: str) -> None:
    from pocket_cricket_device.hardware.panel import Panel
    from pocket_cricket_device.runtime import loop

    thumb, run = Thumb(), loop.Handheld.run
    pictures: list[float] = []  # when each was on the panel

    def run_with_thumb(handheld: loop.Handheld, _: object, longest_wait: float = 0) -> None:
        if task == "start":
            report(time.perf_counter())
        if task == "upgrade":
            report(pictures[0], time.perf_counter(), status("VmHWM"))
        thumb.attach(handheld)
        threading.Thread(target=thumb.measure, args=[task]).start()
        run(handheld, thumb.stepped, longest_wait)

    def show_and_note(panel: Panel, *arguments: Any, show: Any = Panel.show) -> None:
        show(panel, *arguments)
        pictures.append(time.perf_counter())

    if task == "upgrade":
        Panel.show = show_and_note  # type: ignore[method-assign, assignment]
    time.monotonic = thumb.clock
    loop.Handheld.run = run_with_thumb  # type: ignore[method-assign, assignment]


def give_up(failure: threading.ExceptHookArgs) -> None:
    threading.__excepthook__(failure)
    os._exit(1)


if __name__ == "__main__":
    smbus2.SMBus = lambda port: BUS  # type: ignore[assignment, misc]
    threading.excepthook = give_up
    baseline(sys.argv[2]) if sys.argv[1] == "baseline" else firmware(*sys.argv[2:])
