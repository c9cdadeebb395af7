"""Everything between asking for an online game and its toss."""

from collections.abc import Hashable
from dataclasses import replace

from pocket_cricket.common.messages import ConnectTo, Host
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.online.messages import Join, Knock, Queue, Reason
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.playing.phases import Phase
from pocket_cricket.ui.playing.remote import RemoteMatch
from pocket_cricket.ui.screens.base import Go, Next, Replace, Screen
from pocket_cricket.ui.screens.leaving import leave_match, leave_now

from .invitation import KEPT_LIT, Invitation
from .menus import CodeEntry, OnlineMenu

ALONE = 15.0
HOSTS_LISTED = 3
SLOW = 5.0


class Waiting(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert isinstance(context.in_hand, RemoteMatch)
        self._remote = remote = context.in_hand
        self._began = context.now
        self._invitation = Invitation(context, "Cancel") if isinstance(remote.connect, Host) else None

    def update(self) -> Next:
        remote = self._remote
        if remote.seats:
            if self.context.standby.locked:  # play begins when both are there
                self.context.standby.light_up(self.context.now)
                next(iter(remote.seats.values())).send(Call.PAUSE)
            return Go.MATCH
        # Leave the queue when the keys lock, so that nobody is paired with an absent player.
        return leave_now(self.context) if self._queued_for and self.context.standby.locked else None

    @property
    def scene(self) -> Hashable:
        return self._remote.hosts

    @property
    def wants_the_light(self) -> bool:
        showing = self._remote.phase.connected and (self._invitation or self._code)
        return bool(showing) and not self.context.reached(self._began + KEPT_LIT)

    def draw(self, frame: Frame) -> None:
        remote = self._remote
        match remote.phase, remote.connect:
            case Phase.ENDED, _:
                self._say(frame, "No game", remote.ending, way_out=self._way_back)
            case Phase.SEARCHING, _:
                self._draw_hosts(frame)
            case Phase.CONNECTING, _ if remote.obstacle:
                self._say(frame, "Still trying", f"{remote.obstacle}\nYour match is kept.")
            case Phase.CONNECTING, Host(hotspot=hotspot):
                self._say(frame, "Starting", "Raising the hotspot." if hotspot else "Opening the game.")
            case Phase.CONNECTING, _ if frame.before(self._began + SLOW):
                self._say(frame, "Connecting", "Finding your match." if remote.token else "")
            case Phase.CONNECTING, _:
                self._say(frame, "No answer yet", "Still trying.\nIs there any signal?")
            case _ if self._invitation:
                self._invitation.draw(frame)
            case Phase.INVITING, _ if self._code:
                widgets.code(frame, self._code, 35)
                frame.centred("They choose Enter a code", 48)
                self._say(frame, "Tell your friend", "")
            case Phase.KNOCKING, _:
                self._say(frame, "Knocking", "Waiting for the host\nto let you in.")
            case _ if self._queued_for and not frame.before(self._began + ALONE):
                self._say(frame, "Waiting", "Nobody yet. Wait here,\nor play the computer.")
            case _:
                self._say(frame, "Waiting", "Looking for\nanother player.")

    def press(self, key: int) -> Next:
        remote, context = self._remote, self.context
        if key == WHITE:
            seat_to_lose = remote.token and remote.bookmark.ticket and not self._code
            return leave_match(context) if seat_to_lose else self._go_back()
        if remote.phase is Phase.ENDED:
            return None
        if self._invitation and remote.phase.connected:
            return self._invitation.press(key)
        if key <= min(len(remote.hosts), HOSTS_LISTED):
            context.matches.go_online(ConnectTo(remote.hosts[key - 1][1]), Knock())
            return Go.MATCH
        if key == 1 and self._queued_for and context.reached(self._began + ALONE):
            rules = replace(Rules.standard(self._queued_for), home=context.settings.home)
            context.matches.start(rules, Mode(rules.game), level=context.settings.level(rules.game))
            return Go.MATCH
        return None

    @property
    def _queued_for(self) -> Game | None:
        opening = self._remote.opening
        return opening.game if isinstance(opening, Queue) and self._remote.phase is not Phase.ENDED else None

    @property
    def _code(self) -> str | None:
        return self._remote.seated.code if self._remote.seated else None

    @property
    def _wrong_code(self) -> bool:
        remote = self._remote
        return isinstance(remote.opening, Join) and remote.reason in (Reason.NO_SUCH_GAME, Reason.FULL)

    @property
    def _way_back(self) -> str:
        if self._wrong_code:
            return "Try again"
        return "Home" if self._remote.token else "Back"

    def _go_back(self) -> Next:
        context, remote = self.context, self._remote
        context.matches.leave()
        if self._wrong_code:
            return Replace(OnlineMenu(context), CodeEntry(context))
        had_a_match = remote.token and remote.phase is not Phase.INVITING
        return Go.MATCH if had_a_match else Replace(OnlineMenu(context))

    def _say(self, frame: Frame, title: str, text: str, way_out: str = "Cancel") -> None:
        offer = {1: "Computer"} if self._queued_for and not frame.before(self._began + ALONE) else {}
        widgets.heading(frame, title)
        widgets.message(frame, text)
        widgets.footer(frame, offer | {WHITE: way_out})
        frame.keys = (*offer, WHITE)

    def _draw_hosts(self, frame: Frame) -> None:
        names = [name for name, _ in self._remote.hosts[:HOSTS_LISTED]]
        widgets.heading(frame, "Who is hosting?")
        widgets.rows(frame, {key: (naming("{}", name, among=names), "") for key, name in enumerate(names, 1)})
        widgets.footer(frame, {WHITE: "Cancel"})
        frame.keys = (*range(1, len(names) + 1), WHITE)
        if not names:
            widgets.message(frame, "Nobody yet. You must both\nbe on the same Wi-Fi.")
