"""What kind of file system a folder is on."""

from pathlib import Path
from typing import NamedTuple


class Mount(NamedTuple):
    kind: str = ""
    read_only: bool = False

    @property
    def lasting(self) -> bool:
        """Whether what is written survives a reboot. Raspberry Pi OS's read-only mode is an overlay."""
        return self.kind not in ("overlay", "tmpfs", "ramfs")


def mount_of(folder: Path, table: Path = Path("/proc/mounts")) -> Mount:
    folder, found, deepest = folder.resolve(), Mount(), ""
    for line in table.read_text(errors="replace").splitlines() if table.exists() else ():
        _, point, kind, options, *_ = line.split()
        # Of several on one point, the last is on top.
        if len(point) >= len(deepest) and folder.is_relative_to(point.replace(r"\040", " ")):
            found, deepest = Mount(kind, "ro" in options.split(",")), point
    return found
