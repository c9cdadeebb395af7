"""What the app draws over, or instead of, whichever screen is up."""

from typing import NamedTuple

from pocket_cricket.engine import phrases

from . import art, widgets
from .fonts import TITLES
from .frame import BAND, WIDTH, Frame

NOTICE = 4.0


class Notice(NamedTuple):
    title: str
    detail: str
    since: float


def locked(frame: Frame, wickets_first: bool, online: bool) -> None:
    match = frame.match
    score = phrases.score(match.innings[-1], match.rules, wickets_first) if match and match.innings else ""
    widgets.heading(frame, "Locked", frame.alert or score)
    art.padlock(frame, 4, 24)
    frame.text("To unlock, hold", 30, widgets.BESIDE_PICTURE)
    frame.text("① and ⑥ together", 42, widgets.BESIDE_PICTURE)
    if match and not match.result:
        frame.text("Still online" if online else "Match paused", 58, widgets.BESIDE_PICTURE, fonts=TITLES[1:])


def notice(frame: Frame, notice: Notice | None) -> None:
    """A few seconds of news across the top, which takes no key and so costs no press."""
    if notice and frame.before(notice.since + NOTICE):
        frame.image.paste(0, (0, 0, WIDTH, BAND))
        frame.boxes = [box for box in frame.boxes if box[1] >= BAND]
        frame.centred(f"! {notice.title} !", 7)
        frame.centred(notice.detail, 15)
