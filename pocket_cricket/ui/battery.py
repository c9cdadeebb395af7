"""Makes sense of the battery gauge's readings, any one of which may be wrong."""

from collections import deque
from statistics import median_low

from pocket_cricket.common.messages import Charge

LOW = 15
FLAT = 4
AGREEING = 3  # readings in a row that must agree before the battery counts as low or flat


class Battery:
    def __init__(self) -> None:
        self._readings: deque[Charge] = deque(maxlen=AGREEING)

    def read(self, charge: Charge) -> None:
        self._readings.append(charge)

    def forget(self) -> None:
        self._readings.clear()

    @property
    def percent(self) -> int | None:
        return median_low(charge.percent for charge in self._readings) if self._readings else None

    @property
    def low(self) -> bool:
        return self._all_under(LOW)

    @property
    def flat(self) -> bool:
        return self._all_under(FLAT)

    @property
    def plugged_in(self) -> bool:
        return any(charge.plugged_in for charge in self._readings)

    @property
    def cuts_power(self) -> bool:
        return any(charge.cuts_power for charge in self._readings)

    def _all_under(self, percent: int) -> bool:
        return sum(c.percent <= percent and not c.plugged_in for c in self._readings) == AGREEING
