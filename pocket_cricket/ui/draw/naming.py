"""Puts names into wordings, ever shorter, for `Frame.text` to choose the first that fits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pocket_cricket.engine.names import Name, short_forms
from pocket_cricket.engine.phrases import before_a_figure

from .fonts import SMALL

_PLACE = re.compile(r"\{\}( [0-9])?")  # for a name, with any figure that follows it


def naming(wording: str | Iterable[str], *names: Name, among: Iterable[Name] = ()) -> "Named":
    """Each wording with its names whole, then the last wording again as the longest name is cut down.

    No form of a name could be taken for another of `names`, or for one of those that it is `among`.
    """
    wordings = (wording,) if isinstance(wording, str) else tuple(wording)
    return Named(wordings, tuple([name.spelt for name in names]), tuple([name.spelt for name in among]))


@dataclass(unsafe_hash=True, slots=True)
class Named:
    """Wordings that are worked out only when they are read.

    Most never are, since this is part of the key under which their line is cached. So it holds spellings:
    two `Name`s that differ in letter case are equal.
    """

    wordings: tuple[str, ...]
    names: tuple[str, ...]
    among: tuple[str, ...]

    @property
    def whole(self) -> str:
        """The first wording, with no name cut down."""
        return next(iter(self))

    def __iter__(self) -> Iterator[str]:
        forms = [short_forms(name, self.names + self.among, SMALL.spell) for name in self.names]
        for wording in self.wordings:
            yield _fill(wording, [form[0] for form in forms])
        for room in sorted({len(cut) for form in forms for cut in form[1:]}, reverse=True):
            yield _fill(self.wordings[-1], [_within(room, form) for form in forms])


def _fill(wording: str, names: list[str]) -> str:
    places = zip(names, _PLACE.findall(wording), strict=False)  # a wording may leave the names out
    return wording.format(*(before_a_figure(name) if figure else name for name, figure in places))


def _within(room: int, forms: tuple[str, ...]) -> str:
    return next((form for form in forms if len(form) <= room), forms[-1])
