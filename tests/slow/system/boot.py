"""The trial of the whole machine: boot.py FOLDER [TRIAL...], where run.sh has left a kernel and a disk.

Each trial starts from the card as the one before left it. Name some to take up a run that failed.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from machine.card import BootDrive, packed
from machine.qemu import PATIENCE, Machine, make_device_tree
from machine.twin import TAP, Twin

CUTS = 20
HOME = "POCKET CRICKET"
BUILD = 1800  # seconds to allow for an install
OFF_AFTER = 30  # seconds, in place of 45 minutes


def ok(what):
    print(f"ok: {what.replace('_', ' ')}", flush=True)


def check(machine, *names):
    for name in names:
        machine.run(name)
        ok(name)


def finish_booting(machine):
    """Returns the seconds to the first screen, which is when the game reports ready, and to multi-user."""
    first_screen = float(machine.run("within 60 running; reached_at pocket-cricket"))
    # Emulated, lgpio's wake-ups take most of the processor, and would hold back the boot that is being timed.
    machine.run("systemctl stop pocket-cricket")
    machine.until(lambda: "Multi-User System" in machine.console(), "multi-user.target")
    multi_user = float(machine.run("reached_at multi-user.target"))
    print(f"  first screen at {first_screen:.0f} s, multi-user.target at {multi_user:.0f} s", flush=True)
    machine.run("within 120 test -e /run/cloud-init/result.json; systemctl start pocket-cricket")
    return first_screen, multi_user


def wait_for(machine, line, seconds=PATIENCE):
    """Wait until a line succeeds. Asking seldom leaves the processor to the install."""
    deadline = time.monotonic() + seconds
    while machine.run(f"if {{ {line}; }} &>/dev/null; then echo yes; fi") != "yes":
        assert time.monotonic() < deadline, f"waited {seconds} s for {line}"
        time.sleep(3)


def reported(machine, words, seconds=PATIENCE):
    wait_for(machine, f"grep -q '{words}' $REPORT", seconds)


def a_system_with_no_cloud_init(files):
    """This has a disk of its own, and is run by name."""
    drive = BootDrive(files)
    drive.flash(for_cloud_init=False)
    drive.copy_card()
    drive.copy("old.zip", packed(drive.project("0.0.1", "raise RuntimeError")))
    as_flashed = drive.read("cmdline.txt").strip()
    drive.copy("cmdline.txt", f"{as_flashed} systemd.run=/boot/firmware/pocket-cricket-start\r\n".encode())
    with Machine(files, network=True) as machine:
        machine.wait_until_off()
        assert "System Reboot" in machine.console()
    assert drive.read("cmdline.txt").strip() == as_flashed
    ok("with no cloud-init, one word in cmdline.txt is acted on, and removed")
    with Machine(files, network=True) as machine:
        machine.wait_until_off(BUILD)
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree(HOME, PATIENCE)
        reported(machine, "found no fault")
        wait_for(machine, "setup_has_ended")
    print(drive.read(), flush=True)
    assert "old.zip: not needed" in drive.read()
    ok("it fetches packaging, installs the higher version, and boots to Home")


def a_card_with_no_zip(files):
    drive = BootDrive(files)
    drive.flash()
    drive.copy_card("vendor-data")
    with Machine(files, network=True) as machine:
        reported(machine, "Nothing was installed")
        wait_for(machine, "test -e /run/cloud-init/result.json")
        assert machine.run("lamp") == "timer"
        check(machine, "Imagers_settings_apply_too")
        machine.run("sync")
    assert "ZIP is not on this drive" in drive.read()
    ok("with no ZIP, the lamp and the report say so")


def an_install_that_fails_and_is_cut(files):
    drive = BootDrive(files)
    drive.copy_card()
    drive.copy("._pocket-cricket-main.zip", b"as macOS leaves it")
    drive.copy("pocket-cricket.toml.txt", '\ufeffnames = ["Nana"]\r\n'.encode())
    with Machine(files, network=True) as machine:
        reported(machine, "could not download")
        wait_for(machine, "[[ $(lamp) == timer ]]")
        machine.run("systemctl enable --now downloads")
        wait_for(machine, "[[ $(lamp) == heartbeat ]]")
        ok("a failed download is reported, and tried again")
        machine.run("within 280 compgen -G '/var/lib/dpkg/updates/0*'; sync")
    with Machine(files, network=True) as machine:
        machine.run("compgen -G '/var/lib/dpkg/updates/0*'; empty_the_netplan_files")
        wait_for(machine, "compgen -G '/opt/pocket-cricket/venv.*/lib/*/site-packages/numpy'", BUILD)
        machine.run("not test -e /opt/pocket-cricket/current")
    assert "had not finished" in drive.read()
    ok("it is cut while dpkg is at work, and again while pip is")


def the_install(files):
    with Machine(files, network=True) as machine:
        machine.wait_until_off(BUILD)
        assert machine.pisugar.cuts_in is None
        ok("it finishes and reboots, which leaves the PiSugar's output on")
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree(HOME, PATIENCE)
        ok("it boots to Home, with the battery's charge")
        assert not machine.pisugar.starts_on_charge
        ok("a charger will not start it")
        reported(machine, "found no fault")
        wait_for(machine, "setup_has_ended")
        twin.agree(HOME)
        assert machine.run("lamp") == "none"
        check(machine, "nobody_has_logged_in", "only_the_spare_wifi_is_left")
        check(machine, "it_started_at_the_first_try", "the_game_has_the_real_devices_and_no_others")
        machine.run("grep Nana $CONFIG; systemctl disable downloads; systemctl --no-block reboot")
        machine.wait_until_off()
    drive = BootDrive(files)
    print(drive.read(), flush=True)
    assert "ok    panel's bus: 0 errors" in drive.read()
    assert "dtoverlay=disable-bt" in drive.read("config.txt")
    ok("the report has doctor's findings, and power saving is on")


def a_day_with_no_network(files):
    with Machine(files) as machine, Twin(machine) as twin:
        twin.agree(HOME, PATIENCE)
        machine.run("not reached sysinit.target")
        check(machine, "it_started_at_the_first_try")
        first_screen, multi_user = finish_booting(machine)
        assert first_screen < multi_user / 2
        ok("with no network, the first screen takes under half the boot")
        twin.agree(HOME)

        twin.press(6, 1, 1, expect="Clock off")  # the twin's clock is not the machine's
        twin.press(6, 6, 2, 5, 4, 4, 4, 4, expect="No ball: 0%")
        twin.press(*[2] * 8, expect="Wickets: 1 ")
        twin.press(6, 1, expect="Toss")
        twin.press(2, 4, 1, 6, 1, expect="SIX!")
        twin.hold([6], 1, expect="Resume")
        twin.press(1)
        twin.rig.wait(10)
        machine.until(lambda: not machine.bus.chip.lit, "the panel to go dark", 30)
        twin.hold([1, 6], 1.6, expect="6/0")
        ok("it sleeps, and wakes on the same ball")
        twin.press(3, 3, expect="Innings break")
        twin.press(2, 1, 4, 4, expect="Lions win by 5 runs")
        ok("it plays a match by the pins")
        check(machine, "the_game_has_logged_no_fault", "it_stopped_cleanly_at_shutdown")

        twin.press(6, 6, 3, expect="Power off?")
        machine.hold([1], TAP)
        machine.wait_until_off()
        assert machine.pisugar.cuts_in and machine.disk_was_safe and not machine.bus.chip.lit
        ok("Power off has the PiSugar cut its output, once the disk is safe")


def a_day_with_a_network(files):
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree(HOME, PATIENCE)
        finish_booting(machine)
        check(machine, "it_stopped_cleanly_at_shutdown", "the_setup_had_nothing_to_do")


def cuts(files):
    """In Scorer the keys are the dice, so the twin knows each ball. The cut comes as that ball is shown."""
    rng, last = Random(0), None
    for cut in range(CUTS + 1):
        with Machine(files) as machine, Twin(machine) as twin:
            twin.agree("Resume" if cut else HOME, PATIENCE)
            assert twin.rig.picture() != last, "this screen would not show a lost ball"
            last = twin.rig.picture()
            if cut:
                print(f"  after cut {cut}: {twin.frame.words[0]}, {balls(twin)} balls", flush=True)
            if cut == CUTS:
                break
            twin.press(*([6] if cut else [3, 1]))
            while True:
                key = rng.choice(twin.frame.keys)
                shown = twin.rehearse(key)
                if balls(twin) > cut:
                    break
                machine.hold([key], TAP)
                twin.agree()
            machine.cut_at = shown
            with suppress(EOFError, ConnectionError):  # the cut may come before the key is let go
                machine.hold([key], TAP)
            machine.wait_until_off(60)
    ok(f"no shown ball is lost in {CUTS} cuts of the whole machine")


def balls(twin):
    return sum(innings.balls for innings in twin.frame.match.innings)


def an_upgrade(files):
    drive = BootDrive(files)
    drive.copy_folder("Downloads", drive.project("9.5.0", 'print("the new build", file=sys.stderr)'))
    drive.copy("later.zip", packed(drive.project("9.4.0", "raise RuntimeError")))
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree("Resume", PATIENCE)
        assert balls(twin) == CUTS
        wait_for(machine, "systemctl start downloads")
        wait_for(machine, "logged 'the new build'", BUILD)
        wait_for(machine, "setup_has_ended")
        machine.run("grep 'found no fault' $REPORT")
        twin.agree("Resume")
    assert "later.zip: not needed" in drive.read()
    ok("a folder upgrades it, ahead of a later ZIP of a lower version, with the match still in hand")


def a_broken_zip(files):
    drive = BootDrive(files)
    drive.copy("broken.zip", packed({"café": ""}).replace("é".encode(), b"\xff\xff"))
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree("Resume", PATIENCE)
        reported(machine, "was not installed")
        wait_for(machine, "setup_has_ended")
        assert machine.run("lamp") == "timer"
        machine.run("logged 'the new build'; it_started_at_the_first_try")
    assert "broken.zip: NOT USED: it cannot be unpacked" in drive.read()
    ok("a broken ZIP is refused, and the game runs on")


def left_locked(files):
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree("Resume", PATIENCE)
        wait_for(machine, "reached ssh")
        machine.run(f"log_in; switch_off_after {OFF_AFTER}")
        twin.agree("Resume")
        machine.hold([1], TAP)  # Lock
        machine.until(lambda: not machine.bus.chip.lit, "the panel to go dark", 30)
        time.sleep(3 * OFF_AFTER)
        machine.run("running")
        ok("left locked, it stays on while somebody is logged in")
        machine.run("systemctl stop login")
        machine.wait_until_off()
        assert machine.pisugar.cuts_in and machine.disk_was_safe
    with Machine(files) as machine, Twin(machine) as twin:
        twin.agree("Resume", PATIENCE)
        assert balls(twin) == CUTS
    ok("it then switches itself off, and starts again on the same ball")


TRIALS = (
    a_card_with_no_zip,
    an_install_that_fails_and_is_cut,
    the_install,
    a_day_with_no_network,
    a_day_with_a_network,
    cuts,
    an_upgrade,
    a_broken_zip,
    left_locked,
)

if __name__ == "__main__":
    files, names = Path(sys.argv[1]), sys.argv[2:]
    make_device_tree(files)
    for trial in [globals()[name] for name in names] or TRIALS:
        started = time.monotonic()
        trial(files)
        print(f"  that took {time.monotonic() - started:.0f} s", flush=True)
