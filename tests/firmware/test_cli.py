import io
import json
import os
import re
import subprocess
import sys

import pytest
from PIL import Image

from pocket_cricket.common.settings import PanelType
from pocket_cricket_device.cli import main

PROGRAM = [sys.executable, "-m", "pocket_cricket_device"]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=""):
        raw = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def test_score_as_text(run):
    assert run("score", "-", stdin="dice wickets=2 home=Mum K6 K1 bat R2 A1 R1 R3 R1 R1 R2 A3")[1] == (
        "Mum v Roos: dice cricket, 2 wickets\n"
        "Mum won the toss and chose to bat\n\n"
        "Mum 5 all out (0.4 overs, run rate 7.50)\n"
        "  No. 1  bowled               4 (2)\n"
        "  No. 2  not out              0 (0)\n"
        "  No. 3  bowled               0 (3)\n"
        "  Extras                      1\n"
        "  Fall: 1-4, 2-5\n"
        "  Bowling: Roos 2 for 5 (0.4 overs)\n\n"
        "Roos 6/0 (0.1 overs, run rate 36.00)\n"
        "  No. 1  not out              6 (1)\n"
        "  No. 2  not out              0 (0)\n"
        "  Extras                      0\n"
        "  Bowling: Mum 0 for 6 (0.1 overs)\n\n"
        "Top score: Roos, 6*\n"
        "Roos win by 2 wickets\n"
    )


def test_score_as_json(run):
    card = json.loads(run("score", "--json", "-", stdin="hand wickets=1 2-4 bat 1-1 2-2")[1])
    assert card["result"] == {"winner": None, "by": "tie", "margin": 0}
    assert card["innings"][1].items() >= {"side": "away", "runs": 0, "wickets": 1, "balls": 1}.items()


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        ("score -", "dice\nG4", "line 2: G4: the black die (K) was due"),
        ("score -", "dice \x1b[2J", "\\x1b[2J"),
        ("score -", b"dice\nhome=Zo\xeb", "line 2: not UTF-8"),
        ("score -", b" " * 1_000_001, "1 MB"),
        ("score missing.txt", "", "missing.txt: No such file"),
        ("score .", "", "Is a directory"),
        ("score", "", "FILE"),
        ("bowl", "", "invalid choice"),
        ("drive --seed x -", "", "--seed"),
        ("drive -", "wait 1\npress 7", "line 2: press 7: the keys are 1 to 6"),
        ("drive -", "wait nan", "seconds are a number"),
        ("drive -", "hold 1", "a step is"),
        ("drive -", "shot a.jpg", ".png"),
        ("drive -", "shot no/where.png", "line 1: shot no/where.png: No such file"),
        ("odds -", "dice rules=tactical overs=none", "a limit on overs"),
        ("history 7 --data .", "", "no match 7"),
        ("history seven --data .", "", "a match's number"),
        ("play", "", "needs a terminal"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_error_is_one_line_that_names_the_cause(run, words, stdin, cause):
    code, out, error = run(*words.split(), stdin=stdin)
    assert code
    assert not out
    assert cause in error
    assert error[:-1].isprintable()


def test_drive_shows_shoots_and_films(run, tmp_path):
    script = "\ufeffPress 1\r\n\r\npress 1 # two players\r\npress 3\r\nwait 1"
    script += "\r\nshow\r\nshot a b.png\r\nhold 1+6 1"
    (tmp_path / "script").write_text(script, "utf-8", newline="")
    first, again = (run("drive", "--seed", "3", "--gif", "film.gif", "script")[1] for _ in range(2))
    shown = json.loads(first)
    assert first == again
    assert re.match(r"dice homebatters=\[Roary, .*, Dozy\] awaypeople=\[Roos\] K", shown["match"])
    assert (shown["keys"], shown["countdown"], shown["lit"]) == ([3], 9, True)
    with Image.open("a b.png") as shot, Image.open("film.gif") as film:
        assert shot.size == (128, 64)
        assert film.n_frames > 7


def test_a_script_file_is_checked_before_any_of_it_runs(run, tmp_path):
    (tmp_path / "script").write_text("show\njump")
    assert run("drive", "script")[:2] == (1, "")


def test_drive_answers_each_line_as_it_comes():
    with subprocess.Popen([*PROGRAM, "drive", "-"], stdin=-1, stdout=-1, text=True) as drive:
        print("show", file=drive.stdin, flush=True)
        assert "Dice" in json.loads(drive.stdout.readline())["text"]


def test_run_with_no_pi_says_so_and_points_to_play(tmp_path):
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "none-such"}
    done = subprocess.run([*PROGRAM, "run"], capture_output=True, text=True, env=environment, cwd=tmp_path)
    assert done.returncode
    assert done.stderr.count("\n") == 1
    assert "no Raspberry Pi" in done.stderr
    assert "pocket-cricket play" in done.stderr


