"""The real child process, and its cache."""

import os
import subprocess
import sys

import pytest

from pocket_cricket.computer.odds import STANDARD_GAMES
from pocket_cricket.engine.notation import read
from pocket_cricket_device.runtime import solving

MATCH = read("hand overs=1 wickets=1 noball=0 2-4 bat")


def chance(cache):
    return round(solving.find_odds(MATCH.rules, cache).chance(MATCH, MATCH.batting), 6)


def test_a_game_is_solved_once_and_again_only_if_its_file_is_spoiled(tmp_path, monkeypatch):
    assert chance(tmp_path) == 0.481137
    with monkeypatch.context() as no_child:
        no_child.setattr(subprocess, "check_output", pytest.fail)
        assert chance(tmp_path) == 0.481137
    (file,) = tmp_path.iterdir()
    file.write_bytes(bytes(file.stat().st_size))
    assert chance(tmp_path) == 0.481137


def test_it_needs_no_cache(tmp_path):
    assert chance(tmp_path / "no" / "such") == 0.481137


def test_if_the_solver_fails_the_computer_guesses_and_says_so(player, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/bin/no-such-python")
    assert "SOLVER FAILED" in player.choose("Hand", "Computer").text
    assert player.play_out().match.result
    assert player.records().rivalries == {}


def test_the_handheld_itself_never_imports_numpy():
    program = "from pocket_cricket_device.cli import main, sys\n"
    program += "main(['drive', '-']); print('numpy' in sys.modules)"
    script = "press 2\npress 2\nwait 1\npress 1\nwait 3\npress 1\nwait 3\nhold 6 1\nshow"
    shown, imported = subprocess.check_output(
        [sys.executable, "-c", program], input=script, text=True
    ).splitlines()
    assert "%" in shown
    assert imported == "False"


def test_the_standard_games_are_never_evicted(tmp_path):
    standard = [solving._path(rules, tmp_path) for rules in STANDARD_GAMES]
    for age, file in enumerate([*standard, *(tmp_path / f"{number}.odds" for number in range(9))]):
        file.touch()
        os.utime(file, (age, age))
    chance(tmp_path)
    assert set(tmp_path.iterdir()) == {
        *standard,
        *(tmp_path / f"{number}.odds" for number in (6, 7, 8)),
        solving._path(MATCH.rules, tmp_path),
    }
