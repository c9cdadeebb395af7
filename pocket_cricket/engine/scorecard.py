"""A match's scorecard, as text for people and as data for programs."""

from collections.abc import Iterator

from . import phrases, scorebook
from .crease import Batter
from .match import Match
from .rules import Side


def as_data(match: Match) -> dict[str, object]:
    return {
        "game": match.rules.game,
        "home": match.rules.home.name.spelt,
        "away": match.rules.away.name.spelt,
        "players": {side: match.rules.player(side).kind for side in Side},
        "toss": match.toss_winner,
        "target": match.target,
        "innings": [
            {
                "side": innings.side,
                "runs": innings.runs,
                "wickets": innings.wickets,
                "balls": innings.balls,
                "extras": innings.extras,
                "run_rate": innings.run_rate,
                "falls": [fall._asdict() for fall in innings.falls],
                "batters": list(map(_fields, scorebook.batters(match, index))),
                "bowlers": list(map(_fields, scorebook.bowlers(match, index))),
            }
            for index, innings in enumerate(match.innings)
        ],
        "result": match.result and match.result._asdict(),
    }


def as_text(match: Match, note: str = "", stand_ins: scorebook.StandIns = scorebook.NOBODY) -> str:
    """The card, and then any `note`, the top score and the result."""
    rules = match.rules
    lines = [f"{rules.home.name} v {rules.away.name}: {phrases.format_of(rules)}"]
    if match.toss_winner:
        chose = "bat" if match.innings and match.innings[0].side is match.toss_winner else "bowl"
        toss = f"{rules.name(match.toss_winner)} won the toss"
        lines.append(f"{toss} and chose to {chose}" if match.innings else toss)
    for index in range(len(match.innings)):
        lines += ["", *_innings_lines(match, index, stand_ins)]
    lines.append("")
    if note:
        lines.append(note)
    if match.result and not rules.solo and (top := scorebook.top_scorer(match, stand_ins)):
        lines.append(f"Top score: {top.name}, {phrases.runs(top.runs, top.out)}")
    return "\n".join([*lines, phrases.standing(rules, match.innings, match.result)])


def _fields(figures: Batter | scorebook.Bowler) -> dict[str, object]:
    return figures._asdict() | {"name": figures.name and figures.name.spelt}


def _innings_lines(match: Match, index: int, stand_ins: scorebook.StandIns) -> Iterator[str]:
    rules, innings = match.rules, match.innings[index]
    all_out = " all out" if innings.wickets == rules.wickets else ""
    rate = "" if innings.run_rate is None else f", run rate {innings.run_rate:.2f}"
    yield (
        f"{phrases.before_a_figure(rules.name(innings.side))} {phrases.score(innings, rules)}{all_out}"
        f" ({phrases.overs(innings.balls)} overs{rate})"
    )
    width = max(
        len(str(name)) for name in ("No. 11", *rules.home.line_up, *rules.away.line_up, *stand_ins.values())
    )
    for batter in scorebook.batters(match, index, stand_ins):
        yield f"  {batter.label!s:<{width}} {batter.out or 'not out':<18}{batter.runs:>4} ({batter.balls})"
    yield f"  {'Extras':<{width + 19}}{innings.extras:>4}"
    if innings.falls:
        yield f"  Fall: {phrases.falls(innings)}"
    for bowler in scorebook.bowlers(match, index, stand_ins):
        name, overs = phrases.before_a_figure(bowler.name), phrases.overs(bowler.balls)
        yield f"  Bowling: {name} {phrases.figures(bowler.wickets, bowler.runs)} ({overs} overs)"
