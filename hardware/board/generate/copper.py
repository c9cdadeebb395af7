"""The tracks, and a ground pour on each side. No track changes side, so there are no vias."""

import math
from itertools import pairwise

import pcbnew

from .canvas import point, vector
from .circuit import FIVE_VOLTS, GROUND, SUPPLY
from .layout import HEIGHT, HOLES, LAYOUT, WIDTH, Point, centre, rectangle
from .project import POWER_WIDTH, SIGNAL_WIDTH

FRONT, BACK = pcbnew.F_Cu, pcbnew.B_Cu
PITCH = LAYOUT["header"]["pitch"]
MIDLINE = centre("header").y


def draw(board: pcbnew.BOARD) -> None:
    _route(board)
    for hole in HOLES:
        _bare_around_screw(board, hole)
    _bare_under_links(board)
    _bare_over_antenna(board)
    for layer in (FRONT, BACK):
        _pour(board, layer)


def _route(board: pcbnew.BOARD) -> None:
    def pads(reference: str, net: str) -> list[Point]:
        """A part's pads on a net, from left to right."""
        every = board.FindFootprintByReference(reference).Pads()
        return sorted(point(pad.GetPosition()) for pad in every if pad.GetNetname() == net)

    def join(net: str, layer: int, first: str, last: str, *stops: Point, width: float = SIGNAL_WIDTH) -> None:
        _track(board, net, layer, width, [pads(first, net)[0], *stops, pads(last, net)[0]])

    def gap(net: str, side: int) -> Point:
        """Between the header's rows, half a pitch to one side of a pin: the way through the upper row."""
        return Point(pads("J1", net)[0].x + side * PITCH / 2, MIDLINE)

    above, below = MIDLINE + 4.5, MIDLINE - 4.5
    ways = {
        1: [gap("/KEY1", -1)],
        2: [gap("/KEY2", 1)],
        3: [gap("/KEY3", 1), Point(gap("/KEY3", 1).x + 1.5, above)],
        4: [Point(gap("/KEY4", -1).x, below)],
        5: [Point(gap("/KEY5", -1).x - 2, below - 2)],
        6: [],
    }
    for key, stops in ways.items():
        net = f"/KEY{key}"
        [pin] = pads("J1", net)
        legs = sorted(pads(f"SW{key}", net), key=lambda leg: abs(leg.x - pin.x))
        _track(board, net, FRONT, SIGNAL_WIDTH, [pin, *stops, *legs])

    join("/BUZZER", BACK, "J1", "R1")
    join("/PIEZO", BACK, "R1", "BZ1")

    # SDA is left of SCL on the header and right of it on the screen, so it passes below SCL's pin.
    lane = Point(gap("/SCL", 1).x + 3 * PITCH, above + 2)
    bus = {
        "/SCL": [gap("/SCL", 1), Point(gap("/SCL", 1).x + 1.5, above), lane],
        "/SDA": [Point(gap("/SDA", 1).x, below), Point(lane.x + PITCH, below + 1.5)],
    }
    for net, stops in bus.items():
        join(net, BACK, "J1", "J2", *stops, pads("J2", net)[0].moved(dy=-5))

    _track(board, FIVE_VOLTS, FRONT, POWER_WIDTH, pads("J1", FIVE_VOLTS))  # which go no further
    pin_1, pin_17 = pads("J1", SUPPLY)
    _track(board, SUPPLY, FRONT, POWER_WIDTH, [pin_1, Point(pin_1.x + 1, below + 1), pin_17])
    past_the_screw = pin_1.moved(-1.37, 1.37)
    join(SUPPLY, FRONT, "J1", "JP1", past_the_screw, width=POWER_WIDTH)
    join("/OLED_1", FRONT, "JP1", "J2", centre("jumpers").moved(0, 8), width=POWER_WIDTH)
    join("/OLED_2", FRONT, "JP1", "J2", width=POWER_WIDTH)


def _track(board: pcbnew.BOARD, net: str, layer: int, width: float, stops: list[Point]) -> None:
    """From each stop to the next, a track runs straight and then at 45 degrees."""
    for start, end in pairwise(stops):
        dx, dy = end.x - start.x, end.y - start.y
        slant = min(abs(dx), abs(dy))
        bend = end.moved(-math.copysign(slant, dx), -math.copysign(slant, dy))
        for a, b in pairwise((start, bend, end)):
            if a.on_page() != b.on_page():
                track = pcbnew.PCB_TRACK(board)
                track.SetStart(vector(a))
                track.SetEnd(vector(b))
                track.SetWidth(pcbnew.FromMM(width))
                track.SetLayer(layer)
                track.SetNet(board.FindNet(net))
                board.Add(track)


def _bare_around_screw(board: pcbnew.BOARD, hole: Point) -> None:
    """No copper under a screw's head, which would scrape through the solder mask."""
    sides = 32
    radius = LAYOUT["holes"]["keepout"] / 2 / math.cos(math.pi / sides)
    angles = [math.tau * side / sides for side in range(sides)]
    zone = _no_pour(board, [hole.moved(radius * math.cos(a), radius * math.sin(a)) for a in angles])
    zone.SetLayerSet(pcbnew.LSET.AllCuMask(2))
    zone.SetDoNotAllowTracks(True)


def _bare_under_links(board: pcbnew.BOARD) -> None:
    """No ground under the links, which are bare wire and carry the supply."""
    _no_pour(board, rectangle("jumpers")).SetLayer(FRONT)


def _bare_over_antenna(board: pcbnew.BOARD) -> None:
    """No copper between the Pi's antenna and the player, which would screen it."""
    zone = _no_pour(board, rectangle("antenna", LAYOUT["antenna"]["clearance"]))
    zone.SetLayerSet(pcbnew.LSET.AllCuMask(2))
    zone.SetDoNotAllowTracks(True)


def _no_pour(board: pcbnew.BOARD, corners: list[Point]) -> pcbnew.ZONE:
    zone = _zone(board, corners)
    zone.SetIsRuleArea(True)
    zone.SetDoNotAllowCopperPour(True)
    zone.SetDoNotAllowVias(True)
    zone.SetDoNotAllowTracks(False)
    zone.SetDoNotAllowPads(False)
    zone.SetDoNotAllowFootprints(False)
    return zone


def _pour(board: pcbnew.BOARD, layer: int) -> None:
    zone = _zone(board, [Point(0, 0), Point(WIDTH, 0), Point(WIDTH, HEIGHT), Point(0, HEIGHT)])
    zone.SetLayer(layer)
    zone.SetNet(board.FindNet(GROUND))
    zone.SetLocalClearance(pcbnew.FromMM(0.3))
    zone.SetMinThickness(pcbnew.FromMM(0.22))
    zone.SetIslandRemovalMode(pcbnew.ISLAND_REMOVAL_MODE_ALWAYS)
    zone.SetPadConnection(pcbnew.ZONE_CONNECTION_THERMAL)  # narrow spokes, so that a small iron will do
    zone.SetThermalReliefGap(pcbnew.FromMM(0.35))
    zone.SetThermalReliefSpokeWidth(pcbnew.FromMM(0.35))


def _zone(board: pcbnew.BOARD, corners: list[Point]) -> pcbnew.ZONE:
    zone = pcbnew.ZONE(board)
    zone.Outline().NewOutline()
    for corner in corners:
        zone.Outline().Append(vector(corner))
    board.Add(zone)
    return zone
