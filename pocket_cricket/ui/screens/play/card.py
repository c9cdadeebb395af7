"""The scorebook, a page at a time: the card, and then the charts."""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from pocket_cricket.computer import review
from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.crease import Batter
from pocket_cricket.engine.hand import NUMBERS
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import charts, commentary, widgets
from pocket_cricket.ui.draw.fonts import SMALL, TITLES
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Page, Pages, Screen, text_page

ROWS = 4
HOW_OUT = 56  # where that column begins


class TextRow(NamedTuple):
    left: Wording
    right: str = ""


CardRow = Batter | scorebook.Bowler | TextRow
BOWLING = TextRow("Bowling")


def card(context: Context, sheet: Scoresheet) -> Screen:
    match = sheet.match
    if not match.innings:
        return Pages(context, [text_page("Card", "No play yet. The toss comes first.")])
    book, indices = _Scorebook(context, match, sheet.stand_ins()), range(len(match.innings))
    absent = [match.rules.name(side) for side in sheet.handed_over]
    pages: list[Page] = []
    for index in indices:
        rows = [*book.rows(index), *(TextRow(naming(f"{TEST_XI} played for {{}}", name)) for name in absent)]
        pages += (partial(book.card, index, page) for page in _in_pages(rows))
    bowled = [index for index in indices if match.innings[index].balls or match.innings[index].runs]
    if not bowled:
        return Pages(context, pages)
    pictures: list[Page] = [
        book.worm,
        *(partial(book.overs, index) for index in bowled),
        *([] if match.rules.solo else [book.chances]),
        *([book.picks] if match.rules.game.laws.secret_picks else []),
    ]
    return Pages(context, {"Card": pages, "Charts": pictures})


def _in_pages(rows: list[CardRow]) -> Iterator[list[CardRow]]:
    """A page never ends on the heading of the bowling."""
    while rows:
        count = ROWS - 1 if rows[ROWS - 1 : ROWS] == [BOWLING] else ROWS
        yield rows[:count]
        rows = rows[count:]


