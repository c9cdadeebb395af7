import os
import signal
import socket
import subprocess
import sys

import pytest

from player import Player, started_holding
from pocket_cricket.ui.draw import art, tumble
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.rig import MockWiring

DICE = "dice K6 K1 bat"

WITH_GLASS = True


def showing_the_frame(player):
    return player.bus.chip.lit and player.picture().tobytes() == player.frame.image.tobytes()


def test_a_panel_absent_at_start_is_set_up_when_it_comes(panel):
    wiring = MockWiring(Board(usual_panel=panel))
    wiring.bus.unplug()
    player = Player(wiring=wiring).unchecked().after(5)
    wiring.bus.connected = True
    assert showing_the_frame(player.after(1))
    assert "Dice" in player.text


def test_the_match_waits_for_a_loose_panel_and_ignores_blind_presses(panel):
    player = Player(panel).sit(DICE).unchecked()
    player.bus.unplug()
    player.after(60).tap(5, 1, 6, 1)
    player.bus.connected = True
    assert showing_the_frame(player.after(1))
    assert "Resume" in player.text
    assert player.moves == "K6 K1 bat"


def test_a_panel_that_blinked_between_two_writes_is_mended_by_the_hold(panel):
    player = Player(panel).sit(DICE).unchecked()
    player.bus.chip.power_on()
    assert showing_the_frame(player.umpire())


def test_a_key_stuck_from_the_start_blocks_no_other():
    assert started_holding(4, Board()).after(5).choose("Dice", "Two players").tap(3).match.move


def test_a_panel_that_came_and_went_on_a_still_screen_is_set_up_by_the_next_press(panel):
    player = Player(panel).sit(DICE).umpire().unchecked()
    player.after(4).bus.chip.power_on()
    assert showing_the_frame(player.tap(6))


def test_a_buzzer_that_cannot_have_its_pin_is_only_silent(player, caplog):
    player.wiring.pins.reserve_pins(player, 12)
    assert player.choose("More", "Settings", "Sound", "Back", "Back", "Dice", "Computer").match
    assert "buzzer" in caplog.text


def test_a_bug_in_every_frame_does_not_spin_the_loop(player, monkeypatch, caplog):
    monkeypatch.setattr(art, "keypad", lambda *_: 1 / 0)
    player.unchecked().sit(DICE).umpire().choose("Lock").after(20)
    assert len(caplog.records) < 20
    assert player.unlock().frame.keys


def test_a_bug_is_an_apology_and_a_log_entry_with_the_match_intact(player, monkeypatch, caplog):
    player.sit(DICE).unchecked()
    with monkeypatch.context() as broken:
        broken.setattr(tumble, "tumble_step", lambda *_: 1 / 0)
        assert "Sorry!" in player.roll("R5").text
        assert showing_the_frame(player)
    assert "ZeroDivisionError" in caplog.text
    assert "Bouncer" in player.choose("Carry on", "Resume").text


def test_a_match_that_always_goes_wrong_can_be_left(player, monkeypatch):
    monkeypatch.setattr(art, "stumps", lambda *_: 1 / 0)
    player.unchecked().sit(DICE).choose("Carry on", "Resume", "Leave", "Leave")
    assert "Dice" in player.text


def test_a_jump_in_the_date_changes_nothing(monkeypatch):
    def a_match():
        return Player().tap(1, 2).after(12).tap(3, 1, 2).after(9).restart().tap(6).picture().tobytes()

    steady, dates = a_match(), iter(range(2_000_000_000, 0, -1_000_000))
    monkeypatch.setattr("time.time", lambda: next(dates))
    assert a_match() == steady


RUN_WITH_AN_EMULATED_BUS = """
import sys, smbus2
from pocket_cricket_device import cli
from pocket_cricket_device.mock import bus, chips
smbus2.SMBus = lambda port, bus=(emulated := bus.Bus(chips.SH1106())): bus
code = cli.main(["run", "--data", sys.argv[1]])
print(code, emulated.bytes_sent > 1024, emulated.chip.lit)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="systemd's socket is an abstract one")
def test_run_tells_systemd_that_it_is_ready_and_sigterm_blanks_the_panel(tmp_path):
    name = f"pocket-cricket-test-{os.getpid()}"
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "NOTIFY_SOCKET": f"@{name}"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(30)
        command = [sys.executable, "-c", RUN_WITH_AN_EMULATED_BUS, tmp_path]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as run:
            try:
                assert b"READY=1" in systemd.recv(99).split()
            finally:
                run.send_signal(signal.SIGTERM)
            assert run.stdout.read().split() == ["0", "True", "False"]


def test_a_pin_that_is_busy_for_a_moment_keeps_its_pull_up(player, monkeypatch):
    pin, refusals = player.wiring.pins.pin(17), [OSError("GPIO busy")]

    def free_and_claim():
        if refusals:
            pin._pull = "floating"
            raise refusals.pop()

    monkeypatch.setattr(pin, "_disable_event_detect", free_and_claim)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    assert player.after(140).unlock().tap(1, 1).match
    assert pin.pull == "up"
    assert not refusals
