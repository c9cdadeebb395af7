"""The companion to real dice: it names the die, is told the face, and keeps the score."""

from collections.abc import Mapping

from pocket_cricket.engine.dice import FACES, YELLOW, Die, Roll, Stance, survives_throw
from pocket_cricket.engine.match import Choice
from pocket_cricket.table import pace
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import commentary, widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.screens.base import Next

from .dice import LANDED, draw_last_roll, yellow_is_open
from .turns import TurnScreen


class ScorerScreen(TurnScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._yellow: Die | None = None

    @property
    def _die(self) -> Die | None:
        """The die whose face is wanted."""
        due = self.match.dice_due
        return self._yellow if due == YELLOW else due[0] if due else None

    @property
    def options(self) -> Mapping[int, Choice | Roll]:
        die = self._die
        return {face: Roll(die, face) for face in FACES} if die else super().options

    @property
    def shows_break(self) -> bool:
        return self.turn is None and super().shows_break

    def submit(self, choice: Choice | Roll) -> None:
        if isinstance(choice, Die):
            self._yellow = choice
        else:
            super().submit(choice)

    def update(self) -> Next:
        if self.match.dice_due != YELLOW:
            self._yellow = None
        return super().update()

    def draw_play(self, frame: Frame) -> None:
        match, die = self.match, self._die
        ending = (match.at_break or match.result) and frame.before(self.moved_at + pace.LAST_LOOK)
        tied_toss = not match.innings and match.move and not match.rolls
        news = (pace.has_moment(match) or tied_toss) and frame.before(self.moved_at + pace.MOMENT)
        if die and not (ending or news):
            self.scoreboard(frame, -1)
            turned_down = {f: "Not out" for f in FACES if survives_throw((*match.rolls, Roll(die, f)))}
            blocked = {1: "Blocked!"} if die is Die.RED and match.stance is Stance.CAUTIOUS else {}
            widgets.faces(frame, die, turned_down | blocked)
            return
        self.scoreboard(frame)
        draw_last_roll(frame, match, self.view.match_id, self.moved_at - LANDED)
        if yellow_is_open(match):
            frame.text("② cautious ⑤ attack", widgets.STRIP, widgets.BESIDE_PICTURE)
        else:
            self.strip(frame, widgets.BESIDE_PICTURE)

    def asks_briefly(self, name: str) -> list[str]:
        assert self._die is not None
        die = f"{self._die.label}, FREE HIT" if self.match.free_hit else self._die.label
        return [f"{name}: {die}", die, self._die.label]

    def asks(self, name: str) -> Wording:
        if self._die is None:
            return [f"{name}: which yellow?", f"{name}: ② or ⑤"]
        label, match = self._die.label, self.match
        asking = [f"{name}: roll {label}", f"{name}: {label}", f"Roll {label}"]
        if match.free_hit:
            return [*(f"{words}, FREE HIT" for words in asking), f"{label}, FREE HIT"]
        if (match.ball and not match.at_break) or survives_throw(match.rolls):
            last = commentary.shout(match.ball).rstrip("!") if match.ball else "Not out"
            return [f"{last}. {words}" for words in asking[:2]] + asking
        return asking
