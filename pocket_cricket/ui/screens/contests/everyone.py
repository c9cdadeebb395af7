"""Everyone bats: choosing the people, and the standings between innings."""

from collections.abc import Sequence
from functools import partial

from pocket_cricket.common.settings import Settings
from pocket_cricket.contests.base import Fixture, Played
from pocket_cricket.contests.everyone import FEWEST_PEOPLE, MOST_PEOPLE, EveryoneInnings, Round, first_innings
from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import Name
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import PLAIN
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Chooser, Go, Menu, Next, Tile, in_order
from pocket_cricket.ui.screens.menus.picking import Picking
from pocket_cricket.ui.screens.menus.settings import dial

from .standings import Standings

ROWS = 3


class Everyone(Standings):
    title, kind, play_label = "Everyone bats", EveryoneInnings.kind, "Bat"

    @classmethod
    def result_keys(cls, context: Context, sheet: Scoresheet) -> dict[int, str]:
        return {1: "Next"}

    def next_match(self, sheets: Sequence[Scoresheet]) -> Played | Fixture | None:
        return Round(sheets).next_match()

    def other_tiles(self, sheets: Sequence[Scoresheet], is_latest: bool) -> dict[int, Tile]:
        return (
            {1: Tile("Again", partial(_start, self.context, self.mode, Round(sheets).people), is_choice=True)}
            if is_latest
            else {}
        )

    def new_contest(self, sheets: Sequence[Scoresheet]) -> Chooser:
        return NewRound(self.context, self.mode, Round(sheets).people if sheets else ())

    def draw_standings(self, frame: Frame, sheets: Sequence[Scoresheet]) -> None:
        contest = Round(sheets)
        standings, named = contest.standings, partial(naming, among=contest.people)
        if contest.next_batter is None:
            winner = standings[0].name
            widgets.heading(frame, named(f"{{}} {phrases.verb_for(winner, 'win')}!", winner))
        else:
            batter, _ = contest.next_batter
            aside = "super over" if contest.scores[batter] else f"{len(standings) + 1}/{len(contest.people)}"
            widgets.heading(frame, named(["{} is next", "{} next"], batter), aside)
        if not standings:
            widgets.message(frame, "No innings is finished yet.")
            return
        top = glance.in_turn(frame, range(0, len(standings), ROWS), self.opened_at, glance.TURN_OVER)
        for line, (place, name, made, super_over) in enumerate(standings[top : top + ROWS]):
            runs = str(made) if super_over is None else f"{made} ({super_over})"
            edge = frame.text(runs, 26 + 13 * line, fonts=PLAIN, align="right")[0] - 3
            frame.text(named(f"{place} {{}}", name), 26 + 13 * line, right=edge, fonts=PLAIN)
            frame.join_words(2, f"{frame.words[-1]} {runs}")


class NewRound(Menu):
    def __init__(self, context: Context, mode: Mode, people: Sequence[Name]) -> None:
        super().__init__(context)
        self.title, self._mode, self._people = Everyone.title, mode, people

    def tiles(self) -> dict[int, Tile]:
        context, people = self.context, self._people
        title = f"Who bats? {FEWEST_PEOPLE} to {MOST_PEOPLE}"
        pick = partial(Picking, context, title, people, self._keep, fewest=0, most=MOST_PEOPLE)
        return in_order(
            Tile(
                "Start",
                partial(_start, context, self._mode, people) if len(people) >= FEWEST_PEOPLE else pick,
            ),
            Tile("People", pick, str(len(people) or "none")),
            dial(context, Settings.overs_each),
        )

    def _keep(self, people: Sequence[Name]) -> None:
        self._people = people


def _start(context: Context, mode: Mode, people: Sequence[Name]) -> Next:
    settings, matches = context.settings, context.matches
    rules, occasion = first_innings(
        matches.next_id, settings.rules(mode), settings.overs_each, context.shuffled(people)
    )
    matches.start(rules, mode, occasion)
    return Go.MATCH
