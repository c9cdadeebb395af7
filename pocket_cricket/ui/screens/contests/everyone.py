"""Everyone bats: choosing the people, and the standings between innings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import Name
from pocket_cricket.table.contests import FEWEST_PEOPLE, MOST_PEOPLE, WICKETS_EACH, Round, solo_innings
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import PLAIN
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Go, Next, Screen, Tile
from pocket_cricket.ui.screens.menus.picking import Picking

from .standings import Standings

ROWS = 3


class Everyone(Standings):
    title, solo = "Everyone bats", True

    def next_match(self, sheets: Sequence[Sheet]) -> Sheet | None:
        return Round(sheets).next_match()

    def afterwards(self, sheets: Sequence[Sheet]) -> Tile:
        return Tile("Again", partial(self._start, Round(sheets).people))

    def new_contest(self, sheets: Sequence[Sheet]) -> Screen:
        picked = Round(sheets).people if sheets else ()
        title = f"Who bats? {FEWEST_PEOPLE} to {MOST_PEOPLE}"
        return Picking(self.context, title, picked, self._start, fewest=FEWEST_PEOPLE, most=MOST_PEOPLE)

    def draw_standings(self, frame: Frame, sheets: Sequence[Sheet]) -> None:
        contest = Round(sheets)
        standings, named = contest.standings, partial(naming, among=contest.people)
        if contest.next_batter is None:
            winner = standings[0][0]
            widgets.heading(frame, named(f"{{}} {phrases.verb_for(winner, 'win')}!", winner))
        else:
            batter, _ = contest.next_batter
            aside = "super over" if contest.scores[batter] else f"{len(standings) + 1}/{len(contest.people)}"
            widgets.heading(frame, named(["{} is next", "{} next"], batter), aside)
        if not standings:
            widgets.message(frame, "No innings is finished yet.")
            return
        top = glance.in_turn(frame, range(0, len(standings), ROWS), self.opened_at, glance.TURN_OVER)
        for line, (name, scores) in enumerate(standings[top : top + ROWS]):
            place = 1 + sum(other > scores for _, other in standings)
            runs = f"{scores[0]} ({scores[-1]})" if len(scores) > 1 else str(scores[0])
            edge = frame.text(runs, 26 + 13 * line, fonts=PLAIN, align="right")[0] - 3
            frame.text(named(f"{place} {{}}", name), 26 + 13 * line, right=edge, fonts=PLAIN)
            frame.join_words(2, f"{frame.words[-1]} {runs}")

    def _start(self, people: Sequence[Name]) -> Next:
        context, matches = self.context, self.context.matches
        rules = replace(
            context.settings.rules(self.mode), overs=context.settings.overs_each, wickets=WICKETS_EACH
        )
        sheet = matches.new_sheet(solo_innings(rules, context.shuffled(people)), real_dice=self.mode.way[1])
        matches.start(replace(sheet, series=matches.next_id))
        return Go.MATCH
