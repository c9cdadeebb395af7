"""The result, and what to do next."""

from pocket_cricket.table.seat import Call
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Cue
from pocket_cricket.ui.screens.base import Go, Next, Replace, Tile
from pocket_cricket.ui.screens.leaving import leave_now
from pocket_cricket.ui.screens.menus.urn import Urn

from . import boards
from .card import card
from .match import MatchScreen
from .pause import call_umpire

DOUBLE_TAP = 0.5


class ResultScreen(MatchScreen):
    def __init__(self, context: Context, shown_at: float) -> None:
        super().__init__(context)
        self._shown_at, self._presence, self._wary_until = shown_at, self.view.presence, 0.0

    @property
    def alive_at(self) -> float:
        return max(super().alive_at, self._wary_until)

    def hold(self) -> Next:
        return call_umpire(self)

    def uncovered(self) -> None:
        self._wary_until = self.context.now + DOUBLE_TAP  # Back and Home share a key

    def update(self) -> Next:
        if self.outdated or self.view.pause or not self.match.result:
            return Go.MATCH
        before, presence, other = self._presence, self.view.presence, self.seat.side.other
        self._presence = presence
        if presence and before and presence != before:
            if self.news:
                self.context.notify("NO REMATCH FOR NOW", self.news[0])
            elif other in presence.again and other not in before.again:
                self.context.notify("REMATCH?", f"{self.name(other)} asks")
        return None

    def draw(self, frame: Frame) -> None:
        frame.sound(Cue.RESULT, self._shown_at)
        boards.result(frame, self.match, self.context.settings.wickets_first)
        labels = {key: tile.label for key, tile in self._choices().items()}
        widgets.choices(frame, labels, alive=not frame.before(self.alive_at))

    def press(self, key: int) -> Next:
        tile = self._choices().get(key)
        return tile.choose() if tile and self.turn is not None else None

    def _choices(self) -> dict[int, Tile]:
        again = self._again()
        choices = ({1: again} if again else {}) | {2: Tile("Card", lambda: card(self.context, self.match))}
        if self.view.real_dice:
            choices[3] = Tile("Undo", self._undo)
        way_out = "Back" if self.below and self.below.below else "Home"
        return choices | {WHITE: Tile(way_out, lambda: leave_now(self.context))}

    def _again(self) -> Tile | None:
        presence, me = self.view.presence, self.seat.side
        if presence is None:
            return Tile("Urn", self._urn) if self.view.series else Tile("Again", self._rematch)
        if presence.offline or presence.left or presence.dropped:
            return None
        label = "Accept" if me.other in presence.again else "Asked" if me in presence.again else "Again"
        return Tile(label, lambda: self.seat.send(Call.AGAIN))

    def _rematch(self) -> Next:
        self.context.matches.start(self.match.rules, self.view.computer, self.view.real_dice, self.view.level)
        return Go.MATCH

    def _urn(self) -> Next:
        self.context.matches.leave()
        return Go.BACK if isinstance(self.below, Urn) else Replace(Urn(self.context))

    def _undo(self) -> None:
        self.seat.send(Call.PAUSE)
        self.seat.send(Call.UNDO)
