"""Scores and results as cricketers say them."""

from collections.abc import Sequence

from .names import Name
from .players import COUNTRIES, MADE_UP_ELEVENS
from .rules import BALLS_AN_OVER, Rules
from .scoreboard import Ball, Dismissal, Innings, Result, Total

ONE_OR_MANY = {"win": "won", "need": "must get"}


def count(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def before_a_figure(name: object) -> str:
    """A name as it is written before a figure. Team 3 takes a colon, or its 34 would read as 334."""
    return f"{name}:" if str(name)[-1].isdigit() else str(name)


def overs(balls: int) -> str:
    return "{}.{}".format(*divmod(balls, BALLS_AN_OVER))


def score(innings: Innings | Total, rules: Rules, wickets_first: bool = False) -> str:
    return runs_and_wickets(innings, innings.wickets == rules.wickets, wickets_first)


def runs_and_wickets(innings: Innings | Total, all_out: bool, wickets_first: bool) -> str:
    if all_out:
        return str(innings.runs)
    return f"{innings.wickets}/{innings.runs}" if wickets_first else f"{innings.runs}/{innings.wickets}"


def verb_for(name: Name, verb: str) -> str:
    """Lions win and Mum wins. James could be one or many, for all that we can tell, so James won."""
    if not name.key.endswith("s"):
        return f"{verb}s"
    return (
        verb if name in (*MADE_UP_ELEVENS, *COUNTRIES) or name.key.startswith("the ") else ONE_OR_MANY[verb]
    )


def does(name: Name, verb: str) -> str:
    return f"{name} {verb_for(name, verb)}"


def verdict(result: Result, rules: Rules) -> tuple[str, str]:
    """A result in two halves: who, and by how much."""
    if rules.solo and rules.opener:
        return f"{rules.name(rules.opener)} made {result.margin}", "in a single innings"
    if result.by == "draw":
        return "Match drawn", "at the limit on moves"
    if result.winner is None:
        return "Match tied", "with the scores level"
    return does(rules.name(result.winner), "win"), f"by {count(result.margin, result.by.removesuffix('s'))}"


def standing(rules: Rules, innings: Sequence[Innings | Total], result: Result | None) -> str:
    """The result, or how things stand without one."""
    if result:
        return " ".join(verdict(result, rules))
    target = innings[0].runs + 1 if len(innings) == 2 else rules.target
    if target is None:
        return "First innings in progress" if innings else "Play has not begun"
    chase = innings[-1]
    wanted = count(target - chase.runs, "run")
    off = f" off {count(rules.balls - chase.balls, 'ball')}" if rules.balls else ""
    return f"{does(rules.name(chase.side), 'need')} {wanted}{off}"


def equation(rules: Rules) -> str:
    """What a chase needs at its start."""
    return f"{rules.target} off {rules.balls}" if rules.balls else f"{rules.target} to win"


def length(rules: Rules) -> str:
    wickets = count(rules.wickets, "wicket")
    if rules.target:
        return f"a chase of {equation(rules)}, {wickets}".replace(" to win", "")
    return f"{count(rules.overs, 'over')}, {wickets}" if rules.overs else wickets


def short_length(rules: Rules) -> str:
    wickets = count(rules.wickets, "wkt")
    return f"{rules.overs} ov, {wickets}" if rules.overs else wickets


def format_of(rules: Rules) -> str:
    game = f"Tactical {rules.game}" if rules.tactical else rules.game
    return f"{game} cricket, {length(rules)}"


def how_out(how: Dismissal | None) -> str:
    """Briefly. In hand cricket there is only one way."""
    return (
        {Dismissal.CAUGHT_AND_BOWLED: "c & b", Dismissal.MATCHED: "out"}.get(how, how) if how else "not out"
    )


def runs(made: int, out: object) -> str:
    return str(made) if out else f"{made}*"


def figures(wickets: int, runs: int) -> str:
    return f"{wickets} for {runs}"


def marks(balls: Sequence[Ball]) -> list[str]:
    """As a scorer writes them down."""
    return [
        f"nb{ball.hit or ''}" if ball.no_ball else "W" if ball.wicket else str(ball.hit or "·")
        for ball in balls
    ]


def falls(innings: Innings) -> str:
    return ", ".join(f"{number}-{fall.runs}" for number, fall in enumerate(innings.falls, 1))
