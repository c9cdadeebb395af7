"""Records, all worked out from the saved matches."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Game
from pocket_cricket.records.records import Records
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Menu, Page, Pages, Screen, Tile, in_order, text_page
from pocket_cricket.ui.screens.contests.guest import longest_runs

from .counting import Counting, why_unreadable
from .past_matches import PastMatches

T = TypeVar("T")
NOTHING_YET = "Only whole matches count here. Chases and the Tour do not. Play one to its end!"
ENTRIES = 2  # to a page, of two rows each


class Row(NamedTuple):
    left: Wording
    right: str = ""
    name: Name | None = None  # for the `{}` on the left


class RecordsMenu(Menu):
    title = "Records"

    def tiles(self) -> dict[int, Tile]:
        context = self.context

        def tile(title: str, **sections: Callable[[Context, Records], Iterable[Page]]) -> Tile:
            def open_pages() -> Screen:
                if (records := context.records) is None:
                    return Pages(context, [text_page(title, why_unreadable(context))])
                pages = {name.title(): list(section(context, records)) for name, section in sections.items()}
                return Pages(context, pages if any(pages.values()) else [text_page(title, NOTHING_YET)])

            return Tile(title, lambda: Counting(context, title, open_pages))

        return in_order(
            Tile("Matches", lambda: PastMatches(context)),
            tile("Head to head", rivals=_rivalries),
            tile("Bests & players", bests=_bests, players=_players),
        )


def _rivalries(context: Context, records: Records) -> Iterator[Page]:
    def rows(key: tuple[str, str, Game]) -> list[Row]:
        (one, other, game), (won, lost, tied) = key, records.rivalries[key]
        ties = f", {tied} tied" if tied else ""
        return [
            Row(f"{game.capitalize()}: {{}}", phrases.count(won, "win"), records.names[one]),
            Row([f"v {{}}{ties}", "v {}"], phrases.count(lost, "win"), records.names[other]),
        ]

    most_played = sorted(records.rivalries, key=lambda key: -sum(records.rivalries[key]))
    return _listed("Head to head", most_played, rows, records.names.values())


def _bests(context: Context, records: Records) -> Iterator[Page]:
    entries = []
    for game in Game:
        for what, marks in (("Highest total", records.highest), ("Biggest chase", records.chases)):
            if game in marks:
                by, total, all_out = marks[game]
                score = phrases.runs_and_wickets(total, all_out, context.settings.wickets_first)
                overs = f"in {phrases.overs(total.balls)} ov"
                entries.append([Row(f"{what}, {game}", score), Row("    by {}", overs, records.names[by])])
        if game in records.top_scores:
            by, runs, out = records.top_scores[game]
            title = Row(f"Highest score, {game}", phrases.runs(runs, out))
            entries.append([title, Row("    by {}", name=records.names[by])])
    for name, run in longest_runs(records).items():
        entries.append([Row("Mystery guests in a row", str(run)), Row("    by {}", name=name)])
    return _listed("Bests", entries, list, records.names.values())


def _players(context: Context, records: Records) -> Iterator[Page]:
    """A page for each career. Each game is apart, since runs come far more easily in one."""

    def draw(player: str, game: Game, frame: Frame, number: str) -> None:
        career = records.careers[player, game]
        average = "" if career.average is None else f", average {career.average:.2f}"
        lines = [
            phrases.count(career.runs, "run") + average,
            f"Best score {phrases.runs(*career.highest)}" if career.highest else "",
            phrases.count(career.wickets, "wicket"),
            f"Best bowling {phrases.figures(*career.best_bowling)}" if career.best_bowling else "",
        ]
        widgets.heading(frame, naming(f"{{}} at {game}", records.names[player]), number)
        widgets.paragraph(frame, "\n".join(filter(None, lines)))

    ranked = sorted(records.careers, key=lambda key: (key[1], -records.careers[key].runs))
    return (partial(draw, *key) for key in ranked)


def _listed(
    title: str, entries: Sequence[T], two_rows: Callable[[T], list[Row]], others: Collection[Name] = ()
) -> Iterator[Page]:
    """Pages that list `entries`. Each entry is put into words only when its page is drawn.

    `others` are names that must not be confused with these, as a team might be with one of its people.
    """

    def draw(first: int, frame: Frame, number: str) -> None:
        widgets.heading(frame, title, number)
        rows = [row for entry in entries[first : first + ENTRIES] for row in two_rows(entry)]
        on_page = [row.name for row in rows if row.name]
        stems = {name.key[:3] for name in on_page}  # a row has room for that much of any name
        company = [*on_page, *(name for name in others if name.key[:3] in stems)]
        for line, (left, right, name) in enumerate(rows):
            words = naming(left, name, among=company) if name else left
            frame.text(words, 25 + 9 * line, right=WIDTH - SMALL.width(right) - 3)
            frame.text(right, 25 + 9 * line, align="right")

    return (partial(draw, first) for first in range(0, len(entries), ENTRIES))
