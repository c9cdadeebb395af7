"""The socket between a page and the handheld behind it: frames go out, and keys come in."""

import asyncio
from base64 import b64encode
from collections.abc import AsyncIterator, Callable

from PIL import Image
from websockets.asyncio.server import ServerConnection

from pocket_cricket.allowance import Allowance
from pocket_cricket.online import protocol
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.protocol import Message, Reason, Refusal
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS

from .http import send

HEARTBEAT = 1.5  # a page cannot see pings, so it is sent something that it can


def write_frame(picture: Image.Image, frame: Frame, ticket: str = "") -> str:
    # A screen reader is not to read the whole screen again for each second that goes by.
    words = (
        frame.words[:-1] if frame.countdown and frame.words[-1:] == [str(frame.countdown)] else frame.words
    )
    pixels = b64encode(picture.tobytes()).decode()
    return protocol.write(
        "frame",
        pixels=pixels,
        words=words,
        keys=frame.keys,
        countdown=frame.countdown,
        locked=frame.locked,
        ticket=ticket,
    )


class PageSocket:
    def __init__(self, connection: ServerConnection, limits: Limits, clock: Callable[[], float]) -> None:
        self._connection, self._clock = connection, clock
        self._allowance = Allowance(limits.messages_at_once, limits.messages_a_second)
        self._shown = ""

    def tell(self, text: str) -> None:
        send(self._connection, text)

    def show(self, frame: str) -> None:
        if frame != self._shown:
            self._shown = frame
            self.tell(frame)

    async def hear(self) -> Message:
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT):
                    text = await self._connection.recv()
            except TimeoutError:
                self.tell(protocol.write("beat"))
                continue
            if not self._allowance.spend(self._clock()):
                raise Refusal(Reason.TOO_FAST, "too many messages; slow down")
            return protocol.read(text)

    async def keys(self) -> AsyncIterator[tuple[int, bool]]:
        while True:
            message = await self.hear()
            if protocol.field(message, "key", int) not in KEYS:
                raise Refusal(Reason.MALFORMED, "key must be 1 to 6")
            self.tell(protocol.write("beat"))
            yield message["key"], protocol.field(message, "down", bool)
