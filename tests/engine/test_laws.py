from collections import Counter
from fractions import Fraction

import pytest

from pocket_cricket.computer.levels import LEVELS
from pocket_cricket.engine import notation, phrases, scorecard
from pocket_cricket.engine.dice import FACES, YELLOW, Die, Roll
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Decision, IllegalMove
from pocket_cricket.engine.notation import read
from pocket_cricket.engine.rules import LAWS, Game, Side
from pocket_cricket.engine.scoreboard import Dismissal, Fall, Result

DICE = "dice K6 K1 bat "
SHORT = "dice overs=1 wickets=1 K6 K1 bat "
HAND = "hand overs=1 wickets=1 2-4 bat "


def outcomes(match, yellow):
    """The chance of each way in which the ball in play can end, by rolling every face."""
    die = yellow if match.dice_due == YELLOW else match.dice_due[0]
    chances = Counter()
    for face in FACES:
        rolled = match.play(Roll(die, face))
        for ball, chance in ({rolled.ball: 1} if rolled.ball else outcomes(rolled, yellow)).items():
            chances[ball] += Fraction(chance, 6)
    return chances


def mean(chances, measure):
    return sum(chance * measure(ball) for ball, chance in chances.items())


def runs(ball):
    return ball.runs


def out(ball):
    return ball.wicket is not None


@pytest.mark.parametrize(
    ("yellow", "figures"),
    [(Die.CAUTIOUS, "10/9 1/9 1/36 490/11"), (Die.AGGRESSIVE, "691/216 7/72 1/72 7450/63")],
)
def test_exact_figures(yellow, figures):
    stroke, free_stroke = (outcomes(read(DICE + start), yellow) for start in ("R2", "R3 R2"))
    ball, free_hit = (outcomes(read(DICE + start), yellow) for start in ("", "R3"))
    # An ordinary ball and the free hits that follow it make one spell, and spells are alike.
    free_hits = mean(ball, lambda b: b.no_ball) / (1 - mean(free_hit, lambda b: b.no_ball))
    spell_runs, spell_wickets = (mean(ball, m) + free_hits * mean(free_hit, m) for m in (runs, out))
    derived = [mean(stroke, runs), mean(stroke, out), mean(free_stroke, out), 10 * spell_runs / spell_wickets]
    assert derived == [Fraction(figure) for figure in figures.split()]


@pytest.mark.parametrize(
    ("text", "runs", "wickets", "balls", "extras"),
    [
        (DICE + "R3", 1, 0, 0, 1),
        (DICE + "R3 R3 R1", 2, 0, 1, 2),
        (DICE + "R3 R1 R1", 1, 1, 2, 1),
        (DICE + "R3 R2 C5 W4", 1, 1, 1, 1),
        (DICE + "R2 C5 W6", 0, 0, 1, 0),
        (DICE + "R2 A2 G6 W3 K6", 3, 0, 1, 0),
        (DICE + "R2 A2 G1", 0, 0, 0, 0),
        ("dice rules=tactical K6 K1 bat cautious R1 aggressive R1", 0, 1, 2, 0),
        ("dice rules=tactical K6 K1 bat cautious R3 aggressive R2 A3", 7, 0, 1, 1),
        (HAND + "4-2nb", 5, 0, 0, 1),
        (HAND + "6-6nb", 1, 0, 0, 1),
        (HAND + "1-2nb 3-3", 2, 1, 1, 1),
    ],
)
def test_scoring(text, runs, wickets, balls, extras):
    first = read(text).innings[0]
    assert (first.runs, first.wickets, first.balls, first.extras) == (runs, wickets, balls, extras)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (SHORT + "R2 C1 " * 5 + "R2 A3 R1", Result(Side.HOME, "runs", 6)),
        (SHORT + "R1 R3", Result(Side.AWAY, "wickets", 1)),
        (SHORT + "R2 A1 R1 R2 A1", None),
        (SHORT + "R2 A1 R1 R2 A1 R1", Result(None, "tie", 0)),
        (HAND + "6-1 1-1" + " 1-2" * 6, Result(None, "tie", 0)),
        ("hand 2-4 bowl 1-1 2-2 3-3 5-5 4-1", Result(Side.HOME, "wickets", 2)),
    ],
)
def test_result(text, result):
    assert read(text).result == result


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("dice K3 K1", None),
        ("dice K3 K1 K1 K4", "away"),
        ("hand 2-5", "away"),
        ("hand even=away 2-5", "home"),
    ],
)
def test_toss(text, winner):
    assert read(text).toss_winner == winner


@pytest.mark.parametrize(
    ("rolls", "side"),
    [("", "away"), ("R2", "home"), ("R2 C5", "away"), ("R2 A2", "away"), ("R2 A2 G6 W1", "home")],
)
def test_who_rolls(rolls, side):
    assert read(DICE + rolls).to_move == (side,)


def test_an_innings_that_ends_on_a_free_hit_passes_none_on():
    assert not read(SHORT + "R3 R2 C5 W4").free_hit


def test_fall_of_wickets():
    falls = read(DICE + "R2 A1 R1 R3 R2 A2 G6 W4").innings[0].falls
    assert falls == (Fall(Dismissal.BOWLED, 4, 2), Fall(Dismissal.RUN_OUT, 5, 3))


def test_run_rate_counts_balls_and_not_decimal_overs():
    innings = read(DICE + "R2 C2 K1 " * 64).innings[0]
    assert (phrases.overs(innings.balls), innings.run_rate) == ("10.4", 6)
    assert read(DICE + "R3").innings[0].run_rate is None


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (DICE + "R2 A1 " * 6, [4] * 6),
        (DICE + "R2 A1 " * 6 + "R2", []),
        (DICE + "R2 A1 " * 6 + "R3 R2 A3 R2", [1, 6]),
        (SHORT + "R2 A1 R1", [4, 0]),
        (SHORT + "R2 A3 R1 R3", [1]),
    ],
)
def test_this_over(text, runs):
    assert [ball.runs for ball in read(text).this_over()] == runs


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (DICE, Roll(Die.GREEN, 1)),
        (DICE, Picks(1, 2)),
        (DICE, Decision.BAT),
        ("hand", Picks(1, 2, no_ball=True)),
    ],
)
def test_a_move_that_is_not_due_is_refused(text, move):
    with pytest.raises(IllegalMove):
        read(text).play(move)


def test_scores_as_they_are_said():
    match = read("dice wickets=2 K6 K1 bat R2 A1 R1 R1 R2 A1 R1")
    first, chase = match.innings
    assert phrases.score(first, match.rules) == "4"
    assert [phrases.score(chase, match.rules, order) for order in (False, True)] == ["4/1", "1/4"]
    assert phrases.standing(match.rules, match.innings, match.result) == "Roos need 1 run"
    assert scorecard.as_text(read("dice wickets=1 away=Mum K6 K1 bat R1 R3")).endswith("Mum wins by 1 wicket")


@pytest.mark.parametrize("table", [LAWS, notation.OPTIONS, LEVELS])
def test_every_table_of_games_has_every_game(table):
    assert set(table) == set(Game)
