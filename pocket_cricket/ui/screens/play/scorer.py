"""The companion to real dice: it names the die, is told the face, and keeps the score."""

from collections.abc import Mapping

from pocket_cricket.engine.dice import FACES, YELLOW, Die, Roll, Stance, survives_throw
from pocket_cricket.engine.match import Choice, Decision
from pocket_cricket.engine.names import Name
from pocket_cricket.table import pace
from pocket_cricket.ui.draw import glance
from pocket_cricket.ui.draw.faces import faces
from pocket_cricket.ui.draw.frame import Frame, Wording

from . import rolls
from .play import PlayScreen

OUTCOME = 1.5  # seconds for which a ball is shown, with the keys alive, before the faces come back


class ScorerScreen(PlayScreen):
    @property
    def _die(self) -> Die | None:
        """The die whose face is wanted."""
        due = self.match.dice_due
        if due == YELLOW:
            return self.view.yellow
        return due[0] if due else None

    @property
    def options(self) -> Mapping[int, Choice | Roll]:
        die = self._die
        return {face: Roll(die, face) for face in FACES} if die else super().options

    def draw(self, frame: Frame) -> None:
        die, side = self._die, self.view.to_play
        if die is None or side is None or frame.before(self.moved_at + self._reading_time):
            super().draw(frame)
            return
        match = self.match
        called = self.naming(f"{{}}: {die.label}", self.called(side, match))
        if match.free_hit and die is Die.RED:
            called = ["Free hit: red", "Free hit"]
        elif die in YELLOW:  # whoever has just said which yellow it was needs no calling
            called = [called[0], die.label]
        glance.score(frame, match, self.context.settings.wickets_first, right=called)
        turned_down = {face: "Not out" for face in FACES if survives_throw((*match.rolls, Roll(die, face)))}
        blocked = {1: "Blocked!"} if die is Die.RED and match.stance is Stance.CAUTIOUS else {}
        faces(frame, die, turned_down | blocked)
        frame.keys = tuple(FACES) if self.alive and not self.sent else ()

    def draw_ball(self, frame: Frame) -> None:
        rolls.draw_last_roll(frame, self, self.moved_at - rolls.LANDED)

    def asks(self, name: Name) -> Wording:
        return (
            self.naming([f"{{}}: roll {self._die.label}", f"{{}}: {self._die.label}"], name)
            if self._die
            else self.asks_for_yellow(self.match)
        )

    @property
    def _reading_time(self) -> float:
        match = self.match
        if match.at_break or match.at_end_of_over:
            return pace.LAST_LOOK + pace.GUARD + OUTCOME + pace.CHEER * len(self.cheers)
        if match.ball:
            return OUTCOME + pace.CHEER * (len(self.cheers) + bool(match.ball.wicket))
        tied_toss = not match.innings and not match.rolls
        return (
            OUTCOME if tied_toss or isinstance(match.move, Decision) or survives_throw(match.rolls) else 0.0
        )
