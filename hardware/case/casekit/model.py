"""Runs OpenSCAD, and holds what it made: every part as a solid, in its place in the device."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh

from .paths import SOURCE

KEYS = range(1, 7)
CAPS = [f"cap_{key}" for key in KEYS]
PRINTED = ["front", "back", "pusher", *CAPS]
SUGAR = ["sugar", "sugar_underside", "power_plunger", "reset_switch", "reset_plunger"]
WIRES = ["red_wire", "black_wire"]
PI = ["pi", "pi_topside", "pi_header", "card"]
BOARD = ["board", "socket", "switches", "plungers", "buzzer", "small_parts", "oled", "glass"]
BOUGHT = [*SUGAR, "cell", *WIRES, *PI, *BOARD, "sheet", "standoffs", "back_screws", "front_screws"]
KEEP_CLEAR = ["plug_path", "card_path", "pin_path", "sight_line", "sound_path"]
PAINT = ["paint_name", *(f"paint_{key}" for key in KEYS)]

# How a part is turned from its place in the device to lie on the printer's bed, in degrees.
PRINT_TURNS = {"front": (0, 180, 0), "pusher": (-90, 0, 0)}


@dataclass(frozen=True)
class Model:
    solids: dict[str, Manifold]
    figures: dict[str, float]
    vectors: dict[str, np.ndarray]  # the figures that are directions or lists of points

    def on_bed(self, name: str) -> Manifold:
        solid = self.solids[name].rotate(PRINT_TURNS.get(name, (0, 0, 0)))
        low, high = bounds(solid)
        return solid.translate((-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2]))


def bounds(solid: Manifold) -> np.ndarray:
    """The lowest corner and the highest."""
    return np.reshape(solid.bounding_box(), (2, 3))


def to_mesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def to_stl(mesh: trimesh.Trimesh) -> bytes:
    return trimesh.exchange.stl.export_stl(mesh)


def build() -> Model:
    names = [*PRINTED, *BOUGHT, *KEEP_CLEAR, *PAINT]
    with TemporaryDirectory() as temporary, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(temporary)
        echo = _export(folder / "figures.echo").read_text(encoding="utf-8")
        if not echo.startswith("ECHO: ") or "ERROR" in echo:
            raise SystemExit(f"OpenSCAD rejects the parameters:\n{echo}")
        files = pool.map(_export, [folder / f"{name}.stl" for name in names])
        solids = {file.stem: _load(file) for file in files}
    echoed = json.loads(echo.removeprefix("ECHO: "))
    figures = {name: value for name, value in echoed if not isinstance(value, list)}
    vectors = {name: np.array(value, float) for name, value in echoed if isinstance(value, list)}
    return Model(solids, figures, vectors)


def _export(file: Path) -> Path:
    command = ["openscad", "--hardwarnings", "-D", f'part="{file.stem}"', "-o", str(file), str(SOURCE)]
    if file.suffix == ".stl":
        command += ["--export-format", "binstl"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(f"OpenSCAD could not make {file.stem}:\n{result.stderr}")
    return file


def _load(file: Path) -> Manifold:
    mesh = trimesh.load_mesh(file)
    mesh.update_faces([len(set(face)) == 3 for face in mesh.faces])
    solid = Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))
    if solid.is_empty():
        raise SystemExit(f"{file.stem} is not watertight as OpenSCAD made it")
    return solid.simplify(0.002)
