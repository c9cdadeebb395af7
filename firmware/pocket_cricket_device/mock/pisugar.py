"""A PiSugar 3, as its maker's register list describes it. The numbers are not shared with the driver."""


class PiSugar:
    address = 0x57

    def __init__(self, percent: int = 80, plugged_in: bool = False) -> None:
        self.registers = bytearray(256)
        self.registers[0x00:0x03] = 3, 0x0F, 0x7C | plugged_in << 7
        self.registers[0x22:0x24] = (3700).to_bytes(2)
        self.registers[0x2A] = percent
        self.cuts_in: int | None = None  # seconds, once it has been told to cut its output

    @property
    def starts_on_charge(self) -> bool:
        return bool(self.registers[0x02] & 0x10)

    def read(self, register: int, length: int) -> bytes:
        return bytes(self.registers[register : register + length])

    def write(self, register: int, value: int) -> None:
        if register == 0x0B:
            self.registers[register] = value == 0x29
        elif self.registers[0x0B]:
            self.registers[register] = value
            if register == 0x02 and not value & 0x04:
                self.cuts_in = 0
            elif register == 0x02 and not value & 0x20:
                self.cuts_in = self.registers[0x09]
