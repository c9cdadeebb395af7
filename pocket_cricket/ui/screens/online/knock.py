"""Somebody asks a host to let them in, before a match or during one."""

from collections.abc import Hashable
from functools import partial

from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Chooser, Go, Next, Tile


class KnockScreen(Chooser):
    urgent = True

    @property
    def _guest(self) -> int | None:
        return next(iter(self.context.in_hand.knocks), None)

    @property
    def scene(self) -> Hashable:
        return self._guest

    def update(self) -> Next:
        return Go.BACK if self._guest is None else None

    def draw_body(self, frame: Frame) -> None:
        in_hand = self.context.in_hand
        name = next(iter(in_hand.knocks.values()))
        widgets.heading(frame, "Knock, knock")
        frame.centred(naming("{}", name), 31, LOUD)
        if in_hand.match and not in_hand.match.result:
            rules, wordings = in_hand.match.rules, ["to play on as {}", "to play as {}"]
            frame.centred(naming(wordings, rules.away.name, among=rules.names), 45, PLAIN)
        else:
            frame.centred("wants to play", 45, PLAIN)

    def tiles(self) -> dict[int, Tile]:
        yes, no = partial(self._admit, True), partial(self._admit, False)
        return {1: Tile("Let them in", yes, is_choice=True), WHITE: Tile("No", no, is_choice=True)}

    def _admit(self, welcome: bool) -> None:
        if self._guest is not None:
            self.context.in_hand.admit(self._guest, welcome)
