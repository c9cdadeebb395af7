"""The pictures in out/: what is in each, and where it is seen from."""

from collections.abc import Iterable

import numpy as np
from manifold3d import Manifold, OpType
from PIL import Image

from .layout import Layout
from .model import BOARD, CAPS, KEYS, PAINT, PI, SUGAR, WIRES, Model, bounds
from .paths import OUT, SCREEN
from .render import Item, Label, View, render

STEEL, BLACK, CREAM = "#b9bec4", "#2a2c30", "#f3ecd8"
COLOURS = {
    **dict(zip(CAPS, ["#dc3a30", "#f6c828", "#2b2c30", "#2fa652", "#f6c828", "#f7f7f4"], strict=True)),
    **dict(
        zip(PAINT, [CREAM, "#ffffff", "#1c1c1c", "#ffffff", "#ffffff", "#1c1c1c", "#1c1c1c"], strict=True)
    ),
    **dict.fromkeys(["pi_topside", "switches", "small_parts", "back_screws", "front_screws"], STEEL),
    **dict.fromkeys(["sugar", "socket", "pi_header", "plungers", "buzzer"], BLACK),
    "front": "#41699b",
    "back": "#e2d3a9",
    "pusher": "#dc3a30",
    "sugar_underside": "#7d828a",
    "power_plunger": BLACK,
    "reset_switch": STEEL,
    "reset_plunger": BLACK,
    "cell": "#565a63",
    "red_wire": "#e02a20",
    "black_wire": "#17181b",
    "sheet": "#cfe9f2",
    "pi": "#3d9a48",
    "card": "#c9372c",
    "board": "#1d6f4a",
    "oled": "#2458b3",
    "glass": "#0b0d13",
    "standoffs": "#cfae5a",
}
FRONT = ["front", "paint_name"]
KEYPAD = [*CAPS, *PAINT[1:]]
BACK = ["back", "pusher"]
BATTERY = [*SUGAR, "cell", *WIRES]
CAP_NAMES = [
    "1 red: round, domed",
    "2 cautious: shield, dished",
    "3 black: hexagon",
    "4 green: diamond",
    "5 aggressive: burst, toothed",
    "6 white: square, bordered",
]
NEAREST = (0.97, 0.03, 0.5)  # where to label a set of six fasteners
SCREEN_BORDER, SCREEN_SCALE = 9, 3  # of the pictures in docs/screens


class Stage:
    """Hands out the model's parts, coloured, and lifted towards the front where asked."""

    def __init__(self, model: Model, layout: Layout) -> None:
        self.model = model
        self.pixels = _lit_pixels(layout, bounds(model.solids["glass"])[1, 2])

    def __call__(self, names: Iterable[str], lift: float = 0) -> list[Item]:
        return [Item(self.model.solids[name].translate((0, 0, lift)), COLOURS[name]) for name in names]

    def label(self, words: str, name: str, lift: float = 0, at: tuple[float, ...] = (1, 0.5, 0.5)) -> Label:
        """`at` is a fraction of the part's extent along each axis."""
        low, high = bounds(self.model.solids[name])
        x, y, z = low + (high - low) * at
        return Label(words, (x, y, z + lift))


def draw_all(model: Model, layout: Layout) -> None:
    stage = Stage(model, layout)
    whole = stage(name for name in COLOURS if name != "sheet") + stage.pixels  # nothing is drawn clear
    pictures = {
        "device": render(whole, View(14, 29, (1000, 1100))),
        "exploded": _exploded(stage),
        "caps": _caps(stage),
        "section": _section(stage, layout),
        "ports": _ports(stage),
        "wires": _wires(stage),
        **_steps(stage),
    }
    for name, picture in pictures.items():
        picture.save(OUT / f"{name}.png", optimize=True)


def _lit_pixels(layout: Layout, z: float) -> list[Item]:
    picture = np.array(Image.open(SCREEN).convert("RGB"))
    inside = slice(SCREEN_BORDER, -SCREEN_BORDER, SCREEN_SCALE)
    pixels = picture[inside, inside][::-1]
    size = np.array(layout["oled"]["active_size"])
    pitch = size / pixels.shape[1::-1]
    corner = layout["oled"]["active_centre"] - size / 2
    dot = Manifold.cube((*pitch * 0.96, 0.02))
    items = []
    for colour in np.unique(pixels[pixels.max(2) > 128], axis=0):
        places = np.argwhere((pixels == colour).all(2))[:, ::-1] * pitch + corner
        dots = Manifold.batch_boolean([dot.translate((x, y, z)) for x, y in places], OpType.Add)
        items.append(Item(dots, "#" + bytes(colour).hex(), glows=True))
    return items


def _exploded(stage: Stage) -> Image.Image:
    layers = [
        (["back_screws"], -30, "6 screws", NEAREST),
        (BACK, 0, "Back and power button", (1, 0.3, 0.5)),
        (BATTERY, 26, "PiSugar 3 and its cell", (1, 0.5, 0.3)),
        (PI, 52, "Pi Zero 2 W", (1, 0.5, 0.5)),
        (["standoffs"], 68, "6 standoffs", NEAREST),
        (BOARD, 96, "Circuit board", (1, 0.3, 0.5)),
        (["cap_6", *KEYPAD], 134, "6 caps", (1, 0.5, 0.3)),
        (["sheet"], 142, "Clear sheet", (1, 0.5, 0.5)),
        (FRONT, 204, "Front", (1, 0.3, 0.5)),
        (["front_screws"], 238, "6 screws", NEAREST),
    ]
    items = [item for names, lift, _, _ in layers for item in stage(names, lift)]
    labels = [stage.label(words, names[0], lift, at) for names, lift, words, at in layers]
    return render(items, View(-22, 66, (900, 1500)), labels)


