"""Dice cricket: each key rolls its own die."""

from pocket_cricket.engine.dice import YELLOW, Die, Roll
from pocket_cricket.engine.match import Choice, Match
from pocket_cricket.engine.names import Name
from pocket_cricket.table import pace
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance
from pocket_cricket.ui.draw.fonts import cap
from pocket_cricket.ui.draw.frame import INSTANT, Frame, Wording
from pocket_cricket.ui.keypad import key_for

from . import rolls
from .play import PlayScreen
from .turns import LONG_AGO

SLOW_TUMBLE = 0.08
WRONG_DICE = 4  # in a row, which is a pocket's doing


class DiceScreen(PlayScreen):
    overlap = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.thrown_at = LONG_AGO
        self._ours = False  # whether the roll that is awaited was made here
        self._wrong_dice = 0
        self._last_frame: Frame | None = None

    @property
    def suspense(self) -> float:
        return pace.TUMBLE

    def submit(self, choice: Choice | Roll) -> None:
        super().submit(choice)
        self._wrong_dice = 0
        if isinstance(choice, Die):
            self._ours, self.thrown_at = True, self.context.now

    def on_wrong_key(self) -> None:
        super().on_wrong_key()
        if self.context.reached(self.moved_at + self.suspense):  # until then, no key has been named
            self._wrong_dice += 1
        if self._wrong_dice >= WRONG_DICE and self.context.equipment.handheld:
            self._wrong_dice = 0
            self.context.lock()

    def on_move(self) -> None:
        received = self.seat.received
        if not self._ours:
            self.thrown_at = received
        self._ours = False
        # A slow answer has had its tumble already.
        self.moved_at = max(self.thrown_at, received - pace.TUMBLE)

    def draw(self, frame: Frame) -> None:
        rolled = self.in_the_air(frame)
        if rolled and self._last_frame and frame.before(self.thrown_at + art.TUMBLE_STEPS[0]):
            # The first reply to a key changes the die alone, so that it is on the glass at once.
            frame.image.paste(self._last_frame.image)
            frame.words, frame.countdown = list(self._last_frame.words), self._last_frame.countdown
            frame.keys = self._alive_keys
            self.draw_first_tumble(frame, rolled)
            return
        super().draw(frame)
        self._last_frame = frame

    def draw_first_tumble(self, frame: Frame, rolled: Die) -> None:
        art.tumbling(frame, rolled, 0)

    def draw_ball(self, frame: Frame) -> None:
        if rolled := self.in_the_air(frame):
            self.score(frame, self.before_the_roll, index=-1)
            art.tumbling(frame, rolled, self.tumble_step(frame))
            free_hit = "FREE HIT" if self.before_the_roll.free_hit else ""
            glance.beside_picture(frame, "", free_hit, self.announcement(frame))
        else:
            rolls.draw_last_roll(frame, self, self.moved_at + pace.TUMBLE)

    def asks(self, name: Name) -> Wording:
        due = self.view.choices[0]
        one_die = len(self.view.choices) == 1
        return (
            self._asks_for(name, due)
            if isinstance(due, Die) and one_die
            else self.asks_for_yellow(self.match)
        )

    def draw_prompt(self, frame: Frame) -> None:
        rolled = self.in_the_air(frame)
        if rolled is None:
            super().draw_prompt(frame)
            return
        # The next key is alive already, but naming it would give the roll away.
        seconds = self.seconds(frame) if self._alive_keys else None
        glance.prompt(frame, self.rolling(rolled), self._alive_keys, seconds)

    def rolling(self, rolled: Die) -> Wording:
        side = self.before_the_roll.to_move[0]
        name = self.called(side, self.before_the_roll)
        if side not in self.seats or side is self.view.computer:
            return self.naming(["{} playing", "{}..."], name)
        return (
            self.naming([f"{{}}: {rolled.label}", "{}..."], name)
            if rolled in YELLOW
            else self._asks_for(name, rolled)
        )

    def _asks_for(self, name: Name, die: Die) -> Wording:
        return self.naming(f"{{}} {cap(key_for(die))} {die.label}", name)

    @property
    def before_the_roll(self) -> Match:
        return self.match if self.sent or not self.match.before else self.match.before

    def in_the_air(self, frame: Frame) -> Die | None:
        if isinstance(self.sent, Die):
            return self.sent
        roll = self.match.move
        return roll.die if isinstance(roll, Roll) and frame.before(self.moved_at + self.suspense) else None

    def tumble_step(self, frame: Frame) -> int:
        step = frame.step(self.thrown_at, art.TUMBLE_STEPS)
        if self.sent and not frame.before(self.thrown_at + pace.TUMBLE):
            step += 1 + int((frame.now + INSTANT - self.thrown_at - pace.TUMBLE) / SLOW_TUMBLE)
            frame.before(frame.now + SLOW_TUMBLE)
        return step

    @property
    def _alive_keys(self) -> tuple[int, ...]:
        return () if self.sent or self.view.automatic or self.view.guard else tuple(self.options)
