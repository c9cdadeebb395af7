"""Records, all worked out from the saved matches."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import TypeVar

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Game
from pocket_cricket.engine.sides import ELEVENS
from pocket_cricket.table.records import Career, Records
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.frame import WIDTH, Frame, naming
from pocket_cricket.ui.screens.base import Menu, Page, Pages, Screen, Tile, text_page
from pocket_cricket.ui.settings import Settings

from .past_matches import UNREADABLE, PastMatches

T = TypeVar("T")
Row = tuple[list[str], str]
ROWS = 4
COLUMNS = (74, 102, WIDTH)  # right edges


class RecordsMenu(Menu):
    title = "Records"

    def tiles(self) -> dict[int, Tile]:
        context = self.context

        def tile(title: str, how: str, pages: Callable[[Records], list[Page]]) -> Tile:
            def open_pages() -> Screen:
                if context.records is None:
                    return Pages(context, [text_page(title, UNREADABLE)])
                empty = text_page(title, f"Finish a match{how}, and it will be counted here.")
                return Pages(context, pages(context.records) or [empty])

            return Tile(title, open_pages)

        return {
            1: Tile("Matches", lambda: PastMatches(context)),
            2: tile("Head to head", " against a friend", _rivalries),
            3: tile("Levels", " against the computer", _levels),
            4: tile("Bests", "", partial(_bests, context.settings)),
            5: tile("Batters", " with a line-up", _batters),
        }


def _rivalries(records: Records) -> list[Page]:
    def rows(pair: tuple[str, str]) -> list[Row]:
        (one, other), (won, lost, tied) = pair, records.rivalries[pair]
        versus = f"v {{}}, {tied} tied" if tied else "v {}"
        return [
            (naming("{}", records.spelt[one]), phrases.count(won, "win")),
            (naming(versus, records.spelt[other]), phrases.count(lost, "win")),
        ]

    return _listed(
        "Head to head", sorted(records.rivalries, key=lambda pair: -sum(records.rivalries[pair])), rows
    )


def _levels(records: Records) -> list[Page]:
    def rows(key: tuple[str, Game, Level]) -> list[Row]:
        (name, game, level), (won, lost, tied) = key, records.levels[key]
        return [
            (naming(f"{{}} v {level.capitalize()}", records.spelt[name]), game),
            ([f"    won {won}, lost {lost}, tied {tied}", f"W{won} L{lost} T{tied}"], ""),
        ]

    return _listed("Levels", sorted(records.levels), rows)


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
    return _listed("Bests", range(0, len(rows), 2), lambda first: rows[first : first + 2])


def _listed(title: str, entries: Sequence[T], two_rows: Callable[[T], list[Row]]) -> list[Page]:
    """Pages of two entries each. An entry is put into words only when it is on show."""

    def draw(first: int, frame: Frame, number: str) -> None:
        widgets.heading(frame, title, number)
        rows = [row for entry in entries[first : first + 2] for row in two_rows(entry)]
        for line, (left, right) in enumerate(rows):
            frame.text(left, 25 + 9 * line, right=WIDTH - SMALL.width(right) - 3)
            frame.text(right, 25 + 9 * line, align="right")

    return [partial(draw, first) for first in range(0, len(entries), 2)]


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
