"""Taking up what is on the boot drive, with a stand-in for the installer."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path
from subprocess import CompletedProcess
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pocket_cricket_device.errors import UserError
from pocket_cricket_device.hardware.board import PROFILES
from pocket_cricket_device.setup.card_setup import CardSetup
from pocket_cricket_device.setup.config_file import stage, with_setting

CHECKOUT = Path(__file__).parents[2]
TRY_AGAIN, NOT_RUNNING = 75, 3


class PowerCut(Exception):
    pass


class Pi:
    def __init__(self, root):
        self.root, self.drive, self.lamp = root, root / "boot/firmware", root / "sys/class/leds/ACT/trigger"
        self.installed = root / "opt/pocket-cricket/current/source"
        for folder in (self.drive, self.lamp.parent, root / "run"):
            folder.mkdir(parents=True)
        self.statuses, self.panel_works, self.dates = [], True, count(1)

    def copy(self, name, content=""):
        (self.drive / name).write_text(content)
        return self._date(name)

    def copy_zip(self, name="pocket-cricket-main.zip", version="0.3.0", folder="main/", filling=""):
        with ZipFile(self.drive / name, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(f"__MACOSX/{folder}systemd/._install.sh", "")
            archive.writestr(f"{folder}systemd/install.sh", filling)
            archive.writestr(f"{folder}pyproject.toml", f'[project]\nversion = "{version}"')
        return self._date(name)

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
        words = ["installed" if project == self.installed else "zip", *(Path(w).name for w in options)]
        self.done.append(" ".join(words))
        status = self.statuses.pop(0) if self.statuses else 0
        if status is PowerCut:
            raise PowerCut
        if status in (0, NOT_RUNNING) and project != self.installed:
            if not self.installed.exists():
                (self.root / "run/pocket-cricket.reboot").touch()
            shutil.copytree(project, self.installed, dirs_exist_ok=True)
        return CompletedProcess([], status, f"Note: no Wi-Fi\ninstall.sh: status {status}\n")

    def sleep(self, seconds):
        self.slept.append((seconds, self.lamp.read_text(), "could not download" in self.report))

    def reboot(self):
        self.done.append("reboot")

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
def test_the_newest_zip_is_taken_whatever_its_name_and_depth(pi, folder):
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
        (lambda pi: pi.copy("new.zip", "half a download"), "new.zip cannot be unpacked"),
        (other_zip, "new.zip is not Pocket Cricket"),
        (
            lambda pi: pi.copy_zip("new.zip", "0.2.9"),
            "version 0.2.9, which might not open the saves of 0.3.0",
        ),
        (lambda pi: pi.copy_zip("new.zip", '"'), "pyproject.toml is damaged"),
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
    assert pi.boot() == ["check"]
    assert "0.3.0 is installed" in pi.report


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


def test_the_setup_needs_only_the_standard_library():
    code = "import pocket_cricket_device.setup.__main__"
    subprocess.run([sys.executable, "-ES", "-c", code], cwd=CHECKOUT / "firmware", check=True)


@pytest.mark.parametrize(
    ("key", "value", "mend"),
    [
        ("profile", "waveshare-hat", ""),
        ("profile", "pock", "use one of pocket, adafruit-bonnet, waveshare-hat"),
        ("profile", "Pocket\n", "write pocket"),
        ("i2c_speed", "10000", ""),
        ("i2c_speed", "400001", "give hertz from 10000 to 400000, such as 100000"),
        ("i2c_speed", "0100000", "write 100000"),
    ],
)
def test_an_option_is_checked_with_only_the_standard_library(key, value, mend):
    command = [sys.executable, "-S", "-m", "pocket_cricket_device.setup.check_option", key, value]
    ran = subprocess.run(
        command, cwd=CHECKOUT, env={"PYTHONPATH": "firmware"}, capture_output=True, text=True
    )
    refusal = (1, f"{key} cannot be {value!r}; {mend}\n")
    assert (ran.returncode, ran.stderr) == (refusal if mend else (0, ""))


def test_the_installers_help_names_every_profile():
    assert f"one of: {' '.join(PROFILES)}\n" in (CHECKOUT / "systemd/install.sh").read_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Mine\n Profile='x'  # for now\n", '# Mine\n Profile="pocket"  # for now\n'),
        ("'PROFILE' = 1 # mine\r\n[panel]\r\n", "'PROFILE' = \"pocket\" # mine\r\n[panel]\r\n"),
        ("profile = 'pocket'", "profile = 'pocket'"),
        ("[panel]\nflip = true", 'profile = "pocket"\n[panel]\nflip = true'),
        ('names = ["""\nprofile = 1"""]', 'profile = "pocket"\nnames = ["""\nprofile = 1"""]'),
    ],
)
def test_an_option_keeps_the_rest_of_the_config_file(before, after):
    assert with_setting(before, 'profile = "pocket"') == after


def staged(folder, in_use, offered, panel_at):
    (folder / "in-use").write_text(in_use)
    (folder / "offered").write_text(offered)
    return stage(folder / "in-use", folder / "offered", [], lambda address: address == panel_at)[1]


HAT, ELSEWHERE = 'profile = "waveshare-hat"', "panel.address = 0x3D"


def test_a_file_that_names_no_profile_keeps_the_one_in_use(tmp_path):
    assert staged(tmp_path, HAT, 'names = ["Nana"]', None).spi


@pytest.mark.parametrize(
    ("in_use", "offered", "panel_at"),
    [("", HAT, 0x3C), ("", ELSEWHERE, 0x3C), (HAT, 'profile = "pocket"', None)],
)
def test_a_file_that_would_lose_a_working_panel_is_refused(tmp_path, in_use, offered, panel_at):
    with pytest.raises(UserError, match=r"offered: .*check profile"):
        staged(tmp_path, in_use, offered, panel_at)


@pytest.mark.parametrize(
    ("in_use", "offered", "panel_at", "place"),
    [
        ("", HAT, None, (True, 0x3C)),
        ("", ELSEWHERE, 0x3D, (False, 0x3D)),
        ("oops", ELSEWHERE, None, (False, 0x3D)),
        (HAT, 'profile = "pocket"', 0x3C, (False, 0x3C)),
    ],
)
def test_a_file_for_another_panel_is_taken(tmp_path, in_use, offered, panel_at, place):
    board = staged(tmp_path, in_use, offered, panel_at)
    assert (board.spi, board.address) == place
