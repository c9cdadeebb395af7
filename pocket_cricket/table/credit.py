"""Gives each run and wicket to whoever played that ball, which may be the computer standing in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind
from pocket_cricket.engine.rules import Side

from .sheet import Mover, Sheet

GUEST = Name("Guest")  # whoever has taken the computer's own seat


class Maker(NamedTuple):
    name: Name
    side: Side
    is_ours: bool  # a known person at this device, who has a record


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
        is_own_side = batter.name == before.in_charge(batter.side)
        score = scores.get(visit) or Score(batter, (is_own_side and after.faced_by.name) or batter.name)
        if ball.hit:
            scores.pop(visit, None)
        scores[visit] = score._replace(
            runs=score.runs + ball.hit, balls=score.balls + 1, out=bool(ball.wicket)
        )
        spell = spells.get(bowler) or Spell(bowler)
        spells[bowler] = Spell(bowler, spell.wickets + ball.is_bowlers_wicket, spell.runs + ball.runs)
    return list(scores.values()), list(spells.values())


def top_score(scores: Iterable[Score]) -> Score | None:
    """Of equals, the quicker. None until somebody has scored."""
    return max((score for score in scores if score.runs), key=lambda it: (it.runs, -it.balls), default=None)


def helped(sheet: Sheet, scores: Iterable[Score]) -> list[Side]:
    """The sides for which somebody else has batted, so that their totals are nobody's."""
    players = {side: sheet.match.rules.player(side) for side in Side}
    makers = {score.by for score in scores}
    return sorted(
        {by.side for by in makers if by.name not in (players[by.side].name, *players[by.side].people)}
    )


def player_of_the_series(series: Iterable[Sheet]) -> tuple[Name, int, int] | None:
    """Who did most, with their runs and wickets. A wicket is worth the series' average runs for one."""
    runs: Counter[Name] = Counter()
    wickets: Counter[Name] = Counter()
    for scores, spells in map(credit, series):
        for score in scores:
            runs[score.by.name] += score.runs
        for spell in spells:
            wickets[spell.by.name] += spell.wickets
    worth = max(1.0, runs.total() / max(1, wickets.total()))
    best = max((*runs, *wickets), key=lambda name: runs[name] + worth * wickets[name], default=None)
    return (best, runs[best], wickets[best]) if best else None


def _maker(sheet: Sheet, before: Match, side: Side, by_computer: bool) -> Maker:
    if by_computer:
        return Maker(sheet.level_for(side).billing, side, is_ours=False)
    if before.rules.player(side).kind is Kind.COMPUTER:
        return Maker(GUEST, side, is_ours=False)
    return Maker(before.in_charge(side), side, is_ours=side is not sheet.remote)
