"""Puts names into wordings, ever shorter, for `Frame.text` to choose the first that fits."""

from collections.abc import Iterable
from functools import lru_cache

from pocket_cricket.engine.names import Name, short_forms
from pocket_cricket.engine.phrases import before_a_figure

from .fonts import SMALL
from .frame import Wording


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
    whole = [_fill(each, [form[0] for form in forms]) for each in wordings]
    return whole + [_fill(wordings[-1], names) for names in _ever_shorter(forms)]


@lru_cache(4096)
def _ever_shorter(forms: tuple[tuple[str, ...], ...]) -> list[list[str]]:
    rooms = sorted({len(cut) for form in forms for cut in form[1:]}, reverse=True)
    return [[_within(room, form) for form in forms] for room in rooms]


def _fill(wording: str, names: list[str]) -> str:
    text, *pieces = wording.split("{}")
    for name, piece in zip(names, pieces, strict=True):
        is_figure_next = piece[:1] == " " and piece[1:2].isdigit()
        text += (before_a_figure(name) if is_figure_next else name) + piece
    return text


def _within(room: int, forms: tuple[str, ...]) -> str:
    return next((form for form in forms if len(form) <= room), forms[-1])
