"""The result, and what to do next."""

from functools import cached_property

from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.players import LEGEND, TEST_XI
from pocket_cricket.engine.scoreboard import Result
from pocket_cricket.table.credit import credit, top_score
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import commentary, glance, widgets
from pocket_cricket.ui.draw.fonts import LOUD, TITLE
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Cue
from pocket_cricket.ui.screens.base import Go, Next, Replace, Tile
from pocket_cricket.ui.screens.leaving import leave_now
from pocket_cricket.ui.screens.menus.home import Home
from pocket_cricket.ui.screens.menus.urn import Urn
from pocket_cricket.ui.settings import Mode

from . import rivalry
from .card import card
from .match import MatchScreen
from .pause import ask_to_undo_result, call_umpire

TURN_OVER = 2.5  # seconds for each of the boards that take turns

Board = tuple[Wording, Wording, Wording]


class ResultScreen(MatchScreen):
    def __init__(self, context: Context, shown_at: float) -> None:
        super().__init__(context)
        self._shown_at, self._opened_at, self._presence = shown_at, context.now, self.view.presence

    def hold(self) -> Next:
        return call_umpire(self)

    def update(self) -> Next:
        if self.outdated or self.view.pause or not self.match.result:
            return Go.MATCH
        before, presence, other = self._presence, self.view.presence, self.seat.side.other
        self._presence = presence
        if presence and before and presence != before:
            if self.news:
                self.context.notify("NO REMATCH FOR NOW", self.news)
            elif other in presence.again and other not in before.again:
                self.context.notify("REMATCH?", self.naming("{} asks", self.name(other)))
        return None

    def closed(self) -> None:
        if self.context.notice and "REMATCH" in self.context.notice.title:
            self.context.notice = None

    def draw(self, frame: Frame) -> None:
        frame.sound(Cue.RESULT, self._shown_at)
        result, rules = self.match.result, self.match.rules
        assert result is not None
        frame.centred(self._headline(result), 12, LOUD)
        margin = [phrases.verdict(result, rules)[1], "scores level"]
        glance.board(frame, *glance.in_turn(frame, self._boards(margin), self._opened_at, TURN_OVER))
        if not frame.before(self.alive_at):
            labels = {key: tile.label for key, tile in self._choices().items()}
            widgets.choices(frame, labels, large=len(labels) < 4)

    def press(self, key: int) -> Next:
        tile = self._choices().get(key)
        return tile.choose() if tile and self.alive else None

    def is_choice(self, key: int) -> bool:
        return key != 2

    def _headline(self, result: Result) -> Wording:
        computer = self.match.rules.computer if self.context.in_hand.tally else None
        if result.winner is None:
            return [f"Tied with {self.name(computer)}", "Match tied"] if computer else "Match tied"
        if computer and result.winner is not computer:
            return f"You beat {self.name(computer)}!"
        winner = self.name(result.winner)
        return self.naming(f"{{}} {phrases.verb_for(winner, 'win')}", winner)

    def _boards(self, margin: Wording) -> list[Board]:
        match, timeout, in_hand, top = self.match, self.view.timeout, self.context.in_hand, self._top_scorer
        lines: list[Wording] = [
            self.naming(f"{TEST_XI} for {{}}", self.name(side)) for side in self.view.stood_in_for
        ]
        if timeout:
            lines.append(self.naming("Time up for {}", self.name(timeout.side)))
        if standing := rivalry.standing(in_hand.tally, match.rules):
            lines.append(standing)
        boards: list[Board] = [(margin, line, top) for line in lines]
        if in_hand.tally and (lesson := in_hand.lesson()):
            boards.append((*lesson, f"says {LEGEND}"))
        first, chase = (
            self.naming(f"{{}} {self.context.settings.score(innings, match.rules)}", self.name(innings.side))
            for innings in match.innings
        )
        if TITLE.width(both := f"{first[0]}  {chase[0]}") <= WIDTH:
            boards.append((margin, both, top))
        else:
            boards = [*(boards or [(margin, "", top)]), (first, chase, top)]
        assert match.faced_by is not None
        batter = commentary.innings_of(match.faced_by, match.rules)
        return boards + [(margin, cheer.words, batter) for cheer in self.cheers if cheer.fanfare]

    @cached_property
    def _top_scorer(self) -> Wording:
        sheet = self.context.in_hand.sheet
        if not (sheet and (top := top_score(credit(sheet)[0]))):
            return ""
        runs = phrases.runs(top.runs, top.out)
        return self.naming([f"Top score: {{}}, {runs}", f"Top: {{}}, {runs}"], top.billed)

    def _choices(self) -> dict[int, Tile]:
        again = self._again()
        choices = ({1: again} if again else {}) | {2: Tile("Card", lambda: card(self.context, self.match))}
        if self.view.real_dice and self.view.may_undo:
            choices[3] = Tile("Undo", lambda: ask_to_undo_result(self))
        way_out = "Home" if isinstance(self.below, Home) else "Back"
        return choices | {WHITE: Tile(way_out, lambda: leave_now(self.context))}

    def _again(self) -> Tile | None:
        presence, me = self.view.presence, self.seat.side
        if presence is None:
            return Tile("Urn", self._urn) if self.view.series else Tile("Again", self._rematch)
        if presence.offline or presence.left or presence.dropped:
            return None
        label = "Accept" if me.other in presence.again else "Asked" if me in presence.again else "Again"
        return Tile(label, lambda: self.seat.send(Call.AGAIN))

    def _rematch(self) -> Next:
        sheet = self.context.in_hand.sheet
        assert sheet is not None
        self.context.matches.start(scorebook.rules_for_rematch(sheet.match), sheet.real_dice, sheet.level)
        return Go.MATCH

    def _urn(self) -> Next:
        self.context.matches.leave()
        return (
            Go.BACK
            if isinstance(self.below, Urn)
            else Replace(Urn(self.context, Mode.of(self.match.rules.game, self.view.real_dice)))
        )
