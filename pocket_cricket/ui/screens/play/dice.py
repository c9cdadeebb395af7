"""Dice cricket: each key rolls its own die."""

from pocket_cricket.engine.dice import YELLOW, Die, Roll, Stance
from pocket_cricket.engine.match import Choice, Decision, Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.table import pace
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, commentary, widgets
from pocket_cricket.ui.draw.fonts import SHOUTS, TITLES, cap
from pocket_cricket.ui.draw.frame import INSTANT, Frame, Wording
from pocket_cricket.ui.draw.widgets import BESIDE_PICTURE, STRIP
from pocket_cricket.ui.keypad import key_for

from .turns import LONG_AGO, TurnScreen

LANDED = 0.25  # the die is seen at rest before a wicket or a boundary takes its place
SLOW_TUMBLE = 0.08
LINE = 40


class DiceScreen(TurnScreen):
    overlap = True
    suspense = pace.TUMBLE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._thrown: Die | None = None
        self._thrown_at = LONG_AGO
        self._last_frame: Frame | None = None

    def submit(self, choice: Choice | Roll) -> None:
        super().submit(choice)
        if isinstance(choice, Die):
            self._thrown, self._thrown_at = choice, self.context.now

    def on_move(self) -> None:
        roll, received = self.match.move, self.seat.received
        if isinstance(roll, Roll) and roll.die is not self._thrown:
            self._thrown_at = received
        self._thrown = None
        # A slow answer has had its tumble already.
        self.moved_at = max(self._thrown_at, received - pace.TUMBLE)

    def draw(self, frame: Frame) -> None:
        rolled = self._in_the_air(frame)
        if rolled and self._last_frame and frame.before(self._thrown_at + art.TUMBLE_STEPS[0]):
            # The first reply to a key changes the die alone, so that it is on the glass at once.
            frame.image.paste(self._last_frame.image)
            frame.words, frame.countdown = list(self._last_frame.words), self._last_frame.countdown
            frame.keys = self._alive_keys
            art.tumbling(frame, rolled, 0)
            return
        super().draw(frame)
        self._last_frame = frame

    def draw_play(self, frame: Frame) -> None:
        if rolled := self._in_the_air(frame):
            self._draw_tumble(frame, rolled)
            return
        self.scoreboard(frame)
        draw_last_roll(frame, self.match, self.view.match_id, self.moved_at + pace.TUMBLE)
        due = self.match.dice_due
        if yellow_is_open(self.match) and self.options and not (self.view.timeout or self.news):
            frame.text("② cautious ⑤ attack", STRIP, BESIDE_PICTURE)
        elif due and self.pointing(frame):
            frame.text(f"{due[0].label.capitalize()} is key {cap(key_for(due[0]))}", STRIP, BESIDE_PICTURE)
        else:
            self.strip(frame, BESIDE_PICTURE)

    def asks(self, name: str) -> Wording:
        due = self.match.dice_due
        if self.match.stance_due:
            return [f"{name}: take up ② or ⑤", f"{name}: ② or ⑤", f"{name} ②⑤"]
        if due == YELLOW:
            return [f"{name}: roll ② or ⑤", f"{name}: ② or ⑤", f"{name} ②⑤"]
        key, colour = cap(key_for(due[0])), due[0].label
        return [f"{name}: roll {colour} {key}", f"{name}: {colour} {key}", f"{name}: {key}"]

    def waits(self, name: str) -> Wording:
        if self.options and self.view.automatic:
            return f"Next, by itself: {self.match.dice_due[0].label}"
        return super().waits(name)

    def footer(self, frame: Frame) -> None:
        rolled = self._in_the_air(frame)
        if rolled is None:
            super().footer(frame)
            return
        # The next key is alive already, but naming it would give the roll away.
        name = self.name(self._before_the_roll.to_move[0])
        seconds = self.seconds(frame) if self._alive_keys else None
        widgets.prompt(frame, [f"{name}: {rolled.label} is rolling", f"{name} rolling", name], (), seconds)
        frame.keys = self._alive_keys

    @property
    def _alive_keys(self) -> tuple[int, ...]:
        return () if self.sent or self.view.automatic or self.view.guard else tuple(self.options)

    @property
    def _before_the_roll(self) -> Match:
        return self.match if self.sent or not self.match.before else self.match.before

    def _in_the_air(self, frame: Frame) -> Die | None:
        if isinstance(self.sent, Die):
            return self.sent
        roll = self.match.move
        return roll.die if isinstance(roll, Roll) and frame.before(self.moved_at + pace.TUMBLE) else None

    def _draw_tumble(self, frame: Frame, rolled: Die) -> None:
        earlier = self._before_the_roll
        self.scoreboard(frame, -1, earlier)
        step = frame.step(self._thrown_at, art.TUMBLE_STEPS)
        if self.sent and not frame.before(self._thrown_at + pace.TUMBLE):
            step += 1 + int((frame.now + INSTANT - self._thrown_at - pace.TUMBLE) / SLOW_TUMBLE)
            frame.before(frame.now + SLOW_TUMBLE)
        art.tumbling(frame, rolled, step)
        if earlier.free_hit:
            widgets.badge(frame, "FREE HIT", LINE, BESIDE_PICTURE)
        if not earlier.at_break and (balls := earlier.this_over()):
            widgets.over_strip(frame, balls, BESIDE_PICTURE)


