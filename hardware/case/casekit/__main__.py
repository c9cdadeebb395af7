"""Regenerates out/, and exits non-zero if a check fails."""

import argparse

from . import checks, faults, layout, pictures
from .model import PRINTED, build, to_mesh, to_stl
from .paths import OUT


def main() -> int:
    parser = argparse.ArgumentParser(prog="hardware/case/build", description=__doc__)
    parser.add_argument("--faults", action="store_true", help="list how each deliberate fault was caught")
    arguments = parser.parse_args()

    OUT.mkdir(exist_ok=True)
    board = layout.read()
    switches = layout.switch_centres()
    layout.write_include(board)
    model = build()
    files = {name: to_stl(to_mesh(model.on_bed(name))) for name in PRINTED}

    results = {
        "watertight": list(checks.watertight(files)),
        "no clashes": list(checks.clashes(model)),
        "caps on their switches": list(checks.caps_on_switches(model, switches)),
        "caps below the rim": list(checks.caps_below_rim(model)),
        "caps travel": list(checks.caps_travel(model)),
        "caps captive": list(checks.caps_captive(model)),
        "power button": list(checks.power_button(model)),
        "a pin finds the reset button, and nothing else": list(checks.reset_pinhole(model)),
        "wires reach, and miss the screws": list(checks.wires(model)),
        "wires leave as they are fixed, and bend gently": list(checks.wire_bends(model)),
        "wires kept to their lane": list(checks.wire_lane(model)),
        "floor closed": list(checks.floor_closed(model)),
        "sides vented": list(checks.sides_vented(model)),
        "window covered": list(checks.window_covered(model)),
        "prints without supports": list(checks.printable(model)),
        "size {:.1f} x {:.1f} x {:.1f} mm".format(*checks.outside(model)): list(checks.size(model)),
    }
    trials = dict(faults.trials(model, switches))
    results[f"{len(trials)} deliberate faults caught"] = [
        f"no check notices {fault}" for fault, complaint in trials.items() if complaint is None
    ]
    for name, problems in results.items():
        print(f"{'FAIL' if problems else 'ok':4}  {name}", *problems, sep="\n        ")
    if arguments.faults:
        for fault, complaint in trials.items():
            print(f"        {fault}: {complaint}")
    if any(results.values()):
        return 1

    for name, data in files.items():
        (OUT / f"{name.replace('_', '-')}.stl").write_bytes(data)
    pictures.draw_all(model, board)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
