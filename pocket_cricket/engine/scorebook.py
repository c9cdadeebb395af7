"""What a scorer would work out afterwards: each batter's innings, the bowling, the overs and the picks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from .crease import Batter
from .hand import Picks
from .match import Match
from .names import Name
from .players import Kind
from .rules import BALLS_AN_OVER, Rules, Side
from .scoreboard import Ball, Innings


class Bowler(NamedTuple):
    """One bowler's figures in an innings."""

    name: Name
    balls: int = 0  # legal ones
    runs: int = 0  # no-balls too
    wickets: int = 0

    def after(self, ball: Ball) -> "Bowler":
        balls = self.balls if ball.no_ball else self.balls + 1
        return Bowler(self.name, balls, self.runs + ball.runs, self.wickets + ball.is_bowlers_wicket)


def steps(match: Match) -> Iterator[tuple[Match, Match]]:
    """The match before and after each move, from the toss on."""
    return ((after.before, after) for after in reversed(list(match.rewind())) if after.before)


def deliveries(match: Match, index: int) -> Iterator[tuple[Ball, Innings]]:
    """Each ball of one innings, with the score after it."""
    for before, after in steps(match):
        if after.ball and len(before.innings) == index + 1:
            yield after.ball, after.innings[index]


def batters(match: Match, index: int) -> list[Batter]:
    """In the order in which they came in."""
    openers = match.after_move(0).crease.batters if index == 0 else ()
    card = {batter.number: batter for batter in openers}
    for before, after in steps(match):
        if after.faced_by and len(before.innings) == index + 1:
            card[after.faced_by.number] = after.faced_by
        if len(after.innings) == index + 1:
            card |= {batter.number: batter for batter in after.crease.batters}
    return list(card.values())


def scores(match: Match) -> list[tuple[Side, Batter]]:
    return [
        (innings.side, batter)
        for index, innings in enumerate(match.innings)
        for batter in batters(match, index)
    ]


def top_scorer(match: Match) -> tuple[Side, Batter] | None:
    """Of equals, the quicker. None until somebody has scored."""
    scorers = [(side, batter) for side, batter in scores(match) if batter.runs]
    return max(scorers, key=lambda scorer: (scorer[1].runs, -scorer[1].balls), default=None)


def bowlers(match: Match, index: int) -> list[Bowler]:
    """The bowlers of one innings, in the order in which they came on."""
    card: dict[Name, Bowler] = {}
    for before, after in steps(match):
        if after.ball and len(before.innings) == index + 1:
            name = before.bowler
            card[name] = card.get(name, Bowler(name)).after(after.ball)
    return list(card.values())


def rules_for_rematch(match: Match) -> Rules:
    """In a team, whoever did not get a bat goes in first next time."""
    rules, card = match.rules, scores(match)
    for side in Side:
        batted = {batter.name for batting, batter in card if batting is side and batter.balls}
        if (team := rules.player(side)).kind is Kind.TEAM:
            order = sorted(team.line_up, key=lambda name: name in batted)
            rules = rules.with_player(side, replace(team, line_up=tuple(order)))
    return rules


def runs_by_over(match: Match, index: int) -> list[int]:
    overs: Counter[int] = Counter()
    for ball, innings in deliveries(match, index):
        balls_before = innings.balls if ball.no_ball else innings.balls - 1
        overs[balls_before // BALLS_AN_OVER] += ball.runs
    return list(overs.values())


def picks(match: Match, side: Side) -> Counter[int]:
    """The numbers that one side has picked since the toss."""
    return Counter(
        after.move.first if before.batting is side else after.move.second
        for before, after in steps(match)
        if isinstance(after.move, Picks) and before.innings
    )


def latest_picks(match: Match, side: Side, balls: int) -> list[tuple[int, int]]:
    """One side's pick and the other's on each of the latest balls, the oldest first."""
    pairs = (
        (picks.first, picks.second) if after.before.batting is side else (picks.second, picks.first)
        for after in match.rewind()
        if after.ball and after.before and isinstance(picks := after.move, Picks)
    )
    return list(islice(pairs, balls))[::-1]
