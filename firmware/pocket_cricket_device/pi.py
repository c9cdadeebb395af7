"""The handheld on real pins and a real panel."""

import logging
import os
import signal
import socket
import subprocess
import time
import warnings
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from gpiozero import Device, Factory

from .board import Board
from .errors import UserError
from .loop import Handheld
from .mounts import mount_of
from .wiring import Wiring
from .worker import ThreadWorker

HEARTBEAT = 5.0
SYSTEM_BUS = Path("/run/dbus/system_bus_socket")
LONGEST_BOOT = 240
LONGEST_STALL = 120  # seconds that an upgrade may go without progress

log = logging.getLogger(__name__)


def pi_5_chip(devices: Path = Path("/dev")) -> int | None:
    """Its number has changed from kernel to kernel, and gpiozero guesses 0 or 4."""
    try:
        import lgpio
    except ImportError:
        return None
    for device in devices.glob("gpiochip*"):
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label == "pinctrl-rp1":
                return number
    return None


def find_pins() -> Factory:
    try:
        if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") == "lgpio" and (chip := pi_5_chip()) is not None:
            from gpiozero.pins.lgpio import LGPIOFactory

            return LGPIOFactory(chip)
        # gpiozero warns of each back end that it tries on the way to one that works.
        with warnings.catch_warnings(action="ignore"):
            Device.ensure_pin_factory()
    except Exception as error:  # a named back end may raise anything, lgpio's own error included
        raise UserError(
            f"no Raspberry Pi pins here ({str(error).rstrip('!')}); "
            "to play in a terminal, use `pocket-cricket play`"
        ) from None
    return Device.pin_factory


def power_off(system_bus: Path = SYSTEM_BUS, sleep: Callable[[float], None] = time.sleep) -> bool:
    # The game starts ahead of the rest of the system, which may spend two minutes looking for a network.
    for _ in range(LONGEST_BOOT):
        if system_bus.exists():
            break
        sleep(1)
    try:
        subprocess.run(["systemctl", "poweroff", "--no-ask-password"], check=True, timeout=20)
    except (OSError, subprocess.SubprocessError) as error:
        log.error("could not power off: %s", error)
        return False
    return True


def logged_in_remotely() -> bool:
    """Whether anybody has an ssh session. Other sessions, such as a lingering user's, can last for ever."""

    def ask(*words: str) -> str:
        return subprocess.check_output(["loginctl", *words], text=True, timeout=20)

    try:
        sessions = [line.split()[0] for line in ask("list-sessions", "--no-legend").splitlines()]
        states = [ask("show-session", "--property=Remote", "--property=State", each) for each in sessions]
    except (OSError, subprocess.SubprocessError) as error:
        log.error("could not tell who is logged in: %s", error)
        return True
    return any("Remote=yes" in state and "State=closing" not in state for state in states)


class Watchdog:
    """Tells systemd, if it is listening, that the game is starting or that its loop is turning."""

    def __init__(self, address: str | None) -> None:
        self._address = address and (address.replace("@", "\0", 1) if address[0] == "@" else address)
        self._message, self._due = "READY=1\nSTATUS=", 0.0

    def upgrading(self, done: float) -> None:
        """Put off the limit on the time to start, for as long as an upgrade of the saves makes progress."""
        self._send(f"EXTEND_TIMEOUT_USEC={LONGEST_STALL * 10**6}\nSTATUS=Upgrading the saves: {done:.0%}")

    def beat(self, now: float) -> None:
        if now >= self._due and self._send(self._message):
            self._message, self._due = "WATCHDOG=1", now + HEARTBEAT

    def _send(self, message: str) -> bool:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                return bool(sender.sendto(message.encode(), socket.MSG_DONTWAIT, self._address))
        return False


def run(board: Board, data: Path, rng: Random) -> None:
    wiring, watchdog = (
        Wiring(replace(board, hotspot=True), find_pins()),
        Watchdog(os.environ.pop("NOTIFY_SOCKET", None)),
    )
    lasting = mount_of(data).lasting
    handheld = Handheld(
        wiring,
        data,
        ThreadWorker,
        power_off,
        time.monotonic,
        rng,
        lasting,
        logged_in_remotely,
        watchdog.upgrading,
    )
    with closing(handheld):
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: handheld.stop())
        handheld.run(lambda: watchdog.beat(time.monotonic()), HEARTBEAT)
