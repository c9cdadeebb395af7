"""What a scorer would work out afterwards: each batter's innings, the bowling, the overs and the picks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from .crease import Batter
from .hand import Picks
from .match import Match
from .names import Name
from .rules import BALLS_AN_OVER, Rules, Side
from .scoreboard import Ball, Innings

StandIns = Mapping[tuple[int, Side], Name]
"""Who played a ball in place of a side's own player, by the number of the ball's last move and that side."""
NOBODY: StandIns = {}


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


def batters(match: Match, index: int, stand_ins: StandIns = NOBODY) -> list[Batter]:
    """One innings' batters in the order in which they came in. A stand-in's share has a line of its own."""
    openers = match.after_move(0).crease.batters if index == 0 else ()
    came_in = {batter.number: batter for batter in openers}
    card: dict[tuple[int, Name | None], Batter] = {}
    for before, after in steps(match):
        if after.ball and after.faced_by and len(before.innings) == index + 1:
            number = after.faced_by.number
            name = stand_ins.get((after.move_count, before.batting), after.faced_by.name)
            so_far = card.get((number, name), Batter(number, name))
            card[number, name] = Batter(
                number, name, so_far.runs + after.runs_to_the_batter, so_far.balls + 1, after.faced_by.out
            )
        if len(after.innings) == index + 1:
            came_in |= {batter.number: batter for batter in after.crease.batters}
    faced = {number for number, _ in card}
    yet_to_face = [batter for batter in came_in.values() if batter.number not in faced]
    return sorted([*card.values(), *yet_to_face], key=lambda batter: batter.number)


def at_the_crease(
    match: Match, stand_ins: StandIns, stand_in: Name | None
) -> tuple[Batter | None, Batter | None]:
    """Who faced the last ball and who faces the next, as the card has them. A `stand_in` faces the next."""
    faced_by, striker = match.faced_by, match.crease.striker if match.innings else None
    if not (faced_by and striker and match.before and (stand_ins or stand_in)):
        return faced_by, striker

    def share(innings: int, number: int, name: Name | None) -> Batter:
        lines = (each for each in batters(match, innings - 1, stand_ins) if each[:2] == (number, name))
        return next(lines, Batter(number, name))

    last = stand_ins.get((match.move_count, match.before.batting), faced_by.name)
    return (
        share(len(match.before.innings), faced_by.number, last),
        share(len(match.innings), striker.number, stand_in or striker.name),
    )


def top_scorer(match: Match, stand_ins: StandIns = NOBODY) -> Batter | None:
    """The highest scorer, if any, and of equals the quicker. One with no name is given the side's."""
    scorers = [
        batter._replace(name=batter.name or match.rules.name(innings.side))
        for index, innings in enumerate(match.innings)
        for batter in batters(match, index, stand_ins)
        if batter.runs
    ]
    return max(scorers, key=lambda batter: (batter.runs, -batter.balls), default=None)


def bowlers(match: Match, index: int, stand_ins: StandIns = NOBODY) -> list[Bowler]:
    """The bowlers of one innings, in the order in which they came on."""
    card: dict[Name, Bowler] = {}
    for before, after in steps(match):
        if after.ball and len(before.innings) == index + 1:
            name = stand_ins.get((after.move_count, before.batting.other), before.bowler)
            card[name] = card.get(name, Bowler(name)).after(after.ball)
    return list(card.values())


def rules_for_rematch(match: Match) -> Rules:
    """The same rules, but in a team whoever did not get a bat, or a bowl, goes first at that."""
    rules, balls = match.rules, [before for before, after in steps(match) if after.ball]
    for side in Side:
        if (team := rules.player(side)).members:
            batted = {before.crease.striker.name for before in balls if before.batting is side}
            bowled = {before.bowler for before in balls if before.batting is not side}
            line_up = tuple(sorted(team.line_up, key=lambda name: name in batted))
            members = tuple(sorted(team.members, key=lambda name: name in bowled))
            rules = rules.with_player(side, replace(team, line_up=line_up, members=members))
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
