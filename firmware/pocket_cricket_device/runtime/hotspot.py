"""A Wi-Fi hotspot, through NetworkManager, for a ground that has no Wi-Fi."""

import getpass
import logging
import os
import subprocess
from contextlib import suppress
from ipaddress import IPv4Interface

# The unit and docs/install.md name this too.
PROFILE = "pocket-cricket-hotspot"
# Seconds. nmcli gives up first, so that its own words reach the log.
WAIT = 30
TIMEOUT = 35.0

# nmcli's exit codes.
TIMED_OUT, NOT_RUNNING, NOT_FOUND = 3, 8, 10

FAILED = "the hotspot did not start"
TOO_SLOW = "Wi-Fi did not answer"
NO_MANAGER = "NetworkManager is missing"

log = logging.getLogger(__name__)


def raise_hotspot(name: str, password: str) -> str:
    """Blocks until it is up, and returns our address on it. An OSError's message fits the screen."""
    drop_hotspot()
    try:
        _nmcli("connection", "add", "save", "no", *_settings(name, password))
        _nmcli("connection", "up", "id", PROFILE)
        return _address()
    except OSError as error:
        drop_hotspot()
        if str(error) == FAILED:
            raise OSError(_radio_fault() or FAILED) from None
        raise


def drop_hotspot() -> None:
    """Deleting the profile takes it down, and NetworkManager then rejoins any network that it knows."""
    with suppress(OSError):
        _nmcli("connection", "delete", "id", PROFILE, harmless=NOT_FOUND)


def _settings(name: str, password: str) -> list[str]:
    settings = {
        "type": "wifi",
        "con-name": PROFILE,
        "autoconnect": "no",
        # A profile of our own needs no right to alter the owner's networks.
        "connection.permissions": f"user:{getpass.getuser()}",
        "wifi.ssid": name,
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        # Or NetworkManager offers WPA3 as well, which not every phone or radio can manage.
        "wifi-sec.pmf": "disable",
        "wifi-sec.psk": password,
        "ipv4.method": "shared",
        "ipv6.method": "disabled",
    }
    return [word for setting in settings.items() for word in setting]


def _address() -> str:
    answer = _nmcli("--get-values", "IP4.ADDRESS", "connection", "show", "id", PROFILE)
    try:
        return str(IPv4Interface(answer.partition("|")[0].strip()).ip)
    except ValueError:
        log.error("nmcli gave the hotspot's address as %r", answer)
        raise OSError("the hotspot has no address") from None


def _radio_fault() -> str | None:
    """nmcli says only that no device suits, whether the radio is off or absent."""
    with suppress(OSError):
        if "wifi" not in _nmcli("--get-values", "TYPE", "device").split():
            return "there is no Wi-Fi device"
        if "disabled" in _nmcli("--get-values", "WIFI-HW,WIFI", "radio"):
            return "Wi-Fi is off: set country"
    return None


def _nmcli(*words: str, harmless: int = 0) -> str:
    try:
        done = subprocess.run(
            ["nmcli", "--wait", str(WAIT), *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"},  # its English is read below
            timeout=TIMEOUT,
        )
    except subprocess.TimeoutExpired:  # whose text has the password in it
        log.error("nmcli did not finish in %g s", TIMEOUT)
        raise OSError(TOO_SLOW) from None
    except (OSError, ValueError) as error:
        log.error("could not run nmcli: %s", error)
        raise OSError(NO_MANAGER if isinstance(error, FileNotFoundError) else FAILED) from None
    if done.returncode in (0, harmless):
        return done.stdout
    log.error("nmcli exited with %d: %s", done.returncode, " ".join(done.stderr.split()))
    if done.returncode == NOT_RUNNING or "NetworkManager is not running" in done.stderr:
        raise OSError("NetworkManager is stopped")
    if any(refusal in done.stderr.lower() for refusal in ("insufficient privileges", "not authorized")):
        raise OSError("not allowed: run installer")
    raise OSError(TOO_SLOW if done.returncode == TIMED_OUT else FAILED)
