"""Proof that each check can fail: break a copy of the project in the way that it should catch."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from . import checks, sexpr
from .paths import BOARD, HERE, PROJECT, SCHEMATIC
from .sexpr import Node, Quoted, child, children, field


def _drop_a_wire(schematic: Node) -> None:
    schematic.remove(child(schematic, "wire"))


def _widen_the_tracks(board: Node) -> None:
    for track in children(board, "segment"):
        child(track, "width")[1] = 1.0


def _drop_a_track(board: Node) -> None:
    board.remove(child(board, "segment"))


def _swap_two_keys(schematic: Node) -> None:
    one, two = (
        next(label for label in children(schematic, "label") if label[1] == f"KEY{n}") for n in (1, 2)
    )
    one[1], two[1] = Quoted("KEY2"), Quoted("KEY1")


def _mirror_the_header(board: Node) -> None:
    """Swap its rows, as putting the socket's footprint on the wrong side would."""
    socket = next(part for part in children(board, "footprint") if field(part, "Reference") == "J1")
    pads = children(socket, "pad")
    for odd, even in zip(pads[::2], pads[1::2], strict=True):
        a, b = child(odd, "at"), child(even, "at")
        a[1:], b[1:] = b[1:], a[1:]


def _pour_everywhere(board: Node) -> None:
    for zone in children(board, "zone"):
        for fill in children(zone, "filled_polygon"):
            child(fill, "pts")[:] = child(child(zone, "polygon"), "pts")


FAULTS: dict[str, tuple[Path, Callable[[Node], None]]] = {
    "ERC": (SCHEMATIC, _drop_a_wire),
    "DRC": (BOARD, _widen_the_tracks),
    "unconnected": (BOARD, _drop_a_track),
    "parity": (SCHEMATIC, _swap_two_keys),
    "header": (BOARD, _mirror_the_header),
    "antenna": (BOARD, _pour_everywhere),
}


def caught(check: str) -> list[str]:
    """What a check finds in a copy with its fault."""
    source, spoil = FAULTS[check]
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(HERE, Path(folder, "board")))
        document = sexpr.read(source)
        spoil(document)
        sexpr.write(copy / source.name, document)
        return checks.run(copy / PROJECT.name)[check]
