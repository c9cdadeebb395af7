from dataclasses import replace

import pytest

from pocket_cricket_device.cli import main
from pocket_cricket_device.commands.doctor import Doctor, Finding, _listener, pattern
from pocket_cricket_device.hardware.board import PROFILES, BatteryType, Board
from pocket_cricket_device.mock.pisugar import PiSugar
from pocket_cricket_device.mock.rig import MockWiring

SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"


class LoosePiSugar(PiSugar):
    reads = 0

    def read(self, register, length):
        self.reads += 1
        if self.reads % 49 == 0:
            raise OSError
        return super().read(register, length)


class Build:
    """A sound build, with somebody at the keys who presses what the doctor asks for."""

    def __init__(self, root):
        self.root, self.wiring, self.wires = root, MockWiring(Board()), {key: key for key in range(1, 7)}
        self.said = ""
        self.write("dev/i2c-1", b"")
        self.write(SPEED, (400_000).to_bytes(4))
        self.write("proc/mounts", b"/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        self.doctor = Doctor(
            Board(),
            root / "data",
            lambda: self.wiring,
            self.listen,
            {"pi": ["gpio", "i2c"]},
            root,
            self.hear,
            str,
        )

    def write(self, name, content):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(content)

    def hear(self, line):
        self.asked = line
        self.said += line

    def listen(self, buttons, edges):
        key = self.wires[int(self.asked.split()[2])]
        return key and (self.wiring.contact(key, True) or _listener(5)(buttons, edges))

    def faults(self):
        # The mock pin factory is rightly a fault too.
        return {
            f.subject: f"{f.found}: {f.mend}"
            for f in self.doctor.findings()
            if f.mend and f.subject != "pins"
        }


@pytest.fixture
def build(tmp_path):
    return Build(tmp_path)


def test_a_sound_build_passes_and_shows_the_pattern(build):
    assert build.faults() == {}
    assert build.wiring.bus.chip.picture().tobytes() == pattern(Board().usual_panel).image.tobytes()


def test_a_pin_factory_other_than_lgpio_is_named(build):
    assert [f.found for f in build.doctor.findings() if f.mend] == ["MockFactory"]


@pytest.mark.parametrize(
    ("spoil", "subject", "mend"),
    [
        (lambda b: (b.root / "dev/i2c-1").unlink(), "I2C", "pocket-cricket-install"),
        (lambda b: b.wiring.bus.gauges.update({0x57: LoosePiSugar()}), "battery's bus", "i2c_speed = 100000"),
        (
            lambda b: b.write("proc/mounts", b"a / ext4 rw 0 0\noverlay / overlay rw 0 0"),
            "storage",
            "raspi-config",
        ),
        (lambda b: b.write("proc/mounts", b"a / ext4 ro,noatime 0 0"), "storage", "read-only"),
        (lambda b: b.doctor.users["pi"].remove("i2c"), "groups", "usermod -aG i2c pi"),
        (lambda b: b.write("data", b""), "storage", "is a file"),
        (lambda b: b.wiring.pins.reserve_pins(b, 12), "buzzer", "pins.buzzer"),
        (lambda b: b.wiring.bus.unplug(), "panel", "SDA on 3"),
        (lambda b: setattr(b.wiring.bus, "address", 0x3D), "panel", "address = 0x3d"),
        (lambda b: b.wires.update({4: None}), "key 4", "joins BCM 5 to ground"),
        (lambda b: b.wires.update({4: 5, 5: 4}), "key 5", "came through as key 4"),
        (lambda b: setattr(b.wiring.pins.pin(22), "drive_high", lambda: None), "key 3", "always down"),
        (lambda b: b.wiring.pins.reserve_pins(b, 17), "buttons", "systemctl stop"),
        (
            lambda b: setattr(b.doctor, "board", replace(Board(), battery=BatteryType.PISUGAR_3)),
            "battery",
            "spring",
        ),
    ],
)
def test_each_fault_comes_with_its_mend(build, spoil, subject, mend):
    spoil(build)
    assert mend in build.faults()[subject]


def test_a_slow_bus_is_the_builders_choice_but_no_gauge_and_the_bad_radio_are_pointed_out(build):
    build.write(SPEED, (100_000).to_bytes(4))
    assert build.faults() == {}
    assert "nothing will warn" in build.said
    assert "radio" not in build.said
    build.doctor.kernel_log = lambda: "brcmfmac: using brcm/brcmfmac43436-sdio for chip BCM43430/2"
    assert build.faults() == {}
    assert "phone's hotspot" in build.said


def test_the_pattern_is_upright_on_the_waveshare_hat(build):
    board = build.doctor.board = PROFILES["waveshare-hat"]
    list(build.doctor.panel(wiring := MockWiring(board)))
    assert wiring.picture().tobytes() == pattern(board.panel).image.tobytes()


def test_the_hats_profile_on_a_board_with_an_i2c_panel_is_a_fault(build):
    build.doctor.board = PROFILES["waveshare-hat"]
    assert ['profile = "pocket"' in f.mend for f in build.doctor.panel(build.wiring)] == [True]


def test_a_pisugar_that_would_never_be_switched_off_is_a_fault(build):
    chip = build.wiring.bus.gauges[0x57] = PiSugar()
    assert build.faults() == {}
    chip.registers[0x01] = 0
    assert "firmware" in build.faults()["PiSugar"]


PANEL, STUCK_KEY = Finding("panel", "at 0x3c"), Finding("key 1", "is always down", "turn it")


@pytest.mark.parametrize(
    ("findings", "status"),
    [
        ([PANEL], 0),
        ([PANEL, STUCK_KEY], 3),
        ([STUCK_KEY], 1),
        ([Finding("panel", "does not answer", "check it")], 1),
        ([PANEL, Finding("panel's bus", "2 errors", "slow it")], 1),
    ],
)
def test_the_exit_status_says_whether_the_panel_has_passed(monkeypatch, capsys, tmp_path, findings, status):
    monkeypatch.setattr(Doctor, "findings", lambda _: findings)
    with pytest.raises(SystemExit) as ended:
        raise SystemExit(main(["doctor", "--data", str(tmp_path)]))
    assert ended.value.code == status
    assert capsys.readouterr().err == ("pocket-cricket: 1 to mend\n" if status else "")
