"""Home's menu of everything but playing. A paused match offers some of it too."""

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Menu, Tile, in_order
from pocket_cricket.ui.screens.device import PowerOffQuestion

from .help import open_help
from .names import Names
from .records import RecordsMenu
from .settings import SettingsMenu


def device_heading(frame: Frame, context: Context, title: str) -> None:
    percent = context.battery.percent
    widgets.heading(frame, title, frame.alert or ("" if percent is None else f"battery {percent}%"))


def device_tiles(context: Context) -> tuple[Tile | None, ...]:
    return (
        Tile("Settings", lambda: SettingsMenu(context)),
        Tile("Help", lambda: open_help(context)),
        Tile("Power off", lambda: PowerOffQuestion(context)) if context.equipment.handheld else None,
    )


class More(Menu):
    def draw_body(self, frame: Frame) -> None:
        device_heading(frame, self.context, "More")

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        return in_order(
            *device_tiles(context),
            Tile("Names", lambda: Names(context)),
            Tile("Records", lambda: RecordsMenu(context)) if context.equipment.handheld else None,
        )
