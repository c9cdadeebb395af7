"""The hotspot, against a fake nmcli. tests/slow/system/ gives the same commands to the real one."""

import getpass
import json
import sys
from pathlib import Path

import pytest

from pocket_cricket_device.runtime import hotspot
from pocket_cricket_device.runtime.hotspot import PROFILE, drop_hotspot, raise_hotspot

PASSWORD = "silly mid-on"
UNSUITED = [4, "Error: Connection activation failed: No suitable device found for this connection."]

NMCLI = """
import json, os, signal, sys

file = sys.argv[0] + ".json"
state, words = json.load(open(file)), sys.argv[3:]
if words[0] == "--get-values":
    words = words[2:]
verb = words[1] if words[0] == "connection" else words[0]
code, text = state["answers"].get(verb, [0, ""])
if os.environ["LC_ALL"] != "C.UTF-8":
    text = "Fehler"
if code is None:
    signal.pause()
if code == 0 and verb == "add":
    state["profiles"].append(dict(zip(words[2::2], words[3::2], strict=True)))
elif code == 0 and words[0] == "connection":
    named = [profile for profile in state["profiles"] if profile["con-name"] == words[3]]
    if not named:
        code, text = 10, "Error: unknown connection"
    elif verb == "up":
        named[0]["up"] = True
    elif verb == "delete":
        state["profiles"] = [profile for profile in state["profiles"] if profile not in named]
with open(file, "w") as out:
    json.dump(state, out)
print(text, file=sys.stderr if code else sys.stdout)
sys.exit(code)
"""
HOME = {"con-name": "home"}


class Nmcli:
    def __init__(self, folder):
        self.program, self._state = folder / "nmcli", folder / "nmcli.json"
        self.program.write_text(f"#!{sys.executable} -IS\n{NMCLI}")
        self.program.chmod(0o755)
        self.answer()

    def answer(self, **answers):
        usual = {
            "show": [0, "10.42.0.1/24"],
            "device": [0, "wifi\nloopback"],
            "radio": [0, "enabled:enabled"],
        }
        self._state.write_text(json.dumps({"profiles": [HOME], "answers": usual | answers}))

    @property
    def profiles(self):
        return json.loads(self._state.read_text())["profiles"]


@pytest.fixture
def nmcli(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    return Nmcli(tmp_path)


def cause():
    with pytest.raises(OSError) as caught:
        raise_hotspot("Pavilion", PASSWORD)
    assert len(str(caught.value)) <= 26
    return str(caught.value)


def test_the_hotspot_is_wpa2_on_2_4_ghz_and_does_not_last(nmcli, caplog):
    assert raise_hotspot("Sam's $(hotspot)", PASSWORD) == "10.42.0.1"
    wanted = {
        "up": True,
        "save": "no",
        "autoconnect": "no",
        "connection.permissions": f"user:{getpass.getuser()}",
        "wifi.ssid": "Sam's $(hotspot)",
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.psk": PASSWORD,
        "ipv4.method": "shared",
    }
    assert {key: nmcli.profiles[1].get(key) for key in wanted} == wanted
    assert not caplog.text


def test_a_leftover_is_replaced(nmcli):
    raise_hotspot("Old", PASSWORD)
    raise_hotspot("New", PASSWORD)
    assert [profile.get("wifi.ssid") for profile in nmcli.profiles] == [None, "New"]


def test_dropping_removes_only_the_hotspot_and_can_be_repeated(nmcli, caplog):
    raise_hotspot("Pavilion", PASSWORD)
    drop_hotspot()
    drop_hotspot()
    assert nmcli.profiles == [HOME]
    assert not caplog.text


def test_the_first_of_several_addresses_is_given(nmcli):
    nmcli.answer(show=[0, "10.42.1.1/24 | 169.254.3.4/16"])
    assert raise_hotspot("Pavilion", PASSWORD) == "10.42.1.1"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (
            {"add": [4, "Error: Failed to add connection: Insufficient privileges"]},
            "not allowed: run installer",
        ),
        ({"up": [4, "Error: Not authorized to share connections via wifi."]}, "not allowed: run installer"),
        ({"add": [8, "Error: NetworkManager is not running."]}, "NetworkManager is stopped"),
        ({"up": [3, "Error: Timeout expired (30 seconds)"]}, "Wi-Fi did not answer"),
        ({"up": UNSUITED, "device": [0, "ethernet\nloopback"]}, "there is no Wi-Fi device"),
        ({"up": UNSUITED, "radio": [0, "enabled:disabled"]}, "Wi-Fi is off: set country"),
        ({"up": UNSUITED, "device": [1, "Error: no answer"]}, "the hotspot did not start"),
        ({"up": [4, "Error: IP configuration could not be reserved"]}, "the hotspot did not start"),
        ({"show": [0, ""]}, "the hotspot has no address"),
    ],
)
def test_a_failure_is_named_logged_and_cleaned_up(nmcli, caplog, answers, expected):
    nmcli.answer(**answers)
    assert cause() == expected
    assert nmcli.profiles == [HOME]
    assert caplog.text
    assert all(words in caplog.text for code, words in answers.values() if code)
    assert PASSWORD not in caplog.text


def test_an_nmcli_that_hangs_is_given_up_without_logging_the_password(nmcli, monkeypatch, caplog):
    monkeypatch.setattr(hotspot, "TIMEOUT", 0.2)
    nmcli.answer(add=[None, ""])
    assert cause() == "Wi-Fi did not answer"
    assert "did not finish" in caplog.text
    assert PASSWORD not in caplog.text


def test_without_nmcli_raising_says_so_and_dropping_is_harmless(nmcli):
    nmcli.program.unlink()
    assert cause() == "NetworkManager is missing"
    drop_hotspot()


def test_a_drop_that_fails_is_only_logged(nmcli, caplog):
    nmcli.answer(delete=[7, "Error: Connection deletion failed"])
    drop_hotspot()
    assert "deletion failed" in caplog.text


def test_the_unit_drops_the_same_profile():
    unit = Path(__file__).parents[2] / "systemd/pocket-cricket.service"
    assert f"nmcli connection delete id {PROFILE};" in unit.read_text()
