"""The system's last act when it powers off: a halted Pi would otherwise drain the cell."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from smbus2 import SMBus

from ..errors import UserError
from ..hardware import pisugar
from ..hardware.board import I2C_PORT, USUAL_CONFIG, BatteryType
from ..hardware.config import read_board

TRIES, PAUSE = 10, 0.1


def switch_off(battery: BatteryType, open_bus: Callable[[], SMBus], sleep: Callable[[float], None]) -> None:
    if battery in (BatteryType.AUTO, BatteryType.PISUGAR_3):
        for _ in range(TRIES):
            with suppress(OSError), open_bus() as bus:
                if pisugar.is_surely_there(bus) and pisugar.cut_output_soon(bus):
                    return
            sleep(PAUSE)


def battery_in(config: Path) -> BatteryType:
    try:
        return read_board(config).battery
    except (UserError, OSError):  # a file with a mistake, or as is usual, no file
        return BatteryType.AUTO


if __name__ == "__main__":
    switch_off(battery_in(USUAL_CONFIG), partial(SMBus, I2C_PORT), time.sleep)
