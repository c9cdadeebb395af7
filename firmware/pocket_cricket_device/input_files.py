"""Users' files: a path, or - for standard input, as UTF-8 text of at most 1 MB."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path

from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match

from .errors import UserError

PNG_KEY = "pocket-cricket"
LIMIT = 1_000_000
TOO_LONG = "the text is over the limit of 1 MB"


def _decode(raw: bytes, first_line: int = 1) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + raw.count(b"\n", 0, error.start)
        raise UserError(f"line {line}: not UTF-8 text; save the file as UTF-8") from None


def _read(name: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        raw = file.read(LIMIT + 1)
    if len(raw) > LIMIT:
        raise UserError(TOO_LONG)
    return raw


def read_text(name: str) -> str:
    return _decode(_read(name))


def _read_card(raw: bytes) -> str:
    """The notation that `history` tucks into a PNG card."""
    from PIL.PngImagePlugin import PngImageFile

    try:
        return str(PngImageFile(BytesIO(raw)).info[PNG_KEY])
    except (KeyError, OSError, SyntaxError, ValueError):
        raise UserError(
            "that picture is not a card from `pocket-cricket history`, or has been altered"
        ) from None


def read_match(name: str) -> Match:
    raw = _read(name)
    try:
        return notation.read(_read_card(raw) if raw.startswith(b"\x89PNG") else _decode(raw))
    except notation.NotationError as error:
        raise UserError(str(error)) from None


def stream_lines() -> Iterator[str]:
    """Standard input, each line as soon as it comes. A stream has no end to limit, but its lines do."""
    for number, raw in enumerate(iter(lambda: sys.stdin.buffer.readline(LIMIT + 1), b""), 1):
        if len(raw) > LIMIT:
            raise UserError(f"line {number}: {TOO_LONG}")
        yield from _decode(raw, number).splitlines() or [""]
