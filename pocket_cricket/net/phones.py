"""Finds each page its phone: one for each name in each browser, whichever tab it is in."""

import logging
import math
from hashlib import sha256

from websockets.asyncio.server import ServerConnection

from pocket_cricket.engine.rules import Rules
from pocket_cricket.online.messages import Reason, Refusal
from pocket_cricket.online.room import DESERTED
from pocket_cricket.ui.draw.frame import INSTANT

from .lobby_runner import Alarm, LobbyRunner
from .page_socket import PageSocket
from .phone import Phone

ANIMATION_FRAMES_A_SECOND = 1000  # shared by all the phones. A reply waits for one batch at most.
BATCHES = 10  # in the time between one phone's frames

log = logging.getLogger(__name__)


class Phones:
    def __init__(self, runner: LobbyRunner) -> None:
        self.present: dict[str, Phone] = {}
        self.alarm = Alarm(runner.clock, self._animate)
        self._runner = runner
        runner.solutions.watchers.append(self)

    async def serve(self, connection: ServerConnection, address: str) -> None:
        page = PageSocket(connection, self._runner.lobby.limits, self._runner.clock)
        name, browser = await page.ask_who()
        identity = sha256(ascii((browser, name.case_folded)).encode()).hexdigest()
        if identity not in self.present:
            saved, refusal = await self._runner.load_phone(identity)
            if identity not in self.present:  # another tab may have come meanwhile
                self._make_room()
                self.present[identity] = Phone(self._runner, identity, name, saved, refusal, self._set_alarm)
        phone = self.present[identity]
        phone.attach(page, address)
        try:
            async for press in page.presses():
                if phone.page is not page:
                    return
                phone.take(press)
        finally:
            if phone.page is page:
                phone.detach()
                if phone.safe_to_forget:  # a place in a menu is not saved, and is kept here for a while
                    del self.present[identity]

    def tell_all(self, text: str) -> None:
        for phone in self.present.values():
            if phone.page:
                phone.page.tell(text)

    def wants(self, rules: Rules) -> bool:
        return any(phone.wants(rules) for phone in self.present.values())

    def solution_changed(self, rules: Rules) -> None:
        for phone in list(self.present.values()):
            phone.solution_changed(rules)

    def _set_alarm(self, stale_at: float, deadline: float, now: float) -> float:
        """Have a phone woken for its next frame, but by `deadline`, and return when.

        A crowd's frames are drawn later and in batches, which is less work.
        """
        moment = deadline
        if stale_at < deadline:
            gap = len(self.present) / ANIMATION_FRAMES_A_SECOND
            batch = gap / BATCHES
            moment = min(deadline, math.ceil(max(stale_at, now + gap - batch / 2) / batch) * batch)
        self.alarm.set(min(moment, self.alarm.moment))
        return moment

    def _animate(self) -> None:
        now, soonest = self._runner.clock() + INSTANT, math.inf
        for phone in self.present.values():
            if phone.wakes_at <= now:
                try:
                    phone.wake()
                except Exception:
                    log.exception("a bug in a phone, which waits for its next press")
            if phone.wakes_at < soonest:
                soonest = phone.wakes_at
        self.alarm.set(soonest)

    def _make_room(self) -> None:
        limit, now = self._runner.lobby.limits.phones, self._runner.clock()
        for identity, phone in sorted(self.present.items(), key=lambda item: item[1].left_at):
            if not phone.page and (len(self.present) >= limit or now > phone.left_at + DESERTED):
                del self.present[identity]
        if len(self.present) >= limit:
            raise Refusal(Reason.BUSY, "this server has all the phones that it can take")
