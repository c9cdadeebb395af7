"""Those who are waiting for a hosting handheld to let them in."""

from itertools import count

from .messages import KNOCKED, Guest, Knocking, Reason, Refusal
from .room import Client


class JoinRequests:
    def __init__(self, room_for: int) -> None:
        self.host: Client | None = None
        self.waiting: dict[int, Client] = {}
        self._room_for, self._numbers = room_for, count(1)

    def knock(self, guest: Client) -> None:
        if len(self.waiting) >= self._room_for:
            raise Refusal(Reason.BUSY, "too many people are asking already")
        self.waiting[next(self._numbers)] = guest
        guest.send(KNOCKED.text)
        self._tell_host()

    def answer(self, number: int, welcome: bool) -> Client | None:
        """The guest who is let in, if any. There is one seat, so the rest are turned away."""
        guest = self.waiting.pop(number, None)
        if guest and welcome:
            self.shut(Refusal(Reason.FULL, "that game is full"))
        elif guest:
            guest.send(Refusal(Reason.DECLINED, "the host said no").text)
        self._tell_host()
        return guest if welcome else None

    def forget(self, guest: Client) -> None:
        if guest in self.waiting.values():
            self.waiting = {number: other for number, other in self.waiting.items() if other is not guest}
            self._tell_host()

    def shut(self, why: Refusal) -> None:
        while self.waiting:
            self.waiting.popitem()[1].send(why.text)

    def _tell_host(self) -> None:
        if self.host:
            guests = [Guest(number, guest.player.name) for number, guest in self.waiting.items()]
            self.host.send(Knocking(guests).text)
