"""The PiSugar 3: its gauge, and the two things that we change. Its button is left as a hard cut."""

from smbus2 import SMBus

from pocket_cricket.common.messages import Charge

ADDRESS = 0x57
MODEL, MODE, CONTROL, DELAY, PROTECTION, MILLIVOLTS, PERCENT = 0x00, 0x01, 0x02, 0x09, 0x0B, 0x22, 0x2A
PLUGGED_IN, OUTPUT, STARTS_ON_CHARGE = 0x80, 0x20, 0x10  # bits of CONTROL
RUNNING_A_3 = (3, 0x0F)  # MODEL and MODE, as the maker's own updater checks them
UNLOCK, LOCK = 0x29, 0
SECONDS_TO_HALT = 5


def read(bus: SMBus) -> Charge | None:
    # Many clock modules have a memory chip at this address. Only a live cell reads as a live cell's voltage.
    high, low, percent, control = _registers(bus, MILLIVOLTS, MILLIVOLTS + 1, PERCENT, CONTROL)
    believable = 2500 <= (high << 8 | low) <= 4500 and percent <= 100
    if not believable:
        return None
    return Charge(percent, bool(control & PLUGGED_IN), cuts_power=_registers(bus, MODEL, MODE) == RUNNING_A_3)


def is_surely_there(bus: SMBus) -> bool:
    charge = read(bus)
    return charge is not None and charge.cuts_power


def starts_on_charge(bus: SMBus) -> bool:
    return bool(bus.read_byte_data(ADDRESS, CONTROL) & STARTS_ON_CHARGE)


def stay_off_on_charge(bus: SMBus) -> None:
    if starts_on_charge(bus) and is_surely_there(bus):
        _write(bus, CONTROL, _control(bus) & ~STARTS_ON_CHARGE)


def cut_output_soon(bus: SMBus) -> bool:
    """Whether it has taken the order. Without the delay it would cut at once."""
    _write(bus, DELAY, SECONDS_TO_HALT)
    if bus.read_byte_data(ADDRESS, DELAY) != SECONDS_TO_HALT:
        return False
    _write(bus, CONTROL, _control(bus) & ~(OUTPUT | STARTS_ON_CHARGE))
    return not _control(bus) & OUTPUT


def _registers(bus: SMBus, *registers: int) -> tuple[int, ...]:
    return tuple(bus.read_byte_data(ADDRESS, register) for register in registers)


def _control(bus: SMBus) -> int:
    """One misread bit, written back, could cut the power in the middle of a match."""
    first, second = _registers(bus, CONTROL, CONTROL)
    if first != second:
        raise OSError("the PiSugar's register read differently twice")
    return first


def _write(bus: SMBus, register: int, value: int) -> None:
    bus.write_byte_data(ADDRESS, PROTECTION, UNLOCK)
    try:
        bus.write_byte_data(ADDRESS, register, value)
    finally:
        bus.write_byte_data(ADDRESS, PROTECTION, LOCK)