def yellow_is_open(match: Match) -> bool:
    return match.stance_due or match.dice_due == YELLOW


def draw_last_roll(frame: Frame, match: Match, salt: int, landed_at: float) -> None:
    """The die as it lies, what it means, and a wicket's or a boundary's moment."""
    roll = match.move
    if isinstance(roll, Stance):
        art.stumps(frame)
        frame.text(roll.capitalize(), 28, BESIDE_PICTURE, fonts=TITLES)
        _free_hit_or(frame, match, "Guarding the stumps" if roll is Stance.CAUTIOUS else "Looking for runs")
        return
    if not isinstance(roll, Roll) or not match.innings:
        _draw_toss(frame, match)
        return
    title, line = commentary.on_roll(match, salt)
    if match.ball and pace.has_moment(match) and not frame.before(landed_at + LANDED):
        art.moment(frame, match.ball, frame.step(landed_at + LANDED, art.MOMENT_STEPS))
        frame.text(commentary.shout(match.ball), 31, BESIDE_PICTURE, fonts=SHOUTS)
        frame.text(title if match.ball.wicket else line, LINE + 1, BESIDE_PICTURE)
        return
    art.landed(frame, roll)
    frame.text(title, 28, BESIDE_PICTURE, fonts=TITLES)
    _free_hit_or(frame, match, line)


def _free_hit_or(frame: Frame, match: Match, line: str) -> None:
    if match.free_hit:
        widgets.badge(frame, "FREE HIT", LINE, BESIDE_PICTURE)
        frame.text("next ball" if match.ball else "", LINE, BESIDE_PICTURE + 48)
    else:
        frame.text(line, LINE, BESIDE_PICTURE)


def _draw_toss(frame: Frame, match: Match) -> None:
    roll, name = match.move, match.rules.name
    lines: tuple[Wording, Wording]
    if roll is None:
        art.landed(frame, Roll(Die.BLACK, 6))
        lines = "Roll to toss", "More runs wins it"
    elif isinstance(roll, Decision):
        art.stumps(frame)
        lines = [f"{name(match.batting)} to bat", name(match.batting)], "Play!"
    else:
        assert isinstance(roll, Roll) and match.before is not None
        art.landed(frame, roll)
        if match.rolls:
            lines = roll.word, [f"for {name(Side.HOME)}"]
        elif match.toss_winner:
            best, worst = sorted((roll.runs, match.before.rolls[0].runs), reverse=True)
            lines = name(match.toss_winner), f"won the toss, {best} to {worst}"
        else:
            lines = f"{roll.word} each", "Level: roll again"
    frame.text(lines[0], 28, BESIDE_PICTURE, fonts=TITLES)
    frame.text(lines[1], LINE, BESIDE_PICTURE)
