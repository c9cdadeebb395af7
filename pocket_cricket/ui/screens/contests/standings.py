"""What the screens of the Urn and Everyone bats share: fetching a contest, playing on, and starting anew."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Fetch
from pocket_cricket.ui.screens.base import BACK, Confirm, Go, Next, Replace, Screen, Tile, press_tile
from pocket_cricket.ui.screens.menus.past_matches import why_unreadable
from pocket_cricket.ui.settings import Mode


class Standings(Screen):
    """Shows the contest numbered `series`, or else the latest of its kind. Only the latest can go on."""

    landing = True
    title: str
    solo: bool  # whether its matches are solo innings

    def __init__(self, context: Context, mode: Mode, series: int | None = None) -> None:
        super().__init__(context)
        self.mode, self.opened_at = mode, context.now
        self._earlier = series if series and series not in self._latest_ids else None

    def draw_standings(self, frame: Frame, sheets: Sequence[Sheet]) -> None:
        raise NotImplementedError

    def next_match(self, sheets: Sequence[Sheet]) -> Sheet | None:
        raise NotImplementedError

    def afterwards(self, sheets: Sequence[Sheet]) -> Tile:
        """What key 1 does once the contest is over."""
        raise NotImplementedError

    def new_contest(self, sheets: Sequence[Sheet]) -> Screen:
        """The screen that starts the contest after this one."""
        raise NotImplementedError

    def update(self) -> Next:
        if self.context.in_hand.seats:  # a match covers this screen, which will then be seen afresh
            self.opened_at = self.context.now
        return None

    def is_choice(self, key: int) -> bool:
        return self._first.is_choice(key) if self._sheets == [] else key == 1

    @property
    def scene(self) -> Hashable:
        return self._first.scene if self._sheets == [] else None

    def draw(self, frame: Frame) -> None:
        if self._sheets == []:
            self._first.draw(frame)
            return
        if sheets := self._sheets:
            self.draw_standings(frame, sheets)
        else:
            widgets.heading(frame, self.title)
            if self.context.queries.failed(Fetch(self._latest_ids, self._earlier)):
                widgets.message(frame, why_unreadable(self.context))
        widgets.choices(frame, {key: tile.label for key, tile in self._tiles().items()})

    def press(self, key: int) -> Next:
        if self._sheets == []:
            return self._first.press(key)
        return press_tile(self._tiles(), key)

    @cached_property
    def _first(self) -> Screen:
        """The screen that stands in for this one until there has been a contest."""
        return self.new_contest([])

    @property
    def _latest_ids(self) -> tuple[int, ...]:
        records = self.context.records
        return records.contests.get((*self.mode.way, self.solo), ()) if records else ()

    @property
    def _sheets(self) -> list[Sheet] | None:
        """None until they have been fetched."""
        return self.context.queries.sheets(self._latest_ids, self._earlier)

    def _tiles(self) -> dict[int, Tile]:
        sheets, back = self._sheets, {WHITE: BACK}
        if not sheets:
            return back
        due = self.next_match(sheets)
        if self._earlier:
            return back if due or self.solo else {1: self.afterwards(sheets)} | back
        if due is None:
            return {1: self.afterwards(sheets), 3: Tile("New", lambda: self.new_contest(sheets))} | back
        give_up = Tile("New", lambda: Replace(self.new_contest(sheets)))
        detail = "This one is not finished,\nand will be given up."
        ask = Tile("New", lambda: Confirm(self.context, "Start a new one?", detail, give_up))
        return {1: Tile("Bat" if self.solo else "Play", lambda: self._play(due)), 3: ask} | back

    def _play(self, sheet: Sheet) -> Next:
        if sheet.id:
            self.context.matches.take_up(sheet)
        else:
            self.context.matches.start(sheet)
        return Go.MATCH
