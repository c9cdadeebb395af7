"""Short tunes on a passive buzzer, a note at a time, from the loop."""

import logging
import math
from collections import deque

from gpiozero import Factory, PWMOutputDevice

from pocket_cricket.common.messages import Sound

# Hertz and seconds. Small buzzers are loudest from 1 to 4 kHz, and lgpio may start a note 20 ms late.
TUNES = {
    Sound.KEY: ((2093, 0.04),),
    Sound.WRONG_KEY: ((330, 0.09),),
    Sound.HURRY: ((1568, 0.05),),
    Sound.NO_BALL: ((1760, 0.07), (1319, 0.07), (1760, 0.07)),
    Sound.FOUR: ((1319, 0.07), (1568, 0.07), (2093, 0.12)),
    Sound.SIX: ((1047, 0.06), (1319, 0.06), (1568, 0.06), (2093, 0.06), (2637, 0.16)),
    Sound.WICKET: ((1568, 0.08), (1109, 0.08), (784, 0.2)),
    Sound.MILESTONE: ((1568, 0.07), (2093, 0.07), (2637, 0.07), (3136, 0.14), (2637, 0.07), (3136, 0.25)),
    Sound.RESULT: ((1568, 0.1), (2093, 0.1), (1568, 0.1), (2637, 0.25)),
    Sound.WARNING: ((880, 0.12), (660, 0.12)),
}


log = logging.getLogger(__name__)


class Buzzer:
    """Holds its pin only while it sounds, so that silence costs no wake-ups."""

    def __init__(self, pin: int | None, factory: Factory) -> None:
        self.deadline = math.inf
        self._pin, self._factory = pin, factory
        self._device: PWMOutputDevice | None = None
        self._notes: deque[tuple[int, float]] = deque()

    def play(self, sound: Sound, now: float) -> None:
        if self.works:
            self._notes, self.deadline = deque(TUNES[sound]), now

    def tick(self, now: float) -> None:
        if now < self.deadline:
            return
        if not self._notes:
            self.close()
            return
        hertz, seconds = self._notes.popleft()
        self.deadline = now + seconds
        try:
            self._sound(hertz)
        except Exception as error:  # each back end has errors of its own
            log.warning("the buzzer cannot use pin %s (%s), and will be silent", self._pin, error)
            self._pin, self.deadline = None, math.inf

    @property
    def works(self) -> bool:
        return self._pin is not None

    def _sound(self, hertz: int) -> None:
        if self._device is None:
            self._device = PWMOutputDevice(
                self._pin, initial_value=0.5, frequency=hertz, pin_factory=self._factory
            )
        self._device.frequency = hertz

    def close(self) -> None:
        device, self._device, self.deadline = self._device, None, math.inf
        if device:
            device.close()
