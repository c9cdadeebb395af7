"""What finished matches add up to, and the balls that beat it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total

from .sheet import Sheet
from .summary import Score, Summary, own_scores


class Tally(NamedTuple):
    won: int = 0
    lost: int = 0
    tied: int = 0

    def after(self, result: Result, side: Side) -> "Tally":
        winner = result.winner
        return Tally(
            self.won + (winner is side), self.lost + (winner is side.other), self.tied + (not winner)
        )


class Career(NamedTuple):
    runs: int
    outs: int
    highest: Score

    @property
    def average(self) -> float | None:
        return self.runs / self.outs if self.outs else None


class Mark(NamedTuple):
    """A total to beat."""

    total: Total
    rules: Rules


class Best(Enum):
    SCORE = auto()  # of anybody
    OWN_SCORE = auto()
    CHASE = auto()
    TOTAL = auto()


@dataclass
class Records:
    """One name in another letter case is one player: keys are folded, and `spelt` has each as last used."""

    spelt: dict[str, str] = field(default_factory=dict)
    rivalries: dict[tuple[str, str], Tally] = field(default_factory=dict)  # for the first of the two
    levels: dict[tuple[str, Game, Level], Tally] = field(default_factory=dict)
    careers: dict[tuple[str, Game], Career] = field(default_factory=dict)
    highest: dict[Game, Mark] = field(default_factory=dict)
    chases: dict[Game, Mark] = field(default_factory=dict)
    # The matches of the latest Urn, by game and by whether the dice are real.
    urns: dict[tuple[Game, bool], tuple[int, ...]] = field(default_factory=dict)

    def plus(self, match: Summary) -> "Records":
        """A copy of these records with one more match."""
        records = Records(**{name: table.copy() for name, table in vars(self).items()})
        records.add(match)
        return records

    def add(self, match: Summary) -> None:
        """Count a match. Add the oldest first, since a record belongs to whoever got there first."""
        rules, result = match.rules, match.result
        if match.series:
            self._add_to_urn(match, match.series)
        if result is None:
            return
        if match.computer is None:
            (one, side), (other, _) = sorted((self._key(rules.name(side)), side) for side in Side)
            self.rivalries[one, other] = self.rivalries.get((one, other), Tally()).after(result, side)
        elif match.level:
            key = self._key(rules.name(match.computer.other)), rules.game, match.level
            self.levels[key] = self.levels.get(key, Tally()).after(result, match.computer.other)
        for score in match.scores:
            self._add_score(score, rules.game)
        for total in match.totals:
            _raise_mark(self.highest, Mark(total, rules))
        if result.by == "wickets":
            _raise_mark(self.chases, Mark(match.totals[1], rules))

    def against(self, level: Level, rules: Rules, side: Side) -> Tally:
        return self.levels.get((rules.name(side).casefold(), rules.game, level), Tally())

    def highest_score(self, game: Game) -> Score | None:
        scores = [career.highest for (_, played), career in self.careers.items() if played is game]
        return max(scores, key=lambda score: score.runs, default=None)

    def beaten_by(self, sheet: Sheet) -> list[Best]:
        """By the last ball of a match that has not been added. With nothing to beat, nothing is a best."""
        match, game = sheet.match, sheet.match.rules.game
        if not (match.ball and match.before and game in self.highest):
            return []
        bests = self._scores_beaten(sheet)
        *earlier, innings = match.innings[: len(match.before.innings)]
        chased = match.result and match.result.by == "wickets"
        if chased and game in self.chases and innings.runs > self.chases[game].total.runs:
            bests.append(Best.CHASE)
        highest = max([self.highest[game].total.runs, *(first.runs for first in earlier)])
        if innings.runs - match.ball.runs <= highest < innings.runs:
            bests.append(Best.TOTAL)
        return bests

    def _scores_beaten(self, sheet: Sheet) -> list[Best]:
        match, batter, game = sheet.match, sheet.match.faced_by, sheet.match.rules.game
        record = self.highest_score(game)
        if not (record and match.ball and match.ball.hit and batter and batter.name):
            return []
        name, had = batter.name.casefold(), batter.runs - match.ball.hit
        career = self.careers.get((name, game))
        if batter.runs <= (career.highest if career else record).runs:
            return []  # as on most balls, which spares each frame a walk through the match
        others, own = own_scores(sheet), Score(batter.name, batter.runs, out=False)
        if own not in others:
            return []
        others.remove(own)
        if had <= max(score.runs for score in (record, *others)) < batter.runs:
            return [Best.SCORE]
        today = [score for score in others if score.name.casefold() == name]
        if career and had <= max(score.runs for score in (career.highest, *today)) < batter.runs:
            return [Best.OWN_SCORE]
        return []

    def _add_to_urn(self, match: Summary, series: int) -> None:
        key = match.rules.game, match.real_dice
        latest = self.urns.get(key, (0,))
        if series >= latest[0]:
            earlier = latest if series == latest[0] else (series,)
            self.urns[key] = tuple(sorted({*earlier, match.id}))

    def _add_score(self, score: Score, game: Game) -> None:
        key = self._key(score.name), game
        runs, outs, highest = self.careers.get(key) or (0, 0, score)
        if (score.runs, not score.out) > (highest.runs, not highest.out):
            highest = score
        self.careers[key] = Career(runs + score.runs, outs + score.out, highest)

    def _key(self, name: str) -> str:
        self.spelt[key := name.casefold()] = name
        return key


def _raise_mark(marks: dict[Game, Mark], mark: Mark) -> None:
    game = mark.rules.game
    if game not in marks or mark.total.runs > marks[game].total.runs:
        marks[game] = mark
