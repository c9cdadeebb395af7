"""The Pi's green lamp, which is all that can show anything before the panel works."""

import re
from contextlib import suppress
from pathlib import Path


class Lamp:
    """The kernel does the blinking, so it goes on after this program. A missing lamp is no error."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._usual = folder, None
        with suppress(OSError):
            if chosen := re.search(r"\[(.+)\]", (folder / "trigger").read_text()):
                self._usual = chosen[1]

    def show_working(self) -> None:
        self._set(trigger="heartbeat")

    def show_trouble(self) -> None:
        self._set(trigger="timer", delay_on="1000", delay_off="1000")

    def restore(self) -> None:
        if self._usual:
            self._set(trigger=self._usual)

    def _set(self, **attributes: str) -> None:
        with suppress(OSError):
            for name, value in attributes.items():
                (self._folder / name).write_text(value)
