"""What the saved matches add up to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pocket_cricket.contests.base import Counts, Honour
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind, Player
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total
from pocket_cricket.table.bests import Marks
from pocket_cricket.table.credit import Score, Spell
from pocket_cricket.table.scoresheet import Local, Mode, Online

from .summary import Summary

STRANGERS = Player(Kind.TEAM, Name("Strangers"))  # every opponent in a public match, whatever their name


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
    """One person's figures in one game."""

    runs: int = 0
    outs: int = 0
    highest: tuple[int, bool] | None = None  # the runs, and whether they were out
    wickets: int = 0
    best_bowling: tuple[int, int] | None = None  # the wickets and the runs

    @property
    def average(self) -> float | None:
        return self.runs / self.outs if self.outs else None

    def plus(self, runs: int = 0, outs: int = 0, wickets: int = 0) -> "Career":
        return self._replace(runs=self.runs + runs, outs=self.outs + outs, wickets=self.wickets + wickets)

    def with_best_score(self, score: Score) -> "Career":
        scores = filter(None, (self.highest, (score.runs, bool(score.outs))))
        return self._replace(highest=max(scores, key=lambda each: (each[0], not each[1])))

    def with_best_spell(self, spell: Spell) -> "Career":
        spells = filter(None, (self.best_bowling, (spell.wickets, spell.runs)))
        return self._replace(best_bowling=max(spells, key=lambda each: (each[0], -each[1])))


class Mark(NamedTuple):
    """A total to beat."""

    by: str
    total: Total
    all_out: bool


