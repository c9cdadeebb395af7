"""Screens about the handheld itself: its panel, its buttons, its power and its faults."""

import math
from functools import partial

from pocket_cricket.common.messages import Mended
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import TITLES, cap
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS, WHITE, place
from pocket_cricket.ui.playing.in_hand import Place

from .base import BACK, NO, Chooser, Go, Hold, Next, Replace, Screen, Tile
from .leaving import leave_match

TIMEOUT = 10.0


class Timed(Screen):
    """A screen that must be able to end without a key, because the keys or the panel may not work."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.until = context.now + TIMEOUT

    @property
    def deadline(self) -> float:
        return self.until

    def update(self) -> Next:
        return Go.BACK if self.context.reached(self.until) else None


class PanelTrial(Timed):
    """Tries the other panel type, and changes back unless it is kept. The wrong type shows only noise."""

    KEEP = 1  # it has to be held, since somebody who sees only noise will tap any key

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.panel_on_trial = context.panel.other

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, f"Panel: {self.context.panel.upper()}")
        widgets.message(frame, "Can you read this?\nIf not, it will change back.")
        widgets.footer(frame, {self.KEEP: "Hold to keep", WHITE: "Undo"})
        frame.keys = self.KEEP, WHITE

    def press(self, key: int) -> Next:
        self.finish(keep=False)
        return None

    @property
    def hold(self) -> Hold:
        return Hold("Keep", partial(self.finish, keep=True), (self.KEEP,))

    def finish(self, keep: bool) -> None:
        if keep:
            self.context.settings.panel = self.context.panel
        self.until = self.context.now

    def closed(self) -> None:
        self.context.panel_on_trial = None


class PanelSwitched(PanelTrial):
    """A panel trial begun by a key held at start. Letting go keeps it, so a stuck key changes nothing."""

    urgent = True

    def __init__(self, context: Context, key: int) -> None:
        super().__init__(context)
        self._key = key

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, f"Panel: {self.context.panel.upper()}")
        widgets.message(frame, f"Let go of {cap(self._key)} to keep it.")

    def touch(self, key: int, down: bool) -> None:
        if key == self._key and not down:
            self.finish(keep=True)


class ButtonTest(Timed):
    pocketable = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._heard: set[int] = set()

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "All six work" if len(self._heard) == len(KEYS) else "Press each key")
        for key in KEYS:
            column, row = place(key)
            frame.text(f"{cap(key)} {'works' if key in self._heard else '?'}", 29 + 15 * row, 4 + 43 * column)
        if WHITE in self._heard:
            widgets.footer(frame, {WHITE: "Back"})
        frame.keys = KEYS

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        if key == WHITE and key in self._heard:
            return Go.BACK
        self._heard.add(key)
        self.until = self.context.now + TIMEOUT
        return None


class Goodbye(Screen):
    """The last screen. Unless it must go `regardless`, it asks again if the last saves fail."""

    urgent = True
    pocketable = False
    READING = 2.0

    def __init__(self, context: Context, title: str, regardless: bool) -> None:
        super().__init__(context)
        context.in_hand.pause()
        context.saving.retry(context.now)
        self._title, self._regardless = title, regardless
        self._off_at, self._asked = context.now + self.READING, False

    @property
    def deadline(self) -> float:
        return math.inf if self.context.reached(self._off_at) else self._off_at

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, self._title)
        saved = self.context.in_hand.place is Place.HERE and not self.context.saving.trouble
        kept = "The match is saved.\n" if saved else ""
        widgets.message(frame, f"{kept}Wait 15 seconds before\nyou cut the power.")

    def press(self, key: int) -> Next:
        return None

    def update(self) -> Next:
        if self._asked or not self.context.reached(self._off_at) or self.context.saving.busy:
            return None
        if self.context.saving.trouble and not self._regardless:
            return Replace(PowerOffQuestion(self.context))
        self._asked = True
        self.context.power_off()
        return None


class PowerOffQuestion(Chooser):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.saving.retry(context.now)

    def draw_body(self, frame: Frame) -> None:
        context = self.context
        if context.saving.trouble:
            detail = f"{context.saving.trouble}.\nWhat is NOT SAVED\nwill be lost."
        elif context.in_hand.place is Place.HERE:
            detail = "The match will be\nwaiting for you."
        elif context.in_hand.view:
            detail = "Your online match\nwill not wait long."
        else:
            detail = "That is all for today."
        widgets.heading(frame, "Power off?")
        widgets.message(frame, detail)

    def tiles(self) -> dict[int, Tile]:
        context, is_unsaved = self.context, bool(self.context.saving.trouble)
        yes = Tile(
            "Lose it" if is_unsaved else "Power off",
            lambda: Replace(Goodbye(context, "Goodbye", is_unsaved)),
            is_choice=True,
        )
        return {1: yes, WHITE: NO}


class Damage(Chooser):
    urgent = True

    def __init__(self, context: Context, news: Mended) -> None:
        super().__init__(context)
        self._news = news

    def draw_body(self, frame: Frame) -> None:
        news, count = self._news, self._news.matches_lost
        matches = {None: "The old matches were", 1: "1 match was"}.get(count, f"{count} matches were")
        lines = [] if count == 0 else [f"{matches} lost."]
        if news.play_lost:
            lines.append("The last balls may be lost.")
        if news.settings_lost:
            lines.append("Some settings were reset.")
        if news.habits_lost:
            lines.append("Legend's memory may be lost.")
        lines.append("The rest is mended.")
        widgets.heading(frame, "Saves damaged")
        widgets.paragraph(frame, "\n".join(lines[: widgets.PARAGRAPH_LINES]))

    def tiles(self) -> dict[int, Tile]:
        return {WHITE: BACK._replace(label="Carry on")}


class Apology(Chooser):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._found = self._online_match

    @property
    def _online_match(self) -> object:
        view = self.context.in_hand.view
        return (view.turn, view.paused) if view and view.presence else None

    def update(self) -> Next:
        """Return to an online match once it moves on, or once the keys lock during a match on a server."""
        pocketed = self.context.standby.locked and self.context.in_hand.place is Place.SERVER
        return Go.MATCH if pocketed or self._online_match != self._found else None

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, "Sorry!")
        frame.centred("Something went wrong.", 29)
        if self.context.in_hand.view:
            frame.centred("Your match is still here." if frame.alert else "Your match is safe.", 43, TITLES)

    def tiles(self) -> dict[int, Tile]:
        tiles = {WHITE: Tile("Carry on", lambda: Go.MATCH)}
        if self.context.in_hand.view:  # the way out of a match that would only go wrong again
            tiles[5] = Tile("Leave", lambda: leave_match(self.context), is_choice=True)
        return tiles
