import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
from contextlib import closing

import pyte
import pytest
from PIL import Image

from player import Player
from pocket_cricket_device.mock.keyboard import Keyboard, key_for
from pocket_cricket_device.mock.paint import as_characters


class Session:
    """`play` on a pseudo-terminal of 80 by 24."""

    def __init__(self, home, *options, **environment):
        self.ours, self.theirs = pty.openpty()
        termios.tcsetwinsize(self.theirs, (24, 80))
        self.screen, self.raw = pyte.Screen(80, 24), b""
        # A real terminal answers queries, and blessed waits a second for one that does not.
        self.screen.write_process_input = lambda answer: os.write(self.ours, answer.encode())
        self.stream = pyte.ByteStream(self.screen)
        usual = {
            "TERM": "xterm",
            "XDG_DATA_HOME": str(home),
            "HOME": str(home),
            "PYTHONIOENCODING": "utf-8",
            "NO_COLOR": "",
        }
        command = [sys.executable, "-m", "pocket_cricket_device", *options]
        self.process = subprocess.Popen(
            command, stdin=self.theirs, stdout=self.theirs, env=os.environ | usual | environment
        )

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.theirs)[3] & termios.ECHO)

    def type(self, keys, until):
        os.write(self.ours, keys.encode())
        self.read(lambda: until in "\n".join(self.screen.display))

    def read(self, done):
        while not done():
            assert select.select([self.ours], [], [], 20)[0], "\n".join(self.screen.display)
            self.raw += (more := os.read(self.ours, 65536))
            self.stream.feed(more)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)


@pytest.fixture
def open_session(stack, tmp_path):
    return lambda *options, **environment: stack.enter_context(
        closing(Session(tmp_path, *options, **environment))
    )


@pytest.fixture
def session(open_session):
    return open_session()


def test_play_fits_80_by_24_takes_keys_and_quits(session):
    session.type("", until="Q quits")
    assert "╭" in session.screen.display[0]
    assert "6 white" in session.screen.display[21]
    session.type("11", until="Roll to toss")
    os.write(session.ours, b"q")
    assert session.process.wait(20) == 0


def test_each_pixel_has_its_own_dot():
    picture = Image.new("1", (128, 64))
    picture.putpixel((3, 7), 1)
    assert as_characters(picture, roomy=False)[1][:2] == " ⢀"
    assert as_characters(picture, roomy=True)[3][:4] == "   ▄"


def test_ctrl_z_gives_the_terminal_back_and_fg_takes_it_again(session):
    session.type("", until="Q quits")
    session.type("11", until="Roll to toss")
    session.process.send_signal(signal.SIGTSTP)
    session.read(lambda: not session.screen.cursor.hidden)
    os.waitpid(session.process.pid, os.WUNTRACED)
    assert session.echoes
    session.screen.erase_in_display(2)  # the pause menu may have been painted before it stopped
    session.process.send_signal(signal.SIGCONT)
    session.type("", until="Resume")
    assert not session.echoes
    session.type("6", until="Roll to toss")


def test_no_color_draws_the_picture_without_any(open_session):
    session = open_session(NO_COLOR="1")
    session.type("", until="Q quits")
    assert "╭" in session.screen.display[0]
    assert not re.search(rb"\x1b\[[0-9;]*[349][0-9]m", session.raw)


@pytest.mark.parametrize(
    ("environment", "needs"),
    [
        ({"PYTHONIOENCODING": "latin-1"}, "UTF-8"),
        ({"TERM": "dumb"}, "move its cursor"),
        ({"TERM": "linux"}, "Braille"),
    ],
)
def test_where_there_can_be_no_picture_it_plays_in_words(open_session, environment, needs):
    session = open_session(**environment)
    session.type("", until="POCKET CRICKET")
    assert needs in session.raw.decode()
    session.type("11", until="Roll to toss")


def test_no_digit_of_another_keys_sequence_is_a_press(session):
    session.type("", until="Q quits")
    session.type("\x1b1\x1b[15;2~\x1b[1;5A\x1b[42;1z\x1bOP\x1b[4~\x1bOu", until="Each key rolls")


@pytest.mark.parametrize("row", ["123456", "&é\"'(-", "&é\"'(§", "+ěščřž", "१२३४५६"])
def test_the_top_row_of_other_keyboards(row):
    assert list(map(key_for, row)) == [1, 2, 3, 4, 5, 6]


def typed(player, strokes):
    keyboard = Keyboard(player)
    for stroke, gap in strokes:
        keyboard.strike(key_for(stroke), player.now)
        for _ in range(round(gap * 100)):
            keyboard.move(player.now)
            player.wait(0.01)
    return player


def held(stroke, delay, rate):
    return [(stroke, delay), *[(stroke, rate)] * 12, (stroke, 1)]


KEYBOARDS = [(0.25, 0.03), (0.5, 0.09), (0.66, 0.04)]


@pytest.mark.parametrize(("delay", "rate"), KEYBOARDS)
@pytest.mark.parametrize("stroke", ["6", "4", " "])
def test_holding_a_key_pauses_and_picks_nothing(player, stroke, delay, rate):
    typed(player.sit("hand 2-4 bat"), held(stroke, delay, rate))
    assert (player.view.paused, player.view.picked) == (True, None)


@pytest.mark.parametrize(("delay", "rate"), KEYBOARDS)
def test_a_keyboards_auto_repeat_is_not_a_run_of_presses(player, delay, rate):
    assert typed(player.sit("dice", real_dice=True), held("3", delay, rate)).moves == "K3"


def test_strokes_that_are_meant_all_count(player):
    assert (
        typed(player.sit("dice", real_dice=True), [("3", 0.5), ("3", 0.4), ("6", 0.3), ("1", 1)]).moves
        == "K3 K3 K6 K1"
    )
    assert typed(Player().sit("hand 2-4 bat"), [("6", 2), ("2", 2)]).moves.startswith("2-4 bat 6-2")


def test_space_does_what_it_says_and_no_more(player):
    assert "POCKET CRICKET" in typed(player, [(" ", 1)]).text
    assert typed(player.sit("dice"), [(" ", 0.2), (" ", 1)]).frame.button == "Resume"
    assert typed(player, [(" ", 1)]).frame.button == "Pause"
    player.context.lock()
    assert not typed(player.after(20), [(" ", 1)]).frame.locked


@pytest.mark.parametrize(
    ("first", "then", "unlocks"), [("1", "6", True), ("6", "1", True), ("6", "6", False), ("2", "6", False)]
)
def test_only_1_and_6_held_together_unlock(player, first, then, unlocks):
    player.sit("hand 2-4 bat").hold((3,), 2.1)
    strokes = held(then, 0.5, 0.04) if first == then else [(first, 0.05), *held(then, 0.5, 0.04)]
    assert typed(player.after(1), strokes).frame.locked != unlocks
    assert player.view.picked is None


def test_space_does_not_overtake_a_pick(player):
    typed(player.sit("hand 2-4 bat"), [("5", 0.3), (" ", 1)])
    assert player.view.picked
    assert "Resume" in player.frame.words


def test_a_pick_that_is_still_in_doubt_does_not_land_on_another_screen(player):
    keyboard = Keyboard(player.sit("hand 2-4 bat"))
    keyboard.strike(5, player.now)
    player.umpire().wait(1)
    for _ in range(20):
        keyboard.move(player.now)
        player.wait(0.01)
    assert "Resume" in player.frame.words
