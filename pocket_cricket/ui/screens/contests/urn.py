"""The Urn's screens."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pocket_cricket.contests.base import Fixture, Played
from pocket_cricket.contests.urn import URN_MATCHES, Urn, UrnMatch
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.awards import Award, players_of_the_series
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance, widgets
from pocket_cricket.ui.draw.fonts import HEADLINES, TITLES
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Chooser, Menu, Pages, Tile
from pocket_cricket.ui.screens.menus.starting import start_tiles

from .standings import NEW, Standings


class UrnScreen(Standings):
    title, kind, play_label, result_label = "The Urn", UrnMatch.kind, "Play", "Urn"

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode, after)
        self._best_players = lru_cache(1)(players_of_the_series)

    def next_match(self, sheets: Sequence[Scoresheet]) -> Played | Fixture | None:
        return Urn(sheets).next_match()

    def other_tiles(self, sheets: Sequence[Scoresheet], is_latest: bool) -> dict[int, Tile]:
        urn = Urn(sheets)
        if is_latest and urn.super_over and urn.played < URN_MATCHES:
            return {NEW: Tile("Super over", partial(self.play, sheets, urn.super_over), is_choice=True)}
        pages = [partial(self._draw_award, sheets, award) for award in self._awards(sheets)]
        return {1: Tile("Best player", lambda: Pages(self.context, pages))} if pages else {}

    def new_contest(self, sheets: Sequence[Scoresheet]) -> Chooser:
        return NewSeries(self.context, self.mode)

    def draw_standings(self, frame: Frame, sheets: Sequence[Scoresheet]) -> None:
        urn, rules = Urn(sheets), sheets[0].match.rules
        named, to_play = partial(naming, among=rules.names), URN_MATCHES - urn.played
        art.urn(frame, 2, 19)
        widgets.heading(frame, self.title, f"{urn.played} of {URN_MATCHES} played")
        for baseline, side in zip((28, 40), Side, strict=True):
            frame.text(named("{}", rules.name(side)), baseline, 30, 116, TITLES[1:])
            frame.text(str(urn.wins[side]), baseline, fonts=TITLES, align="right")
        lines: list[Wording] = [f"{to_play} to play" if to_play else "The series is drawn"]
        if urn.winner:
            verb = phrases.verb_for(rules.name(urn.winner), "win")
            lines = [named([f"{{}} {verb} the Urn!", f"{{}} {verb}!"], rules.name(urn.winner))]
        elif (due := urn.next_match()) and due.occasion.settled_id:
            lines = ["A super over to play"]
        awards = self._awards(sheets)
        lines += (
            named("Best player: {}" if len(awards) == 1 else "Joint best: {}", each.name) for each in awards
        )
        frame.text(glance.in_turn(frame, lines, self.opened_at, glance.TURN_OVER), 51, 30)

    def _awards(self, sheets: Sequence[Scoresheet]) -> list[Award]:
        return self._best_players(tuple(sheets)) if Urn(sheets).played == URN_MATCHES else []

    def _draw_award(self, sheets: Sequence[Scoresheet], award: Award, frame: Frame, number: str) -> None:
        name, runs, wickets = award
        if len(self._awards(sheets)) > 1:
            widgets.heading(frame, "Joint best player", number)
        else:
            widgets.heading(frame, "Player of the series")
        frame.centred(naming("{}", name, among=sheets[0].match.rules.names), 33, HEADLINES)
        frame.centred(f"{phrases.count(runs, 'run')}, {phrases.count(wickets, 'wicket')}", 47)


class NewSeries(Menu):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, "A new Urn", "Best of five")

    def tiles(self) -> dict[int, Tile]:
        context, mode = self.context, self._mode
        return start_tiles(context, mode, context.settings.rules(mode), UrnMatch(context.matches.next_id))
