import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery import EXTREMES
from player import WIDEST, check_layout, odds_for, played
from pocket_cricket.computer import review
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.notation import read
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.draw import postcard

DICE = "dice K6 K1 bat "


def test_batters_change_ends_on_odd_runs_and_after_each_over():
    match = read(DICE + "R2 C2 K1  R2 A1  R1  R3  R2 A3  R2 C1  R2 C2 K6  R2 C2 K4")
    assert [(b.runs, b.balls, b.out) for b in scorebook.batters(match, 0)] == [
        (1, 1, None),
        (4, 2, "bowled"),
        (11, 5, None),
    ]
    assert scorebook.runs_by_over(match, 0) == [15, 2]


@settings(max_examples=40)
@given(st.sampled_from(["dice", "hand", "dice rules=tactical overs=2"]), st.integers(), st.integers(4, 400))
def test_the_book_adds_up(game, seed, moves):
    match = played(read(game).rules, seed, moves)
    for index, innings in enumerate(match.innings):
        batters, overs = scorebook.batters(match, index), scorebook.runs_by_over(match, index)
        assert sum(b.runs for b in batters) + innings.extras == sum(overs) == innings.runs
        assert sum(b.balls for b in batters) == innings.balls + innings.extras
        assert sum(bool(b.out) for b in batters) == innings.wickets


def test_each_side_is_credited_with_its_own_numbers():
    assert scorebook.picks(read("hand wickets=1 2-4 bat 6-1 2-2 1-6"), Side.HOME) == {6: 2, 2: 1}


def test_the_turning_point_is_the_ball_that_did_most_for_the_winner():
    match = read("dice wickets=1 K6 K1 bat R2 C1 R1 R2 A1")
    points = review.chances(match, odds_for(match.rules))
    assert points[review.turning_point(points)].match.ball.wicket


SHAPES = {
    "a 300 and a collapse": EXTREMES.replace("dice", f"dice {WIDEST}"),
    "a collapse": f"dice {WIDEST} K6 K1 bat" + " R1" * 10 + " R3",
    "150 overs": DICE + "R2 C1 " * 900 + "R1 " * 20,
    "all no-balls": DICE + "R3 " * 40,
    "no ball yet": DICE,
    "no toss yet": "hand",
    "hand": f"hand {WIDEST} 2-4 bowl " + "6-1 " * 30 + "1-1 " * 3,
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_every_page_and_the_card_fit(player, text):
    check_layout(postcard.lay_out(read(text)))
    first = player.sit(text).umpire().choose("Card").text
    assert any(player.tap(1).text == first for _ in range(20))
