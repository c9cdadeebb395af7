"""One boot's work: have the installer take up what is new on the boot drive, check the build, and report."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory
from typing import Protocol

from ..errors import UserError
from . import boot_drive, report
from .boot_drive import CONFIG, INSTALLER, ZIP
from .lamp import Lamp

FIRST_RETRY, LONGEST_RETRY = 30, 1800  # seconds


class System(Protocol):
    """All that is asked of the Pi, besides its files."""

    def wait_for_boot(self) -> None: ...
    def run(self, installer: Path, *options: str) -> CompletedProcess[str]: ...
    def sleep(self, seconds: float) -> None: ...
    def date(self) -> str: ...
    def reboot(self) -> None: ...


@dataclass
class Record:
    """What is remembered from boot to boot. A file is known by its kind and its digest."""

    taken: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)  # all that was on the drive then
    details: str = ""  # the last install's notes, or the cause of a refusal
    panel_passed: bool = False


class Uptake:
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
        record, files = self._record, boot_drive.offered(self._drive)
        digests = {kind: boot_drive.digest(file) for kind, file in files.items()}
        report_deleted = not (self._drive / report.NAME).exists()
        if report_deleted or record.refused not in ({}, digests):
            record.refused, record.details, record.panel_passed = {}, "", False
        new = {kind: file for kind, file in files.items() if record.taken.get(kind) != digests[kind]}

        if new and not record.refused:
            self._begin_work()
            self._take_up(new, digests)
            if self._reboot_due.exists() and not record.refused:
                self._system.reboot()
                return
        if self._installed.exists() and not record.panel_passed:
            self._begin_work()
            self._check_build()
        if record.refused or not record.panel_passed:
            self._lamp.show_trouble()
        else:
            self._lamp.restore()

    def _begin_work(self) -> None:
        self._lamp.show_working()
        self._system.wait_for_boot()  # by which time Imager's settings are all applied

    def _take_up(self, new: dict[str, Path], digests: dict[str, str]) -> None:
        record = self._record
        self._report(report.WORKING)
        try:
            output = self._retrying(lambda: self._install(new))
        except UserError as error:
            record.refused, record.details = digests, report.details(str(error))
        else:
            record.taken, record.details = record.taken | digests, report.notes(output)
            record.panel_passed = False
        self._conclude()

    def _retrying(self, install: Callable[[], CompletedProcess[str]]) -> str:
        """The installer's output once it has succeeded. It raises if trying again would not help."""
        delay = FIRST_RETRY
        while (outcome := install()).returncode == os.EX_TEMPFAIL:
            self._report(report.WAITING, report.details(outcome.stdout))
            self._lamp.show_trouble()
            self._system.sleep(delay)
            self._lamp.show_working()
            delay = min(2 * delay, LONGEST_RETRY)
        if outcome.returncode:
            raise UserError(outcome.stdout)
        return outcome.stdout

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
        self._record.panel_passed = passed = outcome.returncode == 0
        self._conclude(report.PANEL_PASSED if passed else report.PANEL_FAILED, outcome.stdout.strip())

    def _conclude(self, *findings: str) -> None:
        """The report goes first, so that after a cut the work is done again and not left unreported."""
        record = self._record
        if record.refused:
            self._report(report.REFUSED, record.details, *findings)
        else:
            version = boot_drive.version(self._installed)
            self._report(report.INSTALLED.format(version=version), *findings, record.details)
        _write(self._record_file, json.dumps(asdict(record)))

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
