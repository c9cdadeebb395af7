"""The one pin table: what is wired to what, on each board. Pins are BCM numbers."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pocket_cricket.common.messages import CAPS, Equipment
from pocket_cricket.common.settings import PanelType
from pocket_cricket.engine.names import Name

USUAL_CONFIG = Path("/etc/pocket-cricket.toml")
I2C_PORT = 1
PANEL_ADDRESSES = (0x3C, 0x3D)
SPI_DC, SPI_RESET = 24, 25


class BatteryType(StrEnum):
    AUTO = "auto"
    NONE = "none"
    PISUGAR_3 = "pisugar3"
    WAVESHARE_UPS_C = "waveshare-ups-c"


@dataclass(frozen=True)
class Board:
    """One build of the handheld. The defaults are those of our own."""

    keys: tuple[int, ...] = (17, 27, 22, 5, 6, 26)  # for keys 1 to 6; each joins its pin to ground
    buzzer: int | None = 12
    keycaps: str = CAPS
    stick: tuple[tuple[int, int], ...] = ()  # a joystick's opposite pins
    spi: bool = False
    upside_down: bool = False  # how the panel is mounted
    address: int = PANEL_ADDRESSES[0]
    usual_panel: PanelType = PanelType.SH1106
    panel: PanelType | None = None  # these two are left to the device's settings unless given
    flip: bool | None = None
    battery: BatteryType = BatteryType.AUTO
    server: str | None = None
    hotspot: bool = False  # never on a laptop, whose own Wi-Fi it would take
    names: tuple[Name, ...] = ()
    i2c_speed: int | None = None  # these two are for the installer, which keeps what it has unless given
    save_power: bool | None = None

    @property
    def key_pins(self) -> dict[int, int]:
        return dict(enumerate(self.keys, 1))

    def key_pins_when(self, flipped: bool) -> dict[int, int]:
        """Turn the handheld round, and its joystick's left is right."""
        opposite = {a: b for pair in self.stick for a, b in (pair, pair[::-1])} if flipped else {}
        return {key: opposite.get(pin, pin) for key, pin in self.key_pins.items()}

    @property
    def equipment(self) -> Equipment:
        buzzer = self.buzzer is not None
        return Equipment(
            server=self.server,
            hotspot=self.hotspot,
            keycaps=self.keycaps,
            names=self.names,
            buzzer=buzzer,
            usual_panel=self.usual_panel,
            fixed_panel=self.panel,
            fixed_flip=self.flip,
        )


# On the ready-made boards each numbered button keeps its number, and the joystick makes up the six.
# Keys 1 and 6 are never both on the stick, which could not hold the unlocking chord.
PROFILES = {
    "pocket": Board(),
    "adafruit-bonnet": Board(
        (27, 17, 23, 22, 5, 6), None, "⇦⇧⇨⇩⑤⑥", ((27, 23), (17, 22)), panel=PanelType.SSD1306
    ),
    "waveshare-hat": Board(
        (21, 20, 16, 5, 19, 26),
        None,
        "①②③⇦⇩⇨",
        ((5, 26), (6, 19)),
        spi=True,
        upside_down=True,
        panel=PanelType.SH1106,
    ),
}