@dataclass
class Records:
    """Players are filed under `Player.id`. `names` has a different name for each, to be shown."""

    names: dict[str, Name] = field(default_factory=dict)
    rivalries: dict[tuple[str, str, Game], Tally] = field(default_factory=dict)  # for the first of the two
    careers: dict[tuple[str, Game], Career] = field(default_factory=dict)
    highest: dict[Game, Mark] = field(default_factory=dict)
    chases: dict[Game, Mark] = field(default_factory=dict)
    top_scores: dict[Game, tuple[str, int, bool]] = field(default_factory=dict)  # who, the runs, and if out
    honours: Counter[Honour] = field(default_factory=Counter)
    # For each name of a series, the ids of the latest one's matches.
    series: dict[tuple[str, Mode], tuple[int, ...]] = field(default_factory=dict)
    # The last long match that was played here, if it is unfinished.
    left: dict[Mode, int] = field(default_factory=dict)

    def copy(self) -> "Records":
        return Records(**{name: table.copy() for name, table in vars(self).items()})

    def add(self, match: Summary) -> None:
        """Count a match. Add them in the order of finishing, since a record is whoever's got there first."""
        occasion, result, mode = match.occasion, match.result, Mode.of(match.style)
        if occasion.series:
            self._add_to_series((occasion.series_name(match.rules), mode), match.id, occasion.series)
        if match.begun and isinstance(match.venue, Local) and occasion.is_long(match.rules):
            self.left.pop(mode, None)
            if result is None:
                self.left[mode] = match.id
        if Counts.CONTEST in match.counts_towards and (result or (match.begun and occasion.is_lost_if_left)):
            self._add_honours(match)
        if result is None:
            return
        rules, counts, not_ours = match.rules, match.counts_towards, match.credit.stood_in_for
        if isinstance(match.venue, Online) and match.venue.public:
            stranger = match.venue.side.other
            rules, not_ours = rules.with_player(stranger, STRANGERS), [*not_ours, stranger]
        if Counts.CAREERS in counts:
            self._add_careers(match)
        if Counts.BESTS in counts:
            self._add_personal_bests(match)
            self._add_totals(rules, result, [total for total in match.totals if total.side not in not_ours])
        if Counts.HEAD_TO_HEAD in counts:
            self._add_head_to_head(rules, result, replaces_a_tie=occasion.settled_id is not None)

    def tally(self, rules: Rules, side: Side) -> Tally:
        """One side's results against the other, in that game."""
        first = _first_named(rules)
        tally = self.rivalries.get(
            (rules.player(first).id, rules.player(first.other).id, rules.game), Tally()
        )
        return tally if side is first else Tally(tally.lost, tally.won, tally.tied)

    def career(self, name: Name, game: Game) -> Career:
        return self.careers.get((Player(Kind.PERSON, name).id, game), Career())

    def marks(self, rules: Rules) -> Marks:
        """What there is to beat in a match under these rules."""
        game, names = rules.game, (rules.home.name, rules.away.name, *rules.home.people, *rules.away.people)
        own = {name: best[0] for name in names if (best := self.career(name, game).highest)}
        chase, total = (
            marks[game].total.runs if game in marks else None for marks in (self.chases, self.highest)
        )
        return Marks(self.top_scores[game][1] if game in self.top_scores else None, own, chase, total)

    def name_of(self, player: Player) -> Name:
        return self.names.get(player.id, player.name)

    def holders(self, honour: Honour) -> list[Name]:
        """Whoever has won it, the earliest first. It is given without a player's id."""
        return [self.names[each[-1]] for each in self.honours if each[:-1] == honour]

    def _add_honours(self, match: Summary) -> None:
        rules, winner = match.rules, match.result.winner if match.result else None
        honours = match.occasion.honours(rules, winner)
        self.honours.update(honours)
        if honours and winner and winner is not rules.computer:
            self._enter(rules.player(winner))

    def _add_to_series(self, kind: tuple[str, Mode], match_id: int, series: int) -> None:
        latest = self.series.get(kind, (0,))
        if series >= latest[0]:
            earlier = latest if series == latest[0] else (series,)
            self.series[kind] = tuple(sorted({*earlier, match_id}))

    def _add_careers(self, match: Summary) -> None:
        game = match.rules.game
        for name, runs, outs in match.credit.scores:
            self.careers[self._enter_person(name), game] = self.career(name, game).plus(runs, outs)
        for name, wickets, _ in match.credit.spells:
            self.careers[self._enter_person(name), game] = self.career(name, game).plus(wickets=wickets)

    def _add_personal_bests(self, match: Summary) -> None:
        game = match.rules.game
        for score in match.credit.scores:
            person = self._enter_person(score.name)
            self.careers[person, game] = self.career(score.name, game).with_best_score(score)
            _, record, _ = self.top_scores.get(game, ("", 0, False))
            if score.runs > record:
                self.top_scores[game] = person, score.runs, bool(score.outs)
        for spell in match.credit.spells:
            person = self._enter_person(spell.name)
            self.careers[person, game] = self.career(spell.name, game).with_best_spell(spell)

    def _add_totals(self, rules: Rules, result: Result, totals: list[Total]) -> None:
        for total in totals:
            mark = Mark(self._enter(rules.player(total.side)), total, total.wickets == rules.wickets)
            _raise_mark(self.highest, rules.game, mark)
            if result.by == "wickets" and total.side is result.winner:
                _raise_mark(self.chases, rules.game, mark)

    def _add_head_to_head(self, rules: Rules, result: Result, replaces_a_tie: bool) -> None:
        ids, side = {side: self._enter(rules.player(side)) for side in Side}, _first_named(rules)
        pair = ids[side], ids[side.other], rules.game
        tally = self.rivalries.get(pair, Tally()).after(result, side)
        self.rivalries[pair] = tally._replace(tied=max(0, tally.tied - 1)) if replaces_a_tie else tally

    def _enter_person(self, name: Name) -> str:
        return self._enter(Player(Kind.PERSON, name))

    def _enter(self, player: Player) -> str:
        """Note the name that a player last went by, and return their id. A team gives way to a namesake."""
        own = player.id
        if own in self.names and self.names[own].spelt == player.name.spelt:
            return own
        others = {name: id_ for id_, name in self.names.items() if id_ != own}
        self.names[own] = player.name
        if namesake := others.get(player.name):
            self.names[own if player.kind is Kind.TEAM else namesake] = player.name.apart_from(others)
        return own


def _first_named(rules: Rules) -> Side:
    """The side whose tally is kept, which is the same whoever is at home. It is never the computer."""
    return min(Side, key=lambda side: (side is rules.computer, rules.player(side).id))


def _raise_mark(marks: dict[Game, Mark], game: Game, mark: Mark) -> None:
    if game not in marks or mark.total.runs > marks[game].total.runs:
        marks[game] = mark
