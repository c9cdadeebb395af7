"""The list of settings, and the tile that steps one through its values."""

from collections.abc import Sequence
from typing import TypeVar

from pocket_cricket.common.setting import Dial
from pocket_cricket.common.settings import Settings
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Listing, Tile
from pocket_cricket.ui.screens.device import ButtonTest, PanelTrial

T = TypeVar("T")


def after(value: T, cycle: Sequence[T]) -> T:
    return cycle[(cycle.index(value) + 1) % len(cycle)] if value in cycle else cycle[0]


def dial(context: Context, setting: Dial[T]) -> Tile:
    """A tile that shows a setting, and moves it on to the next of its values."""
    value = getattr(context.settings, setting.name)

    def step() -> None:
        setattr(context.settings, setting.name, after(value, list(setting.words)))

    return Tile(setting.label, step, setting.words[value], is_choice=True)


class SettingsMenu(Listing[Tile]):
    def rows(self) -> list[Tile]:
        context, equipment = self.context, self.context.equipment
        rows = [
            dial(context, Settings.countdown),
            dial(context, Settings.sound) if equipment.buzzer else None,
            dial(context, Settings.meter),
            dial(context, Settings.wickets_first),
        ]
        if equipment.handheld:
            panel = Tile("Panel", lambda: PanelTrial(context), context.panel.upper(), is_choice=True)
            rows += [
                dial(context, Settings.brightness),
                dial(context, Settings.flip) if equipment.fixed_flip is None else None,
                dial(context, Settings.auto_off) if context.battery.cuts_power else None,
                Tile("Key test", lambda: ButtonTest(context)),
                panel if equipment.fixed_panel is None else None,
            ]
        return [row for row in rows if row]

    def tiles(self) -> dict[int, Tile]:
        return {key: row._replace(label="") for key, row in self.on_show.items()}

    def draw_body(self, frame: Frame) -> None:
        view = self.context.in_hand.view
        if self.page == 0 and view and (view.presence or view.style is Style.SCORER):
            widgets.heading_with_notes(frame, "Settings", "Clock is not for", "this match")
        else:
            widgets.heading(frame, "Settings", self.page_number)
        widgets.rows(frame, {key: (row.label, row.value) for key, row in self.on_show.items()})