def _caps(stage: Stage) -> Image.Image:
    """In colour, and beside them in one grey, as a finger knows them."""
    items, labels = [], []
    for key, words in zip(KEYS, CAP_NAMES, strict=True):
        cap, paint = stage([f"cap_{key}", f"paint_{key}"])
        place = np.array([0, -19 * key, 0]) - bounds(cap.solid).mean(0)
        items += [Item(item.solid.translate(tuple(place)), item.colour) for item in (cap, paint)]
        items.append(Item(cap.solid.translate(tuple(place + np.array([22, 0, 0]))), "#c4c4c4"))
        labels.append(Label(words, (32, -19 * key, 0)))
    return render(items, View(0, 38, (900, 1100)), labels)


def _section(stage: Stage, layout: Layout) -> Image.Image:
    """Cut through keys 2 and 5, the screen and the lanyard's tunnel."""
    x = layout["switches"]["centres"][1][0]
    items = []
    for item in stage(COLOURS):
        behind, cut = item.solid.trim_by_plane((-1, 0, 0), -x).split_by_plane((-1, 0, 0), 0.01 - x)
        items += [Item(behind, "#ffffff", glows=True), Item(cut, item.colour, glows=True)]
    levels = {
        "face": "front",
        "board_top": "board's face",
        "board_z": "board's underside",
        "pi_top": "Pi's face",
        "sugar_z": "PiSugar's underside",
    }
    heights = {words: stage.model.figures[name] for name, words in levels.items()} | {"back": 0}
    end = layout["board"]["size"][1]
    labels = [Label(f"{z:.1f} mm  {words}", (x, end, z)) for words, z in heights.items()]
    return render([item for item in items if not item.solid.is_empty()], View(-90, 90, (1500, 520)), labels)


def _ports(stage: Stage) -> Image.Image:
    x, y, _ = bounds(stage.model.solids["pin_path"]).mean(0)
    labels = [
        stage.label("SD card", "card", at=(0, 0.1, 1)),
        stage.label("Power button, then the charge lamps", "pusher", at=(0.5, 0, 0.5)),
        stage.label("USB-C, for charging", "plug_path", at=(0.5, 0.95, 0.5)),
        Label("Pinhole, for the PiSugar's reset button", (x + 2, y, 0)),  # beside it, or the dot hides it
        stage.label("Vents, in both sides", "front", at=(0, 0.66, 0.3)),
        stage.label("Lanyard", "back", at=(0.5, 0.94, 0)),
    ]
    return render(stage(COLOURS), View(28, 112, (1200, 720)), labels)


def _wires(stage: Stage) -> Image.Image:
    """The corner of the back where the wires run, with the PiSugar's board and its shorter parts left out."""
    corner = Manifold.cube((32, 42, 20)).translate((38, 6, 0))
    underside = stage.model.solids["sugar_underside"]
    tall_parts = underside.trim_by_plane((0, 0, -1), -bounds(underside)[0, 2] - 1)
    parts = [*stage(["back", "cell", "back_screws", *WIRES]), Item(tall_parts, COLOURS["sugar_underside"])]
    labels = [
        stage.label("Cell, against the fence, just showing in its gap", "cell", at=(0.9, 0.35, 0.82)),
        Label("Both wires go through this gap in the fence", (56.2, 31, 6)),
        Label("The screw that they must miss", (61.5, 26.5, 12.4)),
        Label("Inductor, under the PiSugar", (53, 21, 3)),
        Label("Their joints on the PiSugar", tuple(stage.model.vectors["red_wire_corners"][0])),
        stage.label("Both double back, in a well in the floor", "red_wire", at=(0.65, 0.04, 0.4)),
    ]
    return render(
        [Item(part.solid ^ corner, part.colour) for part in parts], View(0, 14, (1100, 760)), labels
    )


def _steps(stage: Stage) -> dict[str, Image.Image]:
    above = View(-20, 52)
    base = stage([*BACK, *BATTERY, "back_screws"])
    stack = base + stage([*PI, "standoffs"])
    button = stage.model.solids["pusher"].translate((0, 12, 3))

    def turned(items: list[Item]) -> list[Item]:
        return [Item(item.solid.rotate((0, 180, 0)), item.colour) for item in items]

    return {
        "step-1-button": render(
            [*stage(["back"]), Item(button, COLOURS["pusher"])],
            View(160, 48),
            [Label("Power button, from inside", tuple(bounds(button).mean(0)))],
        ),
        "step-2-battery": render(
            stage(BACK) + stage(BATTERY, 18) + stage(["back_screws"], -24),
            above,
            [
                stage.label("Cell, on foam tape", "cell", 18),
                stage.label("Wires, through the gap in the fence", "black_wire", 18, (0.4, 0.9, 0.9)),
                stage.label("PiSugar, nuts up", "sugar", 18),
                stage.label("Screws, from behind", "back_screws", -24, NEAREST),
            ],
        ),
        "step-3-pi": render(
            base + stage(PI, 20) + stage(["standoffs"], 36),
            above,
            [
                stage.label("Pi, card to the left", "pi", 20),
                stage.label("6 standoffs", "standoffs", 36, NEAREST),
            ],
        ),
        "step-4-board": render(
            stack + stage(BOARD, 30), above, [stage.label("Board, on the header", "board", 30)]
        ),
        "step-5-caps": render(
            turned(stage([*FRONT, *CAPS[1:]]) + stage(CAPS[:1], -30) + stage(["sheet"], -22)), View(0, 28)
        ),
        "step-6-close": render(
            turned(
                stack + stage(BOARD) + stage([*FRONT, *KEYPAD, "sheet"], 45) + stage(["front_screws"], 70)
            ),
            View(-20, 60),
        ),
    }
