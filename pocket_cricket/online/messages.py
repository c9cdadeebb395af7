"""Every message between a server and its players, as both ends read and write it. See docs/protocol.md."""

from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar, get_args

from msgspec import UNSET, DecodeError, Meta, Struct, UnsetType, field, json

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import for_a_person
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.table.scoresheet import Mover
from pocket_cricket.table.seat import Call

CODE_LENGTH = 6
Code = Annotated[str, Meta(pattern=rf"^[1-6]{{{CODE_LENGTH}}}\Z")]
Secret = Annotated[str, Meta(min_length=32)]
Places = tuple[int, ...]  # a team's members in their bowling order, by their places in its line-up

T = TypeVar("T")
_encode = json.Encoder(enc_hook=str).encode  # the hook is for a `Name`


class Message(Struct, tag=str.lower):
    """Its `type` is its class's name in lower case, unless it has a `tag` of its own."""

    @property
    def text(self) -> str:
        return _encode(self).decode()


class Bare(Message, tag=False):
    """A message that has no keys but its type, or whose type the reader does not know."""

    type: str


class Application(Message, kw_only=True):
    """Asks for a new seat. A menu says what for, and `protocol.signed` adds who is asking."""

    name: Name | UnsetType = UNSET
    people: Places | UnsetType = UNSET
    key: Secret | UnsetType = UNSET


class AmongFriends(Application, kw_only=True):
    """A family's names are not for strangers, so only these have a line-up."""

    batters: tuple[Name, ...] = ()


class Queue(Application):
    game: Game


class Create(AmongFriends):
    rules: str
    clock: bool = True


class Join(AmongFriends):
    code: Code


class Knock(AmongFriends): ...


class Rejoin(Message):
    token: str


class Admit(Message):
    guest: int
    welcome: bool


class MoveMessage(Message, tag="move"):
    seat: str
    turn: int
    choice: str | int


CALLS = {
    "present": Call.PRESENT,
    "pause": Call.PAUSE,
    "resume": Call.RESUME,
    "again": Call.AGAIN,
    "stand-in": Call.STAND_IN,
    "leave": Call.LEAVE,
}
Opening = Queue | Create | Join | Knock | Rejoin
FromPlayer = Opening | Admit | MoveMessage


class Guest(Struct):
    number: int = field(name="guest")
    name: Name


class Knocking(Message):
    guests: list[Guest]


class Seated(Message):
    side: Side = field(name="seat")
    token: str
    code: Code | None


class ViewMessage(Message, tag="view"):
    match: str
    number: int
    turn: int
    to_play: Side | None
    choices: list[str | int]
    picked: Side | None
    guard: float
    countdown: float | None
    automatic: bool
    timed_out: Side | None
    computer: Side | None
    thinking: bool
    paused: bool
    public: bool
    waiting: bool
    deserted: bool
    dropped: tuple[Side, ...]
    left: tuple[Side, ...]
    again: tuple[Side, ...]
    paused_by: Side | None
    saving: bool
    played_for_you: int
    played_since: int | None
    winner: str | None
    movers: tuple[tuple[Mover, ...], ...] | None
    people: tuple[Places, ...] = ()  # home's and away's, which a 0.3.0 server does not send


class RefusedMessage(Message, tag="refused", omit_defaults=True):
    reason: str  # a `Reason`, or one that a later server has added
    message: str = ""
    taken: bool = False  # with `gone`. A new reason would leave an older handheld waiting for its seat.


class Ended(Message):
    reason: str


QUEUED, KNOCKED = Bare("queued"), Bare("knocked")
FromServer = Knocking | Seated | ViewMessage | RefusedMessage | Ended


class Reason(StrEnum):
    MALFORMED = "malformed"
    OUT_OF_PLACE = "out-of-place"
    ILLEGAL = "illegal"
    TOO_FAST = "too-fast"
    BUSY = "busy"
    NO_SUCH_GAME = "no-such-game"
    TOO_MANY_GUESSES = "too-many-guesses"
    FULL = "full"
    DECLINED = "declined"
    GONE = "gone"
    EXPIRED = "expired"
    REPLACED = "replaced"
    CLOSED = "closed"


class Refusal(Exception):
    def __init__(self, reason: Reason, message: str, taken: bool = False) -> None:
        super().__init__(message)
        self.reason, self.taken = reason, taken

    @property
    def text(self) -> str:
        return RefusedMessage(self.reason, str(self), self.taken).text


class Malformed(Refusal):
    """What the other end sent is not the protocol."""

    def __init__(self, message: str) -> None:
        super().__init__(Reason.MALFORMED, message)


class MessageReader(Generic[T]):
    """Reads a text as one of a union of messages, or else as `Bare`. It may raise `Malformed`."""

    def __init__(self, kinds: Any) -> None:
        self._tags = {kind.__struct_config__.tag for kind in get_args(kinds) or [kinds]}
        self._bare, self._whole = json.Decoder(Bare), json.Decoder(kinds, dec_hook=_read_name)

    def __call__(self, text: str | bytes) -> T | Bare:
        try:
            bare = self._bare.decode(text)
            return self._whole.decode(text) if bare.type in self._tags else bare
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise Malformed(str(error)) from None


def _read_name(kind: type, value: object) -> Name:
    if not isinstance(value, str):
        raise TypeError("a name is a string")
    return for_a_person(Name.typed(value))


read_from_player = MessageReader[FromPlayer](FromPlayer)
read_from_server = MessageReader[FromServer](FromServer)
