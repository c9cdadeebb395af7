"""A contest is a list of saved matches. Its standings and its next match are worked out from them alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind, Player, person
from pocket_cricket.engine.rules import Rules, Side

from .sheet import Sheet

URN_MATCHES = 5
FEWEST_PEOPLE, MOST_PEOPLE = 3, 8  # for Everyone bats
WICKETS_EACH = 3
BOWLERS = Name("Bowlers")


def sequel(sheet: Sheet, rules: Rules) -> Sheet:
    """A new match under `rules`, in the same contest as `sheet` and played in the same way."""
    return Sheet(
        0, Match(rules), rules.computer, sheet.quick, sheet.real_dice, level=sheet.level, series=sheet.series
    )


def super_over(tie: Sheet) -> Sheet:
    """The super over that settles a tied match. Whoever batted last goes first."""
    rules = replace(_one_over(tie.match.rules), first=tie.match.batting)
    return replace(sequel(tie, rules), super_over=True, tie_counted=tie.counts_head_to_head)


def unfinished(sheets: Sequence[Sheet]) -> Sheet | None:
    """A contest's match that was left. It has to be finished, so nobody escapes a defeat by leaving."""
    return next((sheet for sheet in sheets if not sheet.match.result), None)


class Urn(NamedTuple):
    """A series of five."""

    sheets: Sequence[Sheet]

    @property
    def matches(self) -> tuple[Sheet, ...]:
        """The sheets that are not super overs."""
        return tuple(sheet for sheet in self.sheets if not sheet.super_over)

    @property
    def played(self) -> int:
        return sum(sheet.match.result is not None for sheet in self.matches)

    @property
    def wins(self) -> Counter[Side | None]:
        """A tie is nobody's win, so a super over's winner simply gains one."""
        return Counter(sheet.match.result.winner for sheet in self.sheets if sheet.match.result)

    @property
    def winner(self) -> Side | None:
        """The side that can no longer be caught."""
        lead, to_play = self.wins[Side.HOME] - self.wins[Side.AWAY], URN_MATCHES - self.played
        if unfinished([sheet for sheet in self.sheets if sheet.super_over]):
            to_play += 1
        return (Side.HOME if lead > 0 else Side.AWAY) if abs(lead) > to_play else None

    def next_match(self) -> Sheet | None:
        if left := unfinished(self.sheets):
            return left
        rules = scorebook.rules_for_rematch(self.matches[-1].match)
        return sequel(self.sheets[0], rules) if self.played < URN_MATCHES else None


class Round(NamedTuple):
    """A round of Everyone bats: a solo innings each, and then super overs among any leaders who are level."""

    sheets: Sequence[Sheet]

    @property
    def people(self) -> tuple[Name, ...]:
        """In batting order, which the first innings' bowlers follow."""
        rules = self.sheets[0].match.rules
        return rules.home.name, *rules.away.line_up

    @property
    def scores(self) -> dict[Name, list[int]]:
        """Each person's finished innings: their own, and then any super overs."""
        scores: dict[Name, list[int]] = {name: [] for name in self.people}
        for match in (sheet.match for sheet in self.sheets if sheet.match.result):
            scores[match.rules.home.name].append(match.innings[0].runs)
        return scores

    @property
    def standings(self) -> list[tuple[Name, list[int]]]:
        """Whoever has batted, the leader first."""
        batted = [(name, runs) for name, runs in self.scores.items() if runs]
        return sorted(batted, key=lambda entry: entry[1], reverse=True)

    @property
    def next_batter(self) -> tuple[Name, int | None] | None:
        """Who bats next, and the score to beat if there is one. None when there is a winner."""
        scores, contenders, stage = self.scores, list(self.people), 0
        while len(contenders) > 1:
            made = {name: scores[name][stage] for name in contenders if len(scores[name]) > stage}
            best = max(made.values(), default=None)
            if waiting := [name for name in contenders if name not in made]:
                return waiting[0], best
            contenders, stage = [name for name in contenders if made[name] == best], stage + 1
        return None

    def next_match(self) -> Sheet | None:
        if (left := unfinished(self.sheets)) or self.next_batter is None:
            return left
        (batter, to_beat), first = self.next_batter, self.sheets[0]
        has_batted, place = bool(self.scores[batter]), self.people.index(batter)
        rules = _one_over(first.match.rules) if has_batted else first.match.rules
        rules = solo_innings(rules, self.people[place:] + self.people[:place])
        return replace(sequel(first, rules), super_over=has_batted, to_beat=to_beat)


def solo_innings(rules: Rules, people: Sequence[Name]) -> Rules:
    """The rules for an innings by the first of `people`, to whom the rest bowl in their order."""
    batter, *rest = people
    bowlers = Player(Kind.TEAM, BOWLERS.apart_from(people), tuple(rest))
    return replace(rules, home=person(batter), away=bowlers, solo=True)


def _one_over(rules: Rules) -> Rules:
    return replace(rules, overs=1, wickets=2, target=None, chase_balls=None)
