"""The names that are on offer."""

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import COUNTRIES, LIONS, ROOS

FAMILY = tuple(map(Name, ("Mum", "Dad", "Gran", "Grandad")))
PEOPLE = (
    *FAMILY,
    *map(Name, ("Big Sis", "Big Bro", "Wee Sis", "Wee Bro", "Auntie", "Uncle", "Champ", "Ace")),
)
FIRST_SIDES = (LIONS, ROOS, *FAMILY)
SIDES = (*FIRST_SIDES, *COUNTRIES)
