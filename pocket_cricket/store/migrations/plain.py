"""What the migrations share: a saved match's notation, taken apart as text."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.name_notation import QUOTED, read_name
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import MADE_UP_ELEVENS

Fields = dict[str, Any]

SIDES = {"home": "Lions", "away": "Roos"}  # with the names that they had by default
ELEVENS = {side.spelt: list(eleven) for side, eleven in MADE_UP_ELEVENS.items()}
_MADE_UP = {name for eleven in ELEVENS.values() for name in eleven}
_LINE_UP = re.compile(rf' ([a-z]+batters|[a-z]+people)=(\[(?:{QUOTED}|[^]"])*\])')
_OPTION = re.compile(rf" ([a-z]+)=({QUOTED}|\S+)")


class Written(NamedTuple):
    """A match as every release has written it: the game, the options and the moves, with single spaces."""

    game: str
    options: dict[str, str]
    moves: list[str]

    @classmethod
    def of(cls, text: str) -> "Written":
        game, options = text.partition(" ")[0], {}
        end = len(game)
        while option := _LINE_UP.match(text, end) or _OPTION.match(text, end):
            options[option[1]], end = option[2], option.end()
        return cls(game, options, text[end:].split())

    def name(self, side: str) -> Name:
        return Name(read_name(self.options.get(side, SIDES[side])))

    def line_up(self, side: str, of: str = "batters") -> list[str]:
        inside = self.options.get(f"{side}{of}", "[]")[1:-1]
        return [read_name(name) for name in re.findall(rf"{QUOTED}|[^ ,][^,]*", inside)]

    def __str__(self) -> str:
        return " ".join([self.game, *(f"{key}={value}" for key, value in self.options.items()), *self.moves])


def movers_by_side(text: str, movers: str) -> Iterator[dict[str, str]]:
    """For each move, the letter of whoever made it for each side. This replays the match."""
    for (before, _), letters in zip(scorebook.steps(notation.read(text)), movers.split(), strict=True):
        yield dict(zip(before.to_move, letters, strict=True))


def real_people(line_up: Iterable[Name]) -> list[Name]:
    """Before format 5, two or more names from the made-up elevens were taken to be made up."""
    names = list(line_up)
    real = [name for name in names if name not in _MADE_UP]
    return real if len(names) - len(real) > 1 else names
