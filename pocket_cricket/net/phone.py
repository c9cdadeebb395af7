"""A handheld for one phone: the same app, run here, with saves of its own and none of our settings."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable
from dataclasses import replace

from pocket_cricket.common.messages import (
    Answer,
    Connected,
    ConnectTo,
    Equipment,
    Event,
    Expired,
    HangUp,
    Heard,
    Log,
    News,
    Request,
    Save,
    Saved,
    Say,
    Solve,
    Stored,
    Trouble,
)
from pocket_cricket.common.settings import Settings
from pocket_cricket.computer.odds import solver_key
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import person
from pocket_cricket.engine.rules import Rules, Side
from pocket_cricket.online.messages import Ended, Reason
from pocket_cricket.online.room import THINKING, Client
from pocket_cricket.store import phones
from pocket_cricket.store.database import RowKind, Rows
from pocket_cricket.ui.app import App
from pocket_cricket.ui.safety_net import SafetyNet

from .lobby_runner import LobbyRunner
from .page_socket import PageSocket, write_frame

SOLVE_WAIT = THINKING / 3  # the app asks three times, and its computer then guesses until the answer comes
LINES_A_PHONE = 32  # of text, in the cache that all the phones share

log = logging.getLogger(__name__)


class Phone:
    def __init__(
        self,
        runner: LobbyRunner,
        identity: str,
        name: Name,
        saved: Rows,
        refusal: Trouble | None,
        set_alarm: Callable[[float, float, float], float],
    ) -> None:
        """With a `refusal`, nothing of this phone's is saved.

        `set_alarm` is given when the frame goes stale, a deadline for the next `wake`, and the time now.
        It returns when the phone will be woken.
        """
        self.page: PageSocket | None = None
        self.left_at = runner.clock()
        self.safe_to_forget = False  # whether its saves would bring it back as it is
        self.wakes_at = math.inf
        self.awaited: dict[Rules, float] = {}  # games to be solved, and when to say that they are not yet
        self._runner, self._identity, self._address, self._key = runner, identity, "", ""
        self._refusal, self._worth_saving = refusal, bool(saved)
        self._rules: Rules | None = None  # of the match in hand
        self._connect_to: ConnectTo | None = None
        self._client: Client | None = None
        self._draw_due, self._set_alarm = False, set_alarm
        stored, nearby = phones.left_behind(saved), runner.lobby.nearby
        usual = Settings()
        usual.choose(Side.HOME, person(name))
        # A host's last game is no concern of somebody who has come for the next.
        if stored is None or (nearby and not (stored.ticket and runner.lobby.has_seat(stored.ticket.token))):
            stored = Stored(usual)
        elif not any(kind is RowKind.SETTINGS for kind, _ in saved):
            stored = replace(stored, settings=usual)
        lines_kept = LINES_A_PHONE * runner.lobby.limits.phones
        equipment = Equipment(
            handheld=False, buzzer=False, server="", guest_of_handheld=nearby, lines_kept=lines_kept
        )
        self._app = App(runner.rng, runner.clock(), equipment, stored)
        self._safety_net = SafetyNet(self._app, runner.clock)

    def attach(self, page: PageSocket, address: str) -> None:
        if self.page:
            self.page.tell(Ended(Reason.REPLACED).text)
        self.page, self._address = page, address
        self._connect()
        self.take(News.PANEL_BACK)

    def detach(self) -> None:
        self.page, self.left_at, self.wakes_at = None, self._runner.clock(), math.inf
        self._disconnect()
        self.take(News.PANEL_LOST)
        if self._connect_to:
            self.take(Connected(self._connect_to, up=False))

    def take(self, event: Event) -> None:
        self._tell_the_app(event)
        for request in self._app.take_requests():
            self._carry_out(request)
        if self.page and not self._draw_due:  # once, for all that happens together
            self._draw_due = True
            asyncio.get_running_loop().call_soon(self.wake)

    def wants(self, rules: Rules) -> bool:
        return self.page is not None and (rules in self.awaited or rules == self._game)

    def solution_changed(self, rules: Rules) -> None:
        if (odds := self._runner.solutions.get(rules)) is None:
            self.take(Expired(Solve(rules)))
        elif self.awaited.pop(rules, None) is not None:
            self.take(Answer(Solve(rules), odds))

    @property
    def _game(self) -> Rules | None:
        return solver_key(self._rules) if self._rules else None

    def _tell_the_app(self, event: Event) -> None:
        with self._safety_net:
            self._app.event(event, self._runner.clock())

    def _soon(self, event: Event) -> None:
        """Never from within the lobby's own call."""
        asyncio.get_running_loop().call_soon(self.take, event)

    def wake(self) -> None:
        self._draw_due, self.wakes_at, now = False, math.inf, self._runner.clock()
        if self.page is None:
            return
        self._review_awaited(now)
        frame = self._safety_net.next_frame(now, retry=math.inf)  # or a crowd would flood the log
        self._rules = frame.match.rules if frame.match else None
        for request in self._app.take_requests():
            self._carry_out(request)
        self.safe_to_forget = frame.match is not None and not self._refusal
        self.page.show(write_frame(frame.image, frame))
        self.wakes_at = self._set_alarm(frame.stale_at, min(self.awaited.values(), default=math.inf), now)

    def _review_awaited(self, now: float) -> None:
        """Wait only for the match's game. The next frame asks again for any other that is on show."""
        for rules, patience in list(self.awaited.items()):
            if rules != self._game:
                del self.awaited[rules]
                self._tell_the_app(Expired(Solve(rules)))
                continue
            self._runner.solutions.ask(rules)  # it may have failed, or lost its turn while the page was away
            if patience <= now:
                self.awaited[rules] = math.inf
                self._soon(Answer(Solve(rules), None))

    def _carry_out(self, request: Request) -> None:
        match request:
            case Save():
                self._save(request)
            case Solve(rules):
                self.awaited[rules] = self._runner.clock() + SOLVE_WAIT
                if self._runner.solutions.ask(rules):
                    asyncio.get_running_loop().call_soon(self.solution_changed, rules)
            case ConnectTo() | HangUp():
                self._disconnect()
                self._key = secrets.token_hex(16)
                self._connect_to = request if isinstance(request, ConnectTo) else None
                self._connect()
            case Say(text) if self._client:
                self._runner.receive(self._client, text)
            case Log(text):
                log.warning("%s", text)

    def _save(self, save: Save) -> None:
        """A visitor who has changed nothing takes no room. Any other's empty save renews its date."""
        self._worth_saving = self._worth_saving or bool(save.changes)
        if not self._worth_saving:
            self._soon(Saved())
        elif self._refusal:
            self._soon(Saved(self._refusal))
        else:
            self._runner.save_phone(
                self._identity,
                phones.to_rows(save.changes),
                lambda done: self.take(Saved(None if done else Trouble.SERVER)),
            )

    def _connect(self) -> None:
        if (request := self._connect_to) and self.page and not self._client:
            self._client = self._runner.lobby.connect(
                self._address, lambda text: self._soon(Heard(request, text))
            )
            self._soon(Connected(request, True, key=self._key))

    def _disconnect(self) -> None:
        if self._client:
            self._runner.disconnect(self._client)
            self._client = None
