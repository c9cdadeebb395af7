"""Opens the buses that a board's panel and battery are on."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import smbus2
from gpiozero import Factory, OutputDevice
from luma.core.interface.serial import i2c, spi

from .board import I2C_PORT, SPI_DC, SPI_RESET, Board

COMMANDS, NOTHING = 0x00, 0xE3  # the control byte that begins commands, and both chips' command to do nothing


def panel_answers(open_i2c: Callable[[], smbus2.SMBus], address: int) -> bool:
    """Whether a panel is at this I2C address. Asking does not disturb a game that is drawing on it."""
    with suppress(OSError), open_i2c() as bus:
        bus.write_i2c_block_data(address, COMMANDS, [NOTHING])
        return True
    return False


class Serial(Protocol):
    """luma's transport to a panel."""

    def command(self, *command: int) -> None: ...
    def data(self, data: bytearray) -> None: ...
    def cleanup(self) -> None: ...


class _Outputs:
    """The little of RPi.GPIO that luma's SPI needs, on gpiozero, so that one library owns every pin."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._pins: dict[int, OutputDevice] = {}

    def setup(self, pin: int, mode: str) -> None:
        if pin not in self._pins:
            self._pins[pin] = OutputDevice(pin, pin_factory=self._factory)

    def output(self, pin: int, level: int) -> None:
        self._pins[pin].value = level


class Wiring:
    def __init__(self, board: Board, pins: Factory, spi_device: Any = None) -> None:
        """luma opens the real SPI device, unless it is given another."""
        self.board, self.pins, self.spi_device = board, pins, spi_device
        self._outputs = _Outputs(pins)

    def open_panel(self) -> Serial:
        serial: Serial
        if self.board.spi:
            resets = {"reset_hold_time": 0.001, "reset_release_time": 0.001}
            # The SH1106's clock cycle is 250 ns at the least.
            serial = spi(
                self.spi_device,
                self._outputs,
                bus_speed_hz=4_000_000,
                gpio_DC=SPI_DC,
                gpio_RST=SPI_RESET,
                **resets,
            )
        else:
            serial = i2c(port=I2C_PORT, address=self.board.address)
        return serial

    def open_i2c(self) -> smbus2.SMBus:
        return smbus2.SMBus(I2C_PORT)
