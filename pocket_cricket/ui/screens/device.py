"""Screens about the handheld itself: its panel, its buttons, its power and its faults."""

from collections.abc import Callable

from pocket_cricket.ui import widgets
from pocket_cricket.ui.fonts import TITLES, cap
from pocket_cricket.ui.frame import Frame
from pocket_cricket.ui.keypad import KEYS, WHITE, place
from pocket_cricket.ui.kit import Kit
from pocket_cricket.ui.messages import Host, PowerOff

from .base import Confirm, Screen, Tile

PATIENCE = 10.0


class Timed(Screen):
    """A screen that must be able to end without a key, because the keys or the panel may not work."""

    def __init__(self, kit: Kit, back: Screen) -> None:
        super().__init__(kit)
        self.back, self.until = back, kit.now + PATIENCE

    def update(self) -> Screen | None:
        return self.back if self.kit.reached(self.until) else None


class PanelTrial(Timed):
    """The wrong panel type shows only noise, so the other is tried, and undone unless it is kept."""

    def __init__(self, kit: Kit, back: Screen) -> None:
        super().__init__(kit, back)
        kit.panel_on_trial = kit.panel.other

    def draw(self, frame: Frame) -> None:
        frame.before(self.until)
        widgets.heading(frame, f"Panel: {self.kit.panel.upper()}")
        widgets.message(frame, "Can you read this?\nIf not, it will change back.")
        widgets.choices(frame, {1: "Keep it", WHITE: "Change back"})

    def press(self, key: int) -> Screen | None:
        if key in (1, WHITE):
            self.finish(keep=key == 1)
        return None

    def finish(self, keep: bool) -> None:
        if keep:
            self.kit.settings.panel = self.kit.panel
        self.until = self.kit.now

    def update(self) -> Screen | None:
        if back := super().update():
            self.kit.panel_on_trial = None
        return back


class PanelSwitched(PanelTrial):
    """The same, by a key held at start. Letting go keeps it, so a stuck key changes nothing."""

    def __init__(self, kit: Kit, back: Screen, key: int) -> None:
        super().__init__(kit, back)
        self._key = key

    def draw(self, frame: Frame) -> None:
        frame.before(self.until)
        widgets.heading(frame, f"Panel: {self.kit.panel.upper()}")
        widgets.message(frame, f"Let go of {cap(self._key)} to keep it.")

    def touch(self, key: int, down: bool) -> None:
        if key == self._key and not down:
            self.finish(keep=True)


class ButtonTest(Timed):
    def __init__(self, kit: Kit, back: Screen) -> None:
        super().__init__(kit, back)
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
        self.until = self.kit.now + PATIENCE
        return None


class Goodbye(Screen):
    """With `ask`, it goes there instead if the last saves fail."""

    READING = 2.0

    def __init__(self, kit: Kit, title: str, ask: Screen | None = None) -> None:
        super().__init__(kit)
        kit.pause()
        kit.saving.retry(kit.now)
        self._title, self._ask, self._off_at, self._asked = title, ask, kit.now + self.READING, False

    def draw(self, frame: Frame) -> None:
        frame.before(self._off_at)
        widgets.heading(frame, self._title)
        kept = "The match is saved.\n" if self.kit.host and not self.kit.saving.trouble else ""
        widgets.message(frame, f"{kept}Wait 15 seconds, then\nswitch the power off.")

    def press(self, key: int) -> Screen | None:
        return None

    def update(self) -> Screen | None:
        if self._asked or not self.kit.reached(self._off_at) or self.kit.saving.busy:
            return None
        if self._ask and self.kit.saving.trouble:
            return self._ask
        self._asked = True
        self.kit.requests.append(PowerOff())
        return None


class PowerOffQuestion(Screen):
    def __init__(self, kit: Kit, back: Screen) -> None:
        super().__init__(kit)
        self._back = back
        kit.saving.retry(kit.now)

    def draw(self, frame: Frame) -> None:
        kit = self.kit
        if kit.saving.trouble:
            detail = f"{kit.saving.trouble}.\nWhat is NOT SAVED\nwill be lost."
        elif kit.host:
            detail = "The match will be\nwaiting for you."
        elif kit.seats:
            detail = "Your online match\nwill not wait long."
        else:
            detail = "That's stumps for today."
        widgets.heading(frame, "Power off?")
        widgets.message(frame, detail)
        widgets.choices(frame, {1: "Lose it" if kit.saving.trouble else "Power off", WHITE: "No, go back"})

    def press(self, key: int) -> Screen | None:
        if key == 1:
            return Goodbye(self.kit, "Stumps", ask=None if self.kit.saving.trouble else self)
        return self._back if key == WHITE else None


class MatchesLost(Screen):
    def __init__(self, kit: Kit, back: Screen, count: int | None) -> None:
        super().__init__(kit)
        self._back, self._count = back, count

    def draw(self, frame: Frame) -> None:
        lost = {None: "The old matches", 1: "1 match"}.get(self._count, f"{self._count} matches")
        widgets.heading(frame, "Saves damaged")
        widgets.message(frame, f"{lost} could\nnot be kept.\nIt is saving again.")
        widgets.choices(frame, {WHITE: "Carry on"})

    def press(self, key: int) -> Screen | None:
        return self._back if key == WHITE else None


class Apology(Screen):
    def __init__(self, kit: Kit, carry_on: Callable[[], Screen], home: Screen) -> None:
        super().__init__(kit)
        self._carry_on, self._home = carry_on, home

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "Sorry!")
        frame.centred("Something went wrong.", 29)
        if self.kit.seats:
            frame.centred("Your match is still here." if frame.alert else "Your match is safe.", 43, TITLES)
        # The way out of a match that would only go wrong again.
        widgets.choices(frame, ({5: "Leave"} if self.kit.seats else {}) | {WHITE: "Carry on"})

    def press(self, key: int) -> Screen | None:
        if key == 5 and self.kit.seats:
            return leave_match(self.kit, self, self._home)
        return self._carry_on() if key == WHITE else None


def leave_match(kit: Kit, back: Screen, home: Screen) -> Screen:
    def leave() -> Screen:
        kit.leave()
        return home

    if kit.link:
        hosting = isinstance(kit.link.connect, Host)
        detail = "It will end for both of you." if hosting else "The computer will take\nyour seat for good."
    elif not kit.equipment.handheld:
        detail = "It is not finished,\nand will be lost."
    elif kit.host and not kit.host.table.match.move:
        detail = "Play has not begun,\nso it will not be kept."
    elif kit.saving.trouble:
        detail = "It goes into Records,\nbut is NOT SAVED yet."
    else:
        detail = "You can take it up again\nfrom Records."
    return Confirm(kit, back, "Leave the match?", detail, Tile("Leave", leave))
