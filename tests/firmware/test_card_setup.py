"""Taking up what is on the boot drive, with a stand-in for the installer."""

import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from subprocess import CompletedProcess
from unittest.mock import Mock
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pocket_cricket_device.errors import UserError
from pocket_cricket_device.setup import projects
from pocket_cricket_device.setup.card_setup import CardSetup

CHECKOUT = Path(__file__).parents[2]
TRY_AGAIN, NOT_RUNNING = 75, 3


class PowerCut(BaseException):
    pass


class Pi:
    def __init__(self, root):
        self.root, self.drive, self.lamp = root, root / "boot/firmware", root / "sys/class/leds/ACT/trigger"
        self.installed = root / "opt/pocket-cricket/current/source"
        for folder in (self.drive, self.lamp.parent, root / "run"):
            folder.mkdir(parents=True)
        self.statuses, self.panel_works, self.dates = [], True, count(1)
        self.packaging, self.last_words = True, ""

    def copy(self, name, content=""):
        (self.drive / name).write_text(content)
        return self._date(name)

    def copy_zip(
        self, name="pocket-cricket-main.zip", version="0.3.0", folder="main/", filling="", slash="/"
    ):
        with ZipFile(self.drive / name, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(f"__MACOSX/{folder}systemd/._install.sh", "")
            archive.writestr(f"{folder}systemd{slash}install.sh", filling)
            archive.writestr(f"{folder}pyproject.toml", f'[project]\nversion = "{version}"')
        return self._date(name)

    def copy_folder(self, name, version):
        with ZipFile(self.copy_zip("scratch.zip", version).drive / "scratch.zip") as archive:
            archive.extractall(self.drive / name)
        (self.drive / "scratch.zip").unlink()
        return self._date(name)

    @property
    def files(self):
        """What the report says of each."""
        return dict(
            line[2:].split(": ", 1)
            for line in self.report.split("this drive:\n")[1].split("\n\n")[0].split("\n")
        )

    def _date(self, name):
        os.utime(self.drive / name, (0, next(self.dates)))
        return self

    def boot(self):
        """Returns what the installer was asked, and any reboot."""
        (self.root / "run/pocket-cricket.reboot").unlink(missing_ok=True)
        self.lamp.write_text("none [actpwr] timer heartbeat")
        self.done, self.slept = [], []
        CardSetup(self.root, self).run()
        return self.done

    @property
    def report(self):
        return (self.drive / "pocket-cricket-report.txt").read_text()

    def run(self, installer, *options):
        assert self.lamp.read_text() == "heartbeat"
        project = installer.parents[1]
        if options == ("--check",):
            self.done.append("check")
            return CompletedProcess([], int(not self.panel_works), "ok    storage: plenty")
        if options == ("--packages",):
            self.done.append("packages")
            return CompletedProcess([], self.statuses.pop(0) if self.statuses else 0, "")
        notes = "".join(f"Note: {word}: flip is now true\n" for word in options[1::2])
        words = ["installed" if project == self.installed else "zip", *(Path(w).name for w in options)]
        self.done.append(" ".join(words))
        status = self.statuses.pop(0) if self.statuses else 0
        if status is PowerCut:
            raise PowerCut
        if status in (0, NOT_RUNNING) and project != self.installed:
            if not self.installed.exists():
                (self.root / "run/pocket-cricket.reboot").touch()
            shutil.copytree(project, self.installed, dirs_exist_ok=True)
        notes = "" if status else notes
        return CompletedProcess(
            [], status, f"{notes}Note: no Wi-Fi\ninstall.sh: status {status}\n{self.last_words}"
        )

    def sleep(self, seconds):
        self.slept.append((seconds, self.lamp.read_text(), "could not download" in self.report))

    def reboot(self):
        self.done.append("reboot")

    def has_packaging(self):
        return self.packaging

    def wait_for_boot(self):
        pass

    def date(self):
        return "noon"


@pytest.fixture
def new(tmp_path):
    return Pi(tmp_path).copy_zip()


@pytest.fixture
def pi(new):
    new.boot()
    new.boot()
    return new


def test_a_first_install_reboots_checks_and_then_does_nothing(new):
    assert new.boot() == ["zip", "reboot"]
    assert new.boot() == ["check"]
    assert new.lamp.read_text() == "actpwr"
    assert "0.3.0 is installed" in new.report
    assert "installed.\n\nNote: no Wi-Fi\n\n" in new.report
    assert "ok    storage" in new.report
    assert new.boot() == []


def test_a_failed_download_is_tried_again_ever_less_often(new):
    new.statuses = [TRY_AGAIN] * 9
    assert new.boot() == ["zip"] * 8
    assert new.slept == [(delay, "timer", True) for delay in (30, 60, 120, 240, 480, 960, 1800)]
    assert new.lamp.read_text() == "timer"
    assert new.boot() == ["zip", "zip", "reboot"]


def test_the_report_forgets_an_upgrade_that_is_withdrawn(pi):
    pi.copy_zip("new.zip", "0.4.0").statuses = [TRY_AGAIN] * 8
    pi.boot()
    (pi.drive / "new.zip").unlink()
    assert pi.boot() == ["check"]
    assert "0.3.0 is installed" in pi.report


def test_a_game_that_is_installed_but_does_not_start_is_rebooted_and_checked(new):
    new.statuses = [NOT_RUNNING]
    assert (new.boot(), new.boot()) == (["zip", "reboot"], ["check"])


def test_an_install_that_is_cut_says_so_and_is_done_at_the_next_boot(new):
    new.statuses = [PowerCut]
    with pytest.raises(PowerCut):
        new.boot()
    assert "had not finished" in new.report
    assert new.boot() == ["zip", "reboot"]


def test_a_record_that_a_cut_has_emptied_costs_one_more_run(pi):
    (pi.root / "opt/pocket-cricket/setup.json").write_text("")
    assert (pi.boot(), pi.boot()) == (["zip", "check"], [])


@pytest.mark.parametrize("folder", ["", "pocket-cricket-main (1)/pocket-cricket-main/"])
def test_a_zip_is_taken_whatever_its_name_and_depth(pi, folder):
    pi.copy_zip("A copy.ZIP", "0.10.0", folder).copy("._A copy.ZIP", "macOS's own")
    assert pi.boot() == ["zip", "check"]
    assert "0.10.0 is installed" in pi.report


@pytest.mark.parametrize("ending", [".toml", ".toml.txt", ".toml.rtf", ".txt", ".TOML.toml", " (1).toml"])
def test_a_config_file_is_taken_once_by_the_installed_copy(pi, ending):
    pi.copy(f"pocket-cricket{ending}", "a")
    assert pi.boot() == [f"installed --config pocket-cricket{ending}", "check"]
    assert pi.copy_zip(version="0.3.1").boot() == ["zip", "check"]


def test_a_changed_wifi_password_is_taken_up(pi):
    assert pi.copy("network-config", "a").boot() == ["installed", "check"]


def test_a_broken_zip_does_not_hold_up_the_wifi(pi):
    assert pi.copy("network-config", "a").copy("new.zip").boot() == ["installed", "check"]


def test_tidying_the_drive_changes_nothing(pi):
    pi.copy("pocket-cricket.toml", "a").copy("pocket-cricket.txt", "b").copy_zip("new.zip", "0.4.0").boot()
    for name in ("pocket-cricket.txt", "new.zip", "pocket-cricket.toml", "pocket-cricket-main.zip"):
        (pi.drive / name).unlink()
        assert pi.boot() == []


def test_a_config_file_can_be_changed_back(pi):
    for text in "aba":
        assert pi.copy("pocket-cricket.toml", text).boot()[0] == "installed --config pocket-cricket.toml"


def test_deleting_the_report_repairs_the_install(pi):
    (pi.drive / "pocket-cricket-report.txt").unlink()
    assert pi.boot() == ["installed", "check"]


def other_zip(pi):
    with ZipFile(pi.drive / "new.zip", "w") as archive:
        archive.writestr("holiday.jpg", "")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pi: pi.copy("new.zip", "half a download"), "new.zip: NOT USED: it cannot be unpacked"),
        (other_zip, "new.zip: NOT USED: it is not Pocket Cricket"),
        (
            lambda pi: pi.copy_zip("new.zip", "0.2.9"),
            "version 0.2.9, which might not open the saves of 0.3.0",
        ),
        (lambda pi: pi.copy_zip("new.zip", '"'), "pyproject.toml is damaged"),
        (lambda pi: pi.copy_zip("new.zip", "latest"), "'latest' is not a version"),
        (lambda pi: pi.copy_zip("new.zip", filling=bytes(50_000_001)), "over the limit of 50 MB"),
        (lambda pi: pi.copy_zip("new.zip", "0.4.0").statuses.append(1), "install.sh: status 1"),
    ],
)
def test_a_refusal_is_reported_and_not_repeated_until_the_drive_changes(pi, spoil, cause):
    spoil(pi)
    pi.boot()
    assert pi.boot() == []
    assert cause in pi.report
    assert pi.lamp.read_text() == "timer"
    (pi.drive / "new.zip").unlink()
    assert set(pi.boot()) <= {"check"}
    assert (pi.report.startswith("Pocket Cricket 0.3.0 is installed"), "new.zip" in pi.report) == (
        True,
        False,
    )
    assert pi.lamp.read_text() == "actpwr"


