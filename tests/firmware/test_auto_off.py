"""A handheld with a PiSugar 3 that is left locked."""

from subprocess import CalledProcessError
from unittest.mock import Mock

import pytest

from disk import DISK
from gauges import on_battery, pisugar, ups
from ground import give_server
from pocket_cricket_device.runtime.system import logged_in_remotely

MINUTE = 60
UNDER_WAY = "dice K6 K1 bat R5"


@pytest.fixture(autouse=True)
def seldom_polled(monkeypatch):
    """An hour asleep would otherwise be 30,000 looks at the keys."""
    monkeypatch.setattr("pocket_cricket_device.hardware.buttons.POLL", 1.0)


def locked(player):
    player.context.lock()
    return player


def is_on_after(player, minutes):
    return player.after(minutes * MINUTE).handheld.running


def test_it_outlasts_lunch_and_then_switches_off_on_the_same_ball():
    player = on_battery(pisugar(80)).sit(UNDER_WAY, real_dice=True)
    assert is_on_after(player, 10 + 44.5), "a scorer locks after ten minutes"
    assert not is_on_after(player, 1)
    assert player.restart().moves == "K6 K1 bat R5"


def test_a_pocket_that_presses_keys_does_not_keep_it_on():
    player = locked(on_battery(pisugar(80)))
    for _ in range(44):
        player.after(MINUTE - 1.5).hold((3,), 1.5)
    assert player.context.standby.touched_at > 43 * MINUTE
    assert not is_on_after(player, 1.5)


def test_unlocking_begins_the_wait_again():
    player = locked(on_battery(pisugar(80))).after(44 * MINUTE)
    player.hold((1, 6), 3)
    assert is_on_after(player, 46)
    assert not is_on_after(player, 2)


@pytest.mark.parametrize("gauges", [{}, ups(4.0)], ids=["a power bank", "a UPS HAT"])
def test_a_battery_that_cannot_cut_its_power_stays_on_and_has_no_setting(gauges):
    player = on_battery(gauges).choose("More", "Settings")
    assert "Power" not in [row.label for row in player.screen.rows()]
    assert is_on_after(player, 60)


def test_the_setting_turns_it_off_and_is_saved():
    player = on_battery(pisugar(80)).choose("More", "Settings").find("Power")
    assert "Power | stays on" in player.text
    assert is_on_after(player, 60)
    assert not player.restart().settings.auto_off


def test_it_stays_on_while_charging_and_for_45_minutes_after():
    player = on_battery(pisugar(80, plugged_in=True))
    assert is_on_after(player, 60)
    player.bus.gauges = pisugar(100)
    assert is_on_after(player, 45)
    assert not is_on_after(player, 2)


def test_it_stays_on_while_hosting():
    player = on_battery(pisugar(80))
    player.handheld.network = Mock()
    give_server(player, None)
    assert is_on_after(locked(player.choose("Online", "Nearby", "Host", "Hand")), 60)


def test_it_stays_on_while_it_owes_a_save():
    player = on_battery(pisugar(80)).after(1)
    with DISK.full():
        assert is_on_after(player.choose("More", "Settings", "Sound"), 50)
    assert not is_on_after(player, 46)
    assert player.restart().settings.sound


def test_it_stays_on_while_somebody_is_logged_in_but_obeys_power_off():
    left, asked = on_battery(pisugar(80)), on_battery(pisugar(80))
    left.handheld._logged_in = asked.handheld._logged_in = Mock(side_effect=[True, False])
    assert is_on_after(left, 60)
    assert not is_on_after(left, 35)
    assert not is_on_after(asked.choose("More", "Power off", "Power off"), 1)


@pytest.mark.parametrize(
    ("sessions", "remote"),
    [
        ({}, False),
        ({"1": "Remote=no\nState=active\n"}, False),
        ({"1": "Remote=no\nState=active\n", "7": "Remote=yes\nState=active\n"}, True),
        ({"7": "Remote=yes\nState=closing\n"}, False),
    ],
)
def test_only_an_open_remote_session_counts_as_logged_in(monkeypatch, sessions, remote):
    listing = "".join(f"  {number} 1000 pi - pts/0\n" for number in sessions)
    monkeypatch.setattr("subprocess.check_output", lambda words, **_: sessions.get(words[-1], listing))
    assert logged_in_remotely() == remote


def test_if_logind_does_not_answer_somebody_may_be_logged_in(monkeypatch):
    monkeypatch.setattr("subprocess.check_output", Mock(side_effect=CalledProcessError(1, "loginctl")))
    assert logged_in_remotely()
