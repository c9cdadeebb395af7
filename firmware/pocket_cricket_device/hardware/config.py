"""The builder's optional TOML file. docs/configuration.md describes it."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pocket_cricket.common.settings import PanelType
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.engine.players import for_a_person

from ..errors import UserError
from ..input_files import read_text
from .board import PANEL_ADDRESSES, PROFILES, SPI_DC, SPI_RESET, BatteryType, Board

LONGEST_FILE, LONGEST_LINE = 20_000, 1000
SLOWEST_I2C, FASTEST_I2C = 10_000, 400_000  # hertz
TAKEN = {0: "a HAT's ID", 1: "a HAT's ID", 2: "I2C", 3: "I2C", 14: "the serial port", 15: "the serial port"}
TAKEN_BY_SPI = dict.fromkeys((7, 8, 9, 10, 11, SPI_DC, SPI_RESET), "the SPI panel")

# TextEdit curls a quote as it is typed. One that opens or closes a value is meant to be straight.
CURLED = re.compile(r"(?:^|[=\[,])[ \t]*[“”„«»‘’‚]|[“”«»‘’](?=[ \t]*(?:[,\]#\r]|$))", re.MULTILINE)  # noqa: RUF001
STRAIGHT = str.maketrans("“”„«»‘’‚", '"' * 5 + "'" * 3)  # noqa: RUF001
ODD_SPACES = str.maketrans("\xa0\u2028", " \n")  # what Option-Space and Control-Return type


def read_board(path: Path) -> Board:
    with blaming(path):
        return parse_board(read_toml(path))


def board_or_default(path: Path) -> Board:
    """The usual board if the file has a mistake, or is not there."""
    try:
        return read_board(path)
    except (OSError, UserError):
        return Board()


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn any mistake that is found inside into a `UserError` that names this file."""
    try:
        yield
    except tomllib.TOMLDecodeError as error:
        if "overwrite" in str(error):
            raise UserError(f"{path}: {error}; a setting is given twice, so keep only one line") from None
        raise UserError(f'{path}: {error}; write lines like profile = "pocket" or flip = true') from None
    except RecursionError:
        raise UserError(f"{path}: its brackets nest too deeply") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def read_toml(path: Path) -> str:
    """The file's text as plain TOML, without TextEdit's formatting and curled quotes."""
    text = _within_limits(read_text(str(path)))
    if text.startswith("{\\rtf"):
        text = _within_limits(_as_seen(text))
    text = text.translate(ODD_SPACES)
    straightened = CURLED.sub(lambda found: found[0].translate(STRAIGHT), text)
    if straightened != text and _is_toml(text) and not _is_toml(straightened):
        return text  # its curled quotes are part of a name
    return straightened


