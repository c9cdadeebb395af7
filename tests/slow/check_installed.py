"""Installs the project outside the checkout, from a wheel and from git, and plays a match with each."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git])
def test_an_installed_copy_plays_a_match(source, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs = tmp_path / "venv" / "bin"
    subprocess.run([programs / "pip", "install", "--quiet", source(tmp_path)], check=True)
    script = "press 2\npress 2\n" + "press 2\nwait 3\n" * 90 + "show\n"
    command = [programs / "pocket-cricket", "drive", "--seed", "1", "-"]
    shown = json.loads(subprocess.check_output(command, input=script, text=True, cwd=tmp_path))
    card = subprocess.check_output(
        [programs / "pocket-cricket", "score", "--json", "-"], input=shown["match"], text=True
    )
    assert json.loads(card)["result"]
    assert "6 Back" in shown["text"]
