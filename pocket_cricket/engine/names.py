"""A name: how it is spelt, how it compares and how it shortens. No other module decides any of these."""

import unicodedata
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from itertools import chain, count

LONGEST_NAME = 12
JOINERS = "\u200c\u200d"  # unprintable alone, but part of the spelling in many scripts
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # classed as letters or symbols, but blank
ELEVEN = " XI"


class BadName(ValueError):
    """A text that cannot be a name. The message gives the cause."""


class Name:
    """Two names are equal if they differ only in letter case or in the style of an apostrophe."""

    __slots__ = ("key", "spelt")

    def __init__(self, spelt: str) -> None:
        if not spelt.strip():
            raise BadName("a name cannot be blank")
        if len(spelt) > LONGEST_NAME:
            raise BadName(f"a name has at most {LONGEST_NAME} characters")
        if not spelt.isprintable() and not all(letter.isprintable() or letter in JOINERS for letter in spelt):
            raise BadName("a name cannot hold a character that does not print")
        self.spelt = spelt
        # Turkish pairs I with a dotless i, and i with a dotted I. All four count as one letter here.
        self.key = self.case_folded.replace("\u0131", "i").replace("i\u0307", "i").replace("\u2019", "'")

    @classmethod
    def typed(cls, text: str) -> "Name":
        """The name that somebody meant by typing `text`."""
        name = cls(plainly_spelt(text.strip()))
        if not any(unicodedata.category(c)[0] in "LNPS" and c not in FILLERS for c in name.spelt):
            raise BadName("a name needs something that can be seen")
        return name

    @property
    def case_folded(self) -> str:
        """Unicode's own folding, which a server's saved phones are filed under."""
        return self.spelt.casefold()

    @property
    def last_word(self) -> str:
        """What a character is called for short: Sam for Slogger Sam, and Test for Test XI."""
        return self.spelt.removesuffix(ELEVEN).split()[-1]

    def apart_from(self, taken: Container["Name"]) -> "Name":
        """This name, with a number after it if it is taken: Mum 2."""
        numbered = (Name(f"{self.spelt[: LONGEST_NAME - len(f' {n}')].rstrip()} {n}") for n in count(2))
        return next(name for name in chain([self], numbered) if name not in taken)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Name) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.spelt

    def __repr__(self) -> str:
        return f"Name({self.spelt!r})"


def plainly_spelt(text: str) -> str:
    """A text with its accents and spaces in one form, since editors differ in how they write them."""
    if len(text) > 4 * LONGEST_NAME:  # too long to be a name, and very slow to normalise
        return text
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def quote(word: str, longest: int = 40) -> str:
    """Somebody's word, made safe and short enough for a one-line message."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in word[:longest])
    return f"{shown}..." if len(word) > longest else shown


def distinct(*names: Name) -> tuple[Name, ...]:
    """Each name once, in its first spelling."""
    return tuple(dict.fromkeys(names))


@lru_cache(4096)  # enough for a full server. A handheld never has that many to keep.
def short_forms(spelt: str, company: tuple[str, ...], spell: Callable[[str], str]) -> tuple[str, ...]:
    """Ways to draw a name, the whole first, of which none could be taken for another in `company`.

    Alexander becomes Alexan., or beside Alexandra Alex.er, or if no letters will do, Alex#1.
    `spell` gives a text in the letters that will be drawn.
    """
    text = spell(spelt).strip()
    others = {Name(other): other for other in company if Name(other) != Name(spelt)}.values()
    others_look = {other: _look(spell(other).strip()) for other in others}
    same_initial = [other for other, look in others_look.items() if look[:1] == _look(text)[:1]]
    number = f"#{sorted([spelt, *same_initial]).index(spelt) + 1}"

    def could_be_another(head: str, tail: str) -> bool:
        start, end = _look(head), _look(tail)
        return any(look.startswith(start) and look.endswith(end) for look in others_look.values())

    suffix = f" {number}" if _look(text) in others_look.values() else ""
    forms = [spelt + suffix]
    shortest = 2 + len(ELEVEN) if text.endswith(ELEVEN) else 2
    for letters in reversed(range(shortest, len(text + suffix))):
        cuts = (f"{head}.{tail}" for head, tail in _cuts(text, letters) if not could_be_another(head, tail))
        forms.append(next(cuts, text[: max(1, letters - len(number))].rstrip() + number))
    return tuple(dict.fromkeys(forms))


def _cuts(text: str, room: int) -> Iterator[tuple[str, str]]:
    """The beginnings and endings that could stand for `text`, the best first. A team keeps its XI."""
    for ending in (len(ELEVEN),) if text.endswith(ELEVEN) else (0, 2, 1, 3):
        if 1 <= room - 1 - ending < len(text) - ending:
            yield text[: room - 1 - ending].rstrip(" '") or text[0], text[len(text) - ending :]


def _look(text: str) -> str:
    """What tells one drawn text from another. The bold fonts draw I and l alike."""
    return text.replace("I", "l").casefold()
