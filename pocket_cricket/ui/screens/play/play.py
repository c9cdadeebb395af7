"""The one screen of play. It turns keys into orders, picks the current beat, and hands that to a painter."""

import math
from collections.abc import Hashable, Mapping

from pocket_cricket.common.messages import Sound
from pocket_cricket.engine.dice import Die, Roll, Stance
from pocket_cricket.engine.match import Choice, Match, Stage
from pocket_cricket.table.beats import TUMBLE, Beat, Show, rolling_time
from pocket_cricket.table.scoresheet import Mode, Style
from pocket_cricket.table.seat import Call, Submit
from pocket_cricket.table.turn import State, Topic
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.tumble import TUMBLE_STEPS, tumbling
from pocket_cricket.ui.keypad import KEYS, WHITE
from pocket_cricket.ui.screens.base import Go, Hold, Next, Replace
from pocket_cricket.ui.screens.leaving import leave_match
from pocket_cricket.ui.screens.menus.home import Home
from pocket_cricket.ui.screens.menus.setup import Setup
from pocket_cricket.ui.standby import ON_A_TABLE

from . import boards, dice, hand, last_picks, prompts, quick, scorer
from .controls import controls
from .match import MatchScreen
from .pause import hold_to_pause, paused
from .result import ResultScreen
from .showing import Painter, Showing, Timeline

PAINTERS: dict[Style, Painter] = {
    Style.DICE: dice.paint,
    Style.QUICK: quick.paint,
    Style.HAND: hand.paint,
    Style.SCORER: dice.paint,
}
BOARDS: dict[Show, Painter] = {Show.OVER: boards.paint_over, Show.BREAK: boards.paint_break}
LONG_AGO = -1e9
TEACHING = 3.0  # seconds for which a wrong key is answered


