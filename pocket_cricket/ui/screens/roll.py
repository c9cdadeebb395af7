"""Roll: the sack of dice, for people who score on paper. No match, no clock, and nothing is saved.

Dice that are rolled in the order that the screen suggests make balls, free hits included, as in a match.
Any other die only shows its face, and leaves the ball as it was.
"""

import math

from pocket_cricket.engine.dice import BATTERS_DICE, RED, YELLOW, Die, Roll, follow, survives_throw
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table.beats import GLIMPSE, TUMBLE
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN, cap
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.tumble import tumbling
from pocket_cricket.ui.keypad import DICE, KEYS, key_for

from .base import Go, Hold, Next, Screen

WAY_OUT = "Hold ⑥ to go back"


class RollScreen(Screen):
    rolls_dice = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rolls: tuple[Roll, ...] = ()  # of the ball that is under way, or has just ended
        self._free_hit = False  # whether that ball is a free hit
        self._stray: Roll | None = None  # the last roll, if it was out of order
        self._rolled_at = -math.inf

    def is_choice(self, key: int) -> bool:
        return True

    @property
    def scene(self) -> float:
        return self._rolled_at

    @property
    def alive_at(self) -> float:
        return self._rolled_at + TUMBLE + GLIMPSE

    @property
    def hold(self) -> Hold:
        return Hold("Back", lambda: Go.BACK)

    def press(self, key: int) -> Next:
        roll, self._rolled_at = self.context.roll(DICE[key]), self.context.now
        self._stray = None if roll.die in self._due else roll
        if not self._stray:
            if ball := self._ball:
                self._rolls, self._free_hit = (), ball.no_ball
            self._rolls += (roll,)
        return None

    def draw(self, frame: Frame) -> None:
        if not (self._stray or self._rolls):
            frame.text("Roll", 12, fonts=LOUD)
            art.landed(frame, Roll(Die.RED, 5))
            glance.beside_picture(frame, "Six dice", note=WAY_OUT)
            glance.last_line(frame, "Each key rolls its die", KEYS)
            return
        roll = self._stray or self._rolls[-1]
        edge = frame.text(roll.die.label.capitalize(), 12, fonts=LOUD)[2] + 3
        frame.text("batter" if roll.die in BATTERS_DICE else "bowler", 12, edge, fonts=PLAIN, align="right")
        if frame.before(self._rolled_at + TUMBLE):
            tumbling(frame, roll.die, self._rolled_at)
            return
        art.landed(frame, roll)
        if self._stray:
            glance.beside_picture(frame, roll.word, note="Rolled out of turn")
            glance.last_line(frame, f"Next: {self._keys_due}", KEYS)
        else:
            is_safe = survives_throw(self._rolls) or (self._ball and self._ball.reprieve)
            word = "Not out" if is_safe else roll.word
            glance.beside_picture(frame, word, note=self._note)
            glance.last_line(frame, self._what_follows, KEYS)

    @property
    def _ball(self) -> Ball | None:
        """The ball that the rolls have finished, if they have."""
        consequence = follow(self._rolls, self._free_hit)
        return consequence if isinstance(consequence, Ball) else None

    @property
    def _due(self) -> tuple[Die, ...]:
        consequence = follow(self._rolls, self._free_hit)
        return RED if isinstance(consequence, Ball) else consequence

    @property
    def _keys_due(self) -> str:
        due = self._due
        return "② or ⑤ yellow" if due == YELLOW else f"{cap(key_for(due[0]))} {due[0].label}"

    @property
    def _note(self) -> Wording:
        if self._ball and self._ball.reprieve:
            return f"{self._rolls[-1].word}, FREE HIT", "Saved by the FREE HIT"
        if self._ball and self._ball.no_ball:
            return "Score 1 extra"
        return "On a FREE HIT" if self._free_hit else WAY_OUT

    @property
    def _what_follows(self) -> str:
        ball = self._ball
        if ball is None:
            return f"Next: {self._keys_due}"
        if ball.no_ball:
            return "Free hit next: ① red"
        if ball.wicket:
            return "OUT! Next ball ①"
        return f"Score {ball.hit}. Next ball ①" if ball.hit else "No run. Next ball ①"
