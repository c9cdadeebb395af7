"""Battery gauges for the mock bus."""

from player import Player
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.pisugar import PiSugar
from pocket_cricket_device.mock.rig import MockWiring


class Registers(dict):
    def read(self, register, length):
        return self.get(register, bytes(length))

    def write(self, register, value):
        raise AssertionError("it is not ours to write to")


def pisugar(percent, plugged_in=False):
    return {0x57: PiSugar(percent, plugged_in)}


def ups(volts, shunt=-900):
    return {
        0x43: Registers(
            {0x02: (round(volts / 0.004) << 3 | 2).to_bytes(2), 0x01: shunt.to_bytes(2, signed=True)}
        )
    }


def on_battery(gauges):
    wiring = MockWiring(Board())
    wiring.bus.gauges = gauges
    return Player(wiring=wiring).unchecked()
