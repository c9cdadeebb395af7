"""Puts names into wordings, ever shorter, for `Frame.text` to choose the first that fits."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.phrases import before_a_figure

from .fonts import SMALL
from .frame import Wording


def naming(wording: Wording, *names: Name, among: Iterable[Name] = ()) -> list[str]:
    """Each wording with its names whole, then the last wording again as the longest name is cut down.

    No form of a name could be taken for another of `names`, or for one of those that it is `among`.
    """
    wordings = (wording,) if isinstance(wording, str) else tuple(wording)
    company = (*names, *among)
    return list(_filled_in(wordings, tuple([name.short_forms(company, SMALL.spell) for name in names])))


@lru_cache(256)
def _filled_in(wordings: tuple[str, ...], forms: tuple[tuple[str, ...], ...]) -> list[str]:
    whole = [_fill(each, [form[0] for form in forms]) for each in wordings]
    rooms = sorted({len(cut) for form in forms for cut in form[1:]}, reverse=True)
    return whole + [_fill(wordings[-1], [_within(room, form) for form in forms]) for room in rooms]


def _fill(wording: str, names: list[str]) -> str:
    places = re.findall(r"\{\}( [0-9])?", wording)
    return wording.format(
        *(before_a_figure(name) if figure else name for name, figure in zip(names, places, strict=True))
    )


def _within(room: int, forms: tuple[str, ...]) -> str:
    return next((form for form in forms if len(form) <= room), forms[-1])
