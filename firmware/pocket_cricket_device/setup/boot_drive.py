"""What a builder has copied to the boot drive that looks like ours."""

import hashlib
import re
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from .projects import find_project, is_too_large


class Kind(Enum):
    PROJECT = auto()
    CONFIG = auto()
    WIFI = auto()
    STARTER = auto()
    UNKNOWN = auto()  # it looks like ours, and is none of those


OURS = r"pocket[-_ ]?cricket"
# Notepad and TextEdit add endings of their own. The first pattern that fits decides, and None is not ours.
NAMES = {
    r"\..*": None,  # macOS leaves a hidden companion to each file
    r"pocket-cricket-report.*\.txt|rpi-preseed\.toml|custom\.toml": None,
    r".*\.zip": Kind.PROJECT,
    r"(vendor-data|pocket-cricket-start).*": Kind.STARTER,
    rf"{OURS}.*\.(toml|txt|rtf)": Kind.CONFIG,
    r"network-config(\.txt)?": Kind.WIFI,
    rf".*{OURS}.*|.*\.toml(\..*)?|network[-_ ]?config.*": Kind.UNKNOWN,
}


class Item(NamedTuple):
    path: Path
    kind: Kind
    digest: str


def contents(drive: Path) -> dict[str, Item]:
    """Each file or folder there that looks like ours, by name, the oldest first."""
    paths = sorted(drive.iterdir(), key=lambda path: (path.stat().st_mtime, path.name))
    return {path.name: Item(path, kind, _digest(path)) for path in paths if (kind := _kind_of(path))}


def _kind_of(path: Path) -> Kind | None:
    if not path.is_dir():
        return _kind_of_name(path.name)
    if path.name.startswith((".", "__MACOSX")):
        return None
    if find_project(path):
        return Kind.PROJECT
    return Kind.UNKNOWN if any(_kind_of_name(each.name) for each in (path, *path.iterdir())) else None


def _kind_of_name(name: str) -> Kind | None:
    return next((kind for names, kind in NAMES.items() if re.fullmatch(names, name, re.IGNORECASE)), None)


def _digest(path: Path) -> str:
    """A folder's is that of its files. Whatever is too large or cannot be read is refused later, by name."""
    try:
        if path.is_file():
            with path.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest()
        if is_too_large(path):
            return "too large"
        files = sorted(filter(Path.is_file, path.rglob("[!.]*")))
        return hashlib.sha256(
            ascii([(file.relative_to(path), _digest(file)) for file in files]).encode()
        ).hexdigest()
    except OSError:
        return "unreadable"
