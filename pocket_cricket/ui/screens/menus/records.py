"""Records, all worked out from the saved matches."""

from collections.abc import Iterator
from functools import partial

from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Game
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import SMALL, cap
from pocket_cricket.ui.draw.frame import WIDTH, Frame, naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import MATCHES_A_PAGE, Browse, Records, Summarise
from pocket_cricket.ui.screens.base import Go, Menu, Next, Page, Pages, Replace, Screen, Tile, text_page
from pocket_cricket.ui.settings import Settings

Row = tuple[list[str], str]
ROWS = 4
UNREADABLE = "The saves cannot be read."
EMPTY = {
    "Head to head": "Finish a match against a friend, and it will be counted here.",
    "Levels": "Finish a match against the computer, and it will be counted here.",
    "Bests": "Finish a match, and it will be counted here.",
}


class RecordsMenu(Menu):
    title = "Records"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.queries.refresh()
        context.queries.records()  # so that they are ready by the next press

    def tiles(self) -> dict[int, Tile]:
        return {
            1: Tile("Matches", lambda: PastMatches(self.context)),
            2: Tile("Head to head", lambda: Tallies(self.context, "Head to head")),
            3: Tile("Levels", lambda: Tallies(self.context, "Levels")),
            4: Tile("Bests", lambda: Tallies(self.context, "Bests")),
        }


class Tallies(Pages):
    """Stands in for the pages of one kind of record until the figures come."""

    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context, [text_page(title, "Looking it up...")])
        self._title = title

    def update(self) -> Next:
        records = self.context.queries.records()
        if self.context.queries.failed(Summarise()):
            return Replace(Pages(self.context, [text_page(self._title, UNREADABLE)]))
        if records is None:
            return None
        kinds = {
            "Head to head": _rivalries(records),
            "Levels": _levels(records),
            "Bests": _bests(records, self.context.settings),
        }
        rows = list(kinds[self._title])
        pages: list[Page] = [
            partial(_page, self._title, rows[at : at + ROWS]) for at in range(0, len(rows), ROWS)
        ]
        return Replace(Pages(self.context, pages or [text_page(self._title, EMPTY[self._title])]))


def _rivalries(records: Records) -> Iterator[Row]:
    for (one, other), (won, lost, tied) in records.rivalries.items():
        yield naming("{}", one), phrases.count(won, "win")
        yield (
            naming(f"v {{}}, {tied} tied" if tied else "v {}", other),
            phrases.count(lost, "win"),
        )


def _levels(records: Records) -> Iterator[Row]:
    for (game, level), (won, lost, tied) in records.levels.items():
        yield [f"{game.capitalize()} against {level.capitalize()}"], ""
        yield [f"    won {won}, lost {lost}, tied {tied}", f"W{won} L{lost} T{tied}"], ""


def _bests(records: Records, settings: Settings) -> Iterator[Row]:
    for game in Game:
        for what, sheet in (("total", records.highest.get(game)), ("chase", records.chases.get(game))):
            if sheet:
                match = sheet.match
                innings = match.innings[1] if what == "chase" else max(match.innings, key=lambda i: i.runs)
                best = "Highest" if what == "total" else "Biggest"
                yield [f"{best} {what}, {game}"], settings.score(innings, match.rules)
                yield (
                    naming("    by {}", match.rules.name(innings.side)),
                    f"{phrases.overs(innings.balls)} ov",
                )


def _page(title: str, rows: list[Row], frame: Frame, number: str) -> None:
    widgets.heading(frame, title, number)
    for line, (left, right) in enumerate(rows):
        frame.text(left, 25 + 9 * line, right=WIDTH - SMALL.width(right) - 3)
        frame.text(right, 25 + 9 * line, align="right")


class PastMatches(Screen):
    landing = True

    def __init__(self, context: Context, before: int | None = None) -> None:
        super().__init__(context)
        self._before = before

    @property
    def _sheets(self) -> list[Sheet] | None:
        """One more than is shown, if there are more."""
        return self.context.queries.matches(self._before)

    def is_choice(self, key: int) -> bool:
        return key <= MATCHES_A_PAGE

    def draw(self, frame: Frame) -> None:
        sheets = self._sheets
        widgets.heading(frame, "Past matches")
        widgets.choices(frame, ({4: "Older"} if len(sheets or ()) > MATCHES_A_PAGE else {}) | {WHITE: "Back"})
        if self.context.queries.failed(Browse(self._before)):
            widgets.message(frame, UNREADABLE)
        elif not sheets:
            widgets.message(frame, "Looking them up..." if sheets is None else "None yet.")
        for key, sheet in enumerate((sheets or [])[:MATCHES_A_PAGE], 1):
            frame.keys = tuple(sorted((*frame.keys, key)))
            frame.text(
                [f"{cap(key)} {words}" for words in _summaries(sheet, self.context.settings)], 16 + 11 * key
            )

    def press(self, key: int) -> Next:
        sheets = self._sheets or []
        if key <= min(MATCHES_A_PAGE, len(sheets)):
            self.context.matches.take_up(sheets[key - 1])
            return Go.MATCH
        if key == 4 and len(sheets) > MATCHES_A_PAGE:
            return PastMatches(self.context, sheets[MATCHES_A_PAGE - 1].id)
        return Go.BACK if key == WHITE else None


def _summaries(sheet: Sheet, settings: Settings) -> list[str]:
    match, rules = sheet.match, sheet.match.rules
    runs = {innings.side: innings.runs for innings in match.innings}
    if not match.result:
        so_far = f"at {settings.score(match.innings[-1], rules)}" if match.innings else "at the toss"
        return [f"{rules.game.capitalize()}, left {so_far}"]
    side = match.result.winner or match.innings[0].side
    one, other, verb = rules.name(side), rules.name(side.other), "beat" if match.result.winner else "tied"
    score = f"{runs[side]}-{runs[side.other]}"
    return naming(f"{{}} {verb} {{}} {score}", one, other)
