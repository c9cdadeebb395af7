"""What every screen of a match knows: the seats that are played on this device, and their view."""

from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.seat import View
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Screen


class MatchScreen(Screen):
    """A screen that belongs to a match."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.seats = context.in_hand.seats
        self.seat = next(iter(self.seats.values()))

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def match(self) -> Match:
        return self.view.match

    @property
    def outdated(self) -> bool:
        """Whether a rematch, or the end of the connection, has taken these seats away."""
        return self.seat not in self.context.in_hand.seats.values()

    @property
    def alive_at(self) -> float:
        """When the guard on the keys ends."""
        return self.seat.received + self.view.guard

    @property
    def turn(self) -> int | None:
        return self.view.turn if self.context.reached(self.alive_at) else None

    def acts_on_release(self, key: int) -> bool:
        return key == WHITE

    @property
    def can_pause(self) -> bool:
        presence = self.view.presence
        return not (
            presence and (presence.public or presence.offline or presence.waiting or self.match.result)
        )

    @property
    def news(self) -> list[str]:
        """What has become of a distant player."""
        presence, other = self.view.presence, self.seat.side.other
        if not presence or presence.offline:
            return []
        name = self.name(other)
        if other in presence.left:
            return [f"{name} left"] if self.match.result else [f"{name} left: computer plays", f"{name} left"]
        if self.view.computer is other and not self.match.result:
            return [f"Computer plays for {name}", f"Computer for {name}", "Computer stands in"]
        return [f"{name} lost signal", "They lost signal"] if other in presence.dropped else []

    def name(self, side: Side) -> str:
        return self.match.rules.name(side)
