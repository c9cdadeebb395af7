"""Each moment from notation, beside its near misses."""

import pytest

from player import Player
from pocket_cricket.engine.moments import Moment, moments
from pocket_cricket.engine.notation import read
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.bests import Best
from pocket_cricket.ui.draw.cheers import CHEERS

DICE, HAND = "dice K6 K1 bat ", "hand 2-4 bat "
DOT, ONE, TWO, FOUR, SIX = "R2 C1 ", "R2 C2 K1 ", "R2 C2 K4 ", "R2 A1 ", "R2 A3 "
BOWLED, CAUGHT, LBW, RUN_OUT, NO_BALL = "R1 ", "R2 A2 G4 ", "R2 C5 W3 ", "R2 C5 W4 ", "R3 "
ALONE = "dice homebatters=[Ann] K6 K1 bat "
ON_49 = ALONE + SIX * 8 + ONE
LAST_BALL = "dice overs=1 K6 K1 bat " + SIX + DOT * 5 + DOT * 5  # seven to win

CASES = {
    Moment.FIFTY: (
        {
            "exactly": ON_49 + ONE,
            "passed by a six": ON_49 + SIX,
            "hit off a no-ball": HAND + "6-1 " * 8 + "2-1nb",
            "on the winning hit": "hand wickets=1 2-4 bat " + "6-1 " * 8 + "1-1 " + "6-1 " * 9,
        },
        {
            "49": ON_49,
            "an extra is not the batter's": ON_49 + NO_BALL,
            "nor in hand cricket": HAND + "6-1 " * 8 + "1-2nb",
            "the ball after": ON_49 + ONE + ONE,
            "the side's, shared by two": DICE + SIX * 9,
            "two visits do not add up": ALONE + SIX * 8 + BOWLED + SIX,
        },
    ),
    Moment.HUNDRED: (
        {"exactly": HAND + "6-1 " * 16 + "4-1", "passed": ALONE + SIX * 17},
        {"99 and an extra": HAND + "6-1 " * 16 + "3-1nb", "the ball after": ALONE + SIX * 18},
    ),
    Moment.DUCK: (
        {
            "second ball": DICE + DOT + BOWLED,
            "a no-ball is a ball faced": DICE + NO_BALL + RUN_OUT,
            "though the side has runs": DICE + ONE + DOT + CAUGHT,
        },
        {"out for two": DICE + TWO + BOWLED, "first ball": DICE + BOWLED, "not out": DICE + DOT * 2},
    ),
    Moment.GOLDEN_DUCK: (
        {"first ball": DICE + BOWLED, "the partner's first": DICE + ONE + LBW, "hand": HAND + "3-3"},
        {
            "second ball": DICE + DOT + BOWLED,
            "saved by a no-ball": HAND + "3-3nb",
            "on a free hit": DICE + NO_BALL + BOWLED,
        },
    ),
    Moment.ON_A_HAT_TRICK: (
        {"two in two": DICE + BOWLED + CAUGHT, "after a run out": DICE + RUN_OUT + LBW + BOWLED},
        {
            "a ball between": DICE + BOWLED + DOT + BOWLED,
            "one is a run out": DICE + BOWLED + RUN_OUT,
            "nobody is left": "dice wickets=2 K6 K1 bat " + BOWLED * 2,
            "no ball is left": "dice overs=1 K6 K1 bat " + ONE * 4 + BOWLED * 2,
            "one in each innings": "dice overs=1 K6 K1 bat " + ONE * 5 + BOWLED * 2,
        },
    ),
    Moment.HAT_TRICK: (
        {
            "three in three": DICE + BOWLED + CAUGHT + LBW,
            "across an over's end": DICE + DOT * 4 + BOWLED * 3,
            "that ends the innings": HAND + "1-1 2-2 3-3",
        },
        {
            "broken by a run out": DICE + BOWLED + RUN_OUT + BOWLED,
            "ended by a run out": DICE + BOWLED * 2 + RUN_OUT,
            "not skipping a run out": DICE + BOWLED * 2 + RUN_OUT + BOWLED,
            "broken by a no-ball": HAND + "1-1 2-2 3-3nb 4-4",
            "across the break": HAND + "6-1 1-1 6-1 2-2 3-3 4-4",
        },
    ),
    Moment.SIX_SIXES: (
        {
            "an over of them": DICE + SIX * 6,
            "with a no-ball": DICE + SIX * 3 + NO_BALL + SIX * 3,
            "and three off it": HAND + "6-1 6-1 6-1 3-1nb 6-1 6-1 6-1",
        },
        {
            "five and a four": DICE + SIX * 5 + FOUR,
            "across two overs": HAND + "1-2 " + "6-1 " * 6,
            "by two batters": HAND + "6-1nb 6-1 6-1 1-1 6-1 6-1 6-1",
        },
    ),
    Moment.MAIDEN: (
        {
            "six dots": DICE + DOT * 6,
            "with a wicket": DICE + DOT * 5 + BOWLED,
            "the second over": DICE + SIX * 6 + DOT * 6,
            "the last over": "dice overs=1 K6 K1 bat " + DOT * 6,
        },
        {
            "a no-ball is a run": DICE + NO_BALL + DOT * 6,
            "across two overs": DICE + ONE + DOT * 6,
            "cut short": "dice wickets=1 K6 K1 bat " + DOT * 4 + BOWLED,
        },
    ),
    Moment.LAST_WICKET: (
        {"nine down": DICE + BOWLED * 9, "hand": HAND + "1-1 6-1 2-2"},
        {
            "eight down": DICE + BOWLED * 8,
            "the ball after": DICE + BOWLED * 9 + DOT,
            "with the overs gone": "dice overs=1 wickets=2 K6 K1 bat " + DOT * 5 + BOWLED,
        },
    ),
    Moment.ALL_OUT: (
        {"ten down": DICE + BOWLED * 10, "in the chase": DICE + SIX + BOWLED * 19 + DOT + BOWLED},
        {"nine down": DICE + BOWLED * 9, "the chase's first ball": DICE + BOWLED * 10 + DOT},
    ),
    Moment.LAST_BALL_FINISH: (
        {
            "won": LAST_BALL.removesuffix(DOT) + ONE + SIX,
            "won by a no-ball": "hand overs=1 2-4 bat " + "1-2 " * 11 + "2-1nb",
            "tied": LAST_BALL + SIX,
            "lost with a tie to play for": LAST_BALL + BOWLED,
        },
        {
            "out of reach": "dice overs=1 K6 K1 bat " + SIX + ONE + DOT * 9 + SIX,
            "a no-ball, with the last still to come": LAST_BALL + NO_BALL,
            "a ball to spare": LAST_BALL.removesuffix(DOT * 2) + ONE + SIX,
            "the first innings' last": "dice overs=1 K6 K1 bat " + DOT * 6,
            "with no limit on overs": "dice wickets=1 K6 K1 bat " + ONE + BOWLED + TWO,
        },
    ),
}


