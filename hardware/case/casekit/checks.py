"""What must hold before anyone prints. Each check yields a sentence for each thing that is wrong."""

from collections.abc import Iterator
from io import BytesIO
from itertools import combinations, pairwise, takewhile

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold

from .layout import Point
from .model import BOUGHT, CAPS, KEEP_CLEAR, PRINTED, WIRES, Model, bounds
from .overhang import LAYER, unsupported

SIZE_LIMIT = (72, 90, 38)
TOUCHING = 0.02  # mm³: faces that rest on each other overlap by less
OFF_CENTRE = 0.3  # mm that a cap may be from its switch
BELOW_RIM = 0.2  # mm that a cap must stay under the face
SPECK = 0.02  # mm², below which an area is rounding error
PAPER_CLIP = 0.9  # mm across
PINHOLE_AREA = 1.5  # mm² of the floor that the pinhole may take
RESET_GAP = 0.5  # mm between the case and the reset button, which it must never hold down
SCREW_GAP = 1.0  # mm between a wire and a screw
OFF_HEADING = 5  # degrees between a route's end and the way that its wire is fixed there
SHEET_LEDGE = 1.2  # mm by which the clear sheet overlaps the window, for its tape
SIDE_VENTS = 130  # mm² that must be open in each side wall, the card's slot included


def watertight(files: dict[str, bytes]) -> Iterator[str]:
    for name, data in files.items():
        if not trimesh.load_mesh(BytesIO(data), "stl").is_volume:
            yield f"{name} is not watertight"


def clashes(model: Model) -> Iterator[str]:
    for one, other in combinations([*PRINTED, *BOUGHT, *KEEP_CLEAR], 2):
        if (one, other) == ("sheet", "sight_line"):  # it is clear
            continue
        if (volume := (model.solids[one] ^ model.solids[other]).volume()) > TOUCHING:
            yield f"{one} clashes with {other} by {volume:.2f} mm³"


def caps_on_switches(model: Model, switches: list[Point]) -> Iterator[str]:
    for name, (x, y) in zip(CAPS, switches, strict=True):
        cap = model.solids[name]
        low, high = bounds(cap)
        distance = np.hypot(*((low + high)[:2] / 2 - (x, y)))
        if distance > OFF_CENTRE:
            yield f"{name} is {distance:.2f} mm off its switch"
        if not _hits(model, cap.translate((0, 0, -0.05)), ["plungers"]):
            yield f"{name} does not rest on its plunger"


def caps_below_rim(model: Model) -> Iterator[str]:
    rim = bounds(model.solids["front"])[1, 2]
    for name in CAPS:
        if bounds(model.solids[name])[1, 2] + model.figures["cap_float"] > rim - BELOW_RIM:
            yield f"{name} is not below its rim"


def caps_travel(model: Model) -> Iterator[str]:
    for name in CAPS:
        obstacles = [other for other in PRINTED + BOUGHT if other not in (name, "plungers")]
        for rise in np.linspace(-model.figures["cap_travel"], model.figures["cap_float"], 4):
            if hit := _hits(model, model.solids[name].translate((0, 0, rise)), obstacles):
                yield f"{name} cannot travel: it meets {hit}"
                break


def caps_captive(model: Model) -> Iterator[str]:
    for name in CAPS:
        if not _hits(
            model, model.solids[name].translate((0, 0, model.figures["cap_float"] + 0.2)), ["front"]
        ):
            yield f"{name} can fall out"


def power_button(model: Model) -> Iterator[str]:
    # It is loose in its hole, so it may ride high or low.
    for rise in (0, model.figures["fit"], -model.figures["fit"]):
        if complaint := _press(model, model.solids["pusher"].translate((0, 0, rise))):
            yield f"the power button {complaint}"
            break
    if not _hits(model, model.solids["pusher"].translate((0, -0.2, 0)), ["back"]):
        yield "the power button can fall out"


def reset_pinhole(model: Model) -> Iterator[str]:
    """Judged by the hole that the back really has, and by any straight pin, however it leans."""
    back, button, switch = (model.solids[name] for name in ("back", "reset_plunger", "reset_switch"))
    if (gap := back.min_gap(button, RESET_GAP)) < RESET_GAP:
        yield f"the back is only {gap:.2f} mm from the reset button"
    hole = button.project() - back.project()
    if hole.offset(-PAPER_CLIP / 2).is_empty():
        yield "a paper clip cannot reach the reset button"
        return
    # The bore guides a pin for as far as it is walled all round. A needle can lean from side to side of it.
    bore = (switch.project() - back.project()).hull()
    wall = bore.offset(0.3) - bore.offset(0.1)
    cover = bounds(switch)[0, 2]
    heights = np.arange(LAYER / 2, cover, LAYER / 2)
    guided = max(takewhile(lambda z: (wall - back.slice(z)).area() < SPECK, heights), default=heights[0])
    width = np.ptp(np.reshape(bore.bounds(), (2, 2)), axis=0).max()
    reach = bore.offset(width * (cover - guided) / guided + model.figures["reset_error"])
    if (reach - switch.project()).area() > SPECK:
        yield "a pin can slip past the reset switch"


def wires(model: Model) -> Iterator[str]:
    for name in WIRES:
        gap = model.solids[name].min_gap(model.solids["back_screws"], SCREW_GAP)
        if gap < SCREW_GAP:
            yield f"{name} passes {gap:.2f} mm from a screw"
        route, length = model.figures[f"{name}_route"], model.figures[f"{name}_length"]
        if route > length:
            yield f"{name} is {length:.1f} mm long, and its route is {route:.1f}"


