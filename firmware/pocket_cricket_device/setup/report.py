"""The words of the report on the boot drive."""

NAME = "pocket-cricket-report.txt"
LINES_OF_DETAIL = 12

WORKING = """\
The install had not finished when this was written.

Put the card back, switch on, and leave it until the green lamp stops blinking. It will carry on by itself."""

WAITING = """\
The install could not download what it needs. It tries again by itself whenever the Pi is on.

- The Wi-Fi must be 2.4 GHz, reach the internet, and have no sign-in page.
- Check its name and password in the file network-config, on this drive. Imager scrambles the password:
  you may type the real one between the quotes.
- If that file does not name your Wi-Fi, flash the card again with Imager 2.0 or later.
- Downloads fail while the Pi's date, at the foot of this report, is wrong. It takes the date from the
  internet, which some networks forbid: try a phone's hotspot."""

REFUSED = """\
What you copied to this drive was not installed. A game that was there before is as it was.

Mend, replace or delete the file, and switch on again. The cause is the last line of the details."""

INSTALLED = "Pocket Cricket {version} is installed."

PANEL_PASSED = """\
The screen has passed its checks. If it shows noise, switch on with key 2 held.
To try the keys, choose More, Settings, Screen & keys, Key test."""

PANEL_FAILED = """\
The screen has NOT passed its checks. Switch off, and mend each line below that says FAIL.
It is checked again at each start."""

FOOT = "Written at {date}, by the Pi's clock. Delete this report to have everything tried and checked again."


def details(output: str) -> str:
    return "\n".join(["Details:", *output.strip().splitlines()[-LINES_OF_DETAIL:]])


def notes(output: str) -> str:
    return "\n".join(line for line in output.splitlines() if line.startswith("Note: "))
