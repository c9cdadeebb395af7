"""Names and line-ups in the notation. A line-up that could be read two ways is refused, never guessed at."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from .names import LONGEST_NAME, Name, plainly_spelt
from .players import MADE_UP_ELEVENS, MOST_BATTERS, Player, with_people

QUOTED = r'"(?:[^"\\\n]|\\.)*"|“[^”\n]*”'
BARE_NAME = r'[^\s,#"“”]+'

_SEPARATORS = ",;\n\t\uff0c\uff1b\u3001\u060c"  # with the commas of Chinese, Japanese and Arabic
_BARE_BATTER = rf'[^][{_SEPARATORS}#"“”]+'
_PIECE = re.compile(
    rf"(?P<comment>\#.*)|(?P<quoted>(?:{QUOTED})+)|(?P<bare>{_BARE_BATTER})|(?P<separator>[{_SEPARATORS}])"
)
_BULLET = re.compile(r"\A(?:[0-9]{1,2}[.):](?![0-9])\s*|[-*•\u2013\u2014]\s+)")
_JOINED = re.compile(r"(?i)[&/|+\\:•·]|(?:^|\s)(?:and\s|[-\u2013\u2014]\s|[0-9]+[.)])|\s\s")
_MADE_UP = {name for eleven in MADE_UP_ELEVENS.values() for name in eleven}
_OTHER_QUOTES = "'`\u2018\u2019«\u2039"


def read_name(text: str) -> str:
    """The name that a bare word, a JSON string or a word processor's quotation stands for."""
    if text.startswith('"'):
        try:
            text = json.loads(text)
        except json.JSONDecodeError:
            raise ValueError(r"a quoted name is a JSON string: write \\ for \ and no tabs") from None
    elif text.startswith("“"):
        text = text[1:-1]
    return plainly_spelt(text)


def write_name(name: str) -> str:
    return name if re.fullmatch(BARE_NAME, name) else _quoted(name)


def read_line_up(text: str) -> list[str]:
    """The names in the text between a line-up's square brackets. Raises ValueError with the cause."""
    entries = list(islice(_entries(text), MOST_BATTERS + 1))  # enough to refuse too many
    names: list[str] = []
    for pieces in entries:
        if all(re.fullmatch(QUOTED, piece) for piece in pieces):
            names += map(read_name, pieces)
        elif len(pieces) > 1 or pieces[0][0] in '"“':
            raise ValueError(
                r'quote a whole name or none of it, as in "Jo \"JJ\" Li", and put commas between names'
            )
        elif doubt := _doubt(name := read_name(pieces[0]), alone=len(entries) == 1):
            raise ValueError(doubt)
        else:
            names.append(name)
    return names


def infer_player(name: Name, line_up: Sequence[Name]) -> Player:
    """The player meant by a line-up that does not say who is real. Only a reader of such text may guess.

    Two or more names from the made-up elevens are taken to be made up. A single Skipper is somebody's name.
    """
    real = [batter for batter in line_up if batter not in _MADE_UP]
    return with_people(name, line_up, real if len(line_up) - len(real) > 1 else line_up)


@lru_cache(256)
def write_line_up(*names: str) -> str:
    return f"[{', '.join(name if _reads_back_bare(name) else _quoted(name) for name in names)}]"


def _entries(text: str) -> Iterator[list[str]]:
    """The quoted and bare pieces between one separator and the next, less any bullet or list number."""
    pieces: list[str] = []
    separators = []  # the one after each entry
    for piece in _PIECE.finditer(f"{text}\n"):
        if piece["quoted"]:
            pieces.append(piece["quoted"])
        elif piece["bare"] and (bare := _BULLET.sub("", piece["bare"].lstrip()).rstrip()):
            pieces.append(bare)
        elif piece["comment"] and piece["comment"][1:2].isdigit():
            raise ValueError("# starts a comment, so leave out a shirt number or quote the name")
        elif piece["separator"] and pieces:
            separators.append(piece["separator"])
            yield pieces
            pieces = []
    if len(set(separators[:-1])) > 1:
        raise ValueError("put the same separator between all the names, and quote a name that has one")


def _doubt(name: str, alone: bool) -> str:
    """Why a bare name may not be what was meant, or nothing."""
    if name[0] in _OTHER_QUOTES:
        return "a name is quoted with double quotes, or needs none"
    if name.isdigit():
        return "leave out the numbers, or put double quotes around one that is really a name"
    several_words = len(name.split()) > 2 or (" " in name and len(name) > LONGEST_NAME)
    if _JOINED.search(name) or (alone and several_words):
        return "put commas between names, or double quotes around what is really one name"
    return ""


def _reads_back_bare(name: str) -> bool:
    is_plain = re.fullmatch(_BARE_BATTER, name) and name == name.strip() and not _BULLET.match(name)
    return bool(is_plain) and not _doubt(name, alone=True)


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
