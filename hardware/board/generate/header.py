"""The Pi's header: which pin is which, and where each must lie. Needs no KiCad."""

import math
from typing import NamedTuple

from .layout import Point
from .sexpr import Node, child, children, field

# fmt: off
PIN_OF_BCM = {
    2: 3, 3: 5, 4: 7, 14: 8, 15: 10, 17: 11, 18: 12, 27: 13, 22: 15, 23: 16, 24: 18, 10: 19, 9: 21,
    25: 22, 11: 23, 8: 24, 7: 26, 0: 27, 1: 28, 5: 29, 6: 31, 12: 32, 13: 33, 19: 35, 16: 36, 26: 37,
    20: 38, 21: 40,
}
# fmt: on
SUPPLY_PINS = (1, 17)
FIVE_VOLT_PINS = (2, 4)
GROUND_PINS = (6, 9, 14, 20, 25, 30, 34, 39)
SDA, SCL = 2, 3  # the BCM numbers of I2C bus 1


class Pad(NamedTuple):
    reference: str
    number: str  # empty for a mounting hole
    net: str
    at: Point
    underside: bool


def pads(board: Node) -> list[Pad]:
    """Every pad in a board file, seen from the top, from the bottom-left corner of its outline."""
    edges = [line for line in children(board, "gr_line") if child(line, "layer")[1] == "Edge.Cuts"]
    ends = [_place(child(line, end)) for line in edges for end in ("start", "end")]
    left, bottom = min(end.real for end in ends), min(end.imag for end in ends)
    found = []
    for footprint in children(board, "footprint"):
        at = child(footprint, "at")
        angle = math.radians(float(at[3])) if len(at) > 3 else 0
        for pad in children(footprint, "pad"):
            place = _place(at) + _place(child(pad, "at")) * complex(math.cos(angle), math.sin(angle))
            found.append(
                Pad(
                    field(footprint, "Reference"),
                    pad[1],
                    next((net[-1].removeprefix("/") for net in children(pad, "net")), ""),
                    Point(round(place.real - left, 3), round(place.imag - bottom, 3)),
                    child(footprint, "layer")[1] == "B.Cu",
                )
            )
    return found


def misfits(board: Node, template: Node) -> list[str]:
    """The header pins and mounting holes of a HAT's template that the board does not have in place."""

    def fittings(of: Node) -> set[tuple[str, Point, bool]]:
        fitted = [pad for pad in pads(of) if pad.reference == "J1" or not pad.number]
        return {(pad.number, pad.at, pad.underside) for pad in fitted}

    return [
        f"{f'pin {number}' if number else 'a hole'} belongs at {at.x}, {at.y}"
        f"{' underneath' if underside else ''}"
        for number, at, underside in sorted(fittings(template) - fittings(board))
    ]


def _place(node: Node) -> complex:
    return complex(float(node[1]), -float(node[2]))
