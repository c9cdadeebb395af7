"""The settings menus."""

from collections.abc import Sequence
from typing import TypeVar

from pocket_cricket.common.setting import Dial
from pocket_cricket.common.settings import Settings
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Menu, Tile
from pocket_cricket.ui.screens.device import ButtonTest, PanelTrial

from .names import Names

T = TypeVar("T")


def after(value: T, cycle: Sequence[T]) -> T:
    return cycle[(cycle.index(value) + 1) % len(cycle)] if value in cycle else cycle[0]


def dial(context: Context, setting: Dial[T]) -> Tile:
    """A tile that shows a setting, and moves it on to the next of its values."""
    value = getattr(context.settings, setting.name)

    def step() -> None:
        setattr(context.settings, setting.name, after(value, list(setting.words)))

    return Tile(setting.label, step, setting.words[value], is_choice=True)


def sound_tile(context: Context, key: int) -> dict[int, Tile]:
    return {key: dial(context, Settings.sound)} if context.equipment.buzzer else {}


class SettingsMenu(Menu):
    def heading(self, frame: Frame) -> None:
        views = (seat.view for seat in self.context.in_hand.seats.values())
        if any(view.presence or view.style is Style.SCORER for view in views):
            widgets.heading_with_notes(frame, "Settings", "Clock is not for", "this match")
        else:
            widgets.heading(frame, "Settings")

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        return sound_tile(context, 1) | {
            2: Tile("Screen & keys", lambda: ScreenMenu(context)),
            3: Tile("Names", lambda: Names(context)),
            4: dial(context, Settings.countdown),
            5: Tile("Scores", lambda: ScoresMenu(context)),
        }


class ScreenMenu(Menu):
    title = "Screen and keys"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {1: dial(context, Settings.brightness)}
        if context.equipment.fixed_flip is None:
            tiles[2] = dial(context, Settings.flip)
        if context.equipment.fixed_panel is None:
            tiles[3] = Tile("Panel", lambda: PanelTrial(context), context.panel.upper(), is_choice=True)
        return tiles | {4: Tile("Key test", lambda: ButtonTest(context))}


class ScoresMenu(Menu):
    title = "Scores"

    def tiles(self) -> dict[int, Tile]:
        return {1: dial(self.context, Settings.wickets_first), 2: dial(self.context, Settings.meter)}
