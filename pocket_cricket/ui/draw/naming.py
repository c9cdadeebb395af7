"""Puts names into wordings, ever shorter, for `Frame.text` to choose the first that fits."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pocket_cricket.engine.names import Name, short_forms
from pocket_cricket.engine.phrases import before_a_figure

from .fonts import SMALL
from .frame import Wording

_PLACE = re.compile(r"\{\}( [0-9])?")  # for a name, with any figure that follows it


def naming(wording: Wording, *names: Name, among: Iterable[Name] = ()) -> list[str]:
    """Each wording with its names whole, then the last wording again as the longest name is cut down.

    No form of a name could be taken for another of `names`, or for one of those that it is `among`.
    """
    wordings = (wording,) if isinstance(wording, str) else tuple(wording)
    company = tuple([name.spelt for name in (*names, *among)])
    forms = tuple([short_forms(name.spelt, company, SMALL.spell) for name in names])
    return list(_filled_in(wordings, forms))


@lru_cache(256)
def _filled_in(wordings: tuple[str, ...], forms: tuple[tuple[str, ...], ...]) -> list[str]:
    whole = [[form[0] for form in forms]]
    ways = [*((wording, whole) for wording in wordings), (wordings[-1], _ever_shorter(forms))]
    return [text for wording, name_lists in ways for text in _fill(wording, name_lists)]


@lru_cache(4096)  # as many as `short_forms` keeps
def _ever_shorter(forms: tuple[tuple[str, ...], ...]) -> list[list[str]]:
    rooms = sorted({len(cut) for form in forms for cut in form[1:]}, reverse=True)
    return [[_within(room, form) for form in forms] for room in rooms]


def _fill(wording: str, name_lists: list[list[str]]) -> list[str]:
    """The wording with each list of names in turn."""
    figures = _PLACE.findall(wording)
    if any(figures):
        name_lists = [
            [before_a_figure(name) if figure else name for name, figure in zip(names, figures, strict=True)]
            for names in name_lists
        ]
    return [wording.format(*names) for names in name_lists]


def _within(room: int, forms: tuple[str, ...]) -> str:
    return next((form for form in forms if len(form) <= room), forms[-1])
