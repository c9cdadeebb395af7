"""One boot's work: have the installer take up what is new on the boot drive, check the build, and report."""

import os
import traceback
from pathlib import Path
from subprocess import CompletedProcess
from typing import Protocol

from ..errors import UserError
from . import boot_drive, projects, report
from .boot_drive import FileKind, Item
from .lamp import Lamp
from .projects import INSTALLER
from .record import Record, write_through

RETRIES = (30, 60, 120, 240, 480, 960, 1800)  # seconds to wait before each, in one boot
NOT_RUNNING = 3  # the installer's status when all is installed, but the game does not start
THIS_PROJECT = Path(__file__).parents[3]


class System(Protocol):
    """All that is asked of the Pi, besides its files."""

    def wait_for_boot(self) -> None: ...
    def has_packaging(self) -> bool: ...
    def run(self, installer: Path, *options: str) -> CompletedProcess[str]: ...
    def sleep(self, seconds: float) -> None: ...
    def date(self) -> str: ...
    def reboot(self) -> None: ...


class CardSetup:
    def __init__(self, root: Path, system: System) -> None:
        self._system = system
        self._drive = root / "boot/firmware"
        self._installed = root / "opt/pocket-cricket/current/source"
        self._record_file = root / "opt/pocket-cricket/setup.json"
        self._reboot_due = root / "run/pocket-cricket.reboot"
        self._lamp = Lamp(root / "sys/class/leds/ACT")
        self._record = Record.load(self._record_file)
        self._contents: dict[str, Item] = {}

    def run(self) -> None:
        """Whatever goes wrong ends in a report."""
        try:
            self._run()
        except Exception:
            self._lamp.show_trouble()
            traceback.print_exc()
            self._report(report.FAULT, report.details(traceback.format_exc()))
            self._record = Record.load(self._record_file)  # without what was half done
            self._record.checked = False  # so that the report is written anew
            self._record.save(self._record_file)

    def _run(self) -> None:
        record, self._contents = self._record, boot_drive.contents(self._drive)
        report_deleted = not (self._drive / report.NAME).exists()
        if report_deleted or record.refused not in ({}, self._digests):
            record.refused, record.details, record.checked = {}, "", False
        stale = [name for name in record.outcomes if name not in self._contents]
        for name in stale + (record.mistakes if report_deleted else []):
            record.forget(name)
        new = [name for name, digest in self._digests.items() if record.taken.get(name) != digest]

        record.repair_due |= report_deleted
        if (new or record.repair_due) and not record.refused:
            self._begin_work()
            if not self._take_up(new):
                self._lamp.show_trouble()
                return
            if self._reboot_due.exists():
                self._system.reboot()
                return
        if self._installed.exists() and not record.checked:
            self._begin_work()
            self._check_build()
        elif stale:
            self._conclude()
        if record.refused or record.mistakes or not record.checked:
            self._lamp.show_trouble()
        else:
            self._lamp.restore()

    @property
    def _digests(self) -> dict[str, str]:
        return {name: item.digest for name, item in self._contents.items()}

    def _named(self, kind: FileKind) -> list[str]:
        return [name for name, item in self._contents.items() if item.kind is kind]

    def _begin_work(self) -> None:
        self._lamp.show_working()
        self._system.wait_for_boot()  # by which time Imager's settings are all applied

    def _take_up(self, new: list[str]) -> bool:
        """Whether the new files were either taken or refused. If not, they wait for the next boot."""
        record = self._record
        record.checked, record.findings = False, ""  # so that the report is written anew, whatever follows
        for name in new:
            record.forget(name)
            record.outcomes[name] = report.NOT_YET
        record.save(self._record_file)
        self._sort_out(new)
        self._report(report.WORKING)
        outcome = self._install_patiently(new)
        if outcome and outcome.returncode == os.EX_TEMPFAIL:
            return False
        if outcome and outcome.returncode not in (0, NOT_RUNNING):
            self._take_failure(new, outcome.stdout)
        else:
            if outcome:
                record.details = self._take_notes(outcome.stdout)
            # With nothing installed, a config file is still waiting.
            record.taken = {
                name: digest
                for name, digest in self._digests.items()
                if record.outcomes.get(name) != report.NOT_YET
            }
        record.repair_due = False
        self._conclude()
        return True

    def _take_notes(self, output: str) -> str:
        """File the installer's notes on single files as their outcomes, and return the rest."""
        about_each, others = report.notes(output, {name: item.path for name, item in self._contents.items()})
        self._record.outcomes |= about_each
        return others

    def _take_failure(self, new: list[str], output: str) -> None:
        """A mistake in a config file is its own, and the rest wait for it to be mended."""
        record, last_line = self._record, output.strip().rpartition("\n")[2]
        record.refused, record.details = self._digests, report.details(output)
        self._take_notes(output)
        waiting = [name for name in new if record.outcomes[name] == report.NOT_YET]
        culprit = next((name for name in waiting if f"{self._drive / name}: " in last_line), None)
        for name in waiting:
            if culprit is None:
                record.blame(name, report.INSTALL_FAILED)
            elif name == culprit:
                record.blame(name, last_line.partition(f"{self._drive / name}: ")[2])
            else:
                record.outcomes[name] = f"waiting until {culprit} is mended or deleted"
        if set(new) & set(self._named(FileKind.WIFI)) and self._installed.exists():
            # No other file may keep the Wi-Fi from being mended.
            self._take_notes(self._system.run(self._installed / INSTALLER).stdout)

    def _sort_out(self, new: list[str]) -> None:
        """Settle the new files that need nothing of their own from the installer."""
        record, networks = self._record, self._named(FileKind.WIFI)
        for name in new:
            item = self._contents[name]
            if item.kind is FileKind.UNKNOWN:
                record.blame(name, report.NO_PROJECT_INSIDE if item.path.is_dir() else report.UNKNOWN_NAME)
            elif item.kind is FileKind.STARTER:
                record.outcomes[name] = report.STARTER
            elif item.kind is FileKind.WIFI:
                is_newest = name == networks[-1]
                record.outcomes[name] = (
                    report.WIFI if is_newest else f"not used, since {networks[-1]} was newer"
                )

    def _install_patiently(self, new: list[str]) -> CompletedProcess[str] | None:
        delays = iter(RETRIES)
        while (outcome := self._install(new)) and outcome.returncode == os.EX_TEMPFAIL:
            self._report(report.WAITING, report.details(outcome.stdout))
            if not (delay := next(delays, None)):
                break
            self._lamp.show_trouble()
            self._system.sleep(delay)
            self._lamp.show_working()
        return outcome

    def _install(self, new: list[str]) -> CompletedProcess[str] | None:
        """Run the best copy's installer, or else the installed one if there is work for it."""
        versions = self._read_versions()
        installed = projects.version(self._installed) if self._installed.exists() else None
        if versions and len(versions) + bool(installed) > 1 and not self._system.has_packaging():
            outcome = self._system.run(THIS_PROJECT / INSTALLER, "--packages")
            if outcome.returncode:
                return outcome
        best, reasons = projects.choose(versions, new, installed) if versions else (None, {})
        for name in reasons.keys() & new:
            if best:
                self._record.outcomes[name] = f"not needed: {reasons[name]}"
            else:
                self._record.blame(name, reasons[name])
        configs = [str(self._drive / name) for name in self._named(FileKind.CONFIG) if name in new]
        options = [word for config in configs for word in ("--config", config)]
        if best:
            with projects.opened(self._drive / best) as project:
                outcome = self._system.run(project / INSTALLER, *options)
            if outcome.returncode in (0, NOT_RUNNING):
                self._record.outcomes |= {name: f"not needed: {why}" for name, why in reasons.items()}
                self._record.outcomes[best] = f"installed, as version {versions[best]}"
            return outcome
        has_work = self._record.repair_due or configs or set(new) & set(self._named(FileKind.WIFI))
        return self._system.run(self._installed / INSTALLER, *options) if installed and has_work else None

    def _read_versions(self) -> dict[str, str]:
        """Of each copy of the project that can be read. The rest are refused."""
        versions = {}
        for name in self._named(FileKind.PROJECT):
            try:
                with projects.opened(self._drive / name) as project:
                    versions[name] = projects.version(project)
            except UserError as error:
                self._record.blame(name, str(error))
        return versions

    def _check_build(self) -> None:
        outcome = self._system.run(self._installed / INSTALLER, "--check")
        self._record.checked = passed = outcome.returncode == 0
        self._record.findings = f"{report.PASSED if passed else report.FAILED}\n\n{outcome.stdout.strip()}"
        self._conclude()

    def _conclude(self) -> None:
        """The report goes first, so that after a cut the work is done again and not left unreported."""
        record, state = self._record, report.NOTHING_INSTALLED
        if self._installed.exists():
            state = report.INSTALLED.format(version=projects.version(self._installed))
        refusal = report.REFUSED if record.refused or record.mistakes else ""
        self._report(refusal, state, record.details, record.findings)
        record.save(self._record_file)

    def _report(self, *paragraphs: str) -> None:
        files = report.files(
            {name: self._record.outcomes.get(name, report.EARLIER) for name in self._contents}
        )
        foot = report.FOOT.format(date=self._system.date())
        write_through(self._drive / report.NAME, "\n\n".join(filter(None, [*paragraphs, files, foot])) + "\n")
