import os
import pty
import select
import subprocess
import sys
import termios

import pyte
import pytest
from PIL import Image

from pocket_cricket_device.mock.paint import as_characters
from pocket_cricket_device.mock.terminal import Fingers


class Session:
    """`play` on a pseudo-terminal of 80 by 24."""

    def __init__(self, home):
        self.ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        environment = os.environ | {
            "TERM": "xterm",
            "XDG_DATA_HOME": str(home),
            "HOME": str(home),
        }
        command = [sys.executable, "-m", "pocket_cricket_device"]
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment)
        os.close(theirs)

    def type(self, keys, until):
        os.write(self.ours, keys.encode())
        while until not in "\n".join(self.screen.display):
            assert select.select([self.ours], [], [], 20)[0], "\n".join(self.screen.display)
            self.stream.feed(os.read(self.ours, 65536))


@pytest.fixture
def session(tmp_path):
    session = Session(tmp_path)
    yield session
    session.process.kill()
    session.process.wait()
    os.close(session.ours)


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


def typed(player, strokes):
    fingers = Fingers(player)
    for stroke, gap in strokes:
        fingers.type(stroke, player.now)
        for _ in range(round(gap * 100)):
            fingers.move(player.now)
            player.wait(0.01)
    return player


def test_space_holds_white(player):
    assert "Resume" in typed(player.sit("dice"), [(" ", 1)]).text


def test_a_keyboards_auto_repeat_is_not_a_run_of_presses(player):
    assert typed(player.sit("dice", real_dice=True), [("3", 0.03)] * 20).moves == "K3"
