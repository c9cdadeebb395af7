"""The trial of the whole machine: boot.py FOLDER, in which run.sh has left a kernel and a disk."""

import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from machine.qemu import PATIENCE, Machine, make_device_tree
from machine.twin import TAP, Twin

CUTS = 20
HOME = "POCKET CRICKET"


def ok(what):
    print(f"ok: {what.replace('_', ' ')}", flush=True)


def check(machine, *names):
    for name in names:
        machine.run(name)
        ok(name)


def finish_booting(machine):
    """Returns the seconds to the first screen, which is when the game reports ready, and to multi-user."""
    first_screen = float(machine.run("reached_at pocket-cricket"))
    # Emulated, lgpio's wake-ups take most of the processor, and would hold back the boot that is being timed.
    machine.run("systemctl stop pocket-cricket")
    machine.until(lambda: "Multi-User System" in machine.console(), "multi-user.target")
    multi_user = float(machine.run("reached_at multi-user.target"))
    print(f"  first screen at {first_screen:.0f} s, multi-user.target at {multi_user:.0f} s", flush=True)
    machine.run("within 120 test -e /run/cloud-init/result.json; systemctl start pocket-cricket")
    return first_screen, multi_user


def first_boot(files):
    with Machine(files, network=True) as machine, Twin(machine) as twin:
        twin.agree(HOME, PATIENCE)
        ok("it boots to Home, with the battery's charge")
        assert not machine.pisugar.starts_on_charge
        ok("a charger will not start it")
        check(machine, "it_started_at_the_first_try", "the_game_has_the_real_devices_and_no_others")
        finish_booting(machine)
        check(machine, "cloud_init_ran_and_found_its_seed")
        machine.run("systemctl --no-block reboot")
        machine.wait_until_off()
        assert machine.pisugar.cuts_in is None
        ok("a reboot leaves the PiSugar's output on")


def a_day_with_no_network(files):
    with Machine(files) as machine, Twin(machine) as twin:
        twin.agree(HOME, PATIENCE)
        machine.run("not reached sysinit.target")
        check(machine, "it_started_at_the_first_try")
        first_screen, multi_user = finish_booting(machine)
        assert first_screen < multi_user / 2
        ok("with no network, the first screen takes under half the boot")
        twin.agree(HOME)

        twin.press(2, 5, 2, 2, 2, 2, expect="No-balls: 0%")
        twin.press(4, expect="Clock: off")  # the twin's clock is not the machine's
        twin.press(1, 2, 6, 1, expect="Toss")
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
        check(machine, "it_stopped_cleanly_at_shutdown")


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


if __name__ == "__main__":
    files = Path(sys.argv[1])
    make_device_tree(files)
    for trial in (first_boot, a_day_with_no_network, a_day_with_a_network, cuts):
        trial(files)
