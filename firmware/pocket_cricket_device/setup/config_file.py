"""For install.sh: checks and stages the config file, and prints the boot settings that it asks for."""

import argparse
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import tomlkit
from smbus2 import SMBus

from ..errors import UserError
from ..hardware.board import I2C_PORT, USUAL_CONFIG, Board
from ..hardware.config import blaming, parse_board, parse_settings, read_board, read_toml
from ..hardware.wiring import panel_answers

WORDS = {True: "yes", False: "no", None: ""}


def with_setting(text: str, line: str) -> str:
    """The text with this top-level `key = value` line in force, and all else kept, comments included."""
    key, value = line.split(" = ")
    settings = parse_settings(text)
    if key not in settings:
        return f"{line}\n{text}"
    if settings[key] == parse_settings(line)[key]:
        return text
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError:
        raise UserError(f"cannot write {line}; edit the file by hand") from None
    as_spelt = next(name for name in document if name.lower() == key)
    document[as_spelt] = tomlkit.value(value)
    return document.as_string()


def stage(
    in_use: Path, offered: Path | None, lines: list[str], answers: Callable[[int], bool]
) -> tuple[str, Board]:
    """The text that is to replace the file in use, and its board. `answers` probes an address for a panel."""
    source = offered or in_use
    with blaming(source):
        text = read_toml(source) if offered or in_use.exists() else ""
        if offered and "profile" not in parse_settings(text):
            lines = [*_profile_line(in_use), *lines]
        for line in lines:
            text = with_setting(text, line)
        board = parse_board(text)
        if offered:
            _check_panel_is_kept(_board_in_use(in_use), board, answers)
    return text, board


def _profile_line(in_use: Path) -> Iterator[str]:
    with suppress(OSError, UserError, tomllib.TOMLDecodeError):
        if profile := parse_settings(read_toml(in_use)).get("profile"):
            yield f'profile = "{profile}"'


def _board_in_use(in_use: Path) -> Board:
    try:
        return read_board(in_use)
    except (OSError, UserError):
        return Board()


def _check_panel_is_kept(old: Board, new: Board, answers: Callable[[int], bool]) -> None:
    """Refuse to leave a panel that may be working, except for one that answers. SPI never answers."""
    if new.spi:
        if not old.spi and answers(old.address):
            raise UserError("its profile has an SPI panel, but the I2C one is still fitted; check profile")
    elif not answers(new.address) and (old.spi or answers(old.address)):
        raise UserError(f"no I2C panel answers at {new.address:#x}; check profile and panel.address")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("staged", type=Path)
    parser.add_argument("--config", type=Path)
    parser.add_argument("--line", action="append", default=[])
    options = parser.parse_args()
    answers = partial(panel_answers, partial(SMBus, I2C_PORT))
    try:
        text, board = stage(USUAL_CONFIG, options.config, options.line, answers)
    except (UserError, OSError) as error:
        sys.exit(str(error))
    if options.config or options.line:
        options.staged.write_text(text, "utf-8")
    print(WORDS[board.spi], board.i2c_speed or "", WORDS[board.save_power], sep=",")


if __name__ == "__main__":
    main()
