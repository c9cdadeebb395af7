"""What the screens of the Urn and Everyone bats share: fetching a contest, playing on, and starting anew."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from pocket_cricket.common.messages import Fetch
from pocket_cricket.contests.base import Fixture, Played
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Chooser, Confirm, Go, Next, Replace, Tile
from pocket_cricket.ui.screens.menus.counting import why_unreadable

from .base import ContestScreen

NEW = 3


class Standings(ContestScreen):
    """Shows the series of the match `after` which it opens, or else the latest, which alone can go on."""

    title: str
    kind: str  # of its occasion
    play_label: str
    result_label: str  # of the key that comes here from a result

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode)
        self.opened_at = context.now
        series = after.occasion.series if after else None
        self._earlier = series if series not in self._latest_ids else None

    @classmethod
    def result_tiles(
        cls, context: Context, sheet: Scoresheet, come_here: Callable[[], Next]
    ) -> dict[int, Tile]:
        return {1: Tile(cls.result_label, come_here)}

    def draw_standings(self, frame: Frame, sheets: Sequence[Scoresheet]) -> None:
        raise NotImplementedError

    def next_match(self, sheets: Sequence[Scoresheet]) -> Played | Fixture | None:
        raise NotImplementedError

    def other_tiles(self, sheets: Sequence[Scoresheet], is_latest: bool) -> dict[int, Tile]:
        """Tiles besides Play and Back. One on key 1 gives way to Play, and one on `NEW` takes its place."""
        raise NotImplementedError

    def new_contest(self, sheets: Sequence[Scoresheet]) -> Chooser:
        """The screen that starts the contest after this one."""
        raise NotImplementedError

    def update(self) -> Next:
        if self.context.in_hand.view:  # a match covers this screen, which will then be seen afresh
            self.opened_at = self.context.now
        return None

    def draw_keys(self, frame: Frame, tiles: Mapping[int, Tile]) -> None:
        if self._sheets == []:
            self._first.draw_keys(frame, tiles)
        else:
            super().draw_keys(frame, tiles)

    def draw_body(self, frame: Frame) -> None:
        if self._sheets == []:
            self._first.draw_body(frame)
        elif sheets := self._sheets:
            self.draw_standings(frame, sheets)
        else:
            widgets.heading(frame, self.title)
            if self.context.queries.failed(self._question):
                widgets.message(frame, why_unreadable(self.context))

    @cached_property
    def _first(self) -> Chooser:
        """The screen that stands in for this one until there has been a contest."""
        return self.new_contest([])

    @property
    def _latest_ids(self) -> tuple[int, ...]:
        records = self.context.records
        return records.series.get((self.kind, self.mode), ()) if records else ()

    @property
    def _question(self) -> Fetch:
        return Fetch(self._latest_ids, self._earlier)

    @property
    def _sheets(self) -> list[Scoresheet] | None:
        """None until they have been fetched."""
        return self.context.queries.sheets(self._question)

    def tiles(self) -> dict[int, Tile]:
        sheets = self._sheets
        if not sheets:
            return {} if sheets is None else self._first.tiles()
        due, others = self.next_match(sheets), self.other_tiles(sheets, is_latest=not self._earlier)
        if self._earlier:
            return {} if due else others
        if due is None:
            return {NEW: Tile("New", lambda: self.new_contest(sheets))} | others
        give_up = Tile("New", lambda: Replace(self.new_contest(sheets)))
        detail = "This one is not finished,\nand will be given up."
        ask = Tile("New", lambda: Confirm(self.context, "Start a new one?", detail, give_up))
        return (
            {NEW: ask} | others | {1: Tile(self.play_label, lambda: self.play(sheets, due), is_choice=True)}
        )

    def play(self, sheets: Sequence[Scoresheet], due: Played | Fixture) -> Next:
        if isinstance(due, Fixture):
            self.context.matches.follow(sheets[0], due)
        else:
            self.context.matches.take_up(next(sheet for sheet in sheets if sheet.id == due.id))
        return Go.MATCH
