"""The Urn's screens."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.contests import URN_MATCHES, Urn
from pocket_cricket.table.credit import player_of_the_series
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance, widgets
from pocket_cricket.ui.draw.fonts import HEADLINES, TITLES
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Menu, Pages, Screen, Tile
from pocket_cricket.ui.screens.menus.starting import start_tiles
from pocket_cricket.ui.settings import Mode

from .standings import Standings


class UrnScreen(Standings):
    title, solo = "The Urn", False

    def __init__(self, context: Context, mode: Mode, series: int | None = None) -> None:
        super().__init__(context, mode, series)
        self._best_player = lru_cache(1)(player_of_the_series)

    def next_match(self, sheets: Sequence[Sheet]) -> Sheet | None:
        return Urn(sheets).next_match()

    def afterwards(self, sheets: Sequence[Sheet]) -> Tile:
        return Tile("Best player", lambda: Pages(self.context, [partial(self._draw_award, Urn(sheets))]))

    def new_contest(self, sheets: Sequence[Sheet]) -> Screen:
        return NewSeries(self.context, self.mode)

    def draw_standings(self, frame: Frame, sheets: Sequence[Sheet]) -> None:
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
        elif sheets[-1].super_over and not sheets[-1].match.result:
            lines = ["A super over to play"]
        if not to_play and (best := self._best_player(urn.matches)):
            lines.append(named("Best player: {}", best[0]))
        frame.text(glance.in_turn(frame, lines, self.opened_at, glance.TURN_OVER), 51, 30)

    def _draw_award(self, urn: Urn, frame: Frame, number: str) -> None:
        best = self._best_player(urn.matches)
        assert best is not None
        name, runs, wickets = best
        widgets.heading(frame, "Player of the series")
        frame.centred(naming("{}", name, among=urn.sheets[0].match.rules.names), 33, HEADLINES)
        frame.centred(f"{phrases.count(runs, 'run')}, {phrases.count(wickets, 'wicket')}", 47)


class NewSeries(Menu):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, "A new Urn", "Best of five")

    def tiles(self) -> dict[int, Tile]:
        return start_tiles(
            self.context, self._mode, self.context.settings.rules(self._mode), for_the_urn=True
        )