def cases(which):
    return [
        pytest.param(moment, text, id=f"{moment}: {why}")
        for moment, both in CASES.items()
        for why, text in both[which].items()
    ]


@pytest.mark.parametrize(("moment", "text"), cases(0))
def test_a_moment(moment, text):
    assert moment in moments(read(text))


@pytest.mark.parametrize(("moment", "text"), cases(1))
def test_a_near_miss(moment, text):
    assert read(text).ball
    assert moment not in moments(read(text))


def test_every_moment_is_tested_and_has_its_cheer():
    assert set(CASES) == set(Moment)
    assert set(CHEERS) == {*Moment, *Best}


@pytest.mark.parametrize("words", [cheer.words for cheer in CHEERS.values()])
def test_a_cheer_has_no_descender_which_would_touch_the_line_below(words):
    assert set(words).isdisjoint("gjpqy,;")


def seen(player, seconds):
    words = set()
    player.after_step = lambda: (player.check(), words.update(player.frame.words))
    player.after(seconds)
    return " | ".join(words)


def last_move_played(text, **details):
    """As a player would see it come."""
    *before, last = text.split()
    player = Player().sit(" ".join(before), **details)
    if details.get("real_dice"):
        return player.pick(*([2 if last[0] == "C" else 5] if last[0] in "CA" else []), int(last[1]))
    if text.startswith("dice"):
        return player.roll(last, then=0)
    player.dice.no_ball = last.endswith("nb")
    picks = int(last[0]), int(last[2])
    return player.pick(*(picks if player.view.to_play is player.match.batting else picks[::-1]))


@pytest.mark.parametrize(("moment", "text"), cases(0))
def test_it_is_shown_with_no_press(moment, text):
    assert CHEERS[moment].words in seen(last_move_played(text), 8)


@pytest.mark.parametrize("moment", CASES)
def test_the_scorer_shows_it_too(moment):
    text = next(text for text in CASES[moment][0].values() if text.startswith("dice"))
    assert CHEERS[moment].words in seen(last_move_played(text, real_dice=True), 8)


def test_quick_shows_every_cheer_of_a_ball_and_who_was_out(player):
    player.dice.faces.append(1)
    words = seen(player.sit("dice wickets=4 homebatters=[Ann] K6 K1 bat R1 R1", quick=True).tap(5), 6)
    assert all(
        each in words for each in ("HAT-TRICK!", "Golden duck!", "Last batter in!", "Ann bowled for 0")
    )


def test_the_next_key_cuts_a_moment_short_and_rolls(player):
    assert player.sit(DICE + BOWLED * 2).roll("R1", "R2", then=0.7).moves.endswith("R1 R1 R1 R2")


def test_the_computer_lets_a_moment_be_read(player):
    player.sit(ON_49 + "R2", computer=Side.AWAY).roll("A3")
    assert "FIFTY!" in player.after(0.3).frame.words


def test_an_undo_takes_it_back(player):
    assert "HAT-TRICK!" in player.sit(DICE + BOWLED * 2).roll("R1").frame.words
    words = player.umpire().choose("Take back", "Take back").after(1).frame.words
    assert "HAT-TRICK!" not in words
    assert words[2:4] == ["Taken back:", "OUT!"]


def test_a_fifty_is_not_given_away_while_the_die_is_in_the_air(player):
    assert "FIFTY" not in seen(player.sit(ON_49 + "R2").roll("A3", then=0), 0.3)
