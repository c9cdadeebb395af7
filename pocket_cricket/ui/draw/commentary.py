"""What the commentator says. captions.txt has the lines that go beside a die."""

from functools import cache
from pathlib import Path

from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.crease import Batter
from pocket_cricket.engine.dice import Roll, survives_throw
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.players import Kind
from pocket_cricket.engine.rules import Rules
from pocket_cricket.engine.scoreboard import Ball
from pocket_cricket.table.scoresheet import Scoresheet

from .frame import Wording
from .naming import naming


@cache
def captions() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("captions.txt").read_text("utf-8").splitlines()
    return {topic: choices.split(" | ") for topic, choices in (line.split(": ") for line in lines)}


class Captions:
    """Goes round each topic's captions in turn, so that none is shown twice running."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._used: dict[str, int] = {}

    def take(self, match: Match) -> str:
        """The next caption for the match's last move, or nothing if that has none."""
        if not (isinstance(match.move, Roll) and match.innings):
            return ""
        topic = "safe home" if survives_throw(match.rolls) else match.move.word
        if match.ball:
            topic = {4: "four", 6: "six"}.get(match.ball.hit, "")
        choices = captions().get(topic, [""])
        self._used[topic] = self._used.get(topic, self._first) + 1
        return choices[self._used[topic] % len(choices)]


def shout(ball: Ball) -> str:
    if ball.wicket:
        return "OUT!"
    if ball.hit in (4, 6):
        return "FOUR!" if ball.hit == 4 else "SIX!"
    if ball.reprieve:
        return "Not out"
    if ball.hit:
        return phrases.count(ball.hit, "run")
    return "No ball" if ball.no_ball else "No run"


def on_roll(match: Match) -> str:
    """What the last roll means, in the chart's own words where they are true."""
    roll = match.move
    assert isinstance(roll, Roll)
    if survives_throw(match.rolls):
        return "Not out"
    blocked = match.ball and match.ball.reprieve and match.before and not match.before.free_hit
    return "Blocked!" if blocked else roll.word


def opener(match: Match) -> list[Wording]:
    """A line that names the opening batter, or no lines if the side has only one."""
    several = len(match.rules.player(match.batting).line_up) > 1
    return [naming("{} opens", match.crease.striker.label, among=match.rules.names)] if several else []


def to_face(striker: Batter, rules: Rules) -> Wording:
    wordings = f"{{}} to face, on {striker.runs}", f"{{}} on {striker.runs}"
    return naming(wordings, striker.label, among=rules.names)


def innings_of(batter: Batter, rules: Rules) -> Wording:
    """Who is out, how and for how many, or how an innings is going."""
    if batter.out is None:
        wordings = [f"{{}}, {batter.runs} not out", f"{{}} {batter.runs}*"]
    else:
        wordings = [f"{{}} {phrases.how_out(batter.out)} for {batter.runs}", f"{{}} out for {batter.runs}"]
    return naming(wordings, batter.label, among=rules.names)


def wicket_taker(sheet: Scoresheet) -> Wording:
    """The bowler's figures, if the last ball was a wicket for a member of a team."""
    match, before = sheet.match, sheet.match.before
    if not (match.ball and match.ball.is_bowlers_wicket and before):
        return []
    stand_ins = sheet.stand_ins()
    if (
        match.rules.player(before.batting.other).kind is not Kind.TEAM
        or (match.move_count, before.batting.other) in stand_ins
    ):
        return []
    bowlers = scorebook.bowlers(match, len(before.innings) - 1, stand_ins)
    figures = next(phrases.figures(each.wickets, each.runs) for each in bowlers if each.name == before.bowler)
    return naming([f"{{}} has {figures}", f"{{}} {figures}"], before.bowler, among=match.rules.names)
