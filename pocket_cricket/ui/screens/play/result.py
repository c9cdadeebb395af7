"""The result of a match."""

from functools import cached_property

from pocket_cricket.common.messages import Sound
from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.players import LEGEND, TEST_XI
from pocket_cricket.engine.rules import Side
from pocket_cricket.engine.scoreboard import Result
from pocket_cricket.table.beats import SETTLING
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN, TITLE
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.screens.base import Go, Hold, Next
from pocket_cricket.ui.screens.contests.base import Verdict
from pocket_cricket.ui.screens.contests.menu import contest_of

from .match import MatchScreen
from .pause import hold_to_pause
from .what_next import CARD, WhatNext


class ResultScreen(MatchScreen):
    """Shows the winner, the margin and both totals, above a line of notes that take turns."""

    def __init__(self, context: Context, shown_at: float) -> None:
        super().__init__(context)
        self._shown_at, self._opened_at, self._presence = shown_at, context.now, self.view.presence
        self._next = WhatNext(self)

    @property
    def alive_at(self) -> float:
        return self._shown_at + SETTLING

    @property
    def hold(self) -> Hold:
        return hold_to_pause(self)

    def update(self) -> Next:
        if self.outdated or self.view.paused or not self.match.result:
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
        frame.sound(Sound.RESULT, self._shown_at)
        result = self.match.result
        assert result is not None
        verdict = Verdict(self._headline(result), self._margin(result), self._totals(result), self._opened_at)
        contest = None if self.sheet.is_void else contest_of(self.sheet)
        if not (contest and contest.screen.draw_result(frame, self.context, self.sheet, verdict)):
            self._draw_verdict(frame, verdict)
        if not frame.before(self.alive_at):
            self._draw_keys(frame)

    def _draw_verdict(self, frame: Frame, verdict: Verdict) -> None:
        frame.centred(verdict.headline, 12, LOUD)
        note = glance.in_turn(frame, self._notes, verdict.since, glance.TURN_OVER)
        if self._next.super_over:  # a tie has no margin to give, and needs the room for its keys
            frame.centred(verdict.totals, 26, PLAIN)
            frame.centred(note, 38)
        else:
            glance.board(frame, verdict.margin, verdict.totals, note)

    def _draw_keys(self, frame: Frame) -> None:
        labels = {key: tile.label for key, tile in self._next.tiles().items()}
        frame.keys = tuple(labels)
        if self._next.super_over:
            widgets.footer(frame, {key: label for key, label in labels.items() if key <= 3}, baseline=51)
            widgets.footer(frame, {key: label for key, label in labels.items() if key > 3})
        elif len(labels) <= 3:
            widgets.footer(frame, labels, TITLE, widgets.FOOT - 2)
        else:
            widgets.footer(frame, labels)

    def press(self, key: int) -> Next:
        tile = self._next.tiles().get(key)
        return tile.choose() if tile else None

    def is_choice(self, key: int) -> bool:
        return key != CARD

    def _margin(self, result: Result) -> Wording:
        if self.match.rules.solo:
            balls = phrases.count(self.match.innings[0].balls, "ball")
            return "in the super over" if self.sheet.occasion.is_super_over else f"off {balls}"
        return [
            phrases.verdict(result, self.match.rules)[1],
            "scores level" if result.by == "tie" else "too long",
        ]

    def _headline(self, result: Result) -> Wording:
        computer = self.match.rules.computer if self.context.in_hand.tally else None
        if self.match.rules.solo:
            return self.naming(f"{{}} made {result.margin}", self.name(self.match.batting))
        if self.sheet.occasion.is_super_over:
            return self._super_overs_headline(result.winner)
        if result.winner is None:
            verdict = phrases.verdict(result, self.match.rules)[0]
            return (
                [f"Tied with {self.name(computer)}", verdict] if computer and result.by == "tie" else verdict
            )
        if computer and result.winner is not computer:
            return self.naming("You beat {}!", self.name(computer))
        winner = self.name(result.winner)
        return self.naming(f"{{}} {phrases.verb_for(winner, 'win')}", winner)

    def _super_overs_headline(self, winner: Side | None) -> Wording:
        if winner is None:
            return "Super over tied"
        name = self.name(winner)
        return self.naming([f"{{}} {phrases.verb_for(name, 'win')} super over", "Super over: {}"], name)

    def _totals(self, result: Result) -> Wording:
        """Wordings for both totals: each with its side's name, in batting order."""
        match, settings = self.match, self.context.settings
        scores = {innings.side: settings.score(innings, match.rules) for innings in match.innings}
        if match.rules.solo:
            to_beat = self.sheet.occasion.to_beat
            if to_beat is None or result.margin > to_beat:
                return ["In the lead!"]
            return [
                "Level with the leader"
                if result.margin == to_beat
                else f"{to_beat - result.margin} behind the leader"
            ]
        if not match.target:  # drawn before the second innings
            return [*scores.values()]
        if len(scores) == 1:
            score = scores[match.batting]
            wordings = f"{{}} {score}, target {match.target}", f"{{}} {score} of {match.target}"
            return self.naming(wordings, self.name(match.batting))
        named = self.naming("{{}} {}, {{}} {}".format(*scores.values()), *map(self.name, scores))
        runs = self.naming(
            "{{}} {}, {{}} {}".format(*(each.runs for each in match.innings)), *map(self.name, scores)
        )
        return [named.whole, *runs]

    @cached_property
    def _notes(self) -> list[Wording]:
        in_hand, timeout, notes = self.context.in_hand, self.view.timeout, list[Wording]()
        if self.sheet.is_void:
            return ["This match does not count"]
        if timeout:
            notes.append(self.naming("Time up for {}", self.moved_for(timeout)))
        if self._next.super_over:
            notes.append("One over each will settle it")
        if self.view.style is Style.SCORER and self.view.may_undo:
            notes.append("A slip? Hold 6 to undo it")
        contest = contest_of(self.sheet)
        if contest and (its_own := contest.screen.result_notes(self.context, self.sheet)):
            return notes + its_own
        notes += (self.naming(f"{TEST_XI} for {{}}", self.name(side)) for side in self.sheet.handed_over)
        if in_hand.tally and (lesson := in_hand.lesson()):
            notes += ([f"{LEGEND}: {sentence}", f'"{sentence}"', sentence] for sentence in lesson)
        if self.standing:
            notes.append(self.standing)
        if not self.match.rules.solo and (top := scorebook.top_scorer(self.match, self.sheet.stand_ins())):
            runs = phrases.runs(top.runs, top.out)
            notes.append(self.naming([f"Top score: {{}}, {runs}", f"Top: {{}}, {runs}"], top.label))
        return notes or [""]
