"""Everyone bats: choosing the people, and the standings between innings."""

from collections.abc import Sequence
from functools import partial

from pocket_cricket.contests.base import Fixture, Played
from pocket_cricket.contests.everyone import FEWEST_PEOPLE, MOST_PEOPLE, EveryoneInnings, Round, first_innings
from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import Name
from pocket_cricket.table.scoresheet import Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import PLAIN
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Go, Next, Screen, Tile
from pocket_cricket.ui.screens.menus.picking import Picking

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
        return {1: Tile("Again", partial(self._start, Round(sheets).people))} if is_latest else {}

    def new_contest(self, sheets: Sequence[Scoresheet]) -> Screen:
        picked = Round(sheets).people if sheets else ()
        title = f"Who bats? {FEWEST_PEOPLE} to {MOST_PEOPLE}"
        return Picking(self.context, title, picked, self._start, fewest=FEWEST_PEOPLE, most=MOST_PEOPLE)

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

    def _start(self, people: Sequence[Name]) -> Next:
        settings, matches, people = self.context.settings, self.context.matches, self.context.shuffled(people)
        rules, occasion = first_innings(
            matches.next_id, settings.rules(self.mode), settings.overs_each, people
        )
        matches.start(rules, self.mode, occasion)
        return Go.MATCH