def _as_seen(rich_text: str) -> str:
    """The text that an editor shows. striprtf would add a link's address to it, so that is unmarked first."""
    from striprtf.striprtf import rtf_to_text

    unlinked = re.sub(r'HYPERLINK(?=\s")', "", rich_text, flags=re.IGNORECASE)
    try:
        text: str = rtf_to_text(unlinked, errors="replace")  # type: ignore[no-untyped-call]
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise UserError("its rich text is damaged; save it again, as plain text") from None
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji comes in two halves


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _within_limits(text: str) -> str:
    """tomllib takes minutes over a very long dotted key, and Python refuses a very long number."""
    if len(text) > LONGEST_FILE:
        raise UserError(f"the file is over the limit of {LONGEST_FILE:,} characters")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise UserError(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
    return text


def parse_settings(text: str) -> dict[str, Any]:
    """The settings that this text gives, under their names in `KEYS`."""
    flat: dict[str, Any] = {}
    for name, value in tomllib.loads(text).items():
        inner = (
            {f"{name}.{key}": item for key, item in value.items()}
            if isinstance(value, dict)
            else {name: value}
        )
        for key, item in inner.items():
            if key.lower() in flat:
                raise UserError(f"{key} is set twice; remove one")
            flat[key.lower()] = item
    for key in flat:
        if key not in KEYS:
            raise UserError(f"{key} is not a setting; {_mend_for(key)}")
    return flat


def _mend_for(key: str) -> str:
    if key.rpartition(".")[2] in KEYS:
        return f"move {key.rpartition('.')[2]} above the first [section]"
    close = [known for known in KEYS if known.endswith(f".{key}")] or get_close_matches(key, KEYS, 1)
    return f"did you mean {close[0]}?" if close else f"the settings are {', '.join(KEYS)}"


def parse_board(text: str) -> Board:
    given = parse_settings(text)
    profile = PROFILES[profile_name(given.get("profile", "pocket"))]
    keys = given.get("pins.keys", list(profile.keys))
    if not isinstance(keys, list) or len(keys) != len(profile.keys):
        raise UserError(f"pins.keys must list six pins, for keys 1 to 6, such as {list(profile.keys)}")
    changes = {field: read(given[key]) for key, (field, read) in SETTINGS.items() if key in given}
    board = replace(profile, **changes)
    _check_pins(board)
    return board


def _one_of(key: str, value: object, allowed: Collection[str]) -> str:
    word = str(value).strip().lower()
    if word not in allowed:
        raise UserError(f"{key} cannot be {value!r}; use one of {', '.join(allowed)}")
    return word


def _is_true(key: str, value: object) -> bool:
    return _one_of(key, value, ("true", "false")) == "true"


def profile_name(value: object) -> str:
    return _one_of("profile", value, PROFILES)


def i2c_speed(value: object) -> int:
    word = str(value)
    if not (word.isdecimal() and SLOWEST_I2C <= int(word) <= FASTEST_I2C):
        raise UserError(
            f"i2c_speed cannot be {value!r}; give hertz from {SLOWEST_I2C} to {FASTEST_I2C}, such as 100000"
        )
    return int(word)


def _server(value: object) -> str:
    try:
        address = urlsplit(str(value).strip())
        if address.scheme in ("http", "https") and address.hostname and address.port != 0:
            return address.geturl()
    except ValueError:
        pass
    raise UserError(f'server cannot be {value!r}; give an address such as "https://cricket.example.org"')


def _names(value: object) -> tuple[Name, ...]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise UserError('names must be a list of quoted names, such as ["Gran", "The Twins"]')
    names = []
    for name in value:
        try:
            names.append(for_a_person(Name.typed(name)))
        except BadName as error:
            raise UserError(f"names cannot hold {name.strip()!r}: {error}") from None
    return tuple(names)


def _address(value: Any) -> int:
    if value in (0x78, 0x7A):
        raise UserError(f"panel.address: a module marked {value:#x} is at {value >> 1:#x}; write that")
    word = hex(value) if type(value) is int else value
    return int(_one_of("panel.address", word, list(map(hex, PANEL_ADDRESSES))), 16)


# What may be changed in a profile: each setting's field of `Board`, and what reads its value.
SETTINGS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "battery": ("battery", lambda value: BatteryType(_one_of("battery", value, list(BatteryType)))),
    "server": ("server", _server),
    "names": ("names", _names),
    "i2c_speed": ("i2c_speed", i2c_speed),
    "save_power": ("save_power", lambda value: _is_true("save_power", value)),
    "pins.keys": ("keys", tuple),
    "pins.buzzer": ("buzzer", lambda value: None if str(value).lower() in ("none", "false") else value),
    "panel.type": ("panel", lambda value: PanelType(_one_of("panel.type", value, list(PanelType)))),
    "panel.address": ("address", _address),
    "panel.flip": ("flip", lambda value: _is_true("panel.flip", value)),
}
KEYS = ("profile", *SETTINGS)


def _check_pins(board: Board) -> None:
    taken = TAKEN | (TAKEN_BY_SPI if board.spi else {})
    uses = {f"key {key}": pin for key, pin in board.key_pins.items()}
    uses |= {} if board.buzzer is None else {"the buzzer": board.buzzer}
    for use, pin in uses.items():
        if type(pin) is not int or not 0 <= pin <= 27:
            raise UserError(
                f"pins: {use} cannot be on {pin!r}; give a BCM number from 4 to 27, not a place on the header"
            )
    for use, pin in uses.items():
        if pin in taken:
            free = ", ".join(str(n) for n in range(28) if n not in taken and n not in uses.values())
            raise UserError(f"pins: {use} is on {pin}, which {taken[pin]} uses; these are free: {free}")
        taken[pin] = use
