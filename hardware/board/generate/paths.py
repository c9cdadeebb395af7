"""Where things are."""

import os
from pathlib import Path

HERE = Path(__file__).parents[1]
OUT = HERE / "out"
PIN_TABLE = HERE.parents[1] / "firmware/pocket_cricket_device/hardware/board.py"

PROJECT = HERE / "pocket-cricket.kicad_pro"
SCHEMATIC = PROJECT.with_suffix(".kicad_sch")
BOARD = PROJECT.with_suffix(".kicad_pcb")
OWN_LIBRARY = HERE / "Connector_PocketCricket.pretty"

KICAD = Path(os.environ.get("KICAD_SHARE", "/usr/share/kicad"))
TEMPLATE = KICAD / "template/RaspberryPi-uHAT/RaspberryPi-uHAT.kicad_pcb"
