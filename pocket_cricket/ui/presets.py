"""The names that are on offer."""

FAMILY = ("Mum", "Dad", "Gran", "Grandad")
PEOPLE = (*FAMILY, "Big Sis", "Big Bro", "Wee Sis", "Wee Bro", "Auntie", "Uncle", "Champ", "Ace")
COUNTRIES = (
    *("England", "Australia", "India", "Pakistan", "Kiwis", "Proteas", "Windies"),
    *("Sri Lanka", "Bangladesh", "Afghanistan", "Ireland", "Zimbabwe"),
)
SIDES = ("Lions", "Roos", *FAMILY, *COUNTRIES)


def distinct(*names: str) -> tuple[str, ...]:
    """Each once, whatever its letter case."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return tuple(first.values())
