"""The menu of everything but playing, reached from Home and from a paused match."""

from pocket_cricket.ui import widgets
from pocket_cricket.ui.frame import Frame

from .base import Menu, Tile
from .device import ButtonTest, PowerOffQuestion
from .help import Help
from .options import SettingsMenu, sound_tile


class More(Menu):
    def heading(self, frame: Frame) -> None:
        percent = self.kit.battery.percent
        widgets.heading(frame, "More", frame.alert or ("" if percent is None else f"battery {percent}%"))

    def tiles(self) -> dict[int, Tile]:
        kit = self.kit
        if not kit.equipment.handheld:
            return {2: Tile("Help", lambda: Help(kit, self))}
        return {
            1: Tile("Settings", lambda: SettingsMenu(kit, self)),
            2: Tile("Help", lambda: Help(kit, self)),
            3: Tile("Power off", lambda: PowerOffQuestion(kit, self)),
            4: Tile("Key test", lambda: ButtonTest(kit, self)),
        } | sound_tile(kit, 5)
