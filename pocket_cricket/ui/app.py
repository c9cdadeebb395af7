"""The whole handheld, as a function of its keys, its events and the time."""

import math
from collections.abc import Hashable
from copy import deepcopy
from random import Random

from pocket_cricket.engine.match import Match

from . import overlays
from .frame import Frame
from .gestures import Gestures
from .kit import Kit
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
from .screens.device import Apology, Goodbye, MatchesLost, PanelSwitched
from .screens.games import screen_for
from .screens.home import Home

LULL = 3.0  # with nothing sent for this long, the panel could have come loose and back unnoticed
PANEL_KEY = 2  # held at start, it switches the panel type


class App:
    def __init__(
        self, rng: Random, now: float, equipment: Equipment, stored: Stored, held: tuple[int, ...] = ()
    ) -> None:
        self.kit = kit = Kit(rng, now, equipment, stored)
        self._gestures = Gestures()
        self.home = Home(kit)
        self._saved_settings = deepcopy(kit.settings)
        self._told_of: Trouble | None = None
        self._sounded: set[tuple[Cue, float]] = set()
        self._blind = self._afresh = False
        if stored.ticket:
            kit.rejoin(stored.ticket)
        if stored.in_hand and not kit.link:
            kit.sit(stored.in_hand, paused=True)
        self.screen = self._resting_screen()
        for key in held:
            self._gestures.down(key, now, on_release=False, turn=None, overlap=False)
        if held == (PANEL_KEY,) and not equipment.fixed_panel:
            self.screen = PanelSwitched(kit, self.screen, PANEL_KEY)

    @property
    def match(self) -> Match | None:
        """The match in hand, as far as it has been shown."""
        return next((seat.view.match for seat in self.kit.seats.values()), None)

    def let_go(self) -> None:
        """Forget which keys are down, for a page that has come back."""
        self._gestures = Gestures()

    def key(self, key: int, down: bool, now: float) -> None:
        self.tick(now)
        kit, screen = self.kit, self.screen
        # Nobody can mean a press on a screen that they cannot see.
        heard = not (kit.standby.locked or self._blind)
        after_a_lull = kit.now - kit.standby.touched_at >= LULL
        if down:
            kit.standby.touch(kit.now)
            on_release = heard and screen.acts_on_release(key)
            acts = self._gestures.down(key, kit.now, on_release, self._turn, heard and screen.overlap)
        else:
            acts = self._gestures.up(key, kit.now, self._turn)
        if heard:
            screen.touch(key, down)
        if heard and acts:
            if screen.turn is not None:
                kit.sound(Cue.KEY)
            self.screen = screen.press(key) or screen
        self._settle()
        self._afresh |= after_a_lull and self.screen is not screen

    def event(self, event: Event, now: float) -> None:
        kit = self.kit
        kit.now = max(now, kit.now)
        match event:
            case Saved():
                kit.saving.answer(event, kit.now)
            case Mended(matches_lost=0):
                kit.notify("SAVES MENDED", "No match was lost")
            case Mended():
                kit.pause()
                self.screen = MatchesLost(kit, self.screen, event.matches_lost)
            case Answer():
                kit.analyst.take(event)
                if isinstance(event.question, Solve) and kit.analyst.failed(event.question):
                    kit.notify("THE SOLVER FAILED", "The computer will guess")
            case Connected() | Heard() | Found() | Failed() if kit.link:
                kit.link.take(event, kit.now)
            case Charge():
                self._read_battery(event)
            case News.PANEL_LOST:
                self._blind = True
                kit.pause()
            case News.PANEL_BACK:
                self._blind = False
            case News.POWER_OFF_FAILED if isinstance(self.screen, Goodbye):
                self.screen = self._resting_screen()
                kit.notify("COULD NOT POWER OFF", "Run pocket-cricket doctor")
        self._settle()

    def tick(self, now: float) -> None:
        kit, gestures = self.kit, self._gestures
        kit.now = max(now, kit.now)
        if kit.standby.locked:
            if gestures.completes(gestures.unlocks_at, kit.now):
                kit.standby.unlock(kit.now)
                self._afresh = True
                self.screen = self._resting_screen() if kit.seats else self.screen
        elif gestures.completes(gestures.holds_at, kit.now):
            self._afresh = True
            self.screen = self.screen.hold() or self.screen
        elif kit.reached(kit.standby.locks_at):
            gestures.spend()
            kit.lock()
        kit.saving.tick(kit.now)
        self._settle()

    def draw(self) -> Frame:
        """The frame for now. Its `stale_at` is when the app next needs a `tick`."""
        kit, standby = self.kit, self.kit.standby
        alert = "NOT SAVING" if kit.saving.trouble else "LOW BATTERY" if kit.battery.low else ""
        frame = Frame(kit.now, kit.equipment.keycaps, alert)
        frame.lit = standby.lit(frame)
        table_moves = kit.host and kit.host.table.deadline
        clock_runs = table_moves or any(seat.view.countdown for seat in kit.seats.values())
        if frame.lit:
            frame.dim = not clock_runs and standby.dim(frame)
            if standby.locked:
                overlays.locked(frame, self.match, kit.settings.wickets_first, online=bool(kit.link))
            else:
                self.screen.draw(frame)
                overlays.notice(frame, kit.notice)
        frame.afresh, self._afresh = self._afresh, False
        gesture = self._gestures.unlocks_at if standby.locked else self._gestures.holds_at
        frame.stale_at = min(
            frame.stale_at, gesture, standby.locks_at, kit.saving.deadline, table_moves or math.inf
        )
        for cue, _ in frame.sounds - self._sounded:
            kit.sound(cue)
        self._sounded = frame.sounds
        return frame

    def take_requests(self) -> list[Request]:
        save = self.kit.saving.take(self.kit.now)
        # First, so that whatever is asked next sees it.
        requests = [save, *self.kit.requests] if save else self.kit.requests.copy()
        self.kit.requests.clear()
        return requests

    def apologise(self) -> None:
        """Start again from the match's sheet after a bug, trusting nothing else."""
        kit = self.kit
        self._gestures.spend(keep_unlock=True)
        kit.notice = kit.panel_on_trial = None
        if kit.host:
            kit.sit(kit.host.table.sheet, paused=True)
        self.screen = Apology(kit, self._resting_screen, self.home)

    @property
    def _turn(self) -> Hashable | None:
        turn = self.screen.turn
        return None if turn is None else (self.screen, turn)

    def _resting_screen(self) -> Screen:
        kit = self.kit
        if kit.seats:
            return screen_for(kit, kit.seats, self.home)
        return self.home.waiting() if kit.link else self.home

    def _read_battery(self, charge: Charge) -> None:
        kit, was_low, was_flat = self.kit, self.kit.battery.low, self.kit.battery.flat
        kit.battery.read(charge)
        if kit.battery.flat and was_flat:
            kit.requests.append(PowerOff())
        elif kit.battery.flat:
            kit.standby.unlock(kit.now)
            self.screen = Goodbye(kit, "Battery flat")
        elif kit.battery.low and not was_low:
            kit.notify("LOW BATTERY", f"{kit.battery.percent}% left: charge it soon")

    def _settle(self) -> None:
        kit = self.kit
        # A screen may answer a view with an order, and the next screen may have a view to take in.
        while True:
            kit.step()
            if kit.link and kit.link.moved_on and not isinstance(self.screen, Goodbye):
                kit.link.moved_on = False
                self.screen = self._resting_screen()
            following = self.screen.update()
            if following is None:
                break
            self.screen = following
        if kit.settings != self._saved_settings:
            self._saved_settings = deepcopy(kit.settings)
            kit.saving.add(self._saved_settings)
        if kit.saving.trouble and kit.saving.trouble != self._told_of:
            kit.notify("NOT SAVING", kit.saving.trouble)
        self._told_of = kit.saving.trouble
