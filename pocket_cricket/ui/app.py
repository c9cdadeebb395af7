"""The whole handheld, with no I/O: keys, events and the time go in, and frames and requests come out."""

import math
from random import Random

from pocket_cricket.common.messages import (
    Answer,
    Button,
    Charge,
    ConnectTo,
    Counted,
    Equipment,
    Event,
    Expired,
    Mended,
    News,
    Request,
    Saved,
    Solve,
    Sound,
    Stored,
    Tap,
    Trouble,
)
from pocket_cricket.common.settings import DIMMED

from .context import Context
from .draw import overlays
from .draw.frame import NOT_SAVING, Frame
from .gestures import Acts, Gestures
from .keys import Keys
from .playing.in_hand import Place
from .playing.saving import RETRY
from .screens.base import Go, Screen
from .screens.device import Apology, Damage, Goodbye, PanelSwitched
from .screens.lock import draw_lock
from .screens.menus.home import Home
from .screens.online.knock import KnockScreen
from .screens.router import match_screen, preload
from .screens.stack import Stack

LULL = 3.0  # with nothing sent for this long, the panel could have come loose and back unnoticed
PANEL_KEY = 2  # holding this key at start switches the panel type
UNLOCK = "Unlock"  # the label of a page's button while the keys are locked
ONLINE = (Place.HOSTED, Place.SERVER)


