"""The system's last act when it powers off: a halted Pi would otherwise drain the cell."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from smbus2 import SMBus

from ..hardware import pisugar
from ..hardware.board import I2C_PORT, USUAL_CONFIG, BatteryType
from ..hardware.config import board_or_default

TRIES, PAUSE = 10, 0.1


def switch_off(battery: BatteryType, open_bus: Callable[[], SMBus], sleep: Callable[[float], None]) -> None:
    if battery in (BatteryType.AUTO, BatteryType.PISUGAR_3):
        for _ in range(TRIES):
            with suppress(OSError), open_bus() as bus:
                if pisugar.is_surely_there(bus) and pisugar.cut_output_soon(bus):
                    return
            sleep(PAUSE)


if __name__ == "__main__":
    switch_off(board_or_default(USUAL_CONFIG).battery, partial(SMBus, I2C_PORT), time.sleep)
