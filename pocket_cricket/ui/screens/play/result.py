"""The result, and what to do next."""

from collections.abc import Callable, Mapping

from pocket_cricket.engine.rules import Side
from pocket_cricket.table.seat import Call, Seat
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Cue
from pocket_cricket.ui.screens.base import Screen, Tile

from . import boards
from .card import card
from .match import MatchScreen

DOUBLE_TAP = 0.5


class ResultScreen(MatchScreen):
    def __init__(
        self, play: MatchScreen, shown_at: float, replay: Callable[[Mapping[Side, Seat]], Screen]
    ) -> None:
        super().__init__(play.context, play.seats, play.home)
        self._play, self._shown_at, self._replay = play, shown_at, replay
        self._presence = self.view.presence
        self._at_the_card, self._wary_until = False, 0.0

    @property
    def alive_at(self) -> float:
        return max(super().alive_at, self._wary_until)

    def hold(self) -> Screen | None:
        return self._play.hold()

    def update(self) -> Screen | None:
        if self._at_the_card:  # Back and Home share a key
            self._at_the_card, self._wary_until = False, self.context.now + DOUBLE_TAP
        before, presence, other = self._presence, self.view.presence, self.seat.side.other
        self._presence = presence
        if presence and before and presence != before:
            if self.news:
                self.context.notify("NO REMATCH FOR NOW", self.news[0])
            elif other in presence.again and other not in before.again:
                self.context.notify("REMATCH?", f"{self.name(other)} asks")
        return self._play if self.view.pause or not self.match.result else None

    def draw(self, frame: Frame) -> None:
        frame.sound(Cue.RESULT, self._shown_at)
        boards.result(frame, self.match, self.context.settings.wickets_first)
        labels = {key: tile.label for key, tile in self._choices().items()}
        widgets.choices(frame, labels, alive=not frame.before(self.alive_at))

    def press(self, key: int) -> Screen | None:
        tile = self._choices().get(key)
        return tile.choose() if tile and self.turn is not None else None

    def _choices(self) -> dict[int, Tile]:
        again = self._again()
        choices = ({1: again} if again else {}) | {2: Tile("Card", self._card)}
        if self.view.real_dice:
            choices[3] = Tile("Undo", self._undo)
        return choices | {WHITE: Tile("Home", self.go_home)}

    def _again(self) -> Tile | None:
        presence, me = self.view.presence, self.seat.side
        if presence is None:
            return Tile("Urn", self._urn) if self.view.series else Tile("Again", self._rematch)
        if presence.offline or presence.left or presence.dropped:
            return None
        label = "Accept" if me.other in presence.again else "Asked" if me in presence.again else "Again"
        return Tile(label, lambda: self.seat.send(Call.AGAIN))

    def _rematch(self) -> Screen:
        return self._replay(
            self.context.start(self.match.rules, self.view.computer, self.view.real_dice, self.view.level)
        )

    def _urn(self) -> Screen:
        self.context.leave()
        return self.home.urn()

    def _card(self) -> Screen:
        self._at_the_card = True
        return card(self.context, self, self.match)

    def _undo(self) -> None:
        self.seat.send(Call.PAUSE)
        self.seat.send(Call.UNDO)
