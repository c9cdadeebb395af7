"""The socket between a page and the handheld behind it: frames go out, and whole presses come in."""

import asyncio
import math
import sys
from base64 import b64encode
from collections.abc import AsyncIterator, Callable

from PIL import Image
from websockets.asyncio.server import ServerConnection

from pocket_cricket.allowance import Allowance
from pocket_cricket.common.messages import Button, Tap
from pocket_cricket.online import protocol
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.protocol import Message, Reason, Refusal, field
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS

from .http import send

# A page cannot see pings, and its browser answers them even while it is frozen. So it answers beats.
HEARTBEAT = 1.5
BEATS_MISSED = 3
BEAT = protocol.write("beat")
SWITCHING_OFF = protocol.write("off")
CLOSED = protocol.write("ended", reason=Reason.CLOSED)


def write_frame(picture: Image.Image, frame: Frame) -> str:
    return protocol.write(
        "frame",
        pixels=b64encode(picture.tobytes()).decode(),
        words=frame.words_but_the_countdown,
        keys=frame.keys,
        countdown=frame.countdown,
        scene=frame.scene,
        button=frame.button,
        on_release=frame.on_release,
        code=frame.code,
        stay_awake=frame.stay_awake,
    )


def _gap_in(message: Message) -> float:
    """A tap's gap in seconds. JSON has no infinity, so a key's first tap has null."""
    if message.get("gap") is None:
        return math.inf
    if not 0 <= field(message, "gap", int, float) <= sys.float_info.max:
        raise Refusal(Reason.MALFORMED, "gap must be a number of seconds, 0 or more")
    return float(message["gap"])


class PageSocket:
    def __init__(self, connection: ServerConnection, limits: Limits, clock: Callable[[], float]) -> None:
        self._connection, self._clock = connection, clock
        self._allowance = Allowance(limits.messages_at_once, limits.messages_a_second)
        self._shown, self._told_at = "", clock()

    def tell(self, text: str) -> None:
        self._told_at = self._clock()
        send(self._connection, text)

    def show(self, frame: str) -> None:
        if frame != self._shown:
            self._shown = frame
            self.tell(frame)

    async def hear(self) -> Message:
        missed = 0
        while missed < BEATS_MISSED:
            try:
                async with asyncio.timeout(HEARTBEAT):
                    text = await self._connection.recv()
            except TimeoutError:
                missed += 1
                self.tell(BEAT)
                continue
            if not self._allowance.spend(self._clock()):
                raise Refusal(Reason.TOO_FAST, "too many messages; slow down")
            missed, message = 0, protocol.read(text)
            if self._clock() - self._told_at > HEARTBEAT:
                self.tell(BEAT)
            if message["type"] != "beat":
                return message
        raise Refusal(Reason.GONE, "this page went quiet")

    async def presses(self) -> AsyncIterator[Tap | Button]:
        while True:
            message = await self.hear()
            if message["type"] == "button":
                yield Button(field(message, "label", str))
            elif field(message, "key", int) in KEYS:
                yield Tap(message["key"], field(message, "scene", int), _gap_in(message))
            else:
                raise Refusal(Reason.MALFORMED, "key must be 1 to 6")
