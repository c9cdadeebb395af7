"""The installer's options, and the config file that it is offered."""

import subprocess
import sys
from pathlib import Path

import pytest

from pocket_cricket_device.errors import UserError
from pocket_cricket_device.hardware.board import PROFILES
from pocket_cricket_device.setup.config_file import stage, with_setting

CHECKOUT = Path(__file__).parents[2]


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
    return stage(folder / "in-use", [folder / "offered"], [], lambda address: address == panel_at)


HAT, ELSEWHERE = 'profile = "waveshare-hat"', "panel.address = 0x3D"


def test_a_file_that_names_no_profile_keeps_the_one_in_use(tmp_path):
    assert staged(tmp_path, HAT, 'names = ["Nana"]', None).board.spi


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
    board = staged(tmp_path, in_use, offered, panel_at).board
    assert (board.spi, board.address) == place


MINE = 'save_power = false\ni2c_speed = 100000\nnames = ["Jo"]\n[pins]\nkeys = [4, 27, 22, 5, 6, 26]\n'


@pytest.mark.parametrize("text", ["", "\ufeff\r\n", "# profile = 'pocket'\n[pins]\n", r"{\rtf1\ansi }"])
def test_a_file_that_sets_nothing_changes_nothing(tmp_path, text):
    text, _, notes = staged(tmp_path, MINE, text, None)
    assert (text, notes) == (MINE, [f"{tmp_path}/offered: it sets nothing, so it changed nothing"])


def test_a_file_keeps_the_installers_options_and_each_change_is_listed(tmp_path):
    _, board, notes = staged(tmp_path, MINE, 'names = ["Zoë"]', None)
    assert (board.save_power, board.i2c_speed) == (False, 100000)
    assert [note.partition("offered: ")[2] for note in notes] == [
        'names is now ["Zoë"]; pins.keys is back to its default, from [4, 27, 22, 5, 6, 26]'
    ]


def test_of_several_files_the_last_that_sets_anything_is_used(tmp_path):
    files = {"a": "a mistake", "b": HAT, "c": "# as it came"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    _, board, notes = stage(tmp_path / "none", [tmp_path / name for name in files], [], lambda address: False)
    assert board.spi
    assert sorted(note.removeprefix(f"{tmp_path}/") for note in notes) == [
        "a: not used, since b was newer",
        'b: profile is now "waveshare-hat"',
        "c: it sets nothing, so it changed nothing",
    ]
