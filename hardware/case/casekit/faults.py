"""Spoils the model in one way at a time, to show that every check can fail."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from manifold3d import Manifold

from . import checks
from .layout import Point
from .model import Model, bounds, to_mesh, to_stl
from .render import Vector


def trials(model: Model, switches: list[Point]) -> Iterator[tuple[str, str | None]]:
    """Each fault, and the complaint that it ought to draw, or None if the check missed it."""

    def swapped(name: str, solid: Manifold) -> Model:
        return replace(model, solids={**model.solids, name: solid})

    def moved(name: str, x: float = 0, y: float = 0, z: float = 0) -> Model:
        return swapped(name, model.solids[name].translate((x, y, z)))

    def rerouted(name: str, *corners: Vector | np.ndarray) -> Model:
        return replace(model, vectors={**model.vectors, f"{name}_corners": np.array(corners)})

    def box(corner: Vector, size: Vector) -> Manifold:
        return Manifold.cube(size).translate(corner)

    holed = to_mesh(model.solids["pusher"])
    holed.update_faces(range(1, len(holed.faces)))
    flangeless = model.solids["cap_4"] - model.solids["front"].translate((0, 0, -1.5))
    shelf = Manifold.cube((5, 5, 5)) + Manifold.cube((8, 5, 1)).translate((0, 0, 4))
    arch = Manifold.cube((24, 5, 5)) - Manifold.cube((20, 5, 4)).translate((2, 0, 0))
    upturned = model.solids["cap_3"].rotate((180, 0, 0))
    shifted = [(x + 1, y) for x, y in switches]
    # The shortest way from the red wire's pad to a cell in the middle of the case.
    straight = Manifold.batch_hull(
        [Manifold.sphere(0.85).translate(end) for end in [(63.2, 15.3, 3.4), (59.5, 32.6, 3.4)]]
    )
    short_wire = replace(model, figures={**model.figures, "red_wire_length": 26})
    red, black = model.vectors["red_wire_corners"], model.vectors["black_wire_corners"]
    red_direct = rerouted("red_wire", red[0], *red[4:])
    black_direct = rerouted("black_wire", black[0], *black[3:])
    sideways = rerouted("red_wire", *red[:-2], red[-1])
    folded = rerouted("red_wire", *red[:2], red[1] - (1, 0, 0), *red[4:])
    unhollowed = model.solids["back"] + box((53, 9, 0.5), (12, 12, 1.1))
    unfenced = model.solids["back"] - box((57, 30, 2), (9, 2, 9))
    # Centred on the PiSugar's button, a pusher's top edge overlaps the edge of the PiSugar's board.
    centred = box((6.55, -1.4, 2.9), (8, 0.8, 2.6)) + box((7.55, -3.1, 2.9), (6, 2, 2.6))
    pierced = model.solids["back"] - Manifold.cylinder(3, 0.9).translate((32.5, 15, -1))
    x, y, reset_z = bounds(model.solids["reset_plunger"]).mean(0)
    unguided = model.solids["back"] - box((x - 2, y - 2, 1.6), (4, 4, 4))
    plugged = model.solids["back"] + box((x - 1, y - 1, 0), (2, 2, 0.2))
    reamed = model.solids["back"] - Manifold.cylinder(reset_z, 1).translate((x, y, 0))
    stout = model.solids["back"] + Manifold.cylinder(1.5, 3).translate((x, y, 1))
    stuffy = model.solids["front"] + box((-3, 26, 12), (1, 40, 8))
    unrecessed = model.solids["front"] + model.solids["sheet"]

    for fault, complaints, expected in [
        ("a missing triangle", checks.watertight({"pusher": to_stl(holed)}), "watertight"),
        ("the cell 5 mm nearer the Pi", checks.clashes(moved("cell", y=-5)), "cell"),
        ("the panel 1 mm higher", checks.clashes(moved("glass", z=1)), "glass"),
        ("the USB-C port 2 mm over", checks.clashes(moved("plug_path", x=2)), "plug_path"),
        ("the switches 1 mm over", checks.caps_on_switches(model, shifted), "off its switch"),
        ("a cap in mid-air", checks.caps_on_switches(moved("cap_1", z=0.2), switches), "does not rest"),
        ("a cap 0.5 mm higher", checks.caps_below_rim(moved("cap_2", z=0.5)), "rim"),
        ("taller switch bodies", checks.caps_travel(moved("switches", z=0.7)), "cannot travel"),
        ("a cap with no flange", checks.caps_captive(swapped("cap_4", flangeless)), "fall out"),
        ("the PiSugar's button set back", checks.power_button(moved("power_plunger", y=0.3)), "reach"),
        ("the PiSugar's button 2 mm higher", checks.power_button(moved("power_plunger", z=2)), "reach"),
        ("a pusher centred on that button", checks.power_button(swapped("pusher", centred)), "sugar before"),
        ("that button's body set forward", checks.power_button(moved("sugar_underside", y=-0.6)), "to spare"),
        ("a pusher clear of the wall", checks.power_button(moved("back", y=-2)), "fall out"),
        ("no pinhole", checks.reset_pinhole(swapped("back", plugged)), "cannot reach"),
        ("the reset button 1 mm over", checks.reset_pinhole(moved("reset_plunger", x=1)), "cannot reach"),
        ("a reset button 0.5 mm taller", checks.reset_pinhole(moved("reset_plunger", z=-0.5)), "only"),
        ("a pinhole with no tube", checks.reset_pinhole(swapped("back", unguided)), "slip past"),
        ("a tube 6 mm wide", checks.clashes(swapped("back", stout)), "back clashes with sugar_underside"),
        ("a pinhole 2 mm wide", checks.floor_closed(swapped("back", reamed)), "pinhole"),
        ("the red wire run straight", checks.wires(swapped("red_wire", straight)), "from a screw"),
        (
            "a wire over the inductor",
            checks.clashes(moved("black_wire", x=-2)),
            "underside clashes with black",
        ),
        ("a red wire 26 mm long", checks.wires(short_wire), "its route"),
        ("no hairpin in the red wire", checks.wire_bends(red_direct), "leaves its joint"),
        ("no hairpin in the black wire", checks.wire_bends(black_direct), "leaves its joint"),
        ("a wire out of the cell's side", checks.wire_bends(sideways), "leaves the cell"),
        ("a hairpin 1 mm wide", checks.wire_bends(folded), "too tightly"),
        ("no well for the hairpins", checks.clashes(swapped("back", unhollowed)), "back clashes with red"),
        ("no fence behind the post", checks.wire_lane(swapped("back", unfenced)), "across a screw"),
        ("one vent in the floor", checks.floor_closed(swapped("back", pierced)), "holes"),
        ("no vents on the left", checks.sides_vented(swapped("front", stuffy)), "left"),
        ("no recess for the sheet", checks.clashes(swapped("front", unrecessed)), "sheet"),
        ("the sheet 1 mm over", checks.window_covered(moved("sheet", x=1)), "ledge"),
        ("a 3 mm shelf", checks.printable(swapped("back", shelf), ["back"]), "support"),
        ("a 20 mm bridge", checks.printable(swapped("back", arch), ["back"]), "support"),
        ("a cap printed face down", checks.printable(swapped("cap_3", upturned), ["cap_3"]), "support"),
        ("the front 10 mm higher", checks.size(moved("front", z=10)), "thick"),
    ]:
        yield fault, next((complaint for complaint in complaints if expected in complaint), None)
