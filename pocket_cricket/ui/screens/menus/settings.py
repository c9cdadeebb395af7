"""The settings menus."""

from collections.abc import Sequence
from typing import TypeVar

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.screens.base import Menu, Tile
from pocket_cricket.ui.screens.device import PanelTrial
from pocket_cricket.ui.settings import BRIGHTNESSES

from .names import Names

T = TypeVar("T")


def after(value: T, cycle: Sequence[T]) -> T:
    return cycle[(cycle.index(value) + 1) % len(cycle)] if value in cycle else cycle[0]


def dial(context: Context, label: str, setting: str, words: dict[T, str]) -> Tile:
    """A tile that shows a setting, and moves it on to the next of its values."""
    value = getattr(context.settings, setting)
    return Tile(
        label,
        lambda: setattr(context.settings, setting, after(value, list(words))),
        words.get(value, str(value)),
    )


def switch(context: Context, label: str, setting: str) -> Tile:
    return dial(context, label, setting, {False: "off", True: "on"})


def sound_tile(context: Context, key: int) -> dict[int, Tile]:
    return {key: switch(context, "Sound", "sound")} if context.equipment.buzzer else {}


def names_tile(context: Context) -> Tile:
    return Tile("Names", lambda: Names(context))


def no_ball_tile(context: Context) -> Tile:
    return dial(context, "No-balls", "no_ball_percent", {n: f"{n}%" for n in (0, 2, 5, 10, 15, 20)})


class SettingsMenu(Menu):
    title = "Settings"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        return sound_tile(context, 1) | {
            2: Tile("Screen", lambda: ScreenMenu(context)),
            3: names_tile(context),
            4: switch(context, "Clock", "countdown"),
            5: Tile("Match", lambda: MatchMenu(context)),
        }


class ScreenMenu(Menu):
    title = "Screen"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {1: dial(context, "Light", "brightness", {level: level for level in BRIGHTNESSES})}
        if context.equipment.fixed_flip is None:
            tiles[2] = switch(context, "Flip", "flip")
        if context.equipment.fixed_panel is None:
            tiles[3] = Tile("Panel", lambda: PanelTrial(context), context.panel.upper())
        return tiles


class MatchMenu(Menu):
    title = "Match"

    def tiles(self) -> dict[int, Tile]:
        return {
            1: dial(self.context, "Score", "wickets_first", {False: "87/3", True: "3/87"}),
            2: no_ball_tile(self.context),
            3: switch(self.context, "Meter", "meter"),
        }
