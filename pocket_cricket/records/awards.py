"""The player of a series."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from pocket_cricket.contests.base import Counts
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.credit import credit
from pocket_cricket.table.scoresheet import Scoresheet


class Award(NamedTuple):
    name: Name
    runs: int
    wickets: int


def players_of_the_series(series: Iterable[Scoresheet]) -> list[Award]:
    """Who did most for their share of a side: several if they are level, and nobody unless a team played.

    A wicket is worth the series' average runs for one. One of a team of three has a third of the chances.
    """
    runs: Counter[Name] = Counter()
    wickets: Counter[Name] = Counter()
    team_size: dict[Name, int] = {}
    for sheet in series:
        if Counts.CAREERS not in sheet.counts_towards:
            continue
        scores, spells, _ = credit(sheet, with_the_computer=True)
        for score in scores:
            runs[score.name] += score.runs
        for spell in spells:
            wickets[spell.name] += spell.wickets
        for side in Side:
            members = sheet.match.rules.player(side).members
            team_size |= dict.fromkeys(members, len(members))
    if not team_size:
        return []
    worth = max(Fraction(1), Fraction(runs.total(), max(1, wickets.total())))
    merit = {
        name: (runs[name] + worth * wickets[name]) * team_size.get(name, 1) for name in (*runs, *wickets)
    }
    best = max(merit.values(), default=None)
    return [Award(name, runs[name], wickets[name]) for name in merit if merit[name] == best]
