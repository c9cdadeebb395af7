"""Roll: the sack of dice, for people who score on paper. No match, no clock, and nothing is saved."""

from pocket_cricket.engine.dice import BATTERS_DICE, YELLOW, Die, Roll, follow, survives_throw
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table import pace
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN, cap
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import DICE, KEYS, WHITE, key_for

from .base import Go, Next, Screen

WAY_OUT = "Hold ⑥ to go back"


class RollScreen(Screen):
    overlap = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rolls: tuple[Roll, ...] = ()  # the last two, since white means less after a shot at the stumps
        self._rolled_at = context.now

    def acts_on_release(self, key: int) -> bool:
        return key == WHITE

    def is_choice(self, key: int) -> bool:
        return False

    @property
    def button(self) -> str:
        return "Back"

    def hold(self) -> Next:
        return Go.BACK

    def press(self, key: int) -> Next:
        self._rolls = (*self._rolls[-1:], self.context.roll(DICE[key]))
        self._rolled_at = self.context.now
        return None

    def draw(self, frame: Frame) -> None:
        if not self._rolls:
            frame.text("Roll", 12, fonts=LOUD)
            art.landed(frame, Roll(Die.RED, 5))
            glance.beside_picture(frame, "Six dice", note=WAY_OUT)
            glance.last_line(frame, "Each key rolls its die", KEYS)
            return
        roll = self._rolls[-1]
        edge = frame.text(roll.die.label.capitalize(), 12, fonts=LOUD)[2] + 3
        frame.text("batter" if roll.die in BATTERS_DICE else "bowler", 12, edge, fonts=PLAIN, align="right")
        if frame.before(self._rolled_at + pace.TUMBLE):
            art.tumbling(frame, roll.die, frame.step(self._rolled_at, art.TUMBLE_STEPS))
            frame.keys = KEYS
            return
        art.landed(frame, roll)
        glance.beside_picture(frame, roll.word, note=WAY_OUT)
        glance.last_line(frame, self._what_follows(), KEYS)

    def _what_follows(self) -> str:
        sequel = follow(self._rolls, free_hit=False)
        if survives_throw(self._rolls):
            return "Not out: ③ black"
        if sequel == YELLOW:
            return "Next: ② or ⑤ yellow"
        if not isinstance(sequel, Ball):
            return f"Next: {cap(key_for(sequel[0]))} {sequel[0].label}"
        if sequel.no_ball:
            return "1 extra, free hit"
        if sequel.wicket:
            return "OUT! Next ball ①"
        return f"{f'Score {sequel.hit}' if sequel.hit else 'No run'}. Next ball ①"
