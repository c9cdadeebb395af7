"""A copy of the project, as a ZIP or a folder, and which of several is to be installed."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ..errors import UserError

INSTALLER = "systemd/install.sh"
LARGEST_PROJECT = 50_000_000  # bytes, unpacked. It has to fit in memory.
TOO_LARGE = "it holds over the limit of 50 MB; download a fresh copy"


def files_of(folder: Path) -> list[Path]:
    """In order, and without hidden files or folders, which no install reads."""
    shown = sorted(folder.glob("[!.]*"))
    return [file for path in shown for file in (files_of(path) if path.is_dir() else [path])]


def is_too_large(folder: Path) -> bool:
    return sum(file.stat().st_size for file in files_of(folder)) > LARGEST_PROJECT


@contextmanager
def opened(copy: Path) -> Iterator[Path]:
    """The project that is in a ZIP or a folder. Raises `UserError` if there is none."""
    with TemporaryDirectory() as scratch:
        folder = copy if copy.is_dir() else _unpack(copy, Path(scratch))
        if is_too_large(folder):
            raise UserError(TOO_LARGE)
        installer = min(folder.rglob(INSTALLER), key=lambda path: len(path.parts), default=None)
        if installer is None:
            raise UserError("it is not Pocket Cricket; delete it, or copy the files inside it to this drive")
        yield installer.parents[1]


def _unpack(archive: Path, folder: Path) -> Path:
    try:
        with ZipFile(archive) as packed:
            if sum(member.file_size for member in packed.infolist()) > LARGEST_PROJECT:
                raise UserError(TOO_LARGE)
            for member in packed.infolist():
                member.filename = member.filename.replace("\\", "/")  # as some Windows tools write it
                packed.extract(member, folder)
    except UserError:
        raise
    except Exception as error:  # zipfile lets out whatever damage makes its decoders raise
        raise UserError(f"it cannot be unpacked ({error}); download and copy it again") from None
    return folder


def version(project: Path) -> str:
    try:
        return str(tomllib.loads((project / "pyproject.toml").read_text("utf-8"))["project"]["version"])
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError("its pyproject.toml is damaged; download and copy it again") from None


def choose(
    versions: Mapping[str, str], new: Collection[str], installed: str | None
) -> tuple[str | None, dict[str, str]]:
    """The name of the copy to install, if any, and for each other copy the reason why not.

    The highest version wins, and of equals, the latest that is `new`. `versions` has the oldest copy first.
    It takes `packaging` to compare two, and a new Pi may not have that.
    """
    if installed is None and len(versions) < 2:
        return next(iter(versions), None), {}
    from packaging.version import InvalidVersion, Version

    valid, reasons = {}, {}
    for name, text in versions.items():
        try:
            valid[name] = Version(text)
        except InvalidVersion:
            reasons[name] = f"{text[:20]!r} is not a version; download and copy it again"
    best = max(reversed(valid), key=lambda name: (valid[name], name in new), default=None)
    floor = Version(installed) if installed else None
    if best and floor and (valid[best] < floor or (valid[best] == floor and best not in new)):
        best = None
    for name, its in valid.items():
        if best and name != best:
            reasons[name] = f"it is version {its}, and {best} is {'higher' if its < valid[best] else 'newer'}"
        elif floor and its < floor:
            reasons[name] = f"it is version {its}, which might not open the saves of {floor}; delete it"
    return best, reasons
