"""Screens about the handheld itself: its panel, its buttons, its power and its faults."""

from collections.abc import Callable

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import TITLES, cap
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS, WHITE, place
from pocket_cricket.ui.messages import Host, Mended, PowerOff

from .base import Confirm, Screen, Tile

PATIENCE = 10.0


class Timed(Screen):
    """A screen that must be able to end without a key, because the keys or the panel may not work."""

    def __init__(self, context: Context, back: Screen) -> None:
        super().__init__(context)
        self.back, self.until = back, context.now + PATIENCE

    def update(self) -> Screen | None:
        return self.back if self.context.reached(self.until) else None


class PanelTrial(Timed):
    """The wrong panel type shows only noise, so the other is tried, and undone unless it is kept."""

    def __init__(self, context: Context, back: Screen) -> None:
        super().__init__(context, back)
        context.panel_on_trial = context.panel.other

    def draw(self, frame: Frame) -> None:
        frame.before(self.until)
        widgets.heading(frame, f"Panel: {self.context.panel.upper()}")
        widgets.message(frame, "Can you read this?\nIf not, it will change back.")
        widgets.choices(frame, {1: "Keep it", WHITE: "Change back"})

    def press(self, key: int) -> Screen | None:
        if key in (1, WHITE):
            self.finish(keep=key == 1)
        return None

    def finish(self, keep: bool) -> None:
        if keep:
            self.context.settings.panel = self.context.panel
        self.until = self.context.now

    def update(self) -> Screen | None:
        if back := super().update():
            self.context.panel_on_trial = None
        return back


class PanelSwitched(PanelTrial):
    """The same, by a key held at start. Letting go keeps it, so a stuck key changes nothing."""

    def __init__(self, context: Context, back: Screen, key: int) -> None:
        super().__init__(context, back)
        self._key = key

    def draw(self, frame: Frame) -> None:
        frame.before(self.until)
        widgets.heading(frame, f"Panel: {self.context.panel.upper()}")
        widgets.message(frame, f"Let go of {cap(self._key)} to keep it.")

    def touch(self, key: int, down: bool) -> None:
        if key == self._key and not down:
            self.finish(keep=True)


class ButtonTest(Timed):
    def __init__(self, context: Context, back: Screen) -> None:
        super().__init__(context, back)
        self._heard: set[int] = set()

    def draw(self, frame: Frame) -> None:
        frame.before(self.until)
        widgets.heading(frame, "All six work" if len(self._heard) == len(KEYS) else "Press each key")
        for key in KEYS:
            column, row = place(key)
            frame.text(f"{cap(key)} {'works' if key in self._heard else '?'}", 29 + 15 * row, 4 + 43 * column)
        if WHITE in self._heard:
            widgets.choices(frame, {WHITE: "Back"})
        frame.keys = KEYS

    def press(self, key: int) -> Screen | None:
        if key == WHITE and key in self._heard:
            return self.back
        self._heard.add(key)
        self.until = self.context.now + PATIENCE
        return None


class Goodbye(Screen):
    """With `ask`, it goes there instead if the last saves fail."""

    READING = 2.0

    def __init__(self, context: Context, title: str, ask: Screen | None = None) -> None:
        super().__init__(context)
        context.pause()
        context.saving.retry(context.now)
        self._title, self._ask, self._off_at, self._asked = title, ask, context.now + self.READING, False

    def draw(self, frame: Frame) -> None:
        frame.before(self._off_at)
        widgets.heading(frame, self._title)
        kept = "The match is saved.\n" if self.context.host and not self.context.saving.trouble else ""
        widgets.message(frame, f"{kept}Wait 15 seconds, then\nswitch the power off.")

    def press(self, key: int) -> Screen | None:
        return None

    def update(self) -> Screen | None:
        if self._asked or not self.context.reached(self._off_at) or self.context.saving.busy:
            return None
        if self._ask and self.context.saving.trouble:
            return self._ask
        self._asked = True
        self.context.requests.append(PowerOff())
        return None


class PowerOffQuestion(Screen):
    def __init__(self, context: Context, back: Screen) -> None:
        super().__init__(context)
        self._back = back
        context.saving.retry(context.now)

    def draw(self, frame: Frame) -> None:
        context = self.context
        if context.saving.trouble:
            detail = f"{context.saving.trouble}.\nWhat is NOT SAVED\nwill be lost."
        elif context.host:
            detail = "The match will be\nwaiting for you."
        elif context.seats:
            detail = "Your online match\nwill not wait long."
        else:
            detail = "That's stumps for today."
        widgets.heading(frame, "Power off?")
        widgets.message(frame, detail)
        widgets.choices(
            frame, {1: "Lose it" if context.saving.trouble else "Power off", WHITE: "No, go back"}
        )

    def press(self, key: int) -> Screen | None:
        if key == 1:
            return Goodbye(self.context, "Stumps", ask=None if self.context.saving.trouble else self)
        return self._back if key == WHITE else None


class Damage(Screen):
    def __init__(self, context: Context, back: Screen, news: Mended) -> None:
        super().__init__(context)
        self._back, self._news = back, news

    def draw(self, frame: Frame) -> None:
        count = self._news.matches_lost
        matches = {None: "The old matches", 0: "No match", 1: "1 match"}.get(count, f"{count} matches")
        lines = [f"{matches} {'was' if count in (0, 1) else 'were'} lost."]
        if self._news.settings_lost:
            lines.append("Some settings were reset.")
        widgets.heading(frame, "Saves damaged")
        widgets.message(frame, "\n".join([*lines, "The rest is mended."]))
        widgets.choices(frame, {WHITE: "Carry on"})

    def press(self, key: int) -> Screen | None:
        return self._back if key == WHITE else None


class Apology(Screen):
    def __init__(self, context: Context, carry_on: Callable[[], Screen], home: Screen) -> None:
        super().__init__(context)
        self._carry_on, self._home = carry_on, home

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "Sorry!")
        frame.centred("Something went wrong.", 29)
        if self.context.seats:
            frame.centred("Your match is still here." if frame.alert else "Your match is safe.", 43, TITLES)
        # The way out of a match that would only go wrong again.
        widgets.choices(frame, ({5: "Leave"} if self.context.seats else {}) | {WHITE: "Carry on"})

    def press(self, key: int) -> Screen | None:
        if key == 5 and self.context.seats:
            return leave_match(self.context, self, self._home)
        return self._carry_on() if key == WHITE else None


def leave_match(context: Context, back: Screen, home: Screen) -> Screen:
    def leave() -> Screen:
        context.leave()
        return home

    if context.link:
        hosting = isinstance(context.link.connect, Host)
        detail = "It will end for both of you." if hosting else "The computer will take\nyour seat for good."
    elif not context.equipment.handheld:
        detail = "It is not finished,\nand will be lost."
    elif context.host and not context.host.table.match.move:
        detail = "Play has not begun,\nso nothing is lost."
    elif context.saving.trouble:
        detail = "It goes into Records,\nbut is NOT SAVED."
    else:
        detail = "You can take it up again\nfrom Records."
    return Confirm(context, back, "Leave the match?", detail, Tile("Leave", leave))
