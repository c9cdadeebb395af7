"""`make card`: writes the files that go on a card's boot drive, to dist/card or the folder given.

It needs only Python, and the same sources give the same bytes on any system.
"""

import shutil
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile, ZipInfo

PROJECT = Path(__file__).resolve().parents[1]
NEEDED = ("pyproject.toml", "README.md", "LICENSE", "pocket_cricket/**/*", "firmware/**/*", "systemd/*")
NOT_NEEDED = ("make_card.py", "pocket-cricket-server.service")
UNIX, READABLE = 3, 0o100644


def sources() -> list[str]:
    """The paths of what an install needs, in order."""
    files = (file for pattern in NEEDED for file in PROJECT.glob(pattern) if file.is_file())
    paths = (file.relative_to(PROJECT) for file in files if file.name not in NOT_NEEDED)
    return sorted(path.as_posix() for path in paths if not any(map(_is_litter, path.parts)))


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.endswith(("~", "__pycache__", ".egg-info"))


def write_card(folder: Path) -> None:
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    name = f"pocket-cricket-{version}"
    folder.mkdir(parents=True, exist_ok=True)
    for earlier in folder.glob("pocket-cricket-*.zip"):
        earlier.unlink()
    for file in (PROJECT / "systemd/card").glob("[!.]*"):
        shutil.copyfile(file, folder / file.name)
    # Not compressed, since one zlib's bytes differ from another's.
    with ZipFile(folder / f"{name}.zip", "w") as archive:
        for path in sources():
            member = ZipInfo(f"{name}/{path}")
            member.create_system, member.external_attr = UNIX, READABLE << 16
            archive.writestr(member, (PROJECT / path).read_bytes())


if __name__ == "__main__":
    card = Path(sys.argv[1]) if sys.argv[1:] else PROJECT / "dist/card"
    write_card(card)
    print(f"Copy everything in {card} to the card's bootfs drive.")