class App:
    def __init__(
        self, rng: Random, now: float, equipment: Equipment, stored: Stored, held: tuple[int, ...] = ()
    ) -> None:
        self._requests: list[Request] = []
        self._context = context = Context(rng, now, equipment, stored, self._requests.append)
        self._screens = Stack(Home(context), lambda: match_screen(context))
        self._keys = Keys(self._screen)
        self._saved_settings = context.settings.copy()
        self._reported_trouble: Trouble | None = None
        self._sounded: set[tuple[Sound, float]] = set()
        self._blind = self._afresh = False
        self._due_at = -math.inf  # until then, time alone changes only the picture
        self._drawn: Frame | None = None  # the screen without its moving parts, until the app settles
        if equipment.guest_of_handheld and not stored.ticket:
            from pocket_cricket.online.messages import Knock  # here, so that local play loads none of it

            context.matches.go_online(ConnectTo(""), Knock())
        self._screens.show_match()
        for key in held:
            self._gestures.down(key, now, Acts.AT_ONCE, turn=None, overlap=False)
        self._gestures.exempt_from_lock()
        if held == (PANEL_KEY,) and not equipment.fixed_panel:
            self._screens.follow(PanelSwitched(context, PANEL_KEY))
        self._settle(by_the_player=True)

    def warm_up(self) -> None:
        """Call this once the first frame is on show."""
        preload()

    def key(self, key: int, down: bool, now: float) -> None:
        self.tick(now)
        self._key(key, down)

    def _key(self, key: int, down: bool, scene: int | None = None) -> None:
        context, screen = self._context, self._screen
        drawn, view = self._drawn, context.in_hand.view
        # Nobody can mean a press on a screen that they cannot see.
        seen = not (context.standby.locked or self._blind)
        after_a_lull = context.now - self._keys.moved_at >= LULL
        is_double_tap = down and not context.reached(self._keys.double_tap_ends(key))
        if down:
            context.standby.touch(context.now)
            acts = self._keys.down(key, context.now, seen, scene)
        else:
            acts = self._keys.up(key, context.now, seen)
        if seen and not is_double_tap:
            screen.touch(key, down)
        if acts:
            context.sound(Sound.KEY)
            self._screens.follow(screen.press(key))
        self._settle(by_the_player=True)
        if self._screen is not screen:
            self._afresh = self._afresh or after_a_lull
        elif seen and not acts and context.in_hand.view is view:
            self._drawn = drawn  # settling dropped the picture, but this edge changed nothing in it

    def event(self, event: Event, now: float) -> None:
        context = self._context
        context.now = max(now, context.now)
        match event:
            case News.BUG:
                self._apologise()
                return  # settling may be what went wrong
            case Tap(key, scene, gap):
                self.tick(now)
                self._keys.time_from_afar(gap, context.now)
                self._key(key, True, scene)
                self._key(key, False)
                return
            case Button(label):
                self._press_the_button(label)
            case Answer() | Expired():
                self._hear_an_answer(event)
            case Stored() | Counted() | Saved() | Mended() | News.SAVES_DAMAGED:
                self._hear_from_the_store(event)
            case Charge() | News():
                self._hear_from_the_hardware(event)
            case _:
                context.in_hand.take(event, context.now)
        self._settle()

    def tick(self, now: float) -> None:
        """Do whatever has fallen due by `now`. Call it before drawing a frame."""
        context, gestures = self._context, self._gestures
        context.now = max(now, context.now)
        if not context.reached(self._due_at):
            self._watch_the_screen()
            return
        context.saving.tick(context.now)
        if context.standby.locked:
            if gestures.completes(gestures.unlocks_at, context.now):
                self._unlock()
        elif gestures.completes(gestures.holds_at, context.now):
            self._hold()
        elif gestures.completes(self._locks_at, context.now):
            context.lock()
        self._settle()

    def _press_the_button(self, label: str) -> None:
        standby, hold = self._context.standby, self._screen.hold
        if self._blind or label != (UNLOCK if standby.locked else hold and hold.label):
            return
        standby.touch(self._context.now)
        if standby.locked:
            self._unlock()
        else:
            self._hold()

    def _hear_an_answer(self, event: Answer | Expired) -> None:
        context, question = self._context, event.question
        if isinstance(event, Expired):
            context.queries.forget(question)
            return
        context.queries.take(event)
        view = context.in_hand.view
        guessing = view and view.computer and not view.presence
        if guessing and isinstance(question, Solve) and context.queries.failed(question):
            context.notify("THE SOLVER FAILED", "The computer will guess")

    def _hear_from_the_store(self, event: Stored | Counted | Saved | Mended | News) -> None:
        context = self._context
        match event:
            case Counted(figures):
                context.matches.archive.figures = figures
            case Saved():
                context.saving.answer(event, context.now)
                if context.equipment.handheld and not context.records:
                    context.saving.retry(context.now + RETRY)  # a save restarts a count that has failed
            case Stored():
                self._adopt(event)
            case News.SAVES_DAMAGED:
                context.saving.retry(context.now)
            case Mended() if event == Mended(matches_lost=0):
                context.notify("SAVES MENDED", "No match was lost")
            case Mended():
                context.queries.refresh()
                context.in_hand.pause()
                self._screens.interrupt(Damage(context, event))

    def _hear_from_the_hardware(self, event: Charge | News) -> None:
        context = self._context
        match event:
            case Charge():
                self._read_battery(event)
                self._switch_off_if_left()
            case News.GAUGE_LOST:
                context.battery.forget()
            case News.PANEL_LOST:
                self._blind = True
                context.in_hand.pause()
            case News.PANEL_BACK:
                self._blind, self._keys.gestures = False, Gestures()
            case News.POWER_OFF_FAILED if isinstance(self._screen, Goodbye):
                self._screens.follow(Go.MATCH)
                context.notify("COULD NOT POWER OFF", "Run pocket-cricket doctor")

    def draw(self) -> Frame:
        """The frame for now. Its `stale_at` is when the app next needs a `tick`."""
        context, keys = self._context, self._keys
        if self._drawn is None or context.reached(self._drawn.stale_at):
            self._drawn = self._draw_the_screen()
        frame = self._drawn.at(context.now)
        frame.scene, frame.stale_at = keys.scenes, min(frame.stale_at, self._due_at)
        frame.keys = tuple([key for key in frame.keys if not frame.before(keys.counts_from(key, frame.now))])
        clock_runs = context.in_hand.clock_runs
        frame.stay_awake = clock_runs or context.in_hand.place in ONLINE
        if frame.lit and not clock_runs and context.standby.dim(frame, self._screen.patience):
            frame.display = frame.display._replace(contrast=DIMMED)
        frame.afresh, self._afresh = self._afresh, False
        for sound, _ in frame.sounds - self._sounded:
            context.sound(sound)
        self._sounded = frame.sounds
        return frame

    def blank(self) -> Frame:
        """A frame with nothing on it, for the panel as it is set."""
        context = self._context
        frame = Frame(context.now, context.equipment)
        frame.display = context.equipment.display(context.settings, context.panel_on_trial)
        return frame

    def _draw_the_screen(self) -> Frame:
        context, standby, in_hand = self._context, self._context.standby, self._context.in_hand
        frame = self.blank()
        frame.lit = standby.lit(frame) or self._gestures.unlocks_at < math.inf
        frame.locked, frame.alert = standby.locked, self._alert
        frame.match, frame.code = in_hand.match, in_hand.code
        if standby.locked:
            frame.button = UNLOCK
            if frame.lit:
                draw_lock(frame, context, self._gestures.unlocks_at)
        else:
            screen = self._screen
            if hold := screen.hold:
                frame.button, frame.on_release = hold.label, hold.keys
            overlays.draw_with_notice(frame, screen.draw, context.notice)
        return frame

    def take_requests(self) -> list[Request]:
        save = self._context.saving.take(self._context.now)
        # The save goes first, so that the requests after it see what it wrote.
        requests = [save, *self._requests] if save else self._requests.copy()
        self._requests.clear()
        return requests

    @property
    def _screen(self) -> Screen:
        return self._screens.top

    @property
    def _gestures(self) -> Gestures:
        return self._keys.gestures

    @property
    def _locks_at(self) -> float:
        context = self._context
        pocketable = context.equipment.handheld and self._screen.pocketable
        return min(
            context.standby.locks_at(self._screen.patience),
            self._gestures.pocketed_at if pocketable else math.inf,
        )

    @property
    def _deadline(self) -> float:
        """When a gesture completes, or a screen, a save or the match next needs attention."""
        context, gestures = self._context, self._gestures
        gesture_at = gestures.unlocks_at if context.standby.locked else min(gestures.holds_at, self._locks_at)
        save_at = context.saving.deadline(context.now)
        return min(gesture_at, self._screens.deadline, save_at, context.in_hand.deadline)

    def _hold(self) -> None:
        self._afresh = True
        if hold := self._screen.hold:
            self._screens.follow(hold.choose())
        self._settle(by_the_player=True)

    def _unlock(self) -> None:
        context = self._context
        context.standby.unlock(context.now)
        self._gestures.exempt_from_lock()
        self._afresh = True
        self._screens.follow(self._screen.unlocked())
        self._settle(by_the_player=True)

    @property
    def _alert(self) -> str:
        if self._context.trouble:
            return NOT_SAVING
        return "LOW BATTERY" if self._context.battery.low else ""

    def _adopt(self, stored: Stored) -> None:
        context, in_hand = self._context, self._context.in_hand
        context.saving.opened = True
        context.settings.adopt(stored.settings)
        self._saved_settings = stored.settings
        context.matches.adopt(stored, idle=isinstance(self._screen, Home))
        if context.in_hand is not in_hand:
            self._screens.show_match()
        context.notify("SAVING AGAIN", "The saves have opened")

    def _apologise(self) -> None:
        context = self._context
        self._gestures.spend(keep_unlock=True)
        self._screens.clear()
        context.notice = None
        context.in_hand.recover(context.now)
        self._screens.follow(Apology(context))
        self._keys.show(self._screen, context.now, caused=False)
        self._due_at, self._drawn = -math.inf, None

    def _read_battery(self, charge: Charge) -> None:
        context, battery = self._context, self._context.battery
        was_low, was_flat = battery.low, battery.flat
        battery.read(charge)
        if battery.flat and was_flat:
            context.power_off()
        elif battery.flat:
            context.standby.unlock(context.now)
            self._screens.follow(Goodbye(context, "Battery flat", regardless=True))
        elif battery.low and not was_low:
            context.notify("LOW BATTERY", f"{battery.percent}% left: charge it soon")

    def _switch_off_if_left(self) -> None:
        context, battery, saving = self._context, self._context.battery, self._context.saving
        wanted = context.settings.auto_off and battery.cuts_power
        if not wanted or battery.plugged_in or context.in_hand.place is Place.HOSTED or saving.trouble:
            context.standby.stay_on(context.now)
        elif context.standby.is_left(context.now) and not saving.busy:
            context.standby.stay_on(context.now)  # in case the request is dropped
            context.power_off(unattended=True)

    def _settle(self, by_the_player: bool = False) -> None:
        """Step the match and update the screens, until none has any more to do."""
        context = self._context
        # A screen may answer a view with an order, and the next screen may have a view to take in.
        context.matches.step()
        if context.in_hand.knocks and not self._screens.has(KnockScreen):
            self._screens.interrupt(KnockScreen(context))
            context.standby.light_up(context.now)
        while self._screens.update():
            context.matches.step()
        self._watch_the_screen(by_the_player)
        if context.settings.differ_from(self._saved_settings):
            self._saved_settings = context.settings.copy()
            context.saving.add(self._saved_settings)
        if (trouble := context.trouble) and trouble != self._reported_trouble:
            context.notify(NOT_SAVING, trouble)
        self._reported_trouble, self._due_at, self._drawn = trouble, self._deadline, None

    def _watch_the_screen(self, by_the_player: bool = False) -> None:
        """Tell the keys what is on show, and keep the panel lit if it is wanted."""
        context, screen = self._context, self._screen
        self._keys.show(screen, context.now, by_the_player)
        # Somebody may be watching the computer bat, or holding up a code to be scanned.
        if context.in_hand.deadline < math.inf or screen.wants_the_light:
            context.standby.stay_awake(context.now)
