from itertools import count

import pytest

from gauges import Registers, on_battery, pisugar, ups
from pocket_cricket.common.messages import Charge
from pocket_cricket_device.commands.switch_off import switch_off
from pocket_cricket_device.hardware.battery import Gauge
from pocket_cricket_device.hardware.board import BatteryType, Board
from pocket_cricket_device.hardware.config import board_or_default
from pocket_cricket_device.mock.pisugar import PiSugar
from pocket_cricket_device.mock.rig import MockWiring
from pocket_cricket_device.runtime.system import power_off

WITH_GLASS = True


@pytest.mark.parametrize(
    ("gauges", "charge"),
    [
        (pisugar(63), Charge(63, False, cuts_power=True)),
        (pisugar(63, True), Charge(63, True, cuts_power=True)),
        (pisugar(255), None),
        (ups(4.2, shunt=500), Charge(100, True)),
        (ups(3.6), Charge(35, False)),
        (ups(2.9), Charge(0, False)),
        (ups(0), None),
        ({0x57: Registers()}, None),  # a clock module's blank memory
        ({}, None),
    ],
)
def test_reading_a_gauge(gauges, charge):
    wiring = MockWiring(Board())
    wiring.bus.gauges = gauges
    assert Gauge(BatteryType.AUTO, wiring.open_i2c).read() == charge


def test_a_low_battery_is_announced_and_stays_on_show():
    player = on_battery(pisugar(12))
    assert "12% left: charge it soon" in player.after(41).frame.words
    assert "LOW BATTERY" in player.after(10).frame.words


def test_a_flat_battery_shuts_down_with_the_match_saved():
    player = on_battery(pisugar(3)).sit("dice K6 K1 bat R5", real_dice=True).after(41)
    assert "Battery flat" in player.text
    assert player.handheld.running
    assert not player.after(3).handheld.running
    assert player.restart().moves == "K6 K1 bat R5"


def test_bad_readings_do_not_shut_it_down():
    player = on_battery(pisugar(60))
    for percent in (0, 60, 0, 0, 59):
        player.bus.gauges = pisugar(percent)
        player.wait(20)
    assert player.after(60).handheld.running


def test_a_flat_battery_on_charge_plays_on():
    assert on_battery(pisugar(1, plugged_in=True)).after(100).handheld.running


def test_power_off_asks_first(player):
    assert player.choose("More", "Power off").tap(3, 3).after(5).handheld.running
    assert not player.unchecked().tap(1).after(3).handheld.running


def test_a_power_off_that_is_refused_says_so(player):
    player.handheld._power_off = lambda: False
    assert "COULD NOT" in player.choose("More", "Power off", "Power off").after(3).text
    assert player.frame.keys


def test_a_flat_battery_that_cannot_power_off_still_sleeps():
    player = on_battery(pisugar(2))
    player.handheld._power_off = lambda: False
    assert not player.after(300).bus.chip.lit


def test_a_warning_that_sounds_during_sleep_ends():
    player = on_battery(pisugar(50))
    player.settings.sound = True
    player.after(200).bus.gauges = pisugar(10)
    assert player.after(62).context.battery.low
    assert player.wiring.pins.pin(12).frequency is None


def test_a_gauge_that_answers_late_is_still_found():
    player = on_battery({}).after(3600)
    player.bus.gauges = pisugar(2)
    assert not player.after(200).handheld.running


def test_the_emulated_pisugar_ignores_writes_until_it_is_unlocked():
    chip = PiSugar()
    for key, cuts_in in ((0xFF, None), (0x29, 0)):
        chip.write(0x0B, key)
        chip.write(0x02, 0)
        assert chip.cuts_in == cuts_in


def test_charging_no_longer_starts_the_pi_and_nothing_else_changes():
    chip = on_battery(pisugar(80)).bus.gauges[0x57]
    expected = PiSugar(80).registers
    expected[0x02] = 0x6C
    assert (chip.starts_on_charge, chip.cuts_in, chip.registers) == (False, None, expected)


def test_a_misread_register_is_not_written_back():
    chip, misread = PiSugar(), iter([0x7C, 0x7C, 0x7C, 0x18])
    read = chip.read
    chip.read = lambda at, length: bytes([next(misread, chip.registers[2])]) if at == 2 else read(at, length)
    player = on_battery({0x57: chip})
    assert (chip.cuts_in, chip.starts_on_charge) == (None, True)
    player.wait(21)
    assert (chip.cuts_in, chip.starts_on_charge) == (None, False)


def test_a_chip_that_only_looks_like_a_pisugar_is_never_written_to():
    player = on_battery({0x57: Registers({0x02: b"\x7c", 0x22: b"\x0e", 0x2A: b"\x32"})})
    switch_off(BatteryType.PISUGAR_3, player.wiring.open_i2c, id)
    assert player.context.battery.percent == 50


@pytest.mark.parametrize(("kind", "cuts_in"), [("auto", 5), ("pisugar3", 5), ("none", None)])
def test_switching_off_cuts_the_output_after_a_delay(kind, cuts_in):
    wiring = MockWiring(Board())
    wiring.bus.gauges = pisugar(80)
    switch_off(BatteryType(kind), wiring.open_i2c, id)
    chip = wiring.bus.gauges[0x57]
    assert (chip.cuts_in, chip.registers[0x0B]) == (cuts_in, 0)


@pytest.mark.parametrize("lost", range(6))
def test_a_lost_write_neither_leaves_the_output_on_nor_cuts_it_at_once(lost):
    wiring, chip, writes = MockWiring(Board()), PiSugar(), count()
    wiring.bus.gauges, write = {0x57: chip}, chip.write
    chip.write = lambda *what: next(writes) == lost or write(*what)
    switch_off(BatteryType.AUTO, wiring.open_i2c, id)
    assert chip.cuts_in == 5


def test_a_pisugar_that_is_silent_for_a_moment_is_still_switched_off():
    wiring = MockWiring(Board())
    switch_off(BatteryType.AUTO, wiring.open_i2c, lambda _: wiring.bus.gauges.update(pisugar(50)))
    assert wiring.bus.gauges[0x57].cuts_in == 5


def test_a_gauge_that_falls_silent_shows_no_stale_charge():
    player = on_battery(pisugar(60))
    player.bus.gauges = {}
    assert player.after(41).context.battery.percent == 60
    assert player.after(20).context.battery.percent is None


def test_power_off_waits_for_a_system_that_is_still_starting(tmp_path, monkeypatch):
    bus, asked = tmp_path / "bus", []
    monkeypatch.setattr("subprocess.run", lambda *_, **__: asked.append(bus.exists()))
    assert power_off(bus, lambda _: bus.touch())
    assert asked == [True]


@pytest.mark.parametrize(("text", "kind"), [(None, "auto"), ("oops", "auto"), ('battery = "none"', "none")])
def test_switching_off_needs_no_config_file(tmp_path, text, kind):
    if text:
        (tmp_path / "config").write_text(text)
    assert board_or_default(tmp_path / "config").battery == kind
