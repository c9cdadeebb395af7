"""What the commentator says. Each line fits beside a die."""

from zlib import crc32

from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.crease import Batter
from pocket_cricket.engine.dice import Die, Roll, survives_throw
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.players import Kind
from pocket_cricket.engine.rules import Rules
from pocket_cricket.engine.scoreboard import Ball

from .frame import Wording
from .naming import naming

LINES = {
    "Fast ball": ("That's quick!", "Full and fast", "Steaming in", "Right on the toes"),
    "Spin": ("Tossed up high", "Is it the googly?", "Turning sharply", "Drifting in"),
    "Bouncer": ("Short and nasty", "Banged in short", "Mind your head!", "Chin music"),
    "Swing ball": ("Curling away", "Bending in late", "It's hooping!", "Shaping to leg"),
    "Cut shot": ("Past point", "Late and fine", "Slashed away"),
    "Pull shot": ("To midwicket", "Off the back foot", "Swivels on it"),
    "Cover drive": ("Lovely timing", "Hold that pose", "Elbow nice and high"),
    "Howzat!": ("A huge appeal!", "They all go up!", "That looks close"),
    "Hook shot": ("Off the nose", "Down to fine leg", "Takes it on"),
    "Thru the gap": ("Splits the field", "Nobody there", "Beats the dive"),
    "Drop catch!": ("Butterfingers!", "Put down!", "In and out!"),
    "Over the top": ("Clears the ring", "Lands safely", "Just out of reach"),
    "Shot at stumps": ("A direct hit!", "This will be tight", "Diving for the line"),
    "In the air?!": ("Fielder under it", "Up and up it goes", "Catch it!"),
    "Outside edge?!": ("Flies to the slips", "Will it carry?", "A thick edge"),
    "Fielding chance?!": ("Yes, no, wait!", "A fielder swoops", "Trouble here"),
    "safe home": ("Made the crease", "Safe by a whisker", "Bat was grounded"),
    "four": ("Races away", "To the rope!", "Cracking shot"),
    "six": ("Into the stand!", "That's huge!", "Out of the park!"),
}


def line(topic: str, match: Match, salt: int) -> str:
    """Varied from ball to ball, yet the same each time that one ball is drawn."""
    lines = LINES[topic]
    return lines[crc32(f"{salt} {match.move_count}".encode()) % len(lines)]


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


def on_roll(match: Match, salt: int) -> tuple[str, str]:
    """The last roll's headline, and for a boundary or a ball under way, a line to go under it."""
    roll, ball = match.move, match.ball
    assert isinstance(roll, Roll)
    if survives_throw(match.rolls):
        return "Not out", line("safe home", match, salt)
    if ball and ball.reprieve:
        return roll.word if match.before and match.before.free_hit else "Blocked!", ""
    if ball and roll.die is Die.AGGRESSIVE:
        return roll.word, line("four" if ball.hit == 4 else "six", match, salt)
    return roll.word, line(roll.word, match, salt) if roll.word in LINES else ""


def on(batter: Batter, rules: Rules) -> list[str]:
    return naming(f"{{}} on {batter.runs}", batter.label, among=rules.names)


def opener(match: Match) -> list[Wording]:
    """A line that says who opens, if there is a choice of who it is."""
    several = len(match.rules.player(match.batting).line_up) > 1
    return [naming("{} opens", match.crease.striker.label, among=match.rules.names)] if several else []


def to_face(match: Match) -> list[str]:
    striker = match.crease.striker
    wordings = f"{{}} to face, on {striker.runs}", f"{{}} on {striker.runs}"
    return naming(wordings, striker.label, among=match.rules.names)


def innings_of(batter: Batter, rules: Rules) -> list[str]:
    """Who is out, how and for how many, or how an innings is going."""
    if batter.out is None:
        wordings = [f"{{}}, {batter.runs} not out", f"{{}} {batter.runs}*"]
    else:
        wordings = [f"{{}} {phrases.how_out(batter.out)} for {batter.runs}", f"{{}} out for {batter.runs}"]
    return naming(wordings, batter.label, among=rules.names)


def wicket_taker(match: Match) -> list[Wording]:
    """A line with the bowler's figures, if the last ball was a wicket for a member of a team."""
    before = match.before
    if not (match.ball and match.ball.is_bowlers_wicket and before):
        return []
    if match.rules.player(before.batting.other).kind is not Kind.TEAM:
        return []
    bowlers = scorebook.bowlers(match, len(before.innings) - 1)
    figures = next(phrases.figures(each.wickets, each.runs) for each in bowlers if each.name == before.bowler)
    return [naming([f"{{}} has {figures}", f"{{}} {figures}"], before.bowler, among=match.rules.names)]