class _Scorebook:
    def __init__(self, context: Context, match: Match, stand_ins: scorebook.StandIns) -> None:
        self._context, self._match, self._rules, self._stand_ins = context, match, match.rules, stand_ins
        self._naming = partial(naming, among=match.rules.names)

    def rows(self, index: int) -> Iterator[CardRow]:
        innings = self._match.innings[index]
        yield from scorebook.batters(self._match, index, self._stand_ins)
        rate = "" if innings.run_rate is None else f"run rate {innings.run_rate:.2f}"
        yield TextRow(f"{'no-balls' if self._rules.solo else 'extras'} {innings.extras}", rate)
        if innings is self._match.innings[-1] and not self._match.result and not self._match.at_break:
            marks = " ".join(phrases.marks(self._match.this_over()))
            yield from (TextRow(line) for line in widgets.wrap(f"this over: {marks}") if marks)
        if innings.falls:
            yield from map(
                TextRow,
                widgets.wrap(f"wickets fell at {', '.join(str(fall.runs) for fall in innings.falls)}"),
            )
        if bowlers := scorebook.bowlers(self._match, index, self._stand_ins):
            yield BOWLING
            yield from bowlers

    def card(self, index: int, rows: list[CardRow], frame: Frame, number: str) -> None:
        innings = self._match.innings[index]
        score = self._score(index)
        widgets.heading(
            frame, self._naming(f"{{}} {score}", self._name(index)), f"{phrases.overs(innings.balls)} ov"
        )
        for line, row in enumerate(rows):
            baseline = 25 + 9 * line
            if isinstance(row, Batter):
                runs = f"{row.runs} off {row.balls}"
                frame.text(self._naming("{}", row.label), baseline, right=HOW_OUT - 3)
                frame.text(phrases.how_out(row.out), baseline, HOW_OUT)
                frame.text([runs, str(row.runs)], baseline, HOW_OUT + 34, align="right")
            elif isinstance(row, scorebook.Bowler):
                figures = phrases.figures(row.wickets, row.runs)
                frame.text(self._naming("{}", row.name), baseline, right=HOW_OUT - 3)
                edge = frame.text(f"{phrases.overs(row.balls)} ov", baseline, HOW_OUT)[2] + 3
                frame.text([figures, f"{row.wickets}-{row.runs}"], baseline, edge, align="right")
            else:
                frame.text(row.left, baseline)
                frame.text(row.right, baseline, align="right")

    def worm(self, frame: Frame, number: str) -> None:
        edge = frame.text("Runs", 12, fonts=TITLES)[2] + 2
        for index, (baseline, sample) in enumerate(((7, 1), (15, 3))[: len(self._match.innings)]):
            name = self._name(index)
            frame.text(
                self._naming(f"{{}} {self._score(index)}", name), baseline, edge, WIDTH - 11, align="right"
            )
            frame.pen.line([(WIDTH - 8, baseline - 4), (WIDTH, baseline - 4)], 1, width=sample)
        frame.pen.line([(0, 17), (0, 53), (WIDTH - 1, 53)], 1)
        frame.text(str(charts.worm_top(self._match)), 24, 3)
        charts.worm(frame.pen, (2, 19, WIDTH - 2, 50), self._match)

    def overs(self, index: int, frame: Frame, number: str) -> None:
        overs = scorebook.runs_by_over(self._match, index)[-WIDTH:]
        best, pitch = max(overs), min(16, WIDTH // len(overs))
        widgets.heading_with_notes(frame, "Overs", self._naming("{}", self._name(index)), f"best over {best}")
        labelled = pitch > SMALL.width(str(best)) + 1
        tallest = max(1, *(max(scorebook.runs_by_over(self._match, at), default=0) for at in range(2)))
        floor = 43 if labelled else 52
        frame.pen.line((0, floor, WIDTH - 1, floor), 1)
        for at, runs in enumerate(overs):
            left, right = at * pitch, at * pitch + max(0, pitch - 3)
            frame.pen.rectangle((left, floor - math.ceil(runs * (floor - 18) / tallest), right, floor), 1)
            if labelled:
                frame.text(str(runs), 52, left, right + 1, align="centre")

    def chances(self, frame: Frame, number: str) -> None:
        widgets.heading_with_notes(
            frame,
            "Chances",
            self._naming("↑ {}", self._rules.home.name),
            self._naming("↓ {}", self._rules.away.name),
        )
        if not self._context.queries.odds(self._rules):
            solving = self._context.queries.is_solving(self._rules)
            widgets.message(frame, "Working it out..." if solving else "It could not be solved.")
            return
        points, box = self._points, (0, 19, WIDTH - 3, 41)
        line = [charts.place(box, at / (len(points) - 1), point.home) for at, point in enumerate(points)]
        frame.pen.point([(x, 30) for x in range(0, WIDTH, 4)], 1)
        frame.pen.line(line, 1, width=2)
        turn = review.turning_point(points)
        x, y = line[turn]
        frame.pen.rectangle((x - 2, y - 2, x + 2, y + 2), 1)
        after = points[turn].match
        assert after.ball and after.before
        innings = after.innings[len(after.before.innings) - 1]
        what = f"{commentary.shout(after.ball).rstrip('!')} at {phrases.overs(innings.balls)}"
        wordings = f"Turning point: {{}} {what}", f"Key ball: {{}} {what}", f"{{}} {what}"
        batter = self._stand_ins.get((after.move_count, innings.side), after.before.in_charge(innings.side))
        frame.centred(self._naming(wordings, batter), 52)

    def picks(self, frame: Frame, number: str) -> None:
        """A bar for how often each side has picked each number."""
        home, away = self._rules.home.name, self._rules.away.name
        widgets.heading_with_notes(frame, "Picks", self._naming("← {}", home), self._naming("{} →", away))
        seen = {side: scorebook.picks(self._match, side) for side in Side}
        tallest = max(1, *(count for side in Side for count in seen[side].values()))
        for side, start in zip(Side, (0, 69), strict=True):
            for pick in NUMBERS:
                left = start + 10 * (pick - 1)
                frame.pen.rectangle((left, 44 - round(26 * seen[side][pick] / tallest), left + 7, 44), 1)
                frame.text(str(pick), 53, left + 2)
                frame.words[-1] += f": {phrases.count(seen[side][pick], 'time')}"  # as its bar shows

    @cached_property
    def _points(self) -> list[review.HomeChance]:
        odds = self._context.queries.odds(self._rules)
        assert odds is not None
        return review.chances(self._match, odds)

    def _name(self, index: int) -> Name:
        return self._rules.name(self._match.innings[index].side)

    def _score(self, index: int) -> str:
        return phrases.score(self._match.innings[index], self._rules, self._context.settings.wickets_first)
