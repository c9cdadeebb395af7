"""The socket between a page and the handheld behind it: frames go out, and whole presses come in."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from typing import Annotated, TypeVar

from msgspec import Meta
from PIL import Image
from websockets.asyncio.server import ServerConnection

from pocket_cricket.allowance import Allowance
from pocket_cricket.common.messages import Button, Tap
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.engine.players import for_a_person
from pocket_cricket.online.limits import Limits
from pocket_cricket.online.messages import (
    Bare,
    Ended,
    Malformed,
    Message,
    MessageReader,
    Reason,
    Refusal,
    Secret,
)
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS

from .http import send

# A page cannot see pings, and its browser answers them even while it is frozen. So it answers heartbeats.
HEARTBEAT_AFTER = 1.5  # seconds of silence
HEARTBEATS_MISSED = 3
T = TypeVar("T")


class Hello(Message):
    name: str
    browser: Secret


class TapMessage(Message, tag="tap"):
    key: Annotated[int, Meta(ge=min(KEYS), le=max(KEYS))]
    scene: int
    gap: Annotated[float, Meta(ge=0)] | None = None  # JSON has no infinity, so a key's first tap has null


class ButtonMessage(Message, tag="button"):
    label: str


class FrameMessage(Message, tag="frame"):
    pixels: bytes  # which are sent in base64
    words: list[str]
    keys: tuple[int, ...]
    countdown: int | None
    scene: int
    button: str
    on_release: tuple[int, ...]
    code: str
    stay_awake: bool


HEARTBEAT = Bare("beat")
SWITCHING_OFF = Bare("off").text
CLOSED = Ended(Reason.CLOSED).text
_read_hello = MessageReader[Hello](Hello)
_read_press = MessageReader[TapMessage | ButtonMessage](TapMessage | ButtonMessage)


def write_frame(picture: Image.Image, frame: Frame) -> str:
    return FrameMessage(
        pixels=picture.tobytes(),
        words=frame.words_but_the_countdown,
        keys=frame.keys,
        countdown=frame.countdown,
        scene=frame.scene,
        button=frame.button,
        on_release=frame.on_release,
        code=frame.code,
        stay_awake=frame.stay_awake,
    ).text


class PageSocket:
    def __init__(self, connection: ServerConnection, limits: Limits, clock: Callable[[], float]) -> None:
        self._connection, self._clock = connection, clock
        self._allowance = Allowance(limits.messages_at_once, limits.messages_a_second)
        self._shown, self._told_at = "", clock()
        self._time_the_silence(missed=0)

    def tell(self, text: str) -> None:
        self._told_at = self._clock()
        send(self._connection, text)

    def show(self, frame: str) -> None:
        if frame != self._shown:
            self._shown = frame
            self.tell(frame)

    async def ask_who(self) -> tuple[Name, str]:
        """The player's name, and their browser's secret."""
        self.tell(Bare("who").text)
        hello = await self._hear(_read_hello)
        try:
            return for_a_person(Name.typed(hello.name)), hello.browser
        except BadName as error:
            raise Malformed(str(error)) from None

    def _time_the_silence(self, missed: int) -> None:
        loop = asyncio.get_running_loop()
        self._silence = loop.call_later(HEARTBEAT_AFTER, self._send_heartbeat, missed + 1)

    def _send_heartbeat(self, missed: int) -> None:
        """The page has said nothing for so many heartbeats."""
        transport = self._connection.transport
        if missed == HEARTBEATS_MISSED:
            self.tell(Refusal(Reason.GONE, "this page went quiet").text)
            transport.abort()
        elif not transport.is_closing():
            self.tell(HEARTBEAT.text)
            self._time_the_silence(missed)

    async def _hear(self, read: MessageReader[T]) -> T:
        while True:
            text = await self._connection.recv()
            self._silence.cancel()
            self._time_the_silence(missed=0)
            if not self._allowance.spend(self._clock()):
                raise Refusal(Reason.TOO_FAST, "too many messages; slow down")
            message = read(text)
            if self._clock() - self._told_at > HEARTBEAT_AFTER:
                self.tell(HEARTBEAT.text)
            if not isinstance(message, Bare):
                return message
            if message != HEARTBEAT:
                raise Malformed("there is no such type of message")

    async def presses(self) -> AsyncIterator[Tap | Button]:
        while True:
            match await self._hear(_read_press):
                case ButtonMessage(label):
                    yield Button(label)
                case TapMessage(key, scene, gap):
                    yield Tap(key, scene, math.inf if gap is None else gap)
