"""The records that a ball has just broken."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.contests.base import Counts
from pocket_cricket.engine.names import Name

from .credit import credit
from .scoresheet import Scoresheet

LOWEST_MARK = 9  # no score is cheered before double figures, however low the last best was


class Best(Enum):
    """A record that a ball has broken."""

    SCORE = auto()  # of anybody
    OWN_SCORE = auto()
    CHASE = auto()
    TOTAL = auto()


class Marks(NamedTuple):
    """The runs to beat in one match, where there is a record."""

    score: int | None = None
    own_scores: Mapping[Name, int] = {}
    chase: int | None = None
    total: int | None = None


def bests(marks: Marks, sheet: Scoresheet) -> list[Best]:
    """The records broken by the match's last ball."""
    broken = [*_scores_beaten(marks, sheet), *_totals_beaten(marks, sheet)]
    return broken if broken and Counts.BESTS in sheet.counts_towards else []


def _totals_beaten(marks: Marks, sheet: Scoresheet) -> list[Best]:
    match = sheet.match
    if not (match.ball and match.before) or marks.total is None:
        return []
    *earlier, innings = match.innings[: len(match.before.innings)]
    broken = []
    if (
        match.result
        and match.result.by == "wickets"
        and marks.chase is not None
        and innings.runs > marks.chase
    ):
        broken.append(Best.CHASE)
    highest = max([marks.total, *(first.runs for first in earlier)])
    if innings.runs - match.ball.runs <= highest < innings.runs:
        broken.append(Best.TOTAL)
    return broken if broken and innings.side not in credit(sheet).stood_in_for else []


def _scores_beaten(marks: Marks, sheet: Scoresheet) -> list[Best]:
    match, batter = sheet.match, sheet.match.faced_by
    if not (match.ball and match.ball.hit and match.before and batter) or marks.score is None:
        return []
    side = match.before.batting
    own_best = marks.own_scores.get(match.before.in_charge(side))
    if batter.runs <= (marks.score if own_best is None else own_best):
        return []  # as on most balls, which spares each a walk through the match
    if side not in sheet.own_sides or (match.move_count, side) in sheet.stand_ins():
        return []
    *earlier, latest = credit(sheet).scores
    had = latest.runs - match.ball.hit
    if had <= max([LOWEST_MARK, marks.score, *(score.runs for score in earlier)]) < latest.runs:
        return [Best.SCORE]
    today = (score.runs for score in earlier if score.name == latest.name)
    is_own_best = own_best is not None and had <= max([LOWEST_MARK, own_best, *today]) < latest.runs
    return [Best.OWN_SCORE] if is_own_best else []
