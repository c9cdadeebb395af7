"""What real pins do that mock ones do not."""

import sys
from types import SimpleNamespace

import pytest

from player import Player
from pocket_cricket_device.hardware.board import PROFILES
from pocket_cricket_device.hardware.keymap import Keymap
from pocket_cricket_device.hardware.pins import pi_5_chip
from pocket_cricket_device.mock.rig import MockWiring

WITH_GLASS = True


def test_a_line_that_is_busy_is_claimed_again(player, monkeypatch):
    monkeypatch.setattr("pocket_cricket_device.hardware.buttons.RECLAIM_PAUSE", 0)
    pin, claims = player.wiring.pins.pin(17), []

    def pull(value):
        pin._pull = value
        claims.append("ended the watch")  # as lgpio's back end does

    def claim():
        claims.append(claims.count(False) == 2)
        if not claims[-1]:
            pin._pull = "floating"
            raise RuntimeError("GPIO busy")

    pin._enable_event_detect, pin._set_pull = claim, pull
    player.handheld.buttons.doze(True, player.now)
    player.handheld.buttons.doze(False, player.now)
    assert (claims.count(False), claims[-1], pin.pull) == (2, True, "up")


def test_a_lost_release_neither_pauses_nor_swallows_the_next_press(player):
    pin = player.sit("hand 2-4 bat").wiring.pins.pin(22)
    player.contact(3, True)
    player.wait(0.05)
    pin.edges = "falling"
    player.contact(3, False)
    pin.edges = "both"
    assert player.after(1).pick(3).moves == "2-4 bat 3-3"


@pytest.mark.parametrize(
    ("labels", "chip"),
    [({0: "gpio-brcmstb", 15: "pinctrl-rp1", 4: None}, 15), ({0: "pinctrl-bcm2835"}, None)],
)
def test_a_pi_5s_chip_is_found_by_its_label(tmp_path, monkeypatch, labels, chip):
    def open_chip(number):
        if labels[number] is None:
            raise PermissionError
        return number

    lgpio = SimpleNamespace(
        error=PermissionError,
        gpiochip_open=open_chip,
        gpiochip_close=id,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    assert pi_5_chip(tmp_path) == chip


def test_the_waveshare_panel_is_drawn_for_its_upside_down_mounting():
    player = Player(wiring=MockWiring(PROFILES["waveshare-hat"]))
    assert player.bus.chip.picture().tobytes() == player.frame.image.rotate(180).tobytes()


@pytest.mark.parametrize(
    ("profile", "pin", "screen"),
    [
        ("adafruit-bonnet", 23, "Dice"),  # its right, which is now left
        ("adafruit-bonnet", 22, "Hand"),
        ("waveshare-hat", 26, "Nearby"),
        ("waveshare-hat", 6, "Roll"),  # its up, which is no key while it is upright
        ("waveshare-hat", 19, "POCKET CRICKET"),
    ],
)
def test_flip_turns_the_joystick_too(profile, pin, screen):
    player = Player(wiring=MockWiring(PROFILES[profile])).unchecked()
    player.settings.flip = True
    player.wait(1)
    for drive in (player.wiring.pins.pin(pin).drive_low, player.wiring.pins.pin(pin).drive_high):
        drive()
        player.wait(0.05)
    assert screen in player.text
    assert ("POCKET CRICKET" in player.text) == (screen == "POCKET CRICKET")


def test_the_push_that_flips_the_screen_is_let_go_of():
    keymap = Keymap(PROFILES["adafruit-bonnet"])
    moves = (True, False), (False, True), (True, True)
    assert [keymap.key(3, down, flipped) for down, flipped in moves] == [3, 3, 1]