class PlayScreen(MatchScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        style = self.view.style
        self.rolls_dice = style in (Style.DICE, Style.QUICK)
        self.patience = ON_A_TABLE if style is Style.SCORER else self.patience
        self._opened_at, self._seen, self._turns = context.now, self.view, 0
        self._sent: Choice | Roll | None = None  # a choice that the table has yet to answer
        self._early_keys: list[int] = []  # pressed while a roll was awaited, for the turn after it
        self._thrown_at = self._wrong_key_at = LONG_AGO
        self._wrong_sixes = 0  # since the last move
        self._last_frame: Frame | None = None
        self._move, self._controls = Timeline(self, LONG_AGO), controls(self, self._opened_at)

    @property
    def options(self) -> Mapping[int, Choice | Roll]:
        return self._controls.options

    @property
    def scene(self) -> Hashable:
        return self._turns, self._controls.any_key_will_do

    @property
    def alive_at(self) -> float:
        if self._sent:
            return -math.inf if self._roll_awaited else math.inf
        return self._controls.guard_ends

    def is_choice(self, key: int) -> bool:
        return True

    @property
    def hold(self) -> Hold:
        # A 6 must wait to be told from a hold, and a secret pick must behave alike whichever it is.
        return hold_to_pause(self, KEYS) if self.match.picks_due else hold_to_pause(self)

    @property
    def deadline(self) -> float:
        return self._move.ends[-1] if self.match.result else math.inf

    def touch(self, key: int, down: bool) -> None:
        if down and not self._goes_back(key):
            self.seat.send(Call.PRESENT)

    def press(self, key: int) -> Next:
        if self._roll_awaited:
            self._early_keys.append(key)
        elif key in self.options:
            self._submit(self.options[key])
        elif self._goes_back(key):
            return self._go_back()
        elif self.options:
            self._wrong_key_at = self.context.now
            self._wrong_sixes += key == WHITE
            self.context.sound(Sound.WRONG_KEY)
        return None

    def update(self) -> Next:
        if self.outdated:
            return Go.MATCH
        if self.view is not self._seen:
            self._take_in_view()
        if self.view.paused:
            return Replace(paused(self))
        if self.context.reached(self.deadline):
            return Replace(ResultScreen(self.context, self._move.ends[-1]))
        if self._early_keys and not self._sent:
            key = self._early_keys.pop(0)
            # Nobody has yet seen who won the toss.
            if self.context.reached(self.alive_at) and self.match.stage is not Stage.DECISION:
                self.press(key)
            return Go.STAY
        return None

    def draw(self, frame: Frame) -> None:
        showing = self._showing(frame)
        keys = () if self._sent else tuple(self.options)
        if showing.rolling and self._last_frame and frame.before(self._thrown_at + TUMBLE_STEPS[0]):
            self._draw_first_reply(frame, self._last_frame, showing.rolling, showing.before)
            frame.keys = keys
            return
        painter = self._painter(frame, showing)
        if showing.rolling:
            self.draw_score(frame, showing.before)
        else:  # the first innings' score stays up with its last ball
            stays = self.match.at_break and painter in (self._own_painter, boards.paint_break)
            self.draw_score(frame, self.match, 0 if stays else -1)
        if keys and not showing.rolling and frame.before(self._wrong_key_at + TEACHING):
            boards.paint_the_right_keys(frame, keys, self._reminder)
        else:
            painter(frame, self, showing)
        if self._move.sound:
            frame.sound(self._move.sound, self._move.landed_at)
        if showing.rolling:  # the next key may be alive already, but naming it would give the roll away
            is_quick_ball = self.view.style is Style.QUICK and showing.before.innings
            asked = "" if is_quick_ball else prompts.asks(self, showing.before, showing.before.to_move[0])
            glance.prompt(frame, asked, keys)
        else:
            prompts.draw_prompt(frame, self, keys, self._controls.guard_ends)
        if self.rolls_dice:
            frame.moving.append(self._keep_as_last)

    def _keep_as_last(self, frame: Frame) -> None:
        self._last_frame = frame

    @property
    def _reminder(self) -> Wording:
        """The line under the answer to a wrong key, which hides whatever was on show."""
        match = self.match
        if match.free_hit:
            return "FREE HIT"
        if self._wrong_sixes > 1:
            return self.hint
        if match.stage is Stage.DECISION:
            return self.naming(["{} won the toss", "{} won"], self.name(match.to_move[0]))
        return ""

    @property
    def _roll_awaited(self) -> bool:
        return isinstance(self._sent, Die | Roll | Stance)

    def _submit(self, choice: Choice | Roll) -> None:
        assert self.view.to_play is not None
        self._sent, self._wrong_sixes, self._thrown_at = choice, 0, self.context.now
        self._turns += 1  # now, so that the table's answer is no surprise
        self.seats[self.view.to_play].send(Submit(self.view.turn, choice))

    def _goes_back(self, key: int) -> bool:
        """Until the first move, 6 means what it did in the menus, unless it is a pick or a face."""
        return key == WHITE and not (self.match.move or key in self.options or self.view.picked or self._sent)

    def _go_back(self) -> Next:
        if self.view.presence:
            return leave_match(self.context)
        self.context.matches.leave()
        return (
            Replace(Setup(self.context, Mode.of(self.view.style)))
            if isinstance(self.below, Home)
            else Go.MATCH
        )

    def _take_in_view(self) -> None:
        seen, self._seen = self._seen, self.view
        if self.view.turn != seen.turn:
            self._wrong_key_at = LONG_AGO
            if not self._sent:
                self._turns += 1
        if self.match.move_count > seen.match.move_count:
            if not self._sent:
                self._thrown_at = self.seat.received
            # A die whose answer was slow has had its tumble already.
            tumbled = min(TUMBLE, rolling_time(self.match, self.view.style))
            self._move = Timeline(self, max(self._thrown_at, self.seat.received - tumbled))
        elif self.match.move_count < seen.match.move_count:
            self._move = Timeline(self, LONG_AGO)
        self._sent, self._controls = None, controls(self, self._opened_at)
        if self.view.state is State.DESERTED:
            self.context.lock()

    def _showing(self, frame: Frame) -> Showing:
        match, move = self.match, self._move
        beat, before = move.beats[frame.step(0, move.ends[:-1])], match.before or match
        rolling = match.move.die if beat.show is Show.ROLL and isinstance(match.move, Roll) else None
        if isinstance(self._sent, Die) and self.view.style is not Style.SCORER:
            beat, before, rolling = Beat(Show.ROLL, math.inf), match, self._sent
        while (
            self.view.style is Style.QUICK and before.innings and before.before and not before.between_balls
        ):
            before = before.before
        return Showing(beat, move, prompts.announcement(frame, self), rolling, before, self._thrown_at)

    @property
    def _own_painter(self) -> Painter:
        return last_picks.paint if self.sheet.occasion.opponent else PAINTERS[self.view.style]

    def _painter(self, frame: Frame, showing: Showing) -> Painter:
        view, own = self.view, self._own_painter
        if showing.rolling:
            return own
        if view.remark and view.remark.topic is not Topic.TIME_UP:
            return boards.paint_remark
        has_missed_play = view.absence and (view.absence.moves > 1 or not view.timeout)
        if has_missed_play and self.options and showing.is_over(frame):
            return boards.paint_absence
        if view.style is Style.SCORER and showing.is_over(frame) and scorer.die_wanted(view):
            return scorer.paint_faces
        if self.match.innings and self.match.move is None:
            return boards.paint_opening
        if self.sheet.occasion.opponent and (showing.is_over(frame) or showing.beat.show is Show.OVER):
            return own  # which has the last picks
        return BOARDS.get(showing.beat.show, own)

    def _draw_first_reply(self, frame: Frame, last: Frame, rolling: Die, before: Match) -> None:
        """The first reply to a key changes the die alone, so that it is on the glass at once."""
        frame.image.paste(last.image)
        frame.words, frame.countdown = list(last.words), last.countdown
        if self.view.style is Style.QUICK and before.innings:
            quick.tumble(frame, 0, 0)
        else:
            tumbling(frame, rolling, self._thrown_at)
