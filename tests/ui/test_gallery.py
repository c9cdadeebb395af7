from pathlib import Path

import pytest
from PIL import Image

from gallery import GALLERY, page
from player import Player
from pocket_cricket.common.settings import PanelType
from pocket_cricket_device.mock.film import enlarge

DOCS = Path(__file__).parents[2] / "docs"
SCENES = {name: scene for scenes in GALLERY.values() for name, (_, scene) in scenes.items()}


@pytest.mark.parametrize("name", SCENES)
def test_screen_matches_its_picture(name, request):
    player = SCENES[name](Player(PanelType.SH1106))
    picture, path = enlarge(player.picture()), DOCS / "screens" / f"{name}.png"
    if request.config.getoption("record"):
        picture.save(path, optimize=True)
    with Image.open(path) as recorded:
        assert picture.convert("RGB").tobytes() == recorded.convert("RGB").tobytes(), "see `make pictures`"


def test_gallery_page_lists_every_picture(request):
    if request.config.getoption("record"):
        (DOCS / "gallery.md").write_text(page(), "utf-8")
    assert (DOCS / "gallery.md").read_text("utf-8") == page()
    assert {path.stem for path in (DOCS / "screens").iterdir()} == set(SCENES)
