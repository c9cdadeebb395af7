"""Finds a Raspberry Pi's real pins."""

import os
import warnings
from contextlib import suppress
from pathlib import Path

from gpiozero import Device, Factory

from ..errors import UserError


def pi_5_chip(devices: Path = Path("/dev")) -> int | None:
    """Its number has changed from kernel to kernel, and gpiozero guesses 0 or 4."""
    try:
        import lgpio
    except ImportError:
        return None
    for device in devices.glob("gpiochip*"):
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label == "pinctrl-rp1":
                return number
    return None


def find_pins() -> Factory:
    try:
        if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") == "lgpio" and (chip := pi_5_chip()) is not None:
            from gpiozero.pins.lgpio import LGPIOFactory

            return LGPIOFactory(chip)
        # gpiozero warns of each back end that it tries on the way to one that works.
        with warnings.catch_warnings(action="ignore"):
            Device.ensure_pin_factory()
    except Exception as error:  # a named back end may raise anything, lgpio's own error included
        raise UserError(
            f"no Raspberry Pi pins here ({str(error).rstrip('!')}); "
            "to play in a terminal, use `pocket-cricket play`"
        ) from None
    return Device.pin_factory
