import re
from pathlib import Path

import pytest

from hardware.paper.card import card
from hardware.paper.wiring import wiring
from pocket_cricket.engine import notation
from pocket_cricket.engine.dice import FACES, Die, Roll

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/**/*.md"))]
MENU_PATHS = {path for page in PAGES for path in re.findall(r"`(More > [^`]+)`", page.read_text("utf-8"))}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_to_a_section_find_its_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / (file or page.name)).read_text("utf-8"), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", sorted(MENU_PATHS))
def test_a_menu_path_leads_from_home(player, path):
    *menus, last = path.split(" > ")
    player.unchecked().choose(*menus).find(last)


def test_the_guide_is_one_page():
    assert len((ROOT / "docs/guide.md").read_text("utf-8").split()) < 500


def test_the_notations_examples_are_matches():
    examples = re.findall(r"```text\n(.*?)```", (ROOT / "docs/notation.md").read_text("utf-8"), re.DOTALL)
    assert [notation.read(example).innings[0].runs for example in examples] == [4, 7, 6]


def test_the_printed_chart_is_the_engines():
    rows = re.findall(r"^\| [1-6] \| (.*) \|$", (ROOT / "docs/rules.md").read_text("utf-8"), re.MULTILINE)
    for face in FACES:
        for die, cell in zip(Die, f"{rows[face - 1]} | {rows[face + 5]}".split(" | "), strict=True):
            assert cell.startswith(Roll(die, face).word)


@pytest.mark.parametrize("drawing", [card, wiring])
def test_the_drawings_are_up_to_date(drawing):
    saved = ROOT / "hardware/paper/out" / f"{drawing.__name__}.svg"
    assert saved.read_text("utf-8") == str(drawing()), "see `make hardware`"
