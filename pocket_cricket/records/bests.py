"""The records that a ball has just broken."""

from pocket_cricket.contests.base import Counts
from pocket_cricket.table.beats import Best
from pocket_cricket.table.sheet import Sheet

from .credit import credit
from .records import Records

LOWEST_MARK = 9  # no score is cheered before double figures, however low the last best was


def bests(records: Records, sheet: Sheet) -> list[Best]:
    """The records broken by the last ball of a match that they do not yet count."""
    broken = [*_scores_beaten(records, sheet), *_totals_beaten(records, sheet)]
    return broken if broken and Counts.BESTS in sheet.counts_towards else []


def _totals_beaten(records: Records, sheet: Sheet) -> list[Best]:
    match, game = sheet.match, sheet.match.rules.game
    if not (match.ball and match.before and game in records.highest):
        return []
    *earlier, innings = match.innings[: len(match.before.innings)]
    broken = []
    chased = match.result and match.result.by == "wickets"
    if chased and game in records.chases and innings.runs > records.chases[game].total.runs:
        broken.append(Best.CHASE)
    highest = max([records.highest[game].total.runs, *(first.runs for first in earlier)])
    if innings.runs - match.ball.runs <= highest < innings.runs:
        broken.append(Best.TOTAL)
    return broken if broken and innings.side not in credit(sheet).stood_in_for else []


def _scores_beaten(records: Records, sheet: Sheet) -> list[Best]:
    match, batter, game = sheet.match, sheet.match.faced_by, sheet.match.rules.game
    if not (match.ball and match.ball.hit and match.before and batter and game in records.top_scores):
        return []
    side = match.before.batting
    _, record, _ = records.top_scores[game]
    own_best = records.career(match.before.in_charge(side), game).highest
    if batter.runs <= (own_best[0] if own_best else record):
        return []  # as on most balls, which spares each a walk through the match
    if side not in sheet.own_sides or (match.move_count, side) in sheet.stand_ins():
        return []
    *earlier, latest = credit(sheet).scores
    had = latest.runs - match.ball.hit
    if had <= max([LOWEST_MARK, record, *(score.runs for score in earlier)]) < latest.runs:
        return [Best.SCORE]
    today = (score.runs for score in earlier if score.name == latest.name)
    return (
        [Best.OWN_SCORE] if own_best and had <= max([LOWEST_MARK, own_best[0], *today]) < latest.runs else []
    )
