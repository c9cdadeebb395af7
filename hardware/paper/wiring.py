"""The breadboard's wiring diagram, from the firmware's pin table."""

from gpiozero.pins.mock import MockFactory

from pocket_cricket.ui.keypad import DICE, place
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.rig import ZERO_2_W

from .svg import COLOURS, INK, Drawing, lettering

Point = tuple[float, float]
PITCH = 26
GROUND = "#2f6fde"
RAILS = (372, 736)
STRIP_ROWS = ((424, 450, 476, 502, 528), (580, 606, 632, 658, 684))
OLED_WIRES = (("VCC", 1, "#f08a1d"), ("GND", 9, GROUND), ("SCL", 5, "#9b59d0"), ("SDA", 3, "#19a9b5"))
RESISTOR = "470 Ω"


def header_pin(bcm: int) -> int:
    """Where gpiozero's own table of the Zero 2 W puts it."""
    ((_, pin),) = MockFactory(ZERO_2_W).board_info.find_pin(f"GPIO{bcm}")
    return int(pin.number)


def _on_header(pin: int) -> Point:
    """With the SD card at the left and the header at the top, odd pins are the lower row."""
    return 253 + PITCH * ((pin - 1) // 2), 96 if pin % 2 else 70


def _strip(number: int) -> float:
    return 52 + PITCH * number


def _wire(sheet: Drawing, start: Point, end: Point, colour: str, drop: float = 0, then: str = "") -> None:
    (x0, y0), (x1, y1) = start, end
    path = f"M{x0} {y0} C{x0} {y0 + drop} {x1} {y1 - drop} {x1} {y1}{then}"
    for paint, width in ((INK, 7), (colour, 4.5)):
        sheet.add("path", d=path, fill="none", stroke=paint, stroke_width=width, stroke_linecap="round")


def _from_pi(sheet: Drawing, pin: int, end: Point, colour: str, around: bool = False) -> None:
    """`around` brings it down beside the keys, and not over them."""
    x, y = end
    beside = x - 1.5 * PITCH
    _wire(
        sheet,
        _on_header(pin),
        (beside, 400) if around else end,
        colour,
        170,
        f"V{y - 20} q0 20 20 20 H{x}" if around else "",
    )
    _label(sheet, pin)


def _label(sheet: Drawing, pin: int) -> None:
    x, y = _on_header(pin)
    sheet.add("circle", cx=x, cy=y, r=11.5, fill="#fff", stroke=INK)
    sheet.text(str(pin), x, y + 4.5, 13, "middle", font_weight="bold")


def _boards(sheet: Drawing) -> None:
    sheet.add("rect", x=168, y=48, width=665, height=240, rx=28, fill="#cfe8d2", stroke=INK)
    sheet.add("rect", x=150, y=125, width=95, height=85, rx=6, fill="#c9ccd1", stroke=INK)
    sheet.text("SD card", 197, 172, 15, "middle")
    sheet.text(
        "Raspberry Pi Zero 2 W, from above. The numbers are places on its header.", 500, 30, 18, "middle"
    )
    sheet.add("rect", x=239, y=56, width=PITCH * 20 + 2, height=54, fill="#333")
    for x, y in map(_on_header, range(1, 41)):
        sheet.add("circle", cx=x, cy=y, r=4, fill="#e6c15a")
    sheet.add("rect", x=26, y=346, width=948, height=416, rx=12, fill="#f3f1ea", stroke=INK)
    sheet.add("rect", x=26, y=548, width=948, height=12, fill="#dcd8cb")
    for y in (*RAILS, *STRIP_ROWS[0], *STRIP_ROWS[1]):
        sheet.add(
            "path",
            d=f"M{_strip(0)} {y} H{_strip(35)}",
            stroke="#aaa",
            stroke_width=6,
            stroke_linecap="round",
            stroke_dasharray=f"0 {PITCH}",
        )
    for y in RAILS:
        sheet.add("path", d=f"M40 {y + (14 if y > 500 else -14)} H960", stroke=GROUND, stroke_width=2)
    note = (
        "Blue is ground. The five holes of each numbered row are joined inside. Go by your OLED's own labels."
    )
    sheet.text(note, 500, 790, 17, "middle")


def _keys(sheet: Drawing, board: Board) -> None:
    for key, bcm in board.key_pins.items():
        (column, row), die = place(key), DICE[key]
        left, right = _strip(15 + 5 * column), _strip(17 + 5 * column)
        outer, *_, inner = STRIP_ROWS[row][:: -1 if row else 1]
        middle = inner + (39 if row else -39)
        _wire(sheet, (right, outer), (right, RAILS[row]), GROUND)
        for x in (left, right):  # each pair of legs is one piece of metal
            sheet.add("path", d=f"M{x} {middle - 39} v78", stroke=INK, stroke_width=7, stroke_linecap="round")
        sheet.add(
            "rect",
            x=left - 6,
            y=middle - 32,
            width=2 * PITCH + 12,
            height=64,
            rx=5,
            fill="#8b8e94",
            stroke=INK,
        )
        sheet.add("circle", cx=left + PITCH, cy=middle, r=27, fill=COLOURS[die], stroke=INK)
        sheet.text(str(key), left + PITCH, middle + 10, 28, "middle", font_weight="bold", fill=lettering(die))
        _from_pi(sheet, header_pin(bcm), (left, outer), COLOURS[die], around=bool(row))


def _oled(sheet: Drawing) -> None:
    middle, millimetre = _strip(5) + PITCH / 2, PITCH / 2.54
    for width, top, height, fill in ((35.4, 434, 33, "#1d4f91"), (33, 500, 20, "#080a10")):
        size = {"width": width * millimetre, "height": height * millimetre}
        sheet.add("rect", x=middle - width * millimetre / 2, y=top, **size, rx=6, fill=fill, stroke=INK)
    sheet.text("47/2", middle, 628, 80, "middle", fill="#96dcff", font_weight="bold")
    for number, (label, pin, colour) in enumerate(OLED_WIRES, 4):
        sheet.add("circle", cx=_strip(number), cy=450, r=5, fill="#e6c15a")
        sheet.text(label, _strip(number), 472, 11, "middle", fill="#fff")
        if colour == GROUND:
            _wire(sheet, (_strip(number), 424), (_strip(number), RAILS[0]), GROUND)
            _from_pi(sheet, pin, (_strip(10), RAILS[0]), GROUND)
        else:
            _from_pi(sheet, pin, (_strip(number), 424), colour)


def _buzzer(sheet: Drawing, bcm: int) -> None:
    _wire(sheet, (_strip(29), 450), (_strip(32), 450), "#bbb")
    sheet.add("rect", x=_strip(29) + 14, y=440, width=50, height=20, rx=8, fill="#d9bf8c", stroke=INK)
    sheet.text(RESISTOR, _strip(29) + 39, 455, 14, "middle")
    sheet.add("circle", cx=_strip(33), cy=508, r=38, fill="#222")
    sheet.text("buzzer", _strip(33), 528, 14, "middle", fill="#fff")
    _wire(sheet, (_strip(34), 424), (_strip(34), RAILS[0]), GROUND)
    # Its pin is in the upper row, so the wire goes over the top.
    x, y = start = _on_header(header_pin(bcm))
    _wire(sheet, start, (x, y), "#a9714b", then=f"q0 -24 24 -24 H{_strip(29) - 20} q20 0 20 20 V424")
    _label(sheet, header_pin(bcm))
    for leg in (32, 34):
        sheet.add("circle", cx=_strip(leg), cy=502, r=5, fill="#e6c15a")


def _row_numbers(sheet: Drawing) -> None:
    for number in range(36):
        sheet.add("rect", x=_strip(number) - 10, y=390, width=20, height=16, rx=4, fill="#fff")
        sheet.text(str(number + 1), _strip(number), 403, 13, "middle")


def wiring() -> Drawing:
    sheet, board = Drawing(1000, 806), Board()
    _boards(sheet)
    _oled(sheet)
    _keys(sheet, board)
    assert board.buzzer is not None
    _buzzer(sheet, board.buzzer)
    _wire(sheet, (_strip(35), RAILS[0]), (_strip(35), RAILS[1]), GROUND)
    _row_numbers(sheet)
    return sheet
