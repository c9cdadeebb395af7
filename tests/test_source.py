"""What holds for the source as a whole. `make lint` has the layers."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def types_in(path):
    """The classes and type aliases at the top level of a module."""
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            yield from [target.id] if target.id[0].isupper() and not target.id.isupper() else []


def test_no_two_types_share_a_name():
    paths = [*ROOT.glob("pocket_cricket/**/*.py"), *ROOT.glob("firmware/**/*.py")]
    uses = Counter(name for path in paths for name in types_in(path))
    assert {"Match", "Choice"} <= uses.keys()
    assert [name for name, count in uses.items() if count > 1] == []
