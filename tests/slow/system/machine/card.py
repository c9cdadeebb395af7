"""The card's FAT boot drive, as a builder's computer sees it while the machine is off."""

import re
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

CLI = "firmware/pocket_cricket_device/cli.py"


def packed(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


class BootDrive:
    def __init__(self, files):
        self._files = files

    def flash(self, for_cloud_init=True):
        self._run("mformat", "-C", "-F", "-T", "262144", "-v", "bootfs", "::")
        imagers = Path(__file__).with_name("imager").iterdir() if for_cloud_init else ()
        for file in (*(self._files / "firmware").iterdir(), *imagers):
            self._run("mcopy", "-s", "-o", file, "::")

    def copy_card(self, pattern="*"):
        """What `make card` wrote."""
        for file in (self._files / "card").glob(pattern):
            self.copy(file.name, file.read_bytes())

    def project(self, version, added_line=""):
        """The files of the card's ZIP, as another version, with a line added to its command line."""
        with ZipFile(next((self._files / "card").glob("*.zip"))) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        for name, data in files.items():
            if name.endswith(CLI):
                files[name] = data + added_line.encode()
            elif name.endswith("pyproject.toml"):
                files[name] = re.sub(b"(?m)^version = .*", f'version = "{version}"'.encode(), data)
        return files

    def copy_folder(self, name, files):
        with TemporaryDirectory() as scratch, ZipFile(BytesIO(packed(files))) as archive:
            archive.extractall(Path(scratch, name))
            self._run("mcopy", "-s", Path(scratch, name), "::")

    def copy(self, name, content):
        self._run("mcopy", "-o", "-", f"::{name}", input=content)

    def read(self, name="pocket-cricket-report.txt"):
        return self._run("mtype", f"::{name}").decode()

    def _run(self, tool, *words, **options):
        return subprocess.check_output([tool, "-i", self._files / "boot-drive", *words], **options)
