"""Which screen shows the match in hand. Screens are imported late, so that a start shows Home sooner."""

from importlib import import_module

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.playing.in_hand import Place

from .base import Screen


def preload() -> None:
    """Import all the modules that local play needs, so that no key has to wait for them."""
    others = "pocket_cricket.ui.playing.local", "pocket_cricket.computer.legend"
    for module in (".menus.setup", ".menus.more", ".roll", ".play.play", *others):
        import_module(module, __package__)


def match_screen(context: Context) -> Screen | None:
    """The screen for the match in hand, if any. `PlayScreen` itself moves on to a pause or the result."""
    if context.in_hand.view:
        from .play.play import PlayScreen

        return PlayScreen(context)
    if context.in_hand.place is Place.NOWHERE:
        return None
    from .online.waiting import Waiting

    return Waiting(context)