def test_a_zip_that_came_with_a_mistaken_config_file_is_taken_once_that_is_mended(new):
    new.copy("pocket-cricket.toml", "wrong").statuses = [1]
    assert new.boot() == ["zip --config pocket-cricket.toml"]
    assert new.copy("pocket-cricket.toml", "right").boot() == ["zip --config pocket-cricket.toml", "reboot"]


def test_deleting_the_report_has_a_refusal_tried_again(pi):
    pi.copy_zip(version="0.4.0").statuses = [1]
    pi.boot()
    (pi.drive / "pocket-cricket-report.txt").unlink()
    assert pi.boot() == ["zip", "check"]


def test_the_panel_is_checked_at_each_boot_until_it_passes(new):
    new.panel_works = False
    assert (new.boot(), new.boot(), new.boot()) == (["zip", "reboot"], ["check"], ["check"])
    assert "NOT passed" in new.report
    assert new.lamp.read_text() == "timer"
    new.panel_works = True
    assert (new.boot(), new.boot()) == (["check"], [])


def test_an_upgrade_that_the_browser_has_unpacked_is_installed_once(pi):
    assert (pi.copy_folder("Downloads", "0.4.0").boot(), pi.boot()) == (["zip", "check"], [])
    assert pi.files["Downloads/main"] == "installed, as version 0.4.0"
    (pi.drive / "Downloads/main/systemd/install.sh").write_text("mended")
    assert pi.boot() == ["zip", "check"]


