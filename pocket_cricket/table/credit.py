"""Gives each run and wicket to the person who played that ball. A stand-in's are nobody's."""

from typing import NamedTuple

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side

from .scoresheet import Scoresheet


class Score(NamedTuple):
    """What one person made in one visit to the crease."""

    name: Name
    runs: int = 0
    outs: int = 0  # more than one only in a solo innings


class Spell(NamedTuple):
    """What one person took and gave away in one innings."""

    name: Name
    wickets: int = 0
    runs: int = 0


class Credit(NamedTuple):
    scores: list[Score]  # in the order in which they were reached
    spells: list[Spell]
    stood_in_for: list[Side]  # the sides for which a stand-in has batted, so that their totals are nobody's


def credit(sheet: Scoresheet, with_the_computer: bool = False) -> Credit:
    """The figures of the people at this device, and `with_the_computer`, of its own side too."""
    scores: dict[tuple[Side, int], Score] = {}
    spells: dict[tuple[Side, Name], Spell] = {}
    sides = set(Side) if with_the_computer else sheet.own_sides
    stand_ins, stood_in_for = sheet.stand_ins(), set()
    for before, after in scorebook.steps(sheet.match):
        if not (after.ball and after.faced_by):
            continue
        ball, batting, bowling = after.ball, before.batting, before.batting.other
        if (after.move_count, batting) in stand_ins:
            stood_in_for.add(batting)
        elif batting in sides:
            visit = batting, after.faced_by.number
            score = scores.get(visit) or Score(before.in_charge(batting))
            if ball.hit:
                scores.pop(visit, None)
            scores[visit] = Score(
                score.name, score.runs + after.runs_to_the_batter, score.outs + bool(ball.wicket)
            )
        if bowling in sides and (after.move_count, bowling) not in stand_ins:
            name, wickets, runs = spells.get((bowling, before.bowler)) or Spell(before.bowler)
            spells[bowling, name] = Spell(name, wickets + ball.is_bowlers_wicket, runs + ball.runs)
    return Credit(list(scores.values()), list(spells.values()), sorted(stood_in_for))
