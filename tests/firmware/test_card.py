"""The files that go on a card: `make card`, and the starter that finds the setup among them."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

CHECKOUT = Path(__file__).parents[2]
NAME = "pocket-cricket-" + tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]


def make_card(project, folder):
    subprocess.run(
        [sys.executable, "-S", project / "systemd/make_card.py", folder], check=True, capture_output=True
    )
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_card_has_what_an_install_needs_and_the_same_bytes_from_any_copy(scratch):
    card = make_card(CHECKOUT, scratch / "card")
    assert set(card) == {f"{NAME}.zip", "vendor-data", "pocket-cricket-start", "pocket-cricket.toml"}
    with ZipFile(scratch / f"card/{NAME}.zip") as archive:
        archive.extractall(scratch)
    copy = scratch / NAME
    needed = {"pyproject.toml", "README.md", "LICENSE", "pocket_cricket", "firmware", "systemd"}
    assert ({path.name for path in copy.iterdir()}, list(copy.rglob("*.pyc"))) == (needed, [])
    shutil.copytree(CHECKOUT / "systemd", copy / "systemd", dirs_exist_ok=True)
    (copy / "firmware/.DS_Store").touch()
    (scratch / "card/pocket-cricket-0.0.1.zip").touch()
    assert make_card(copy, scratch / "card") == card


def put_project(drive, name, version, setup=None, slash="/"):
    """A ZIP or a folder whose setup only says that it ran."""
    files = {
        "main/pyproject.toml": f'[project]\nversion = "{version}"',
        "main/firmware/pocket_cricket_device/__init__.py": "",
        "main/firmware/pocket_cricket_device/setup/__main__.py": setup or f"print({name!r})",
    }
    with ZipFile(drive / "new", "w") as archive:
        for path, text in files.items():
            archive.writestr(path.replace("/", slash), text)
    if name.endswith(".zip"):
        return (drive / "new").rename(drive / name)
    with ZipFile(drive / "new") as archive:
        archive.extractall(drive / name)
    return drive / name


def start(drive):
    command = ["sh", CHECKOUT / "systemd/card/vendor-data", "now", drive]
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    return subprocess.run(command, capture_output=True, text=True, env={"PATH": path}).stdout.split()


@pytest.mark.parametrize(("name", "slash"), [("a.zip", "/"), ("a.zip", "\\"), ("folder", "/")])
def test_the_first_boot_starts_the_latest_setup_that_runs(scratch, name, slash):
    put_project(scratch, name, "0.10.0", slash=slash)
    put_project(scratch, "later-dated.zip", "0.9.0")
    put_project(scratch, "broken.zip", "0.11.0", "raise SystemExit(1)")
    (scratch / "half.zip").write_bytes(b"PK")
    assert start(scratch) == [name]


def test_with_no_setup_that_runs_the_first_boot_reports_each_file(scratch):
    put_project(scratch, "broken.zip", "0.4.0", "raise SystemExit(1)")
    for name in ("half.zip", "pocket-cricket.tar.gz", "pocket-cricket.toml", "config.txt"):
        (scratch / name).write_bytes(b"PK")
    start(scratch)
    first, *lines = (scratch / "pocket-cricket-report.txt").read_text().splitlines()
    assert first.startswith("Nothing was installed")
    assert [line.split(":")[0] for line in lines if "NOT USED" in line] == [
        "- broken.zip",
        "- half.zip",
        "- pocket-cricket.tar.gz",
    ]
