"""The settings menus."""

from collections.abc import Sequence
from typing import TypeVar

from pocket_cricket.ui.kit import Kit
from pocket_cricket.ui.settings import BRIGHTNESSES

from .base import Menu, Screen, Tile
from .device import PanelTrial
from .names import Names

T = TypeVar("T")


def after(value: T, cycle: Sequence[T]) -> T:
    return cycle[(cycle.index(value) + 1) % len(cycle)] if value in cycle else cycle[0]


def dial(kit: Kit, label: str, setting: str, words: dict[T, str]) -> Tile:
    """A tile that shows a setting, and moves it on to the next of its values."""
    value = getattr(kit.settings, setting)
    return Tile(
        label, lambda: setattr(kit.settings, setting, after(value, list(words))), words.get(value, str(value))
    )


def switch(kit: Kit, label: str, setting: str) -> Tile:
    return dial(kit, label, setting, {False: "off", True: "on"})


def sound_tile(kit: Kit, key: int) -> dict[int, Tile]:
    return {key: switch(kit, "Sound", "sound")} if kit.equipment.buzzer else {}


def names_tile(kit: Kit, back: Screen) -> Tile:
    return Tile("Names", lambda: Names(kit, back))


def no_ball_tile(kit: Kit) -> Tile:
    return dial(kit, "No-balls", "no_ball_percent", {n: f"{n}%" for n in (0, 2, 5, 10, 15, 20)})


class SettingsMenu(Menu):
    title = "Settings"

    def tiles(self) -> dict[int, Tile]:
        kit = self.kit
        return sound_tile(kit, 1) | {
            2: Tile("Screen", lambda: ScreenMenu(kit, self)),
            3: names_tile(kit, self),
            4: switch(kit, "Clock", "countdown"),
            5: Tile("Match", lambda: MatchMenu(kit, self)),
        }


class ScreenMenu(Menu):
    title = "Screen"

    def tiles(self) -> dict[int, Tile]:
        kit = self.kit
        tiles = {1: dial(kit, "Light", "brightness", {level: level for level in BRIGHTNESSES})}
        if kit.equipment.fixed_flip is None:
            tiles[2] = switch(kit, "Flip", "flip")
        if kit.equipment.fixed_panel is None:
            tiles[3] = Tile("Panel", lambda: PanelTrial(kit, self), kit.panel.upper())
        return tiles


class MatchMenu(Menu):
    title = "Match"

    def tiles(self) -> dict[int, Tile]:
        return {
            1: dial(self.kit, "Score", "wickets_first", {False: "87/3", True: "3/87"}),
            2: no_ball_tile(self.kit),
            3: switch(self.kit, "Meter", "meter"),
        }
