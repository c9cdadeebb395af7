"""The names that are on offer."""

from pocket_cricket.engine.sides import COUNTRIES

FAMILY = ("Mum", "Dad", "Gran", "Grandad")
PEOPLE = (*FAMILY, "Big Sis", "Big Bro", "Wee Sis", "Wee Bro", "Auntie", "Uncle", "Champ", "Ace")
FIRST_SIDES = ("Lions", "Roos", *FAMILY)
SIDES = (*FIRST_SIDES, *COUNTRIES)


def distinct(*names: str) -> tuple[str, ...]:
    """Each once, whatever its letter case."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return tuple(first.values())
