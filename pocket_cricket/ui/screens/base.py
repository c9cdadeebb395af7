"""The shapes that screens come in: plain, a menu of six tiles, and a run of pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import SMALL, cap
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.keypad import WHITE, place


class Screen:
    overlap = False  # whether a key may go down before the last is up

    def __init__(self, context: Context) -> None:
        self.context = context

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: int) -> "Screen | None":
        """Act on a key, and return the screen to go to, if any."""
        raise NotImplementedError

    def update(self) -> "Screen | None":
        """Take in whatever has happened besides keys. A screen that is returned is updated in its turn."""
        return None

    def touch(self, key: int, down: bool) -> None:
        """A key moved, whatever may come of it."""

    def hold(self) -> "Screen | None":
        """White was held, having been put off by `acts_on_release`."""
        return None

    def acts_on_release(self, key: int) -> bool:
        return False

    @property
    def turn(self) -> int | None:
        """What a key that went down now would be meant for, or None during a guard."""
        return 0


@dataclass(frozen=True)
class Tile:
    label: str
    choose: Callable[[], Screen | None]
    value: str = ""


class Menu(Screen):
    """Six tiles laid out like the keypad. One press chooses, and 6 goes back."""

    title: Wording = ""

    def __init__(self, context: Context, back: Screen) -> None:
        super().__init__(context)
        self.back = back

    def tiles(self) -> dict[int, Tile]:
        raise NotImplementedError

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, self.title)

    def draw(self, frame: Frame) -> None:
        self.heading(frame)
        tiles = self._all_tiles()
        frame.keys = tuple(sorted(tiles))
        for key in frame.keys:
            _draw_tile(frame, key, tiles[key])

    def press(self, key: int) -> Screen | None:
        tile = self._all_tiles().get(key)
        return tile.choose() if tile else None

    def _all_tiles(self) -> dict[int, Tile]:
        return {WHITE: Tile("Back", lambda: self.back)} | self.tiles()


class Hub(Menu):
    """Home, as the screens that it leads to see it."""

    def urn(self) -> Screen:
        raise NotImplementedError


def _draw_tile(frame: Frame, key: int, tile: Tile) -> None:
    column, row = place(key)
    left, top = 43 * column, 17 + 24 * row
    frame.pen.rounded_rectangle((left, top, left + 41, top + 22), 2, outline=1)
    if tile.value:
        upper, lower = (tile.label, tile.value) if SMALL.width(tile.label) <= 28 else (tile.value, tile.label)
    else:
        upper, lower = widgets.split_label(tile.label, 28, 38)
    x = left + (42 - SMALL.width(f"{cap(key)} {upper}".strip())) // 2
    frame.text(cap(key), top + 10, x)
    frame.text(upper, top + 10, x + 11)
    frame.text(lower, top + 20, left + 2, left + 40, align="centre")
    if upper:
        frame.join_words(2, f"{tile.label}: {tile.value}" if tile.value else tile.label)


Page = Callable[[Frame, str], None]
"""Draws one page, given its number in words such as 2/5."""


class Pages(Screen):
    def __init__(
        self, context: Context, back: Screen, pages: Sequence[Page], sections: Mapping[str, int] = {}
    ) -> None:
        super().__init__(context)
        self.back, self._pages, self._sections, self._at = back, pages, sections, 0

    @property
    def _next_section(self) -> str:
        return next(
            (name for name, start in self._sections.items() if start > self._at),
            next(iter(self._sections), ""),
        )

    def draw(self, frame: Frame) -> None:
        count = len(self._pages)
        self._pages[self._at](frame, f"{self._at + 1}/{count}")
        keys = {1: "Next" if self._at + 1 < count else "First"} if count > 1 else {}
        keys |= {2: "Prev" if self._sections else "Previous"} if self._at else {}
        keys |= {3: self._next_section} if self._sections else {}
        widgets.choices(frame, keys | {WHITE: "Back"})

    def press(self, key: int) -> Screen | None:
        if key == 1:
            self._at = (self._at + 1) % len(self._pages)
        elif key == 2:
            self._at = max(0, self._at - 1)
        elif key == 3 and self._sections:
            self._at = self._sections[self._next_section]
        return self.back if key == WHITE else None


def text_page(title: Wording, text: str) -> Page:
    def draw(frame: Frame, number: str) -> None:
        widgets.heading(frame, title, number)
        widgets.paragraph(frame, text)

    return draw


class Confirm(Screen):
    """Asks before something is discarded. Yes is key 1, so it must be reached by some other key."""

    def __init__(self, context: Context, back: Screen, question: str, detail: str, yes: Tile) -> None:
        super().__init__(context)
        self._back, self._question, self._detail, self._yes = back, question, detail, yes

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, self._question)
        widgets.message(frame, self._detail)
        widgets.choices(frame, {1: self._yes.label, WHITE: "No, go back"})

    def press(self, key: int) -> Screen | None:
        return self._yes.choose() if key == 1 else self._back if key == WHITE else None
