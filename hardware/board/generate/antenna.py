"""Finds copper of any kind over the Pi's antenna, in the board as it will be made."""

from collections.abc import Iterator
from pathlib import Path

import pcbnew

from .canvas import vector
from .layout import LAYOUT, rectangle

SPECK = 0.01  # mm², below which an area is rounding error


def copper_over(file: Path) -> Iterator[str]:
    board = pcbnew.PCB_IO_KICAD_SEXPR().LoadBoard(str(file), None)  # a second pcbnew.LoadBoard is noisy
    clear = pcbnew.SHAPE_POLY_SET()
    clear.NewOutline()
    for corner in rectangle("antenna", LAYOUT["antenna"]["clearance"]):
        clear.Append(vector(corner))
    for layer in (pcbnew.F_Cu, pcbnew.B_Cu):
        copper = pcbnew.SHAPE_POLY_SET()
        board.ConvertBrdLayerToPolygonalContours(layer, copper)
        copper.BooleanIntersection(clear)
        if (area := copper.Area() / pcbnew.FromMM(1) ** 2) > SPECK:
            yield f"{board.GetLayerName(layer)} has {area:.1f} mm² of copper over the Pi's antenna"
