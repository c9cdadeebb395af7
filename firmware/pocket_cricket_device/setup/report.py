"""The words of the report on the boot drive."""

from collections.abc import Mapping
from pathlib import Path

NAME = "pocket-cricket-report.txt"
LINES_OF_DETAIL = 12

WORKING = """\
The install had not finished when this was written.

Put the card back, switch on, and leave it until the green lamp stops blinking. It will carry on by itself."""

WAITING = """\
The install could not download what it needs. It tries again by itself, for an hour after each start.

- The Wi-Fi must be 2.4 GHz, reach the internet, and have no sign-in page.
- Check its name in the file network-config, on this drive. Imager has scrambled the password there:
  type the real one between the quotes. If you change the name, you must do that too.
- If there is no such file, or it names no Wi-Fi, prepare the card again, and give the Wi-Fi to Imager 2.0
  or later.
- A Zero 2 W may fail to join a router that offers both WPA2 and WPA3. Set the router to WPA2 alone, or add
  a space and brcmfmac.feature_disable=0x2282000 to the end of the one line in cmdline.txt, on this drive.
- Downloads fail while the Pi's date, at the foot of this report, is wrong. It takes the date from the
  internet, which some networks forbid: try a phone's hotspot.
- The details may show another cause, such as a full card."""

REFUSED = """\
Something that you copied to this drive was not installed: see NOT USED in the list of files below.
Mend, replace or delete it, and switch on again."""

FAULT = """\
The setup stopped on a fault of its own, or of the card. It tries again at each start.
If you have just copied something to this drive, delete it. Otherwise prepare the card again."""

NOTHING_INSTALLED = "Pocket Cricket is not installed."

INSTALLED = "Pocket Cricket {version} is installed."

PASSED = """\
The game runs, and the checks found no fault with the screen. Mend any line below that says FAIL.
If the screen shows noise, switch on with key 2 held.
To try the keys, choose More, Settings, and then Key test on its last page."""

FAILED = """\
The handheld has NOT passed its checks. Switch off, and mend what the lines below say.
It is checked again at each start."""

# What was done about a file.
NOT_YET = "not used yet"
EARLIER = "taken up at an earlier start"
INSTALL_FAILED = "the install failed. The cause is the last line of the details."
STARTER = "only for starting the first install; it can stay"
WIFI = "read, for the Wi-Fi"
NO_PROJECT_INSIDE = "this folder is not a whole copy of the project; delete it, and copy the whole one"
UNKNOWN_NAME = (
    "the project must be a ZIP or a folder, its settings must be called pocket-cricket.toml, "
    "and the Wi-Fi's network-config; rename it or delete it"
)

FOOT = (
    "Written at {date}, by the Pi's clock. Delete this report to have the install repaired and checked again."
)


def details(output: str) -> str:
    return "\n".join(["Details:", *output.strip().splitlines()[-LINES_OF_DETAIL:]])


def notes(output: str, paths: Mapping[str, Path]) -> tuple[dict[str, str], str]:
    """The installer's notes: those that are about one of these files, by its name, and then the rest."""
    about_each, others = {}, []
    for line in output.splitlines():
        if name := next((name for name in paths if line.startswith(f"Note: {paths[name]}: ")), None):
            about_each[name] = line.removeprefix(f"Note: {paths[name]}: ")
        elif line.startswith("Note: "):
            others.append(line)
    return about_each, "\n".join(others)


def files(outcomes: Mapping[str, str]) -> str:
    lines = [f"- {name}: {outcome}" for name, outcome in outcomes.items()]
    return "\n".join(["Files on this drive:", *lines]) if lines else ""
