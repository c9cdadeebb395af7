"""The keys, the terminal and the page share one rule for a double tap, which is in ui/keys.py."""

import math

import pytest

from pocket_cricket.common.messages import Tap
from pocket_cricket.engine.rules import Side
from pocket_cricket_device.mock.keyboard import Keyboard

SLOW_OR_QUICK = [0.2, 0.35, 0.5, 0.65]


def on_the_keys(player, key, gap):
    player.tap(key, key, then=gap)


def in_a_terminal(player, key, gap):
    keyboard = Keyboard(player)
    for seconds in (gap, 1):
        keyboard.strike(key, player.now)
        for _ in range(round(seconds * 100)):
            keyboard.move(player.now)
            player.wait(0.01)


def on_a_page(player, key, gap):
    """The second tap is made on the new frame, and the link holds it up for longer than any guard."""
    scene = player.told(Tap(key, player.frame.scene, math.inf)).after(gap).frame.scene
    player.after(1).told(Tap(key, scene, gap))


@pytest.fixture(params=[on_the_keys, in_a_terminal, on_a_page])
def tap_twice(request, player):
    def tap_twice(key, gap):
        request.param(player.ready(key).after(1), key, gap)
        return player.after(1)

    return tap_twice


@pytest.mark.parametrize("gap", SLOW_OR_QUICK)
def test_two_taps_on_take_back_make_no_pick(player, tap_twice, gap):
    player.sit("hand noball=0 2-4 bat 1-2 4-3").umpire().choose("Take back")
    assert (tap_twice(1, gap).moves, player.view.picked) == ("2-4 bat 1-2", None)


@pytest.mark.parametrize(("gap", "moves"), [*((gap, "") for gap in SLOW_OR_QUICK), (0.75, "K6")])
def test_a_tap_after_resume_enters_a_face_only_once_the_guard_is_over(player, tap_twice, gap, moves):
    player.sit("dice", real_dice=True).umpire()
    assert (tap_twice(6, gap).moves, player.view.paused) == (moves, False)


@pytest.mark.parametrize("gap", SLOW_OR_QUICK)
def test_two_taps_on_rules_change_no_rule(player, tap_twice, gap):
    player.choose("Dice")
    assert "Tactical: off" in tap_twice(5, gap).frame.words


@pytest.mark.parametrize("gap", SLOW_OR_QUICK)
def test_two_taps_on_bat_make_no_pick(player, tap_twice, gap):
    player.sit("hand 2-4", computer=Side.AWAY)
    assert tap_twice(1, gap).moves == "2-4 bat"


@pytest.mark.parametrize(("gap", "moves"), [(0.2, "K3"), (0.35, "K3 K3")])
def test_on_one_screen_the_guard_is_shorter(player, tap_twice, gap, moves):
    player.sit("dice", real_dice=True)
    assert tap_twice(3, gap).moves == moves


@pytest.mark.parametrize("gap", SLOW_OR_QUICK)
def test_two_taps_that_start_a_match_do_not_start_its_clock(player, tap_twice, gap):
    player.choose("Hand")
    assert (tap_twice(1, gap).after(30).moves, player.view.picked) == ("", None)


def test_two_quick_taps_open_two_menus(tap_twice):
    assert "Roll to toss" in tap_twice(1, 0.2).text
