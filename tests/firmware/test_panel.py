from random import Random
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image, ImageDraw

from gallery import UNDER_WAY
from player import Player
from pocket_cricket.common.settings import PanelType
from pocket_cricket.ui.draw import commentary
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.glance import BESIDE_PICTURE
from pocket_cricket_device.mock.bus import Bus
from pocket_cricket_device.mock.chips import CHIPS

WITH_GLASS = True
NOISE = Image.frombytes("1", (128, 64), Random(1).randbytes(1024))
patches = st.tuples(
    st.integers(0, 127), st.integers(0, 63), st.integers(0, 60), st.integers(0, 30), st.booleans()
)


def shown_by_luma(monkeypatch, chip, driver):
    bus = Bus(CHIPS[chip]())
    monkeypatch.setattr("smbus2.SMBus", lambda port: bus)
    oled = getattr(device, driver)(i2c())
    oled.persist = True
    oled.display(NOISE)
    return bus.chip.picture().tobytes()


@pytest.mark.filterwarnings("ignore:.*getdata")
def test_the_emulated_chips_decode_lumas_own_frames(monkeypatch, panel):
    assert shown_by_luma(monkeypatch, panel, panel) == NOISE.tobytes()


@pytest.mark.filterwarnings("ignore:.*getdata")
def test_an_sh1106_driven_as_an_ssd1306_shows_noise(monkeypatch):
    assert shown_by_luma(monkeypatch, PanelType.SH1106, "ssd1306") != NOISE.tobytes()


@settings(max_examples=50)
@given(st.sampled_from(PanelType), st.lists(st.lists(patches, max_size=4), max_size=8))
def test_the_panel_equals_the_frame_after_partial_updates(panel, changes):
    player, image = Player(panel), NOISE.copy()
    for change in changes:
        for x, y, width, height, ink in change:
            ImageDraw.Draw(image).rectangle((x, y, x + width, y + height), ink)
        player.handheld.panel.show(image, panel, 255)
        assert player.picture().convert("L").point(bool).tobytes() == image.convert("L").point(bool).tobytes()


def cost(player, action):
    before = player.bus.bytes_sent
    action()
    return player.bus.bytes_sent - before


def test_nothing_changed_is_no_bytes(panel):
    player = Player(panel).choose("Hand", "Rules")
    assert cost(player, lambda: player.tap(5, then=20)) == 0  # a blank tile


def test_a_countdown_tick_is_within_budget(panel):
    player = Player(panel).sit(UNDER_WAY)
    assert all(0 < cost(player, lambda: player.wait(1)) <= 96 for _ in range(9))


def test_a_roll_is_within_budget(panel):
    player, replies, rolls = Player(panel).sit("dice wickets=5 K6 K1 bat"), [], []
    while not player.match.target:
        key, pictures = player.ready().frame.keys[-1], set()
        player.after_step = lambda pictures=pictures: pictures.add(
            player.picture().crop((0, 16, 32, 48)).tobytes()
        )
        start = player.bus.bytes_sent
        replies.append(cost(player, lambda key=key: player.hold((key,), 0.03)))
        player.wait(1.4)
        rolls.append(player.bus.bytes_sent - start)
        assert len(pictures) >= 7
    assert 0 < min(replies) <= max(replies) <= 160
    assert median(rolls) <= 2000


def test_every_line_of_commentary_fits_beside_a_die():
    lines = [line for lines in commentary.captions().values() for line in lines]
    assert [line for line in lines if SMALL.width(line) > 128 - BESIDE_PICTURE] == []
