"""The menu of everything but playing, reached from Home and from a paused match."""

from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Menu, Tile
from pocket_cricket.ui.screens.device import ButtonTest, PowerOffQuestion

from .help import Help
from .settings import SettingsMenu, sound_tile


class More(Menu):
    def heading(self, frame: Frame) -> None:
        percent = self.context.battery.percent
        widgets.heading(frame, "More", frame.alert or ("" if percent is None else f"battery {percent}%"))

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        if not context.equipment.handheld:
            return {2: Tile("Help", lambda: Help(context))}
        return {
            1: Tile("Settings", lambda: SettingsMenu(context)),
            2: Tile("Help", lambda: Help(context)),
            3: Tile("Power off", lambda: PowerOffQuestion(context)),
            4: Tile("Key test", lambda: ButtonTest(context)),
        } | sound_tile(context, 5)
