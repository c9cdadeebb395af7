"""Home's menu of everything but playing. A paused match offers some of it too."""

from pocket_cricket.common.settings import Settings
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Menu, Tile
from pocket_cricket.ui.screens.device import PowerOffQuestion

from .help import Help
from .records import RecordsMenu
from .settings import SettingsMenu, dial


def device_heading(frame: Frame, context: Context, title: str) -> None:
    percent = context.battery.percent
    widgets.heading(frame, title, frame.alert or ("" if percent is None else f"battery {percent}%"))


def device_tiles(context: Context) -> dict[int, Tile]:
    tiles = {2: Tile("Help", lambda: Help(context))}
    if context.equipment.handheld:
        tiles[1] = Tile("Settings", lambda: SettingsMenu(context))
        tiles[3] = Tile("Power off", lambda: PowerOffQuestion(context))
    return tiles


class More(Menu):
    def heading(self, frame: Frame) -> None:
        device_heading(frame, self.context, "More")

    def tiles(self) -> dict[int, Tile]:
        context, tiles = self.context, device_tiles(self.context)
        if context.equipment.handheld:
            tiles[5] = Tile("Records", lambda: RecordsMenu(context))
        if context.battery.cuts_power:
            tiles[4] = dial(context, Settings.auto_off)
        return tiles
