import re
from pathlib import Path

import pytest

from pocket_cricket_device.board import PROFILES, Board
from pocket_cricket_device.config import read_board
from pocket_cricket_device.errors import UserError


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "file.toml").write_bytes(text.encode())
        return read_board(tmp_path / "file.toml")

    return read


def test_an_empty_file_is_our_own_board(read):
    assert read("") == Board()


def test_a_profile_as_notepad_saves_it(read):
    assert read('\ufeffProfile = "Waveshare-HAT"\r\n') == PROFILES["waveshare-hat"]


def test_the_manuals_example(read):
    page = (Path(__file__).parents[1] / "docs/configuration.md").read_text("utf-8")
    board = read(re.search("```toml\n(.*?)```", page, re.DOTALL)[1])
    assert (board.address, board.panel, board.flip, board.names[0].spelt) == (0x3D, "ssd1306", True, "Nana")


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ('profil = "pocket"', "did you mean profile?"),
        ('type = "sh1106"', "did you mean panel.type?"),
        ('[panel]\nbattery = "none"', "move battery above the first [section]"),
        ('profile = "bonnet"', "use one of pocket, adafruit-bonnet"),
        ("profile = pocket", "line 1"),
        ("panel.address = 0x78", "is at 0x3c"),
        ("panel.address = 1", "use one of 0x3c, 0x3d"),
        ("pins.keys = [11, 13, 15, 29, 31, 37]", "not a place on the header"),
        ('panel.flip = "sideways"', "true, false"),
        ("pins.keys = [17, 27]", "six pins"),
        ("pins.keys = [17, 27, 22, 5, 6, 3]", "key 6 is on 3, which I2C uses; these are free: 4, 7"),
        ("pins.keys = [17, 27, 22, 5, 6, 17]", "which key 1 uses"),
        ("pins.buzzer = 40", "a BCM number from 4 to 27"),
        ('profile = "waveshare-hat"\npins.buzzer = 24', "the SPI panel"),
        ('names = ["Thirteenchars"]', "at most 12"),
        ('names = "Gran"', "a list of quoted names"),
        ('server = "example.org"', "such as"),
        pytest.param("a." * 20_000 + "a = 1", "limit of 20,000", id="long key"),
        pytest.param("\npins.buzzer = " + "1" * 5000, "line 2 is over the limit", id="long number"),
        pytest.param("battery." + "a." * 490 + "a = 1", "is not a setting", id="deep key"),
    ],
)
def test_a_mistake_is_named_with_its_mend(read, text, mend):
    with pytest.raises(UserError) as error:
        read(text)
    assert mend in str(error.value)
    assert "file.toml" in str(error.value)
