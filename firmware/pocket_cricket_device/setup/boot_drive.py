"""What a builder has copied to the boot drive, and the project in its ZIP."""

import hashlib
import re
import tomllib
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..errors import UserError

ZIP, CONFIG, WIFI = "zip", "config", "wifi"
# Notepad and TextEdit add endings of their own. macOS leaves a companion to each file, which begins "._".
NAMES = {
    ZIP: r"[^.].*\.zip",
    CONFIG: r"pocket-cricket(?!-report).*\.(toml|txt|rtf)",
    WIFI: r"network-config(\.txt)?",
}
INSTALLER = "systemd/install.sh"
LARGEST_PROJECT = 50_000_000  # bytes, unpacked. It has to fit in memory.


def contents(drive: Path) -> dict[str, str]:
    """The name and digest of each file there that concerns us, oldest first."""
    files = sorted(filter(Path.is_file, drive.iterdir()), key=lambda file: (file.stat().st_mtime, file.name))
    return {file.name: _digest(file) for file in files if kind_of(file.name)}


def kind_of(name: str) -> str:
    return next((kind for kind, names in NAMES.items() if re.fullmatch(names, name, re.IGNORECASE)), "")


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def unpack(archive: Path, folder: Path) -> Path:
    """Unpack a ZIP into the folder, and return the project, however deep it lies."""
    try:
        with ZipFile(archive) as packed:
            if sum(member.file_size for member in packed.infolist()) > LARGEST_PROJECT:
                raise UserError(f"{archive.name} holds over the limit of 50 MB; download a fresh copy")
            packed.extractall(folder)
    except (BadZipFile, EOFError, OSError, RuntimeError, zlib.error) as error:
        raise UserError(f"{archive.name} cannot be unpacked ({error}); download and copy it again") from None
    installer = min(folder.rglob(INSTALLER), key=lambda path: len(path.parts), default=None)
    if installer is None:
        raise UserError(f"{archive.name} is not Pocket Cricket; delete it")
    return installer.parents[1]


def version(project: Path) -> str:
    try:
        return str(tomllib.loads((project / "pyproject.toml").read_text("utf-8"))["project"]["version"])
    except (OSError, ValueError, KeyError):
        raise UserError("the project's pyproject.toml is damaged; download and copy it again") from None


def is_older(project: Path, other: Path) -> bool:
    ours, theirs = ([*map(int, re.findall(r"\d+", version(each)))] for each in (project, other))
    return ours < theirs
