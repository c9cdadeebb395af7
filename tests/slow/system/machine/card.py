"""The card's FAT boot drive, as a builder's computer sees it while the machine is off."""

import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

CHECKOUT = Path(__file__).parents[4]
CLI = "firmware/pocket_cricket_device/cli.py"


def project_zip(added_line=""):
    """The project as a download has it, with a line added to its command line."""
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for file in sorted(filter(Path.is_file, CHECKOUT.rglob("*"))):
            name = file.relative_to(CHECKOUT).as_posix()
            added = added_line.encode() if name == CLI else b""
            archive.writestr(f"pocket-cricket-main/{name}", file.read_bytes() + added)
    return packed.getvalue()


class BootDrive:
    def __init__(self, files):
        self._files = files

    def flash(self):
        self._run("mformat", "-C", "-F", "-T", "262144", "-v", "bootfs", "::")
        for file in (*(self._files / "firmware").iterdir(), *Path(__file__).with_name("imager").iterdir()):
            self.copy(file.name, file.read_bytes())

    def copy(self, name, content):
        self._run("mcopy", "-o", "-", f"::{name}", input=content)

    def read(self, name="pocket-cricket-report.txt"):
        return self._run("mtype", f"::{name}").decode()

    def _run(self, tool, *words, **options):
        return subprocess.check_output([tool, "-i", self._files / "boot-drive", *words], **options)
