"""A match as a picture to send to the friend who lost."""

from functools import partial

from PIL import Image

from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side

from . import art, charts
from .fonts import HEADLINES, SHOUTS, SMALL, TITLES, Fonts
from .frame import Frame, Wording
from .lettering import Align
from .naming import naming

WIDTH, MARGIN, SCALE = 318, 12, 4
COLOURS = ((14, 42, 30), (244, 238, 218), (255, 208, 74), (126, 210, 255), (128, 162, 140), (24, 62, 44))
TURF, CHALK, GOLD, SKY, MOSS, PANEL = range(len(COLOURS))
INKS = (GOLD, SKY)
LINE = 10


class _Card(Frame):
    def __init__(self, height: int) -> None:
        super().__init__(0)
        self.image = Image.new("P", (WIDTH, height))
        self.image.putpalette([level for colour in COLOURS for level in colour])

    def across(
        self, words: Wording, y: int, ink: int, fonts: Fonts = (SMALL,), align: Align = "centre"
    ) -> None:
        self.text(words, y, MARGIN, WIDTH - MARGIN, fonts, align, ink)


def lay_out(match: Match, note: str = "", stand_ins: scorebook.StandIns = scorebook.NOBODY) -> Frame:
    rules = match.rules
    indices = range(len(match.innings))
    rows = (
        len(scorebook.batters(match, at, stand_ins)) + len(scorebook.bowlers(match, at, stand_ins))
        for at in indices
    )
    table_ends = 118 + LINE * max(rows, default=0)
    card = _Card(table_ends + 96)
    for x, pips in ((MARGIN, 6), (WIDTH - MARGIN - 12, 4)):
        card.image.paste(CHALK, (x, 8), art.die(pips, 12))
    card.across(f"POCKET CRICKET  ·  {phrases.format_of(rules)}", 18, MOSS)
    if match.result:
        who, margin = phrases.verdict(match.result, rules)
        sides = sorted(Side, key=lambda side: not match.innings or side is not match.innings[0].side)
        card.across(who, 42, INKS[sides.index(match.result.winner)] if match.result.winner else CHALK, SHOUTS)
        card.across(margin, 57, CHALK, TITLES)
    else:
        card.across(naming("{} v {}", rules.home.name, rules.away.name), 42, CHALK, SHOUTS)
        card.across(phrases.standing(rules, match.innings, None), 57, CHALK, TITLES)
    for index in indices:
        _innings(card, match, index, stand_ins, table_ends)
    if match.innings:
        top, bottom = table_ends + 6, table_ends + 86
        card.pen.rounded_rectangle((MARGIN - 4, top, WIDTH - MARGIN + 3, bottom), 3, PANEL)
        card.across("Runs, ball by ball", top + 11, MOSS, align="left")
        card.across(note, top + 11, CHALK, align="right")
        charts.worm(card.pen, (MARGIN + 1, top + 15, WIDTH - MARGIN - 2, bottom - 5), match, INKS)
    return card


def _innings(card: _Card, match: Match, index: int, stand_ins: scorebook.StandIns, bottom: int) -> None:
    innings, ink = match.innings[index], INKS[index]
    named = partial(naming, "{}", among=match.rules.names)
    left = MARGIN + index * 154
    right = left + 140
    card.pen.rounded_rectangle((left - 4, 66, right + 3, bottom), 3, PANEL)
    edge = card.text(phrases.score(innings, match.rules), 82, left + 90, right, HEADLINES, "right", ink)[0]
    card.text(named(match.rules.name(innings.side)), 82, left, edge - 2, TITLES, ink=ink)
    rate = "" if innings.run_rate is None else f", run rate {innings.run_rate:.1f}"
    card.text(f"{phrases.overs(innings.balls)} overs{rate}", 93, left, right, ink=MOSS)
    batters = scorebook.batters(match, index, stand_ins)
    best = max(batter.runs for batter in batters)
    for row, batter in enumerate(batters):
        y, shade = 105 + LINE * row, ink if best > 0 and batter.runs == best else CHALK
        card.text(named(batter.label), y, left, left + 60, ink=shade)
        card.text(phrases.how_out(batter.out), y, left + 64, right, ink=MOSS)
        card.text(str(batter.runs), y, left, right - 22, align="right", ink=shade)
        card.text(f"({batter.balls})", y, left, right, align="right", ink=MOSS)
    card.text("extras", 105 + LINE * len(batters), left, right, ink=MOSS)
    card.text(str(innings.extras), 105 + LINE * len(batters), left, right - 22, align="right", ink=MOSS)
    for row, bowler in enumerate(scorebook.bowlers(match, index, stand_ins), len(batters) + 1):
        y, shade = 111 + LINE * row, INKS[1 - index]
        card.text(named(bowler.name), y, left, left + 60, ink=shade)
        card.text(f"{phrases.overs(bowler.balls)} ov", y, left + 64, right, ink=MOSS)
        card.text(phrases.figures(bowler.wickets, bowler.runs), y, left, right, align="right", ink=shade)


def postcard(match: Match, note: str = "", stand_ins: scorebook.StandIns = scorebook.NOBODY) -> Image.Image:
    image = lay_out(match, note, stand_ins).image
    return image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)
