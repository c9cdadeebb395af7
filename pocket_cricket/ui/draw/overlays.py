"""What the app draws over, or instead of, whichever screen is up."""

from typing import NamedTuple

from pocket_cricket.engine.names import Name

from . import art, glance, widgets
from .fonts import LOUDEST
from .frame import BAND, WIDTH, Frame, Wording
from .naming import naming

NOTICE = 4.0


class Notice(NamedTuple):
    title: str
    detail: Wording
    since: float


def locked(frame: Frame, wickets_first: bool, online: bool, caller: Name | None) -> None:
    match = frame.match
    if match:
        glance.score(frame, match, wickets_first)
    else:
        widgets.heading(frame, "POCKET CRICKET")
    art.padlock(frame, 4, 18)
    waits = match is not None and not (match.result or online)
    if caller:
        glance.beside_picture(frame, naming("{}", caller), "is knocking")
    elif waits:
        glance.beside_picture(frame, "Drinks", "Locked", frame.alert, LOUDEST)
    else:
        detail = "Still online" if match and online else ""
        glance.beside_picture(frame, "Locked", detail, frame.alert, LOUDEST)
    glance.last_line(frame, "Hold ① ⑥ to play on" if waits else "Hold ① ⑥ to unlock")


def upgrading(percent: int) -> Frame:
    """The screen for an upgrade of the saves."""
    frame = Frame(0)
    widgets.heading(frame, "POCKET CRICKET")
    frame.centred("Updating your matches", 28)
    frame.pen.rectangle((12, 34, 115, 44), outline=1)
    frame.pen.rectangle((14, 36, 14 + percent, 42), 1)
    glance.last_line(frame, f"{percent}%")
    return frame


def notice(frame: Frame, notice: Notice | None) -> None:
    """Draw a notice across the top for a few seconds. No press is needed to dismiss it."""
    if notice and frame.before(notice.since + NOTICE):
        frame.image.paste(0, (0, 0, WIDTH, BAND))
        frame.boxes = [box for box in frame.boxes if box[1] >= BAND]
        frame.centred(f"! {notice.title} !", 7)
        frame.centred(notice.detail, 15)
