"""Everything that can be wrong with a project. A warning counts as a fault."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import antenna, header, sexpr
from .cli import kicad
from .paths import TEMPLATE


def run(project: Path) -> dict[str, list[str]]:
    """The faults that each check finds."""
    board = project.with_suffix(".kicad_pcb")
    erc = _report("sch erc", project.with_suffix(".kicad_sch"))
    drc = _report("pcb drc --schematic-parity", board)
    return {
        "ERC": [_describe(fault) for sheet in erc["sheets"] for fault in sheet["violations"]],
        "DRC": [_describe(fault) for fault in drc["violations"]],
        "unconnected": [_describe(fault) for fault in drc["unconnected_items"]],
        "parity": [_describe(fault) for fault in drc["schematic_parity"]],
        "header": header.misfits(sexpr.read(board), sexpr.read(TEMPLATE)),
        "antenna": list(antenna.copper_over(board)),
    }


def _report(command: str, source: Path) -> Any:
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        kicad(f"{command} --format json --severity-all", source, report)
        return json.loads(report.read_text("utf-8"))


def _describe(fault: dict[str, Any]) -> str:
    return f"{fault['description']}: " + "; ".join(item["description"] for item in fault["items"])
