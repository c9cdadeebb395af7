"""The Urn: a series of five matches, which is nothing more than the saved matches that belong to it."""

from collections import Counter
from functools import lru_cache, partial

from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.credit import player_of_the_series
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance, widgets
from pocket_cricket.ui.draw.fonts import HEADLINES, TITLES
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Fetch
from pocket_cricket.ui.screens.base import Confirm, Go, Menu, Next, Pages, Replace, Screen, Tile
from pocket_cricket.ui.settings import Mode

from .past_matches import why_unreadable
from .starting import start_tiles

MATCHES = 5
TURN_OVER = 2.5  # seconds for each of the lines that take turns


class Urn(Screen):
    landing = True

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode, self._opened_at = mode, context.now
        self._best_player = lru_cache(1)(player_of_the_series)

    def is_choice(self, key: int) -> bool:
        return key == 1

    @property
    def _ids(self) -> tuple[int, ...]:
        records = self.context.records
        return records.urns.get(self._mode.way, ()) if records else ()

    @property
    def _series(self) -> list[Sheet] | None:
        return self.context.queries.sheets(self._ids)

    @property
    def _played(self) -> int:
        return sum(bool(sheet.match.result) for sheet in self._series or ())

    def draw(self, frame: Frame) -> None:
        series, played = self._series, self._played
        if series == []:
            NewSeries(self.context, self._mode).draw(frame)
            return
        if not series:
            widgets.heading(frame, "The Urn")
            if self.context.queries.failed(Fetch(self._ids)):
                widgets.message(frame, why_unreadable(self.context))
            widgets.choices(frame, {WHITE: "Back"})
            return
        art.urn(frame, 2, 19)
        rules = series[0].match.rules
        named = partial(naming, among=rules.names)
        wins = Counter(sheet.match.result.winner for sheet in series if sheet.match.result)
        lead = wins[Side.HOME] - wins[Side.AWAY]
        widgets.heading(frame, "The Urn", f"{played} of {MATCHES} played")
        for baseline, side in zip((28, 40), Side, strict=True):
            frame.text(named("{}", rules.name(side)), baseline, 30, 116, TITLES[1:])
            frame.text(str(wins[side]), baseline, fonts=TITLES, align="right")
        if abs(lead) > MATCHES - played:
            name = rules.name(Side.HOME if lead > 0 else Side.AWAY)
            verb = phrases.verb_for(name, "win")
            lines = [named([f"{{}} {verb} the Urn!", f"{{}} {verb}!"], name)]
        else:
            lines = [["The series is drawn" if played == MATCHES else f"{MATCHES - played} to play"]]
        if played == MATCHES and (best := self._best_player(tuple(series))):
            lines.append(named("Best player: {}", best[0]))
        frame.text(glance.in_turn(frame, lines, self._opened_at, TURN_OVER), 51, 30)
        widgets.choices(frame, {1: "Play" if played < MATCHES else "Best player", 3: "New", WHITE: "Back"})

    def _draw_award(self, frame: Frame, number: str) -> None:
        series = tuple(self._series or ())
        best = self._best_player(series)
        assert best is not None
        name, runs, wickets = best
        widgets.heading(frame, "Player of the series")
        frame.centred(naming("{}", name, among=series[0].match.rules.names), 33, HEADLINES)
        frame.centred(f"{phrases.count(runs, 'run')}, {phrases.count(wickets, 'wicket')}", 47)

    def press(self, key: int) -> Next:
        series = self._series
        if series == []:
            return NewSeries(self.context, self._mode).press(key)
        if series and key == 1 and self._played < MATCHES:
            self._play(series)
            return Go.MATCH
        if series and key == 1:
            return Pages(self.context, [self._draw_award])
        if series and key == 3:
            fresh = NewSeries(self.context, self._mode)
            if self._played == MATCHES:
                return fresh
            detail = "This one is not finished,\nand will be given up."
            return Confirm(self.context, "A new series?", detail, Tile("New", lambda: Replace(fresh)))
        return Go.BACK if key == WHITE else None

    def _play(self, series: list[Sheet]) -> None:
        # A match that was left is taken up again, so nobody escapes a defeat by leaving.
        if unfinished := next((sheet for sheet in series if not sheet.match.result), None):
            self.context.matches.take_up(unfinished)
        else:
            first, rules = series[0], scorebook.rules_for_rematch(series[-1].match)
            self.context.matches.start(rules, first.real_dice, first.level, first.series)


class NewSeries(Menu):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, "A new Urn", "Best of five")

    def tiles(self) -> dict[int, Tile]:
        return start_tiles(self.context, self._mode, for_the_urn=True)
