"""Stand-ins for `smbus2.SMBus` and `spidev.SpiDev`, so that luma runs the code that it runs on a Pi."""

import errno
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from smbus2 import i2c_msg

from ..hardware.board import PANEL_ADDRESSES
from .chips import Chip

NO_ANSWER = getattr(errno, "EREMOTEIO", errno.EIO)  # the Pi's word for it exists on Linux alone


class Module(Protocol):
    """A battery module."""

    def read(self, register: int, length: int) -> bytes: ...
    def write(self, register: int, value: int) -> None: ...


class Bus(AbstractContextManager["Bus"]):
    def __init__(self, chip: Chip, address: int | None = PANEL_ADDRESSES[0]) -> None:
        """A panel with no address is on SPI, and does not answer here."""
        self.chip, self.address = chip, address
        self.connected = True
        self.bytes_sent = 0  # to the panel, addresses and control bytes included
        self.gauges: dict[int, Module] = {}  # by address

    def __exit__(self, *_: object) -> None:
        pass

    def close(self) -> None:
        pass

    def unplug(self) -> None:
        """Pull the panel off. It forgets its set-up and its picture."""
        self.connected = False
        self.chip.power_on()

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self._write(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: i2c_msg) -> None:
        for message in messages:
            self._write(message.addr, bytes(message))

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        self._expect(address in self.gauges)
        return list(self.gauges[address].read(register, length))

    def read_byte_data(self, address: int, register: int) -> int:
        return self.read_i2c_block_data(address, register, 1)[0]

    def write_byte_data(self, address: int, register: int, value: int) -> None:
        self._expect(address in self.gauges)
        self.gauges[address].write(register, value)

    def _write(self, address: int, message: bytes) -> None:
        self._expect(address == self.address and self.connected)
        self.bytes_sent += 1 + len(message)
        {0x00: self.chip.commands, 0x40: self.chip.data}[message[0]](message[1:])

    @staticmethod
    def _expect(answered: bool) -> None:
        if not answered:
            raise OSError(NO_ANSWER, os.strerror(NO_ANSWER))


class SpiDevice:
    """The same panel on SPI, where a pin and not a control byte tells data from commands."""

    def __init__(self, bus: Bus, is_data: Callable[[], bool]) -> None:
        self._bus, self._is_data = bus, is_data

    def open(self, port: int, device: int) -> None:
        pass

    def close(self) -> None:
        pass

    def writebytes(self, data: Sequence[int]) -> None:
        self._bus.bytes_sent += len(data)
        (self._bus.chip.data if self._is_data() else self._bus.chip.commands)(data)
