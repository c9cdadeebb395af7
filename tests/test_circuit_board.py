"""The firmware's pin table, the committed circuit board and the wiring table agree. Needs no KiCad."""

import re
from pathlib import Path

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.board.generate import header, sexpr
from hardware.board.generate.layout import HOLES, KEY_CENTRES, LAYOUT
from hardware.board.generate.paths import BOARD
from pocket_cricket_device.hardware.board import PROFILES

README = Path(__file__).parents[1] / "hardware/README.md"
FIRMWARE = PROFILES["pocket"]
DICE = ("red", "yellow, cautious", "black", "green", "yellow, aggressive", "white")

# From gpiozero's description of a Zero 2 W, so that the generator's own table is not its own witness.
PI = {number: pin.name for number, pin in PiBoardInfo.from_revision(0x902120).headers["J8"].pins.items()}
PIN_OF = {name: number for number, name in PI.items()}

DOCUMENT = sexpr.read(BOARD)
PADS = header.pads(DOCUMENT)


def pads(reference):
    return [pad for pad in PADS if pad.reference == reference]


def nets(reference):
    return {int(pad.number): pad.net for pad in pads(reference)}


def net_on(bcm):
    return nets("J1")[PIN_OF[f"GPIO{bcm}"]]


def middle(some):
    return pytest.approx([sum(pad.at[axis] for pad in some) / len(some) for axis in (0, 1)])


def test_the_wiring_table_is_the_firmwares():
    wired = {f"Key {key}, {DICE[key - 1]}": bcm for key, bcm in FIRMWARE.key_pins.items()}
    wired |= {"Buzzer": FIRMWARE.buzzer, "OLED SDA": 2, "OLED SCL": 3}
    row = r"^\| (Key \d.*?|Buzzer|OLED S..) \| (\d+) \| (\d+) \|"
    rows = re.findall(row, README.read_text("utf-8"), re.MULTILINE)
    assert {(part, int(bcm), int(pin)) for part, bcm, pin in rows} == {
        (part, bcm, PIN_OF[f"GPIO{bcm}"]) for part, bcm in wired.items()
    }


def test_the_wiring_tables_power_pins_are_the_pis():
    rows = re.findall(r"^\| (OLED VCC|Ground) \|.*\| (\d+) \|$", README.read_text("utf-8"), re.MULTILINE)
    assert {part: PI[int(pin)] for part, pin in rows} == {"OLED VCC": "3V3", "Ground": "GND"}


@pytest.mark.parametrize("key", range(1, 7))
def test_a_keys_pin_reaches_only_the_switch_in_its_place(key):
    net = net_on(FIRMWARE.key_pins[key])
    assert sorted(pad.reference for pad in PADS if pad.net == net) == ["J1", f"SW{key}", f"SW{key}"]
    assert nets(f"SW{key}") == {1: net, 2: "GND"}
    assert list(KEY_CENTRES[key - 1]) == middle(pads(f"SW{key}"))


def test_the_keys_read_like_the_keypad():
    columns, rows = sorted({at.x for at in KEY_CENTRES}), sorted({at.y for at in KEY_CENTRES}, reverse=True)
    assert (len(columns), len(rows)) == (3, 2)
    assert [(x, y) for y in rows for x in columns] == KEY_CENTRES


def test_the_buzzer_is_behind_a_resistor_that_holds_its_pin_to_8_ma():
    net = net_on(FIRMWARE.buzzer)
    assert sorted(pad.reference for pad in PADS if pad.net == net) == ["J1", "R1"]
    assert nets("R1")[1] == net
    assert nets("BZ1") == {1: nets("R1")[2], 2: "GND"}
    parts = sexpr.children(DOCUMENT, "footprint")
    [value] = [sexpr.field(part, "Value") for part in parts if sexpr.field(part, "Reference") == "R1"]
    assert 3.3 / int(value.removesuffix("R")) <= 0.008


@pytest.mark.parametrize(("shared_axis", "power"), [(1, ["GND", "+3V3"]), (0, ["+3V3", "GND"])])
def test_links_across_give_gnd_vcc_and_upright_give_vcc_gnd(shared_axis, power):
    links = pads("JP1")
    joined = {a.net: b.net for a in links for b in links if a != b and a.at[shared_axis] == b.at[shared_axis]}
    from_the_left = [joined.get(pad.net, pad.net) for pad in sorted(pads("J2"), key=lambda pad: pad.at)]
    assert from_the_left == [*power, net_on(3), net_on(2)]


@pytest.mark.parametrize(("rail", "net"), [("GND", "GND"), ("3V3", "+3V3"), ("5V", "+5V")])
def test_power_is_on_the_pis_power_pins(rail, net):
    assert {pin for pin, on in nets("J1").items() if on == net} == {pin for pin in PI if PI[pin] == rail}


def test_the_header_is_not_mirrored():
    """As in KiCad's RaspberryPi-uHAT template: pin 1 is at the SD card's end of the inner row."""
    assert {int(pad.number): (pad.at, pad.underside) for pad in pads("J1")} == {
        pin: ((round(8.37 + 2.54 * ((pin - 1) // 2), 2), 25.23 if pin % 2 else 27.77), True) for pin in PI
    }


def test_the_board_is_the_layout_that_the_case_is_built_around():
    assert {pad.at for pad in PADS if not pad.number} == set(HOLES)
    assert {(x, y) for x in (3.5, 61.5) for y in (3.5, 26.5)} < set(HOLES)
    assert LAYOUT["oled"]["pins_centre"] == middle(pads("J2"))
    for part, reference in {"header": "J1", "buzzer": "BZ1", "resistor": "R1", "jumpers": "JP1"}.items():
        assert LAYOUT[part]["centre"] == middle(pads(reference))
