"""Everyone bats: choosing the people, and the standings between innings."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pocket_cricket.common.settings import Settings
from pocket_cricket.contests.base import Fixture, Played
from pocket_cricket.contests.everyone import (
    FEWEST_PEOPLE,
    FEWEST_TO_GO_ON,
    MOST_PEOPLE,
    EveryoneInnings,
    Round,
    first_innings,
)
from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import Name
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance
from pocket_cricket.ui.draw.fonts import SMALL, TITLES
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Chooser, Go, Menu, Next, Tile, in_order
from pocket_cricket.ui.screens.menus.picking import Picking
from pocket_cricket.ui.screens.menus.settings import dial

from .standings import Standings

ROWS, ON_SHOW = 3, 6
COLUMNS = ((0, 66), (73, WIDTH))  # the left and right edges of each
SHORTEST_NAME = 22  # pixels
NOTES = 90  # the left edge of the heading's notes


class Everyone(Standings):
    title, kind, play_label, result_label = "Everyone bats", EveryoneInnings.kind, "Bat", "Next"

    def next_match(self, sheets: Sequence[Scoresheet]) -> Played | Fixture | None:
        return Round(sheets).next_match()

    def other_tiles(self, sheets: Sequence[Scoresheet], is_latest: bool) -> dict[int, Tile]:
        contest = Round(sheets)
        if contest.left or not is_latest:
            return {}

        def again() -> Next:
            return self.play(sheets, self._next_round(contest, contest.people))

        def ask() -> Next:
            title = "Who is here?" if contest.may_be_joined else "In the next round?"
            keep = partial(self._change_people, sheets)
            return Picking(
                self.context, title, contest.people, keep, fewest=FEWEST_TO_GO_ON, most=MOST_PEOPLE
            )

        return in_order(Tile("Again", again, is_choice=True), Tile("People", ask))

    def new_contest(self, sheets: Sequence[Scoresheet]) -> Chooser:
        return NewRound(self.context, self.mode, Round(sheets).people if sheets else ())

    def draw_standings(self, frame: Frame, sheets: Sequence[Scoresheet]) -> None:
        contest = Round(sheets)
        scores = {name: _scores(runs, again) for _, name, runs, again in contest.standings}
        scores |= {name: ["-"] for name in contest.people if name not in scores}
        named = partial(naming, among=scores)
        self._draw_heading(frame, contest, named)
        frame.pen.line((69, 19, 69, 50), 1)
        won, leaders = contest.rounds_won if contest.earlier_winners else Counter[Name](), contest.leaders
        first = glance.in_turn(frame, range(0, len(scores), ON_SHOW), self.opened_at, glance.TURN_OVER)
        for place, name in enumerate(list(scores)[first : first + ON_SHOW]):
            _draw_row(frame, place, named("{}", name), scores[name], won[name], name in leaders)

    def _draw_heading(self, frame: Frame, contest: Round, named: Callable[..., Wording]) -> None:
        """Who is next or who has won, beside notes that take turns."""
        leaders = contest.leaders
        notes: list[tuple[str, Wording]] = []
        if contest.next_batter:
            batter, _ = contest.next_batter
            title = named(["{} is next", "{} next"], batter)
            if batter in contest.scores:
                notes.append(("super", "over"))
            elif len(leaders) == 1:
                notes.append(("Leader:", named("{}", leaders[0])))
            elif leaders:
                notes.append((f"{len(leaders)} share", "the lead"))
        elif len(leaders) == 1:
            title = named(f"{{}} {phrases.verb_for(leaders[0], 'win')}!", leaders[0])
        else:
            title = f"{len(leaders)} share it!"
        if contest.earlier_winners:
            notes.append(("★ rounds", "won"))
        frame.text(title, 12, right=NOTES - 2 if notes else WIDTH, fonts=TITLES)
        if notes:
            upper, lower = glance.in_turn(frame, notes, self.opened_at, glance.TURN_OVER)
            frame.text(upper, 7, NOTES, align="right")
            frame.text(lower, 15, NOTES, align="right")
            frame.join_words(2)

    def _next_round(self, contest: Round, people: Sequence[Name]) -> Fixture:
        return contest.next_round(self.context.matches.next_id, self.context.shuffled(people))

    def _change_people(self, sheets: Sequence[Scoresheet], people: Sequence[Name]) -> None:
        """A round that is over stays as it is, and they play the next."""
        contest = Round(sheets)
        fixture = contest.with_people(people) if contest.may_be_joined else self._next_round(contest, people)
        self.context.matches.schedule(sheets[0], fixture)


def _scores(runs: int, super_over: int | None) -> list[str]:
    return [str(runs)] if super_over is None else [f"{runs} ({super_over})", str(runs)]


def _draw_row(frame: Frame, place: int, name: Wording, score: Wording, rounds_won: int, leads: bool) -> None:
    column, row = divmod(place, ROWS)
    (left, right), baseline = COLUMNS[column], 27 + 12 * row
    stars, fonts = f"{rounds_won}★" if rounds_won else "", TITLES[1:] if leads else (SMALL,)
    edge = (
        frame.text(score, baseline, left + SHORTEST_NAME + SMALL.width(stars), right, fonts, "right")[0] - 3
    )
    figures = frame.words[-1]
    if stars:
        edge = frame.text(stars, baseline, left, edge, align="right")[0] - 2
        figures += f", {phrases.count(rounds_won, 'round')} won"
    frame.text(name, baseline, left, edge, fonts)
    frame.join_words(3 if stars else 2, f"{frame.words[-1]} {figures}")


class NewRound(Menu):
    def __init__(self, context: Context, mode: Mode, people: Sequence[Name]) -> None:
        super().__init__(context)
        self.title, self._mode, self._people = Everyone.title, mode, people

    def tiles(self) -> dict[int, Tile]:
        context, people = self.context, self._people
        is_enough = len(people) >= FEWEST_PEOPLE
        title = f"Who bats? {FEWEST_PEOPLE} to {MOST_PEOPLE}"
        pick = partial(Picking, context, title, people, self._keep, fewest=0, most=MOST_PEOPLE)
        return in_order(
            Tile("Start", self._start) if is_enough else None,
            Tile("People", pick, str(len(people)) if is_enough else f"pick {FEWEST_PEOPLE}"),
            dial(context, Settings.overs_each),
        )

    def _keep(self, people: Sequence[Name]) -> None:
        self._people = people

    def _start(self) -> Next:
        context, settings = self.context, self.context.settings
        rules, occasion = first_innings(
            context.matches.next_id,
            settings.rules(self._mode),
            settings.overs_each,
            context.shuffled(self._people),
        )
        context.matches.start(rules, self._mode, occasion)
        return Go.MATCH
