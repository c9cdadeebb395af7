"""A match's scorecard, as text for people and as data for programs."""

from collections.abc import Iterator
from dataclasses import asdict

from . import phrases, scorebook
from .match import Match


def as_data(match: Match) -> dict[str, object]:
    return {
        "game": match.rules.game,
        "home": match.rules.home,
        "away": match.rules.away,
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
                "falls": [asdict(fall) for fall in innings.falls],
                "batters": [batter._asdict() for batter in scorebook.batters(match, index)],
            }
            for index, innings in enumerate(match.innings)
        ],
        "result": match.result and asdict(match.result),
    }


def as_text(match: Match) -> str:
    rules = match.rules
    lines = [f"{rules.home} v {rules.away}: {phrases.format_of(rules)}"]
    if match.toss_winner:
        chose = "bat" if match.innings and match.innings[0].side is match.toss_winner else "bowl"
        toss = f"{rules.name(match.toss_winner)} won the toss"
        lines.append(f"{toss} and chose to {chose}" if match.innings else toss)
    for index in range(len(match.innings)):
        lines += ["", *_innings_lines(match, index)]
    lines.append("")
    if match.result and (top := scorebook.top_scorer(match)) and top[1].name:
        lines.append(f"Top score: {top[1].name}, {phrases.runs(top[1].runs, top[1].out)}")
    return "\n".join([*lines, phrases.standing(rules, match.innings, match.result)])


def _innings_lines(match: Match, index: int) -> Iterator[str]:
    rules, innings = match.rules, match.innings[index]
    all_out = " all out" if innings.wickets == rules.wickets else ""
    rate = "" if innings.run_rate is None else f", run rate {innings.run_rate:.2f}"
    yield (
        f"{rules.name(innings.side)} {phrases.score(innings, rules)}{all_out}"
        f" ({phrases.overs(innings.balls)} overs{rate})"
    )
    width = max(map(len, ("No. 11", *rules.home_batters, *rules.away_batters)))
    for batter in scorebook.batters(match, index):
        yield f"  {batter.label:<{width}} {batter.out or 'not out':<18}{batter.runs:>4} ({batter.balls})"
    yield f"  {'Extras':<{width + 19}}{innings.extras:>4}"
    if innings.falls:
        yield f"  Fall: {phrases.falls(innings)}"
