"""What a builder has copied to the boot drive that looks like ours."""

import hashlib
import re
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from .projects import INSTALLER, files_of, is_too_large


class FileKind(Enum):
    PROJECT = auto()
    CONFIG = auto()
    WIFI = auto()
    STARTER = auto()
    UNKNOWN = auto()  # it looks like ours, and is none of those


# Notepad and TextEdit add endings of their own. The first pattern that fits decides, and None is not ours.
NAMES = {
    r"pocket-cricket-report.*|rpi-preseed\.toml|custom\.toml": None,
    r".*\.zip": FileKind.PROJECT,
    r"(vendor-data|pocket-cricket-start).*": FileKind.STARTER,
    r"pocket[-_ ]?cricket.*\.(toml|txt|rtf)": FileKind.CONFIG,
    r"network-config(\.txt)?": FileKind.WIFI,
    r".*cric?ket.*|.*\.toml(\..*)?|network.?config.*|wpa_supplicant.*": FileKind.UNKNOWN,
}
DEEPEST = 4  # folders within folders
TEMPLATE = "systemd/card/pocket-cricket.toml"


class Item(NamedTuple):
    path: Path
    kind: FileKind
    digest: str


def contents(drive: Path) -> dict[str, Item]:
    """Each file or folder there that looks like ours, by its path on the drive, the oldest first."""
    found = sorted(_survey(drive, DEEPEST), key=lambda each: (each[0].stat().st_mtime, each[0]))
    return {path.relative_to(drive).as_posix(): Item(path, kind, _digest(path)) for path, kind in found}


def _survey(folder: Path, depth: int) -> Iterator[tuple[Path, FileKind]]:
    """Looks inside other folders too, since somebody may copy the one that has the files."""
    for path in folder.iterdir():
        kind = _kind_of_name(path.name)
        if path.name.startswith((".", "__MACOSX")):  # macOS leaves a hidden companion to each file
            continue
        if not path.is_dir():
            if kind:  # the installer looks for the Wi-Fi at the top alone
                yield path, FileKind.UNKNOWN if kind is FileKind.WIFI and depth < DEEPEST else kind
        elif (path / INSTALLER).exists():
            yield path, FileKind.PROJECT
            if _was_edited(path / TEMPLATE):
                yield path / TEMPLATE, FileKind.CONFIG
        elif any((path / part).exists() for part in ("pyproject.toml", "pocket_cricket", "install.sh")):
            yield path, FileKind.UNKNOWN  # part of a project
        elif depth > 1 and (inside := list(_survey(path, depth - 1))):
            yield from inside
        elif kind:
            yield path, FileKind.UNKNOWN


def _was_edited(template: Path) -> bool:
    """As it comes, it has nothing but comments."""
    return template.is_file() and bool(re.search(rb"(?m)^[ \t]*[A-Za-z\[]", template.read_bytes()))


def _kind_of_name(name: str) -> FileKind | None:
    return next((kind for names, kind in NAMES.items() if re.fullmatch(names, name, re.IGNORECASE)), None)


def _digest(path: Path) -> str:
    """A folder's is that of its files. Whatever is too large or cannot be read is refused later, by name."""
    try:
        if path.is_file():
            with path.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest()
        if is_too_large(path):
            return "too large"
        files = files_of(path)
        return hashlib.sha256(
            ascii([(file.relative_to(path), _digest(file)) for file in files]).encode()
        ).hexdigest()
    except OSError:
        return "unreadable"
