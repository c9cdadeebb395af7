"""What the saved matches add up to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pocket_cricket.computer.stars import Star
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind, Player
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.engine.scoreboard import Result, Total

from .summary import Batting, Bowling, Summary
from .tour import Progress

Way = tuple[Game, bool]
"""A game, and whether it is played with real dice."""

ContestKind = tuple[Game, bool, bool]
"""A `Way`, and whether the contest is Everyone bats rather than the Urn."""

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

    def after_batting(self, score: Batting) -> "Career":
        scores = filter(None, (self.highest, (score.runs, score.out)))
        highest = max(scores, key=lambda each: (each[0], not each[1]))
        return self._replace(runs=self.runs + score.runs, outs=self.outs + score.out, highest=highest)

    def after_bowling(self, spell: Bowling) -> "Career":
        spells = filter(None, (self.best_bowling, (spell.wickets, spell.runs)))
        best = max(spells, key=lambda each: (each[0], -each[1]))
        return self._replace(wickets=self.wickets + spell.wickets, best_bowling=best)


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
    contests: dict[ContestKind, tuple[int, ...]] = field(default_factory=dict)  # the latest one's matches
    finishes: dict[tuple[str, Game], tuple[str, ...]] = field(default_factory=dict)  # famous ones won
    tour: dict[tuple[str, str], Progress] = field(default_factory=dict)  # by the player and the stop
    left: dict[Way, int] = field(default_factory=dict)  # the last match played here, if it is unfinished

    def plus(self, match: Summary) -> "Records":
        """A copy of these records with one more match."""
        records = Records(**{name: table.copy() for name, table in vars(self).items()})
        records.add(match)
        return records

    def add(self, match: Summary) -> None:
        """Count a match. Add them in the order of finishing, since a record is whoever's got there first."""
        rules, result, way = match.rules, match.result, (match.rules.game, match.real_dice)
        if match.series:
            self._add_to_contest((*way, rules.solo), match.id, match.series)
        # A game between two real overs must not cost a long match its place.
        if match.begun and not (match.online or rules.opener or match.stop):
            self.left.pop(way, None)
            if result is None:
                self.left[way] = match.id
        if result is None:
            return
        for score in match.batting:
            key = self._enter(Player(Kind.PERSON, score.name)), rules.game
            self.careers[key] = self.careers.get(key, Career()).after_batting(score)
            _, record, _ = self.top_scores.get(rules.game, ("", 0, False))
            if score.runs > record:
                self.top_scores[rules.game] = key[0], score.runs, score.out
        for spell in match.bowling:
            key = self._enter(Player(Kind.PERSON, spell.name)), rules.game
            self.careers[key] = self.careers.get(key, Career()).after_bowling(spell)
        if match.stop:
            key_on_tour = rules.home.id, match.stop
            progress = self.tour.get(key_on_tour, Progress())
            self.tour[key_on_tour] = progress.after(Star.of(rules), won=result.winner is Side.HOME)
        if rules.solo or match.stop:
            return
        if match.stranger:
            rules = rules.with_player(match.stranger, STRANGERS)
        ids = {side: self._enter(rules.player(side)) for side in Side}
        if match.counts_head_to_head:
            side = _first_named(rules)
            pair = ids[side], ids[side.other], rules.game
            tally = self.rivalries.get(pair, Tally()).after(result, side)
            # A super over's result takes the place of the tie.
            self.rivalries[pair] = tally._replace(tied=max(0, tally.tied - 1)) if match.super_over else tally
        if match.finish and result.by == "wickets" and result.winner and not match.stood_in_for:
            key = ids[result.winner], rules.game
            self.finishes[key] = tuple(sorted({*self.finishes.get(key, ()), match.finish}))
        for total in () if rules.opener else match.totals:
            if total.side not in (*match.stood_in_for, match.stranger):
                mark = Mark(ids[total.side], total, total.wickets == rules.wickets)
                _raise_mark(self.highest, rules.game, mark)
                if result.by == "wickets" and total.side is result.winner:
                    _raise_mark(self.chases, rules.game, mark)

    def tally(self, rules: Rules, side: Side) -> Tally:
        """One side's results against the other, in that game."""
        first = _first_named(rules)
        tally = self.rivalries.get(
            (rules.player(first).id, rules.player(first.other).id, rules.game), Tally()
        )
        return tally if side is first else Tally(tally.lost, tally.won, tally.tied)

    def career(self, name: Name, game: Game) -> Career:
        return self.careers.get((Player(Kind.PERSON, name).id, game), Career())

    def name_of(self, player: Player) -> Name:
        return self.names.get(player.id, player.name)

    def _add_to_contest(self, kind: ContestKind, match_id: int, series: int) -> None:
        latest = self.contests.get(kind, (0,))
        if series >= latest[0]:
            earlier = latest if series == latest[0] else (series,)
            self.contests[kind] = tuple(sorted({*earlier, match_id}))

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
