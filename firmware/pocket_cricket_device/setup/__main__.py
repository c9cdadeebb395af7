"""Run as root at each boot: by the card's starters until the game is installed, and then by its own unit."""

import fcntl
import subprocess
import time
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from .card_setup import CardSetup

LOCK = Path("/run/pocket-cricket-setup.lock")
LONGEST_BOOT = 300  # seconds. A card with no user on it waits at a prompt, and never finishes booting.


class Pi:
    def __init__(self) -> None:
        self._boot_over_by = time.monotonic() + LONGEST_BOOT

    def wait_for_boot(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            patience = self._boot_over_by - time.monotonic()
            subprocess.run(["systemctl", "is-system-running", "--quiet", "--wait"], timeout=patience)

    def has_packaging(self) -> bool:
        return find_spec("packaging") is not None

    def run(self, installer: Path, *options: str) -> subprocess.CompletedProcess[str]:
        outcome = subprocess.run(
            ["bash", installer, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        print(outcome.stdout, end="", flush=True)
        invalidate_caches()  # it may have installed `packaging`
        if outcome.returncode < 0:
            raise RuntimeError("the installer was killed, perhaps for want of memory")
        return outcome

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def date(self) -> str:
        return time.strftime("%H:%M on %d %B %Y")

    def reboot(self) -> None:
        subprocess.run(["systemctl", "reboot"], check=True)


if __name__ == "__main__":
    with LOCK.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # after a cut, both vendor-data and the unit may start it
        CardSetup(Path("/"), Pi()).run()
