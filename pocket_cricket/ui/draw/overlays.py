"""What the app draws over, or instead of, whichever screen is up."""

from collections.abc import Callable
from typing import NamedTuple

from . import glance, widgets
from .frame import BAND, WIDTH, Frame, Wording

NOTICE = 4.0


class Notice(NamedTuple):
    title: str
    detail: Wording
    since: float


def upgrading(percent: int) -> Frame:
    """The screen for an upgrade of the saves."""
    frame = Frame(0)
    widgets.heading(frame, "POCKET CRICKET")
    glance.board(frame, "Updating your", "matches", f"{percent}%")
    widgets.bar(frame, percent / 100)
    return frame


def draw_with_notice(frame: Frame, draw: Callable[[Frame], None], notice: Notice | None) -> None:
    """Draw a screen, with any notice in place of its top row for a few seconds. That needs no press."""
    if not (notice and frame.before(notice.since + NOTICE)):
        draw(frame)
        return
    frame.top = BAND
    draw(frame)
    frame.top = 0
    frame.image.paste(0, (0, 0, WIDTH, BAND))
    frame.centred(f"! {notice.title} !", 7)
    frame.centred(notice.detail, 15)
    frame.top = BAND  # for the moving parts, which are drawn later
