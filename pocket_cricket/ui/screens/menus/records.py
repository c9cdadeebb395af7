"""Records, all worked out from the saved matches."""

from collections.abc import Callable
from functools import partial
from itertools import product

from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Game
from pocket_cricket.engine.sides import ELEVENS
from pocket_cricket.table.records import Career, Records
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.frame import WIDTH, Frame, naming
from pocket_cricket.ui.messages import Summarise
from pocket_cricket.ui.screens.base import Menu, Next, Page, Pages, Replace, Tile, text_page
from pocket_cricket.ui.settings import Settings

from .past_matches import UNREADABLE, PastMatches

Row = tuple[list[str], str]
ROWS = 4
COLUMNS = (74, 102, WIDTH)  # right edges


class RecordsMenu(Menu):
    title = "Records"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.queries.refresh()
        context.queries.records()  # so that they are ready by the next press

    def tiles(self) -> dict[int, Tile]:
        context = self.context

        def tile(title: str, how: str, pages: Callable[[Records], list[Page]]) -> Tile:
            empty = f"Finish a match{how}, and it will be counted here."
            return Tile(title, lambda: Tallies(context, title, empty, pages))

        return {
            1: Tile("Matches", lambda: PastMatches(context)),
            2: tile("Head to head", " against a friend", _rivalries),
            3: tile("Levels", " against the computer", _levels),
            4: tile("Bests", "", partial(_bests, context.settings)),
            5: tile("Batters", " with a line-up", _batters),
        }


class Tallies(Pages):
    """Stands in for the pages of one kind of record until the figures come."""

    def __init__(
        self, context: Context, title: str, empty: str, pages: Callable[[Records], list[Page]]
    ) -> None:
        super().__init__(context, [text_page(title, "Looking it up...")])
        self._title, self._empty, self._pages_of = title, empty, pages

    def update(self) -> Next:
        records = self.context.queries.records()
        if self.context.queries.failed(Summarise()):
            return Replace(Pages(self.context, [text_page(self._title, UNREADABLE)]))
        if records is None:
            return None
        return Replace(Pages(self.context, self._pages_of(records) or [text_page(self._title, self._empty)]))


def _rivalries(records: Records) -> list[Page]:
    rows: list[Row] = []
    for (one, other), (won, lost, tied) in sorted(records.rivalries.items(), key=lambda item: -sum(item[1])):
        rows.append((naming("{}", records.spelt[one]), phrases.count(won, "win")))
        rows.append(
            (
                naming(f"v {{}}, {tied} tied" if tied else "v {}", records.spelt[other]),
                phrases.count(lost, "win"),
            )
        )
    return _listed("Head to head", rows)


def _levels(records: Records) -> list[Page]:
    rows: list[Row] = []
    for (name, game, level), (won, lost, tied) in sorted(records.levels.items()):
        rows.append((naming(f"{{}} v {level.capitalize()}", records.spelt[name]), game))
        rows.append(([f"    won {won}, lost {lost}, tied {tied}", f"W{won} L{lost} T{tied}"], ""))
    return _listed("Levels", rows)


def _bests(settings: Settings, records: Records) -> list[Page]:
    rows: list[Row] = []
    for game in Game:
        for what, marks in (("Highest total", records.highest), ("Biggest chase", records.chases)):
            if game in marks:
                total, rules = marks[game]
                rows.append(([f"{what}, {game}"], settings.score(total, rules)))
                rows.append((naming("    by {}", rules.name(total.side)), f"{phrases.overs(total.balls)} ov"))
        if score := records.highest_score(game):
            rows.append(([f"Highest score, {game}"], phrases.runs(score.runs, score.out)))
            rows.append((naming("    by {}", score.name), ""))
    return _listed("Bests", rows)


def _listed(title: str, rows: list[Row]) -> list[Page]:
    def draw(first: int, frame: Frame, number: str) -> None:
        widgets.heading(frame, title, number)
        for line, (left, right) in enumerate(rows[first : first + ROWS]):
            frame.text(left, 25 + 9 * line, right=WIDTH - SMALL.width(right) - 3)
            frame.text(right, 25 + 9 * line, align="right")

    return [partial(draw, first) for first in range(0, len(rows), ROWS)]


def _batters(records: Records) -> list[Page]:
    """Each game apart, since runs come far more easily in one. Real people go before the made-up elevens."""
    made_up = {name.casefold() for eleven in ELEVENS.values() for name in eleven}
    ranked = sorted(records.careers.items(), key=lambda item: -item[1].runs)
    pages: list[Page] = []
    for invented, game in product((False, True), Game):
        rows = [
            (records.spelt[name], career)
            for (name, played), career in ranked
            if played is game and (name in made_up) == invented
        ]
        pages += (partial(_averages, game, rows[at : at + ROWS - 1]) for at in range(0, len(rows), ROWS - 1))
    return pages


def _averages(game: Game, rows: list[tuple[str, Career]], frame: Frame, number: str) -> None:
    widgets.heading(frame, f"{game.capitalize()} batters", number)
    for words, right in zip(("runs", "avg", "best"), COLUMNS, strict=True):
        frame.text(words, 25, right=right, align="right")
    for line, (name, career) in enumerate(rows, 1):
        average = "-" if career.average is None else f"{career.average:.1f}"
        figures = str(career.runs), average, phrases.runs(career.highest.runs, career.highest.out)
        frame.text(naming("{}", name), 25 + 9 * line, right=COLUMNS[0] - SMALL.width(figures[0]) - 3)
        for words, right in zip(figures, COLUMNS, strict=True):
            frame.text(words, 25 + 9 * line, right=right, align="right")
