"""What the handheld asks of systemd, and tells it."""

import logging
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

HEARTBEAT = 5.0
SYSTEM_BUS = Path("/run/dbus/system_bus_socket")
LONGEST_BOOT = 240
LONGEST_STALL = 120  # seconds that an upgrade may go without progress

log = logging.getLogger(__name__)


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