def wire_bends(model: Model) -> Iterator[str]:
    """A route's length counts only if it starts and ends as the wire is fixed, and has room for each bend."""
    for name in WIRES:
        corners = model.vectors[f"{name}_corners"]
        legs = np.diff(corners, axis=0)
        for end, leg, heading in [
            ("its joint", legs[0], model.vectors[f"{name}_heading"]),
            ("the cell", -legs[-1], model.vectors["cell_heading"]),
        ]:
            if (angle := np.degrees(_angle(leg, heading))) > OFF_HEADING:
                yield f"{name}'s route leaves {end} {angle:.0f}° from the way that the wire does"
        # A bend takes this much from the leg on each side of its corner.
        bends = [model.figures["wire_bend"] * np.tan(_angle(*pair) / 2) for pair in pairwise(legs)]
        taken = pairwise([model.figures["wire_stiff"], *bends, 0])
        for (x, y, _), leg, ends in zip(corners[:-1], legs, taken, strict=True):
            if sum(ends) > np.linalg.norm(leg):
                yield f"{name} bends too tightly after ({x:.1f}, {y:.1f})"


def wire_lane(model: Model) -> Iterator[str]:
    """A hidden wire may stray from its route. Pulled straight through the fence, it must still miss."""
    screws = model.solids["back_screws"].slice(model.figures["sugar_z"])
    # From the middle of the PiSugar to its right-hand end, which is as far as the wires reach.
    end = bounds(model.solids["sugar"])[1, 0]
    fence_line = CrossSection.square((end / 2, 0.1)).translate((end / 2, model.figures["fence_y"] + 0.1))
    gaps = (fence_line - model.solids["back"].slice(model.figures["pi_top"])).decompose()
    for name in WIRES:
        x, y, _ = model.vectors[f"{name}_corners"][0]
        pad = CrossSection.circle(model.figures["wire_radius"], 16).translate((x, y))
        if any(((pad + gap).hull() ^ screws).area() > SPECK for gap in gaps):
            yield f"the fence lets {name} lie across a screw"


def floor_closed(model: Model) -> Iterator[str]:
    floor = (model.solids["back"] + model.solids["back_screws"]).project()
    holes = model.solids["board"].project() - floor
    pinhole = holes ^ model.solids["reset_switch"].project()
    if (area := (holes - pinhole).area()) > SPECK:
        yield f"the floor has {area:.1f} mm² of holes"
    if pinhole.area() > PINHOLE_AREA:
        yield f"the pinhole takes {pinhole.area():.1f} mm² of the floor"


def sides_vented(model: Model) -> Iterator[str]:
    shells = model.solids["front"] + model.solids["back"]
    left, right = bounds(model.solids["board"])[:, 0]
    walls = {
        "left": shells.trim_by_plane((-1, 0, 0), -left),
        "right": shells.trim_by_plane((1, 0, 0), right),
    }
    for side, wall in walls.items():
        shadow = wall.rotate((0, 90, 0)).project()
        if (area := (shadow.hull() - shadow).area()) < SIDE_VENTS:
            yield f"the {side} side has only {area:.0f} mm² of vents"


def window_covered(model: Model) -> Iterator[str]:
    sheet = model.solids["sheet"]
    ledge = model.solids["front"].slice(bounds(sheet)[1, 2] + model.figures["sheet_tape"] + 0.01)
    border = sheet.project() - sheet.project().offset(-SHEET_LEDGE)
    if (border - ledge).area() > SPECK:
        yield "the clear sheet has no ledge to be stuck to"


def printable(model: Model, names: list[str] = PRINTED) -> Iterator[str]:
    for name in names:
        if len(model.solids[name].decompose()) > 1:
            yield f"{name} is in pieces"
        for height, area in unsupported(model.on_bed(name)):
            yield f"{name} needs support for {area:.2f} mm², {height:.1f} mm above the bed"


def outside(model: Model) -> np.ndarray:
    corners = np.concatenate([bounds(model.solids[name]) for name in PRINTED + BOUGHT])
    return np.asarray(np.ptp(corners, axis=0))


def size(model: Model) -> Iterator[str]:
    for axis, extent, limit in zip(("wide", "long", "thick"), outside(model), SIZE_LIMIT, strict=True):
        if extent > limit:
            yield f"the device is {extent:.1f} mm {axis}, and the limit is {limit}"


def _press(model: Model, pusher: Manifold) -> str | None:
    """What goes wrong, if anything, when a finger pushes until the PiSugar's button clicks."""
    gap = bounds(model.solids["power_plunger"])[0, 1] - bounds(pusher)[1, 1]
    travel = gap + model.figures["power_travel"]
    clicked = pusher.translate((0, travel, 0))
    obstacles = ["sugar", "sugar_underside", "pi", "back", "front"]
    if hit := _hits(model, clicked, obstacles):
        return f"meets {hit} before it clicks"
    if hit := _hits(model, clicked.translate((0, model.figures["overtravel"], 0)), obstacles):
        return f"meets {hit} as it clicks, with nothing to spare"
    if travel > model.figures["pusher_stroke"] or not _hits(model, clicked, ["power_plunger"]):
        return "does not reach the PiSugar's"
    return None


def _angle(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.arctan2(np.linalg.norm(np.cross(one, other)), one @ other))


def _hits(model: Model, solid: Manifold, names: list[str]) -> str | None:
    return next((name for name in names if (solid ^ model.solids[name]).volume() > TOUCHING), None)
