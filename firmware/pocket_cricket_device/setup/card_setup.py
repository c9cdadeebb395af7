"""One boot's work: have the installer take up what is new on the boot drive, check the build, and report."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory
from typing import Protocol

from ..errors import UserError
from . import boot_drive, report
from .boot_drive import CONFIG, INSTALLER, WIFI, ZIP
from .lamp import Lamp

RETRIES = (30, 60, 120, 240, 480, 960, 1800)  # seconds to wait before each, in one boot
NOT_RUNNING = 3  # the installer's status when all is installed, but the game does not start


class System(Protocol):
    """All that is asked of the Pi, besides its files."""

    def wait_for_boot(self) -> None: ...
    def run(self, installer: Path, *options: str) -> CompletedProcess[str]: ...
    def sleep(self, seconds: float) -> None: ...
    def date(self) -> str: ...
    def reboot(self) -> None: ...


@dataclass
class Record:
    """What is remembered from boot to boot. A file is known by its name and its digest."""

    taken: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)  # all that was on the drive then
    details: str = ""  # the last install's notes, or the cause of a refusal
    checked: bool = False  # whether the build has passed its checks since the last change


class CardSetup:
    def __init__(self, root: Path, system: System) -> None:
        self._system = system
        self._drive = root / "boot/firmware"
        self._installed = root / "opt/pocket-cricket/current/source"
        self._record_file = root / "opt/pocket-cricket/setup.json"
        self._reboot_due = root / "run/pocket-cricket.reboot"
        self._lamp = Lamp(root / "sys/class/leds/ACT")
        self._record = Record()
        with suppress(OSError, ValueError, TypeError):  # with no record, all is taken up again
            self._record = Record(**json.loads(self._record_file.read_text()))

    def run(self) -> None:
        record, contents = self._record, boot_drive.contents(self._drive)
        report_deleted = not (self._drive / report.NAME).exists()
        if report_deleted or record.refused not in ({}, contents):
            record.refused, record.details, record.checked = {}, "", False
        changed = [name for name, digest in contents.items() if record.taken.get(name) != digest]
        new = {boot_drive.kind_of(name): self._drive / name for name in changed}  # the newest of each kind

        if (new or report_deleted) and not record.refused:
            self._begin_work()
            if not self._take_up(new, contents):
                self._lamp.show_trouble()
                return
            if self._reboot_due.exists():
                self._system.reboot()
                return
        if self._installed.exists() and not record.checked:
            self._begin_work()
            self._check_build()
        if record.refused or not record.checked:
            self._lamp.show_trouble()
        else:
            self._lamp.restore()

    def _begin_work(self) -> None:
        self._lamp.show_working()
        self._system.wait_for_boot()  # by which time Imager's settings are all applied

    def _take_up(self, new: dict[str, Path], contents: dict[str, str]) -> bool:
        """Whether the new files were either taken or refused. If not, they wait for the next boot."""
        record = self._record
        record.checked = False  # so that the report is written anew, even if these files are withdrawn
        self._save_record()
        self._report(report.WORKING)
        try:
            outcome = self._install_patiently(new)
            if outcome.returncode == os.EX_TEMPFAIL:
                return False
            if outcome.returncode not in (0, NOT_RUNNING):
                raise UserError(outcome.stdout)
        except UserError as error:
            record.refused, record.details = contents, report.details(str(error))
            if WIFI in new and self._installed.exists():
                self._install({})  # no other file may keep the owner from mending the Wi-Fi
        else:
            record.taken, record.details = contents, report.notes(outcome.stdout)
        self._conclude()
        return True

    def _install_patiently(self, new: dict[str, Path]) -> CompletedProcess[str]:
        delays = iter(RETRIES)
        while (outcome := self._install(new)).returncode == os.EX_TEMPFAIL:
            self._report(report.WAITING, report.details(outcome.stdout))
            if not (delay := next(delays, None)):
                break
            self._lamp.show_trouble()
            self._system.sleep(delay)
            self._lamp.show_working()
        return outcome

    def _install(self, new: dict[str, Path]) -> CompletedProcess[str]:
        """Without a new ZIP, the installed copy is run: it may be newer than any ZIP on the drive."""
        options = ("--config", str(new[CONFIG])) if CONFIG in new else ()
        if ZIP not in new:
            return self._system.run(self._installed / INSTALLER, *options)
        with TemporaryDirectory() as folder:
            project = boot_drive.unpack(new[ZIP], Path(folder))
            version = boot_drive.version(project)
            if self._installed.exists() and boot_drive.is_older(project, self._installed):
                raise UserError(
                    f"{new[ZIP].name} is version {version}, which might not open the saves "
                    f"of {boot_drive.version(self._installed)}; delete it"
                )
            return self._system.run(project / INSTALLER, *options)

    def _check_build(self) -> None:
        outcome = self._system.run(self._installed / INSTALLER, "--check")
        self._record.checked = passed = outcome.returncode == 0
        self._conclude(report.PASSED if passed else report.FAILED, outcome.stdout.strip())

    def _conclude(self, *findings: str) -> None:
        """The report goes first, so that after a cut the work is done again and not left unreported."""
        record = self._record
        if record.refused:
            self._report(report.REFUSED, record.details, *findings)
        else:
            version = boot_drive.version(self._installed)
            self._report(report.INSTALLED.format(version=version), record.details, *findings)
        self._save_record()

    def _save_record(self) -> None:
        _write(self._record_file, json.dumps(asdict(self._record)))

    def _report(self, *paragraphs: str) -> None:
        foot = report.FOOT.format(date=self._system.date())
        _write(self._drive / report.NAME, "\n\n".join([*filter(None, paragraphs), foot]) + "\n")


def _write(file: Path, text: str) -> None:
    """Write through to the card, which is about to be pulled out and read."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", encoding="utf-8", errors="replace") as written:
        written.write(text)
        written.flush()
        os.fsync(written.fileno())
