"""For install.sh: checks and stages the config file, and says what it asks for and changes.

The first line printed has the boot settings, and each later line is a note on a file that was offered.
"""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from smbus2 import SMBus

from ..errors import UserError
from ..hardware.board import I2C_PORT, USUAL_CONFIG, Board
from ..hardware.config import KEYS, blaming, board_or_default, parse_board, parse_settings, read_toml
from ..hardware.wiring import panel_answers

WORDS = {True: "yes", False: "no", None: ""}
KEPT = ("profile", "i2c_speed", "save_power")  # the installer's options, which are given once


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


class Staged(NamedTuple):
    text: str  # which is to replace the file in use
    board: Board
    notes: list[str]  # on each file that was offered


def stage(in_use: Path, offered: Sequence[Path], lines: list[str], answers: Callable[[int], bool]) -> Staged:
    """Take the last file offered that sets anything, and add the lines. `answers` probes for a panel."""
    chosen, notes = None, []
    for file in reversed(offered):
        if chosen:
            notes.append(f"{file}: not used, since {chosen.name} was newer")
            continue
        with blaming(file):
            if parse_settings(read_toml(file)):
                chosen = file
            else:
                notes.append(f"{file}: it sets nothing, so it changed nothing")
    old = _settings_in_use(in_use)
    with blaming(chosen or in_use):
        text = read_toml(chosen or in_use) if chosen or in_use.exists() else ""
        missing = [key for key in KEPT if key in old and key not in parse_settings(text)]
        for line in [*(f"{key} = {_as_toml(old[key])}" for key in missing), *lines]:
            text = with_setting(text, line)
        board = parse_board(text)
        if chosen:
            _check_panel_is_kept(board_or_default(in_use), board, answers)
            notes.append(f"{chosen}: {_changes(old, parse_settings(text))}")
    return Staged(text, board, notes)


def _settings_in_use(in_use: Path) -> dict[str, Any]:
    with suppress(OSError, UserError), blaming(in_use):
        return parse_settings(read_toml(in_use))
    return {}


def _as_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _changes(old: dict[str, Any], new: dict[str, Any]) -> str:
    changes = [
        f"{key} is now {_as_toml(new[key])}"
        if key in new
        else f"{key} is back to its default, from {_as_toml(old[key])}"
        for key in KEYS
        if old.get(key) != new.get(key)
    ]
    return "; ".join(changes) or "its settings were in use already"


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
    parser.add_argument("--config", type=Path, action="append", default=[])
    parser.add_argument("--line", action="append", default=[])
    options = parser.parse_args()
    answers = partial(panel_answers, partial(SMBus, I2C_PORT))
    try:
        text, board, notes = stage(USUAL_CONFIG, options.config, options.line, answers)
    except (UserError, OSError) as error:
        sys.exit(str(error))
    if text and (options.config or options.line):
        options.staged.write_text(text, "utf-8")
    print(WORDS[board.spi], board.i2c_speed or "", WORDS[board.save_power], sep=",")
    for note in notes:
        print(note)


if __name__ == "__main__":
    main()
