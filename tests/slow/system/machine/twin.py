"""Presses each key on the machine and on mock hardware too, and holds the two panels to the same pixels."""

import time
from random import Random

from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.pisugar import PiSugar
from pocket_cricket_device.mock.rig import MockWiring, VirtualRig

SEED = 1  # inside.sh gives the machine the same
TAP = 0.06
SETTLED = 9  # seconds, by which the scorer has its faces back, and before a locked panel goes off
GUARD = 1.0  # a new screen takes no choice at first


class Twin:
    def __init__(self, machine):
        self.machine = machine
        wiring = MockWiring(Board())
        wiring.bus.gauges[PiSugar.address] = PiSugar()
        self.rig = VirtualRig(wiring, machine.files / "twin", Random(SEED))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.rig.picture().save(self.machine.files / "twin.png")
        self.rig.close()

    @property
    def frame(self):
        return self.rig.handheld.frame

    def agree(self, words="", seconds=60):
        """Waits for the machine to show what the twin has come to rest on, which must have these words."""
        self.rig.wait(SETTLED)
        assert words in " ".join(self.frame.words), self.frame.words
        picture, chip = self.rig.picture(), self.machine.bus.chip
        self.machine.until(lambda: chip.picture() == picture, f"the screen {self.frame.words}", seconds)
        time.sleep(GUARD)

    def press(self, *keys, expect=""):
        for place, key in enumerate(keys, 1):
            self.hold([key], TAP, expect if place == len(keys) else "")

    def hold(self, keys, seconds, expect=""):
        self.rig.hold(keys, seconds)
        self.machine.hold(keys, seconds)
        self.agree(expect)

    def rehearse(self, key):
        """Presses a key on the twin alone, and returns the pictures in which the match has moved on."""
        before, old, new = self.frame.match, {self.rig.picture().tobytes()}, set()

        def note():
            (old if self.frame.match == before else new).add(self.rig.picture().tobytes())

        self.rig.after_step = note
        self.rig.press(key)
        self.rig.wait(SETTLED)
        self.rig.after_step = lambda: None
        return new - old
