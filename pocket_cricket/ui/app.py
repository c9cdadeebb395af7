"""The whole handheld, as a function of its keys, its events and the time."""

import math
from collections.abc import Hashable
from copy import deepcopy
from random import Random

from pocket_cricket.engine.match import Match

from .context import Context
from .draw import overlays
from .draw.frame import Frame
from .gestures import Gestures
from .messages import (
    Answer,
    Charge,
    Connected,
    Cue,
    Equipment,
    Event,
    Failed,
    Found,
    Heard,
    Mended,
    News,
    PowerOff,
    Request,
    Saved,
    Solve,
    Stored,
    Trouble,
)
from .screens.base import Screen
from .screens.device import Apology, Damage, Goodbye, PanelSwitched
from .screens.menus.home import Home
from .screens.play.games import screen_for

LULL = 3.0  # with nothing sent for this long, the panel could have come loose and back unnoticed
PANEL_KEY = 2  # held at start, it switches the panel type


class App:
    def __init__(
        self, rng: Random, now: float, equipment: Equipment, stored: Stored, held: tuple[int, ...] = ()
    ) -> None:
        self.context = context = Context(rng, now, equipment, stored)
        self._gestures = Gestures()
        self.home = Home(context)
        self._saved_settings = deepcopy(context.settings)
        self._told_of: Trouble | None = None
        self._sounded: set[tuple[Cue, float]] = set()
        self._blind = self._afresh = False
        if stored.ticket:
            context.rejoin(stored.ticket)
        if stored.in_hand and not context.link:
            context.sit(stored.in_hand, paused=True)
        self.screen = self._resting_screen()
        for key in held:
            self._gestures.down(key, now, on_release=False, turn=None, overlap=False)
        if held == (PANEL_KEY,) and not equipment.fixed_panel:
            self.screen = PanelSwitched(context, self.screen, PANEL_KEY)

    @property
    def match(self) -> Match | None:
        """The match in hand, as far as it has been shown."""
        return next((seat.view.match for seat in self.context.seats.values()), None)

    def let_go(self) -> None:
        """Forget which keys are down, for a page that has come back."""
        self._gestures = Gestures()

    def key(self, key: int, down: bool, now: float) -> None:
        self.tick(now)
        context, screen = self.context, self.screen
        # Nobody can mean a press on a screen that they cannot see.
        heard = not (context.standby.locked or self._blind)
        after_a_lull = context.now - context.standby.touched_at >= LULL
        if down:
            context.standby.touch(context.now)
            on_release = heard and screen.acts_on_release(key)
            acts = self._gestures.down(key, context.now, on_release, self._turn, heard and screen.overlap)
        else:
            acts = self._gestures.up(key, context.now, self._turn)
        if heard:
            screen.touch(key, down)
        if heard and acts:
            if screen.turn is not None:
                context.sound(Cue.KEY)
            self.screen = screen.press(key) or screen
        self._settle()
        self._afresh |= after_a_lull and self.screen is not screen

    def event(self, event: Event, now: float) -> None:
        context = self.context
        context.now = max(now, context.now)
        match event:
            case Saved():
                context.saving.answer(event, context.now)
            case Mended(matches_lost=0, settings_lost=False):
                context.notify("SAVES MENDED", "No match was lost")
            case Mended():
                context.pause()
                self.screen = Damage(context, self.screen, event)
            case Answer():
                context.queries.take(event)
                if isinstance(event.question, Solve) and context.queries.failed(event.question):
                    context.notify("THE SOLVER FAILED", "The computer will guess")
            case Connected() | Heard() | Found() | Failed() if context.link:
                context.link.take(event, context.now)
            case Charge():
                self._read_battery(event)
            case News.PANEL_LOST:
                self._blind = True
                context.pause()
            case News.PANEL_BACK:
                self._blind = False
            case News.POWER_OFF_FAILED if isinstance(self.screen, Goodbye):
                self.screen = self._resting_screen()
                context.notify("COULD NOT POWER OFF", "Run pocket-cricket doctor")
        self._settle()

    def tick(self, now: float) -> None:
        context, gestures = self.context, self._gestures
        context.now = max(now, context.now)
        if context.standby.locked:
            if gestures.completes(gestures.unlocks_at, context.now):
                context.standby.unlock(context.now)
                self._afresh = True
                self.screen = self._resting_screen() if context.seats else self.screen
        elif gestures.completes(gestures.holds_at, context.now):
            self._afresh = True
            self.screen = self.screen.hold() or self.screen
        elif context.reached(context.standby.locks_at):
            gestures.spend()
            context.lock()
        context.saving.tick(context.now)
        self._settle()

    def draw(self) -> Frame:
        """The frame for now. Its `stale_at` is when the app next needs a `tick`."""
        context, standby = self.context, self.context.standby
        alert = "NOT SAVING" if context.saving.trouble else "LOW BATTERY" if context.battery.low else ""
        frame = Frame(context.now, context.equipment.keycaps, alert)
        frame.lit = standby.lit(frame)
        table_moves = context.host and context.host.table.deadline
        clock_runs = table_moves or any(seat.view.countdown for seat in context.seats.values())
        if frame.lit:
            frame.dim = not clock_runs and standby.dim(frame)
            if standby.locked:
                overlays.locked(frame, self.match, context.settings.wickets_first, online=bool(context.link))
            else:
                self.screen.draw(frame)
                overlays.notice(frame, context.notice)
        frame.afresh, self._afresh = self._afresh, False
        gesture = self._gestures.unlocks_at if standby.locked else self._gestures.holds_at
        frame.stale_at = min(
            frame.stale_at, gesture, standby.locks_at, context.saving.deadline, table_moves or math.inf
        )
        for cue, _ in frame.sounds - self._sounded:
            context.sound(cue)
        self._sounded = frame.sounds
        return frame

    def take_requests(self) -> list[Request]:
        save = self.context.saving.take(self.context.now)
        # First, so that whatever is asked next sees it.
        requests = [save, *self.context.requests] if save else self.context.requests.copy()
        self.context.requests.clear()
        return requests

    def apologise(self) -> None:
        """Start again from the match's sheet after a bug, trusting nothing else."""
        context = self.context
        self._gestures.spend(keep_unlock=True)
        context.notice = context.panel_on_trial = None
        if context.host:
            context.sit(context.host.table.sheet, paused=True)
        self.screen = Apology(context, self._resting_screen, self.home)

    @property
    def _turn(self) -> Hashable | None:
        turn = self.screen.turn
        return None if turn is None else (self.screen, turn)

    def _resting_screen(self) -> Screen:
        context = self.context
        if context.seats:
            return screen_for(context, context.seats, self.home)
        return self.home.waiting() if context.link else self.home

    def _read_battery(self, charge: Charge) -> None:
        context, was_low, was_flat = self.context, self.context.battery.low, self.context.battery.flat
        context.battery.read(charge)
        if context.battery.flat and was_flat:
            context.requests.append(PowerOff())
        elif context.battery.flat:
            context.standby.unlock(context.now)
            self.screen = Goodbye(context, "Battery flat")
        elif context.battery.low and not was_low:
            context.notify("LOW BATTERY", f"{context.battery.percent}% left: charge it soon")

    def _settle(self) -> None:
        context = self.context
        # A screen may answer a view with an order, and the next screen may have a view to take in.
        while True:
            context.step()
            if context.link and context.link.moved_on and not isinstance(self.screen, Goodbye):
                context.link.moved_on = False
                self.screen = self._resting_screen()
            following = self.screen.update()
            if following is None:
                break
            self.screen = following
        if context.settings != self._saved_settings:
            self._saved_settings = deepcopy(context.settings)
            context.saving.add(self._saved_settings)
        if context.saving.trouble and context.saving.trouble != self._told_of:
            context.notify("NOT SAVING", context.saving.trouble)
        self._told_of = context.saving.trouble
