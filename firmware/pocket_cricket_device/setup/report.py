"""The words of the report on the boot drive."""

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
- If that file does not name any Wi-Fi, flash the card again with Imager 2.0 or later.
- Downloads fail while the Pi's date, at the foot of this report, is wrong. It takes the date from the
  internet, which some networks forbid: try a phone's hotspot.
- The details may show another cause, such as a full card."""

REFUSED = """\
What you copied to this drive was not installed. The cause is the last line of the details.

Mend, replace or delete the file, and switch on again."""

INSTALLED = "Pocket Cricket {version} is installed."

PASSED = """\
The game runs, and the checks found no fault with the screen. Mend any line below that says FAIL.
If the screen shows noise, switch on with key 2 held.
To try the keys, choose More, Settings, and then Key test on its last page."""

FAILED = """\
The handheld has NOT passed its checks. Switch off, and mend what the lines below say.
It is checked again at each start."""

FOOT = (
    "Written at {date}, by the Pi's clock. Delete this report to have the install repaired and checked again."
)


def details(output: str) -> str:
    return "\n".join(["Details:", *output.strip().splitlines()[-LINES_OF_DETAIL:]])


def notes(output: str) -> str:
    return "\n".join(line for line in output.splitlines() if line.startswith("Note: "))
