"""Finds and reads the battery's gauge."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from math import inf

from smbus2 import SMBus

from pocket_cricket.common.messages import Charge

from . import pisugar
from .board import BatteryType

INA219 = 0x43
READ_EVERY, SEEK_EVERY = 20.0, 120.0
MISSES_BORNE = 3

# A lithium cell's voltage falls slowly and then all at once. A straight line would warn with minutes left.
CURVE = ((3.0, 0), (3.3, 4), (3.5, 15), (3.6, 35), (3.8, 70), (4.2, 100))


def _pisugar(bus: SMBus) -> Charge | None:
    charge = pisugar.read(bus)
    with suppress(OSError):  # it is tried again at the next reading
        pisugar.stay_off_on_charge(bus)
    return charge


def _waveshare(bus: SMBus) -> Charge | None:
    volts = (int.from_bytes(bus.read_i2c_block_data(INA219, 0x02, 2)) >> 3) * 0.004
    charging = int.from_bytes(bus.read_i2c_block_data(INA219, 0x01, 2), signed=True) > 0
    if not 2.5 <= volts <= 4.5:
        return None
    volts = min(max(volts, CURVE[0][0]), CURVE[-1][0])
    (low, empty), (high, full) = next(pair for pair in pairwise(CURVE) if volts <= pair[1][0])
    return Charge(round(empty + (full - empty) * (volts - low) / (high - low)), charging)


READERS = {
    BatteryType.AUTO: (_pisugar, _waveshare),
    BatteryType.NONE: (),
    BatteryType.PISUGAR_3: (_pisugar,),
    BatteryType.WAVESHARE_UPS_C: (_waveshare,),
}


class Gauge:
    def __init__(self, kind: BatteryType, open_bus: Callable[[], SMBus]) -> None:
        self._readers: tuple[Callable[[SMBus], Charge | None], ...] = READERS[kind]
        self._open_bus = open_bus
        self.misses = 0  # in a row

    @property
    def interval(self) -> float:
        """Until the next reading. A gauge that is silent may yet answer: its spring pins come and go."""
        if not self._readers:
            return inf
        return READ_EVERY if self.misses < MISSES_BORNE else SEEK_EVERY

    def read(self) -> Charge | None:
        """The charge, or None if there is no believable answer."""
        for reader in self._readers:
            try:
                with self._open_bus() as bus:
                    charge = reader(bus)
            except OSError:
                continue
            if charge:
                self._readers, self.misses = (reader,), 0
                return charge
        self.misses += 1
        return None