def test_a_zip_with_backslashes_is_installed(pi):
    pi.copy_zip("new.zip", "0.4.0", "main\\", slash="\\").boot()
    assert "0.4.0 is installed" in pi.report


@pytest.mark.parametrize(
    ("higher", "lower"),
    [("0.5.0", "0.4.0"), ("0.4.0", "0.4.0rc1"), ("0.10.0", "0.9.0"), ("0.4.0a1", "0.4.0.dev2")],
)
def test_the_highest_version_wins_whatever_the_dates(pi, higher, lower):
    pi.copy_zip("a.zip", higher).copy_zip("b.zip", lower).boot()
    assert f"{higher} is installed" in pi.report
    assert (pi.files["b.zip"], pi.lamp.read_text()) == (
        f"not needed: it is version {lower}, and a.zip is higher",
        "actpwr",
    )


def test_a_release_replaces_its_candidate_and_not_the_other_way(pi):
    for name, version in (("a.zip", "0.4.0rc1"), ("b.zip", "0.4.0")):
        assert pi.copy_zip(name, version).boot() == ["zip", "check"]
    assert (pi.copy_zip("c.zip", "0.4.0rc2").boot(), pi.lamp.read_text()) == (["check"], "timer")


def test_a_higher_version_that_the_last_release_passed_over_is_installed_at_the_next_change(pi):
    digest = sha256((pi.copy_zip("high.zip", "0.5.0").drive / "high.zip").read_bytes()).hexdigest()
    (pi.root / "opt/pocket-cricket/setup.json").write_text(
        json.dumps({"taken": {"high.zip": digest}, "checked": True})
    )
    pi.boot()
    assert "0.5.0 is installed" in pi.report


def test_packaging_is_fetched_first_only_if_there_are_versions_to_compare(new):
    new.packaging, new.statuses = False, [PowerCut]
    with pytest.raises(PowerCut):
        new.boot()
    assert new.done == ["zip"]
    new.copy_zip("old.zip", "0.2.0").statuses = [TRY_AGAIN]
    assert new.boot() == ["packages", "packages", "zip", "reboot"]


@pytest.mark.parametrize("name", ["pocket_cricket.toml", "pocketcricket.toml", "Pocket Cricket.txt"])
def test_a_config_file_is_taken_however_its_words_are_joined(pi, name):
    assert pi.copy(name, "a").boot() == [f"installed --config {name}", "check"]
    assert (pi.files[name], "Note: no Wi-Fi" in pi.report) == ("flip is now true", True)


