"""The shapes that screens come in: plain, a menu of six tiles, and a run of pages."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.standby import LOCK_AFTER


class Go(Enum):
    BACK = auto()
    MATCH = auto()  # to the match in hand as it now stands, or with none, to where the last was opened
    STAY = auto()  # from an `update` that has given an order, and wants to see the outcome


class Replace(NamedTuple):
    """An answer that swaps the answering screen for another, so that Back does not return to it."""

    screen: "Screen"
    and_then: "Screen | None" = None  # opened on top of `screen`


class Screen:
    overlap = False  # whether a key may go down before the last is up
    landing = False  # whether a match that is opened from here, or beyond, comes back here
    pocketable = True  # whether long presses, or many keys at once, lock the keys
    urgent = False  # whether it stays on top when the match moves on
    patience = LOCK_AFTER  # idle seconds before the keys lock

    def __init__(self, context: Context) -> None:
        self.context = context
        self.below: Screen | None = None

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: int) -> "Next":
        raise NotImplementedError

    def update(self) -> "Next":
        """Take in whatever has happened besides keys, even while covered."""
        return None

    @property
    def deadline(self) -> float:
        """When the screen next needs an `update`, even if it is not being drawn."""
        return math.inf

    def closed(self) -> None:
        """Called when the screen leaves the stack, for whatever reason."""

    def touch(self, key: int, down: bool) -> None:
        """Called when a key goes down or up, even during a guard, but not for a double tap's second press."""

    def hold(self) -> "Next":
        """Called when a key for which `acts_on_release` is true has been held."""
        return None

    def unlocked(self) -> "Next":
        """Called when the keys are unlocked with this screen on top."""
        return None

    def acts_on_release(self, key: int) -> bool:
        return False

    @property
    def button(self) -> str:
        """What `hold` would do, in a word, or nothing."""
        return ""

    @property
    def wants_the_light(self) -> bool:
        """Whether the panel must not dim or lock, even with no presses."""
        return False

    def is_choice(self, key: int) -> bool:
        """Whether the key decides something, and so is protected from stray presses: see keys.py."""
        return key != WHITE

    @property
    def scene(self) -> Hashable:
        """A value that changes whenever the keys come to mean something else."""
        return None

    @property
    def alive_at(self) -> float:
        """When the guard on the keys ends."""
        return -math.inf


Next = Screen | Replace | Go | None
"""Where to go. A screen opens on top, and None stays here."""


class Tile(NamedTuple):
    label: str
    choose: Callable[[], Next]
    value: str = ""
    is_choice: bool = False  # see `Screen.is_choice`; opening a menu or starting a match is not a choice


BACK = Tile("Back", lambda: Go.BACK)


def press_tile(tiles: Mapping[int, Tile], key: int) -> Next:
    """Choose the tile on that key, if there is one."""
    tile = tiles.get(key)
    return tile.choose() if tile else None


class Menu(Screen):
    """Six tiles laid out like the keypad. One press chooses, and 6 goes back."""

    title: Wording = ""

    def tiles(self) -> dict[int, Tile]:
        raise NotImplementedError

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, self.title)

    def draw(self, frame: Frame) -> None:
        self.heading(frame)
        tiles = self._all_tiles()
        frame.keys = tuple(sorted(tiles))
        for key in frame.keys:
            self.draw_tile(frame, key, tiles[key])

    def press(self, key: int) -> Next:
        return press_tile(self._all_tiles(), key)

    def is_choice(self, key: int) -> bool:
        tile = self._all_tiles().get(key)
        return tile is not None and tile.is_choice

    def draw_tile(self, frame: Frame, key: int, tile: Tile) -> None:
        widgets.tile(frame, key, tile.label, tile.value)

    def _all_tiles(self) -> dict[int, Tile]:
        return {WHITE: BACK} | self.tiles()


Page = Callable[[Frame, str], None]
"""Draws one page, given its number in words such as 2/5."""


class Pages(Screen):
    def __init__(self, context: Context, pages: Sequence[Page], sections: Mapping[str, int] = {}) -> None:
        super().__init__(context)
        self._pages, self._sections, self._at = pages, sections, 0

    @property
    def _next_section(self) -> str:
        later = (name for name, start in self._sections.items() if start > self._at)
        return next(later, next(iter(self._sections), ""))

    def draw(self, frame: Frame) -> None:
        count = len(self._pages)
        self._pages[self._at](frame, f"{self._at + 1}/{count}")
        keys = {1: "Next" if self._at + 1 < count else "First"} if count > 1 else {}
        keys |= {2: "Prev" if self._sections else "Previous"} if self._at else {}
        keys |= {3: self._next_section} if self._sections else {}
        widgets.choices(frame, keys | {WHITE: "Back"})

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        if key == 1:
            self._at = (self._at + 1) % len(self._pages)
        elif key == 2:
            self._at = max(0, self._at - 1)
        elif key == 3 and self._sections:
            self._at = self._sections[self._next_section]
        return Go.BACK if key == WHITE else None


def text_page(title: Wording, text: str) -> Page:
    def draw(frame: Frame, number: str) -> None:
        widgets.heading(frame, title, number)
        widgets.paragraph(frame, text)

    return draw


class Confirm(Screen):
    """Asks before something is discarded. It must be reached by some other key than the one for yes."""

    def __init__(self, context: Context, question: str, detail: str, yes: Tile, key: int = 1) -> None:
        super().__init__(context)
        self._question, self._detail, self._yes, self._key = question, detail, yes, key

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, self._question)
        widgets.message(frame, self._detail)
        widgets.choices(frame, {self._key: self._yes.label, WHITE: "No, go back"})

    def press(self, key: int) -> Next:
        if key == self._key:
            return self._yes.choose()
        return Go.BACK if key == WHITE else None
