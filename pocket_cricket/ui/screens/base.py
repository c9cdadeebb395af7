"""The shapes that screens come in: plain, with a footer of keys, a menu of six tiles, and paged."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.gestures import Acts
from pocket_cricket.ui.keypad import PAGE_AFTER, PAGE_BEFORE, WHITE
from pocket_cricket.ui.standby import LOCK_AFTER

ROWS = 3
T = TypeVar("T")


class Go(Enum):
    BACK = auto()
    MATCH = auto()  # to the match in hand as it now stands, or with none, to where the last was opened
    STAY = auto()  # from an `update` that has given an order, and wants to see the outcome


class Replace(NamedTuple):
    """An answer that swaps the answering screen for another, so that Back does not return to it."""

    screen: "Screen"
    and_then: "Screen | None" = None  # opened on top of `screen`


class Screen:
    rolls_dice = False  # if so a key acts as it goes down, even before the last is up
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
        """When the screen next needs an `update`, even if covered. That update must move it on."""
        return math.inf

    def closed(self) -> None:
        """Called when the screen leaves the stack, for whatever reason."""

    def touch(self, key: int, down: bool) -> None:
        """Called when a key goes down or up, even during a guard, but not for a double tap's second press.

        The screen is not drawn again unless this leads to another screen or a new view.
        """

    @property
    def hold(self) -> "Hold | None":
        """What holding a key down does here, if anything."""
        return None

    def unlocked(self) -> "Next":
        """Called when the keys are unlocked with this screen on top."""
        return None

    def acts(self, key: int) -> Acts:
        """A choice waits for its key to come up, so that a key which a pocket holds down makes none."""
        if (hold := self.hold) and key in hold.keys:
            return Acts.UNLESS_HELD
        return Acts.ON_RELEASE if self.is_choice(key) and not self.rolls_dice else Acts.AT_ONCE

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


class Hold(NamedTuple):
    """What holding one of `keys` does. A page has a button for it, even if there are no keys."""

    label: str  # of that button
    choose: Callable[[], Next]
    keys: tuple[int, ...] = (WHITE,)


class Tile(NamedTuple):
    label: str  # empty for a row of a list, which its screen draws
    choose: Callable[[], Next]
    value: str = ""
    is_choice: bool = False  # see `Screen.is_choice`; opening a menu or starting a match is not a choice


BACK = Tile("Back", lambda: Go.BACK)
NO = BACK._replace(label="No, go back")


def in_order(*tiles: Tile | None) -> dict[int, Tile]:
    """Give keys to the tiles that are on offer, from 1 up, so that a menu has no holes."""
    return dict(enumerate(filter(None, tiles), 1))


class Chooser(Screen):
    """A screen with a `Tile` for each key that does anything, which its footer names.

    6 goes back, unless it is given a tile of its own.
    """

    def tiles(self) -> dict[int, Tile]:
        return {}

    def draw_body(self, frame: Frame) -> None:
        raise NotImplementedError

    def draw_keys(self, frame: Frame, tiles: Mapping[int, Tile]) -> None:
        widgets.footer(frame, {key: tile.label for key, tile in tiles.items() if tile.label})

    def all_tiles(self) -> dict[int, Tile]:
        return {WHITE: BACK} | self.tiles()

    def draw(self, frame: Frame) -> None:
        tiles = dict(sorted(self.all_tiles().items()))
        self.draw_body(frame)
        self.draw_keys(frame, tiles)
        frame.keys = tuple(tiles)

    def press(self, key: int) -> Next:
        tile = self.all_tiles().get(key)
        return tile.choose() if tile else None

    def is_choice(self, key: int) -> bool:
        tile = self.all_tiles().get(key)
        return tile is not None and tile.is_choice


class Menu(Chooser):
    """A heading, over six tiles that are laid out like the keypad."""

    title: Wording = ""

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self.title)

    def draw_keys(self, frame: Frame, tiles: Mapping[int, Tile]) -> None:
        for key, tile in tiles.items():
            widgets.tile(frame, key, tile.label, tile.value)


class Pager(Chooser):
    """Every screen that has pages. 4 is the page before and 5 the page after, and both wrap."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.page, self.turned_at = 0, context.now

    @property
    def page_count(self) -> int:
        raise NotImplementedError

    @property
    def page_number(self) -> str:
        """Such as 2/5, or nothing if there is one page."""
        return f"{self.page + 1}/{self.page_count}" if self.page_count > 1 else ""

    def turn(self, step: int) -> None:
        self.page, self.turned_at = (self.page + step) % self.page_count, self.context.now

    def all_tiles(self) -> dict[int, Tile]:
        turns = {
            PAGE_BEFORE: Tile(widgets.BEFORE, partial(self.turn, -1)),
            PAGE_AFTER: Tile(widgets.AFTER, partial(self.turn, 1)),
        }
        return super().all_tiles() | (turns if self.page_count > 1 else {})


class Listing(Pager, Generic[T]):
    """A list with three rows to a page, on keys 1, 2 and 3."""

    def rows(self) -> Sequence[T]:
        raise NotImplementedError

    @property
    def page_count(self) -> int:
        return max(1, math.ceil(len(self.rows()) / ROWS))

    @property
    def on_show(self) -> dict[int, T]:
        return dict(enumerate(self.rows()[ROWS * self.page :][:ROWS], 1))


Page = Callable[[Frame, str], None]
"""Draws one page, given its number in words such as 2/5."""


class Pages(Pager):
    """Pages to read. If they are in several named sections, 1 goes to the next section."""

    def __init__(
        self, context: Context, sections: Sequence[Page] | Mapping[str, Sequence[Page]], opens_at: str = ""
    ) -> None:
        super().__init__(context)
        self._pages: list[Page] = []
        self._sections: dict[str, range] = {}
        for name, pages in sections.items() if isinstance(sections, Mapping) else [("", sections)]:
            if pages:
                self._sections[name] = range(len(self._pages), len(self._pages) + len(pages))
                self._pages += pages
        self.page = self._sections[opens_at].start if opens_at else 0

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def tiles(self) -> dict[int, Tile]:
        later = (name for name, pages in self._sections.items() if pages.start > self.page)
        name = next(later, next(iter(self._sections)))
        jump = Tile(name, lambda: self.turn(self._sections[name].start - self.page))
        return {1: jump} if len(self._sections) > 1 else {}

    def draw_body(self, frame: Frame) -> None:
        section = next(pages for pages in self._sections.values() if self.page in pages)
        number = f"{section.index(self.page) + 1}/{len(section)}" if len(section) > 1 else ""
        self._pages[self.page](frame, number)


def text_page(title: Wording, text: str) -> Page:
    def draw(frame: Frame, number: str) -> None:
        widgets.heading(frame, title, number)
        widgets.paragraph(frame, text)

    return draw


class Confirm(Chooser):
    """Asks before something is discarded."""

    def __init__(self, context: Context, question: str, detail: str, yes: Tile) -> None:
        super().__init__(context)
        self._question, self._detail, self._yes = question, detail, yes

    def tiles(self) -> dict[int, Tile]:
        return {1: self._yes._replace(is_choice=True), WHITE: NO}

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self._question)
        widgets.message(frame, self._detail)
