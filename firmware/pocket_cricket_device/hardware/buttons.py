"""Six buttons, debounced here because gpiozero's `bounce_time` delays every edge and drops short taps."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from gpiozero import Factory, InputDevice

from ..errors import UserError

# While any edge is watched lgpio wakes 2,000 times a second, so a sleeping handheld looks instead.
POLL = 0.115  # lgpio's own PWM thread takes 50 of the 60 wake-ups a second that we allow
RECLAIM_TRIES, RECLAIM_PAUSE = 100, 0.005
SETTLE = 0.02  # tactile switches are specified to bounce for 5 to 10 ms


class Edge(NamedTuple):
    key: int
    down: bool
    at: float


class _Contact:
    """One pin. Its callback runs on the GPIO library's unguarded thread, so it only posts the edge."""

    def __init__(
        self, key: int, device: InputDevice, clock: Callable[[], float], post: Callable[[Edge], None]
    ) -> None:
        self.key, self.device = key, device
        self._clock, self._post = clock, post
        self.down = self.level = bool(device.is_active)  # as believed, and as last reported
        self.settles_at, self.looked_at = math.inf, -math.inf
        device.pin.edges = "both"
        self.watch(True)

    def watch(self, watching: bool) -> None:
        # lgpio frees the line and claims it afresh, and finds it busy if its own thread is slow to let go.
        pin = self.device.pin
        for tries_left in reversed(range(RECLAIM_TRIES)):
            try:
                pin.when_changed = None  # gpiozero keeps a callback that failed, and would not try again
                if pin.pull != "up":  # a freed line forgets it, and setting it would end a watch
                    pin.pull = "up"
                if watching:
                    pin.when_changed = self._changed
                break
            except Exception:  # lgpio's own error
                if not tries_left:
                    raise
                time.sleep(RECLAIM_PAUSE)

    def _changed(self, ticks: float, state: int) -> None:
        # This thread may run late, so the kernel's stamp is better, provided that it is on our clock.
        now = self._clock()
        self._post(Edge(self.key, not state, ticks if 0 <= now - ticks < 1 else now))

    @property
    def look_at(self) -> float:
        """A key that is down is looked at now and then, in case the edge of its release is lost."""
        if self.down and self.settles_at == math.inf:
            return self.looked_at + POLL
        return self.settles_at

    def look(self, at: float) -> Iterator[Edge]:
        self.looked_at = self._clock()
        self.level = bool(self.device.is_active)
        return self.believe(self.level, at)

    def believe(self, down: bool, at: float) -> Iterator[Edge]:
        self.settles_at = math.inf
        if down != self.down:
            self.down, self.settles_at = down, at + SETTLE
            yield Edge(self.key, down, at)


class Buttons:
    """Acts on the first edge, ignores the rest for a moment, and then looks at the level again."""

    def __init__(
        self,
        pins: Mapping[int, int],
        factory: Factory,
        clock: Callable[[], float],
        post: Callable[[Edge], None],
    ) -> None:
        self._contacts: dict[int, _Contact] = {}
        self._polled_at: float | None = None
        for key, pin in pins.items():
            try:
                self._contacts[key] = _Contact(
                    key, InputDevice(pin, pull_up=True, pin_factory=factory), clock, post
                )
            except Exception as error:  # each back end has errors of its own
                raise UserError(
                    f"key {key} cannot use pin {pin} ({error}); if the game is running already, "
                    "stop it with `sudo systemctl stop pocket-cricket`"
                ) from None

    @property
    def held(self) -> tuple[int, ...]:
        return tuple(key for key, contact in self._contacts.items() if contact.down)

    @property
    def deadline(self) -> float:
        if self._polled_at is not None:
            return self._polled_at + POLL
        return min(contact.look_at for contact in self._contacts.values())

    def doze(self, dozing: bool, now: float) -> None:
        if dozing != (self._polled_at is not None):
            self._polled_at = now if dozing else None
            for contact in self._contacts.values():
                contact.watch(not dozing)
                contact.settles_at = now + SETTLE  # for an edge that came during the change

    def accept(self, edge: Edge) -> Iterator[Edge]:
        """The clean edges that follow from a raw one."""
        # The loop may be behind, so a window that closed before this edge is judged by the level back then.
        for contact in self._settled(edge.at):
            yield from contact.believe(contact.level, contact.settles_at)
        contact = self._contacts[edge.key]
        if edge.at < contact.looked_at:  # it was still on its way when the level was read
            return
        contact.level = edge.down
        if contact.settles_at == math.inf:
            yield from contact.believe(edge.down, edge.at)

    def settle(self, now: float) -> Iterator[Edge]:
        """Close the windows that have run out. Call it when no raw edge is waiting."""
        if self._polled_at is None:
            due = [contact for contact in self._contacts.values() if contact.look_at <= now]
            for contact in sorted(due, key=lambda contact: contact.look_at):
                yield from contact.look(now)
            return
        # A key may have moved just after the last look, and a full second's chord must not fall short.
        since, self._polled_at = self._polled_at, now
        for contact in self._contacts.values():
            yield from contact.look(since)

    def close(self) -> None:
        while self._contacts:
            _, contact = self._contacts.popitem()
            contact.watch(False)
            contact.device.close()

    def _settled(self, now: float) -> Iterator[_Contact]:
        while (contact := min(self._contacts.values(), key=lambda c: c.settles_at)).settles_at <= now:
            yield contact
