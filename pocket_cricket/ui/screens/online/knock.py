"""Somebody asks a host to let them in, before a match or during one."""

from collections.abc import Hashable

from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Go, Next, Screen


class KnockScreen(Screen):
    urgent = True

    @property
    def _guest(self) -> int | None:
        return next(iter(self.context.in_hand.knocks), None)

    @property
    def scene(self) -> Hashable:
        return self._guest

    def update(self) -> Next:
        return Go.BACK if self._guest is None else None

    def draw(self, frame: Frame) -> None:
        in_hand = self.context.in_hand
        name = next(iter(in_hand.knocks.values()))
        widgets.heading(frame, "Knock, knock")
        frame.centred(naming("{}", name), 31, LOUD)
        if in_hand.match and not in_hand.match.result:
            rules, wordings = in_hand.match.rules, ["to play on as {}", "to play as {}"]
            frame.centred(naming(wordings, rules.away.name, among=rules.names), 45, PLAIN)
        else:
            frame.centred("wants to play", 45, PLAIN)
        widgets.choices(frame, {1: "Let them in", 3: "No"})

    def press(self, key: int) -> Next:
        if self._guest is not None and key in (1, 3):
            self.context.in_hand.admit(self._guest, welcome=key == 1)
        return None