def test_odds(run):
    text = "hand overs=1 wickets=1 noball=0 2-4 bat"
    assert run("odds", "-", stdin=text)[1] == "Lions 48.1%, Roos 51.9%\n"
    assert json.loads(run("odds", "--json", "-", stdin=text)[1]) == pytest.approx(
        {"home": 0.481137, "away": 0.518863}, abs=1e-6
    )


@pytest.mark.parametrize("export", ["--format notation --output m", "--output m", "--output m.png"])
def test_history_lists_and_score_reads_back_what_it_exports(run, player, export):
    text = 'dice wickets=1 home="The #1 Lads" K6 K1 bat R2 A1 R1 R1'
    data = str(player.sit(text).data)
    listed = "   1  dice  The #1 Lads 4, Roos 0: The #1 Lads win by 4 runs (The #1 Lads made 4)\n"
    assert run("history", "--data", data) == (0, listed, "")
    assert run("history", "1", "--data", data, *export.split())[0] == 0
    assert run("score", export.split()[-1]) == run("score", "-", stdin=text)


def test_history_keeps_a_pending_pick_secret(run, player):
    data = str(player.sit("hand 2-4 bat").pick(5).data)
    assert run("history", "--format", "notation", "--data", data)[1] == "hand 2-4 bat\n"


def test_score_refuses_a_picture_that_is_no_card(run):
    Image.new("1", (8, 8)).save("other.png")
    assert "not a card" in run("score", "other.png")[2]


@pytest.mark.parametrize("name", ["matches.db", "matches.db-journal", "rooms.db", "soft-link", "hard-link"])
@pytest.mark.parametrize("command", ["history last --output", "drive - --gif"])
def test_no_output_overwrites_the_saves(run, player, command, name):
    file = player.sit("dice K6").data / "matches.db"
    (player.data / "soft-link").symlink_to(file)
    (player.data / "hard-link").hardlink_to(file)
    before = file.read_bytes()
    code, _, error = run(*command.split(), str(player.data / name), "--data", str(player.data))
    assert code
    assert "would destroy saved matches" in error
    assert file.read_bytes() == before


@pytest.mark.parametrize("option", [[], ["--panel", "sh1106"], ["--panel", "ssd1306"]])
def test_a_simulator_can_be_read_whichever_panel_was_saved(run, player, option):
    player.unchecked().settings.panel = PanelType.SSD1306
    expected = player.after(0).frame.image
    assert run("drive", "--data", str(player.data), *option, "-", stdin="wait 5\nshot a.png")[0] == 0
    with Image.open("a.png") as shot:
        assert shot.crop((0, 16, 128, 64)).tobytes() == expected.crop((0, 16, 128, 64)).tobytes()


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("drive", "wait " + "1" * 50_000 + "x", "at most 1000 characters"),
        ("drive", "hold 1" + " " * 50_000 + "2", "at most 1000 characters"),
        ("drive", "shot a" + "#" * 50_000 + ".png", "at most 1000 characters"),
        ("score", "dice home=a" + "\u0301\u0316" * 50_000, "at most 12 characters"),
        ("score", "dice homebatters=[a" + "\u0301\u0316" * 50_000 + "]", "at most 12 characters"),
    ],
    ids=["digits", "spaces", "hashes", "marks", "marks in a line-up"],
)
def test_very_long_input_is_refused_in_one_short_line(command, text, cause, tmp_path, capsys):
    (file := tmp_path / "input").write_text(text, "utf-8")
    assert main([command, str(file)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert len(line) < 300