@pytest.mark.parametrize(
    "name",
    [
        "pocket-criket.toml",
        "pocket-cricket.docx",
        "pocket-cricket-0.4.0.tar.gz",
        "network-config.rtf",
        "cricket/",
    ],
)
def test_what_only_looks_like_ours_is_refused_by_name_and_holds_nothing_up(pi, name):
    (pi.drive / name).mkdir() if name.endswith("/") else pi.copy(name)
    pi.copy_zip("new.zip", "0.4.0").boot()
    assert (pi.files[name.strip("/")][:8], pi.lamp.read_text()) == ("NOT USED", "timer")
    assert "0.4.0 is installed" in pi.report


def test_the_report_lists_all_our_files_and_none_of_the_systems(pi):
    (pi.drive / "overlays").mkdir()
    theirs = "config.txt", "user-data", "rpi-preseed.toml", "overlays/i2c.dtbo", "._pocket-cricket.toml"
    ours = (
        "vendor-data",
        "pocket-cricket-start",
        "network-config",
        "network-config.txt",
        "pocket-cricket.toml",
    )
    for name in (*theirs, *ours):
        pi.copy(name)
    pi.boot()
    assert set(pi.files) == {"pocket-cricket-main.zip", *ours}
    assert (pi.files["network-config"], pi.lamp.read_text()) == (
        "not used, since network-config.txt was newer",
        "actpwr",
    )


def test_a_fault_of_the_setups_own_ends_in_a_report_and_is_tried_again(pi, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Pi, "run", Mock(side_effect=MemoryError("no room")))
        pi.copy_zip("new.zip", "0.4.0").boot()
    assert ("MemoryError: no room" in pi.report, pi.lamp.read_text()) == (True, "timer")
    assert (pi.boot(), "MemoryError" in pi.report) == (["zip", "check"], False)


def test_a_damaged_zip_is_opened_or_refused_and_raises_nothing_else(scratch):
    packed, rng, refused = BytesIO(), Random(1), 0
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("café/systemd/install.sh", "#!/bin/sh\n" * 9)
        archive.writestr("café/pyproject.toml", '[project]\nversion = "0.4.0"')
    for _ in range(1000):
        damaged = bytearray(packed.getvalue())
        for _ in range(rng.randint(1, 4)):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        (scratch / "damaged.zip").write_bytes(damaged)
        try:
            with projects.opened(scratch / "damaged.zip") as project:
                assert projects.version(project) == "0.4.0"
        except UserError:
            refused += 1
    assert 500 < refused < 1000


def test_what_is_inside_a_folder_is_found_too(pi):
    pi.copy_folder("card/a", "0.4.1").copy_folder("card/b", "0.5.0").copy("card/pocket-cricket.toml", "a")
    (pi.drive / "card/b/main/systemd/card").mkdir()
    pi.copy("card/b/main/systemd/card/pocket-cricket.toml", "# Mine\nflip = true").boot()
    assert "0.5.0 is installed" in pi.report
    assert [outcome.split()[0] for name, outcome in sorted(pi.files.items()) if "/" in name] == [
        "not",
        "installed,",
        "flip",
        "flip",
    ]


def test_a_repair_that_is_cut_is_done_at_the_next_boot(pi):
    (pi.drive / "pocket-cricket-report.txt").unlink()
    pi.statuses = [PowerCut]
    with pytest.raises(PowerCut):
        pi.boot()
    assert (pi.boot(), pi.boot()) == (["installed", "check"], [])


def test_a_mistake_in_a_config_file_is_not_laid_on_the_zip(new):
    new.copy("pocket-cricket.toml", "wrong").statuses = [1]
    new.last_words = f"install.sh: {new.drive}/pocket-cricket.toml: Invalid value"
    new.boot()
    assert new.files == {
        "pocket-cricket-main.zip": "waiting until pocket-cricket.toml is mended or deleted",
        "pocket-cricket.toml": "NOT USED: Invalid value",
    }


def test_a_wifi_file_that_cannot_be_read_is_a_mistake(pi):
    pi.copy("network-config", "a").last_words = f"Note: {pi.drive}/network-config: NOT USED. Line 3"
    pi.boot()
    assert (pi.files["network-config"], pi.lamp.read_text()) == ("NOT USED. Line 3", "timer")


def test_the_setup_needs_only_the_standard_library():
    code = "import pocket_cricket_device.setup.__main__"
    subprocess.run([sys.executable, "-ES", "-c", code], cwd=CHECKOUT / "firmware", check=True)
