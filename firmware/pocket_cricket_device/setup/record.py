"""What the setup remembers from boot to boot."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

MISTAKE = "NOT USED"  # in capitals, as wifi.sh also writes it


@dataclass
class Record:
    """A file is known by its name and its digest."""

    taken: dict[str, str] = field(default_factory=dict)  # those that have been dealt with
    outcomes: dict[str, str] = field(default_factory=dict)  # what was done about each, and why
    # All that was on the drive when the installer failed. It is not run again until that changes.
    refused: dict[str, str] = field(default_factory=dict)
    details: str = ""  # the last install's notes, or the cause of its failure
    checked: bool = False  # whether the build has passed its checks since the last change
    findings: str = ""  # of those checks
    repair_due: bool = False  # the report was deleted, and the installer has yet to finish

    @classmethod
    def load(cls, file: Path) -> "Record":
        """With no record, all is taken up again."""
        with suppress(OSError, ValueError, TypeError):
            return cls(**json.loads(file.read_text()))
        return cls()

    def save(self, file: Path) -> None:
        write_through(file, json.dumps(asdict(self)))

    def forget(self, name: str) -> None:
        self.taken.pop(name, None)
        self.outcomes.pop(name, None)

    @property
    def mistakes(self) -> list[str]:
        """The files that the builder has to mend or delete."""
        return [name for name, outcome in self.outcomes.items() if outcome.startswith(MISTAKE)]

    def blame(self, name: str, why: str) -> None:
        self.outcomes[name] = f"{MISTAKE}: {why}"


def write_through(file: Path, text: str) -> None:
    """Write through to the card, which is about to be pulled out and read."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", encoding="utf-8", errors="replace") as written:
        written.write(text)
        written.flush()
        os.fsync(written.fileno())
