"""The records that a ball has just broken."""

from enum import Enum, auto

from .credit import credit, stood_in_for
from .records import Records
from .sheet import Sheet

LOWEST_MARK = 9  # no score is cheered before double figures, however low the last best was


class Best(Enum):
    SCORE = auto()  # of anybody
    OWN_SCORE = auto()
    CHASE = auto()
    TOTAL = auto()


def bests(records: Records, sheet: Sheet) -> list[Best]:
    """The records broken by the last ball of a match that they do not yet count."""
    match, game = sheet.match, sheet.match.rules.game
    if not (match.ball and match.before and sheet.counts_for_bests):
        return []
    *earlier, innings = match.innings[: len(match.before.innings)]
    broken = _scores_beaten(records, sheet)
    if match.rules.solo or game not in records.highest:
        return broken
    totals = []
    chased = match.result and match.result.by == "wickets"
    if chased and game in records.chases and innings.runs > records.chases[game].total.runs:
        totals.append(Best.CHASE)
    highest = max([records.highest[game].total.runs, *(first.runs for first in earlier)])
    if innings.runs - match.ball.runs <= highest < innings.runs:
        totals.append(Best.TOTAL)
    return broken + totals if totals and innings.side not in stood_in_for(credit(sheet)[0]) else broken


def _scores_beaten(records: Records, sheet: Sheet) -> list[Best]:
    match, batter, game = sheet.match, sheet.match.faced_by, sheet.match.rules.game
    if not (match.ball and match.ball.hit and match.before and batter and game in records.top_scores):
        return []
    _, record, _ = records.top_scores[game]
    own_best = records.career(match.before.in_charge(match.before.batting), game).highest
    if batter.runs <= (own_best[0] if own_best else record):
        return []  # as on most balls, which spares each frame a walk through the match
    *earlier, latest = credit(sheet)[0]
    if not latest.by.is_ours:
        return []
    had = latest.runs - match.ball.hit
    if (
        had
        <= max([LOWEST_MARK, record, *(score.runs for score in earlier if score.by.is_ours)])
        < latest.runs
    ):
        return [Best.SCORE]
    today = (score.runs for score in earlier if score.by == latest.by)
    return (
        [Best.OWN_SCORE] if own_best and had <= max([LOWEST_MARK, own_best[0], *today]) < latest.runs else []
    )
