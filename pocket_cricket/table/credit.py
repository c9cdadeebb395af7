"""Gives each run and wicket to whoever played that ball, which may be the computer standing in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.engine.rules import Side

from .sheet import Mover, Sheet

GUEST = Name("Guest")  # whoever has taken the computer's own seat


class Maker(NamedTuple):
    name: Name
    side: Side
    is_ours: bool  # a known person at this device, who has a record
    stands_in: bool  # the computer for a person, or a person for the computer


class Score(NamedTuple):
    """What one player made in one visit to the crease."""

    by: Maker
    billed: Name  # as the commentary has it, which may be a made-up batter
    runs: int = 0
    balls: int = 0
    out: bool = False


class Spell(NamedTuple):
    """What one player took and gave away in one innings."""

    by: Maker
    wickets: int = 0
    runs: int = 0


def credit(sheet: Sheet) -> tuple[list[Score], list[Spell]]:
    """The scores, in the order in which they were reached, and the spells."""
    scores: dict[tuple[Maker, int], Score] = {}
    spells: dict[Maker, Spell] = {}
    for (before, after), movers, seat in zip(
        scorebook.steps(sheet.match), sheet.movers_by_side(), sheet.seats, strict=True
    ):
        if not (after.ball and after.faced_by):
            continue
        ball, sides = after.ball, (before.batting, before.batting.other)
        batter, bowler = (
            _maker(sheet, before, side, movers[side] is Mover.COMPUTER if side in movers else seat is side)
            for side in sides
        )
        visit = batter, after.faced_by.number
        billed = batter.name if batter.stands_in else after.faced_by.name or batter.name
        score = scores.get(visit) or Score(batter, billed)
        if ball.hit:
            scores.pop(visit, None)
        scores[visit] = score._replace(
            runs=score.runs + ball.hit, balls=score.balls + 1, out=bool(ball.wicket)
        )
        spell = spells.get(bowler) or Spell(bowler)
        spells[bowler] = Spell(bowler, spell.wickets + ball.is_bowlers_wicket, spell.runs + ball.runs)
    return list(scores.values()), list(spells.values())


def top_score(scores: Iterable[Score]) -> Score | None:
    """The highest score, and of equals the quicker. None until somebody has scored."""
    return max((score for score in scores if score.runs), key=lambda it: (it.runs, -it.balls), default=None)


def stood_in_for(scores: Iterable[Score]) -> list[Side]:
    """The sides for which a stand-in has batted, so that their totals are nobody's."""
    return sorted({score.by.side for score in scores if score.by.stands_in})


def player_of_the_series(series: Iterable[Sheet]) -> tuple[Name, int, int] | None:
    """Who did most for their share of a side, with their runs and wickets.

    A wicket is worth the series' average runs for one. One of a team of three has a third of the chances.
    """
    runs: Counter[Name] = Counter()
    wickets: Counter[Name] = Counter()
    team_size: dict[Name, int] = {}
    for sheet in series:
        scores, spells = credit(sheet)
        for score in scores:
            runs[score.by.name] += score.runs
        for spell in spells:
            wickets[spell.by.name] += spell.wickets
        for side in Side:
            people = sheet.match.rules.player(side).people
            team_size |= dict.fromkeys(people, len(people))
    worth = max(1.0, runs.total() / max(1, wickets.total()))
    merit = {
        name: (runs[name] + worth * wickets[name]) * team_size.get(name, 1) for name in (*runs, *wickets)
    }
    best = max(merit, key=merit.__getitem__, default=None)
    return (best, runs[best], wickets[best]) if best else None


def _maker(sheet: Sheet, before: Match, side: Side, by_computer: bool) -> Maker:
    is_computers_side = side is before.rules.computer
    if by_computer:
        name = before.rules.name(side) if is_computers_side else TEST_XI
        return Maker(name, side, is_ours=False, stands_in=not is_computers_side)
    if is_computers_side:
        return Maker(GUEST, side, is_ours=False, stands_in=True)
    return Maker(before.in_charge(side), side, is_ours=side is not sheet.remote, stands_in=False)
