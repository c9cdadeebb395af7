import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pocket_cricket_device.errors import UserError
from pocket_cricket_device.hardware.board import PROFILES, Board
from pocket_cricket_device.hardware.config import read_board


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


TEXTEDIT = r"""{\rtf1\ansi\ansicpg1252\cocoartf2761
\cocoatextscaling0\cocoaplatform0{\fonttbl\f0\fswiss\fcharset0 Helvetica;}
{\colortbl;\red255\green255\blue255;}
{\*\expandedcolortbl;;}
\pard\tx566\pardirnatural\partightenfactor0

\f0\fs24 \cf0 Profile = \'93waveshare-hat\'94\
Names = [\'93Zo\'eb\'94, \'93O\'92Neill\'94]}"""


@pytest.mark.parametrize(
    "text",
    [
        TEXTEDIT,
        "profile = “waveshare-hat” # mine\r\nnames = [“Zoë”, “O’Neill”]\r\n",  # noqa: RUF001
        'profile\xa0=\xa0"waveshare-hat”\u2028names = ["Zoë”, “O’Neill"]',  # noqa: RUF001
        "profile = ‘waveshare-hat’\nnames = [\n  „Zoë“,\n  “O’Neill”\n]",  # noqa: RUF001
    ],
    ids=["rich text", "curled", "half curled", "other quotes"],
)
def test_a_file_as_textedit_saves_it(read, text):
    assert read(text) == read('profile = "waveshare-hat"\nnames = ["Zoë", "O’Neill"]')  # noqa: RUF001


@pytest.mark.parametrize("quote", ['"', "'"])
def test_an_address_that_textedit_has_made_a_link_is_read_as_it_is_seen(read, quote):
    link = r'{\field{\*\fldinst{HYPERLINK "https://old.example.org/"}}{\fldrslt https://cricket.example.org}}'
    text = TEXTEDIT.replace("Names", f"server = {quote}{link}{quote}\\\nNames")
    assert read(text) == replace(read(TEXTEDIT), server="https://cricket.example.org")


def test_damaged_rich_text_is_read_or_refused_and_raises_nothing_else(read):
    rng, refused = Random(1), 0
    pieces = (
        r"\u",
        r"\uc",
        r"\u55357",
        r"\'",
        r"\pict\bin",
        r"\ansicpg",
        r"\fcharset",
        "9999999999",
        "-",
        *"{}\\",
    )
    for _ in range(1000):
        text = TEXTEDIT
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(6, len(text))
            text = text[:at] + "".join(rng.choices(pieces, k=2)) + text[at + rng.randrange(3) :]
        try:
            read(text)
        except UserError as error:
            refused += bool(str(error).encode())
    assert 300 < refused < 1000


@pytest.mark.parametrize("name", ["The “Don”", "Jo, “JJ”"])
def test_curled_quotes_within_a_name_are_kept(read, name):
    assert read(f'names = ["{name}"]').names[0].spelt == name


def test_the_file_for_the_card_is_our_own_board_until_a_line_is_chosen(read):
    text = (Path(__file__).parents[2] / "systemd/card/pocket-cricket.toml").read_text()
    chosen = [read(text.replace(f'# profile = "{name}"', f'profile = "{name}"')) for name in PROFILES]
    assert chosen == list(PROFILES.values())


def test_the_installers_settings_may_be_quoted(read):
    assert read('i2c_speed = "100000"\nsave_power = "False"') == Board(i2c_speed=100_000, save_power=False)


def test_the_manuals_example(read):
    page = (Path(__file__).parents[2] / "docs/configuration.md").read_text("utf-8")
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
        ("i2c_speed = 100", "hertz from 10000 to 400000"),
        ('save_power = "never"', "true, false"),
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
