"""The board at the end of an over and the pause menu show the whole over or its total, and never a part."""

import re

import pytest

from pocket_cricket.common.messages import Charge

DICE, NO_BALL, FOUR = "dice K6 K1 bat ", "R3 ", "R2 A1 "


def overs_on_show(player):
    """Each run of two or more balls' marks, and each total for an over."""
    text = " ".join(player.text.split())
    return re.findall(r"(?:(?:nb|[1-6W·]) )+(?:nb|[1-6W·])(?=[ ,]|$)|\d+ off the over", text)


@pytest.mark.parametrize(
    ("no_balls", "has_total", "has_balls"),
    [
        (0, False, True),
        (2, False, True),
        (4, True, True),
        (7, True, True),
        (12, True, False),
        (99, True, False),
    ],
)
def test_the_board_has_every_ball_that_it_can_and_otherwise_the_total(player, no_balls, has_total, has_balls):
    player.sit(DICE + NO_BALL * no_balls + FOUR * 6)
    total, balls = f"{24 + no_balls} off the over", "nb " * no_balls + "4 4 4 4 4 4"
    assert overs_on_show(player) == [total] * has_total + [balls] * has_balls


@pytest.mark.parametrize("no_balls", [*range(12), 99])
@pytest.mark.parametrize("first_innings", ["", "R2 A3 " * 20 + "R1 " * 10], ids=["first", "chase"])
def test_the_pause_menu_has_every_ball_or_the_total(player, first_innings, no_balls):
    player.sit(DICE + first_innings + NO_BALL * no_balls + FOUR * 5).umpire()
    total, balls = f"{20 + no_balls} off the over", "nb " * no_balls + "4 4 4 4 4"
    assert overs_on_show(player) in ([[balls]] if no_balls <= 4 else [[balls], [total]])


def test_a_warning_takes_the_small_type_and_leaves_the_total(player):
    player.told(*[Charge(12, False)] * 3)
    assert "LOW BATTERY" in player.sit(DICE + NO_BALL * 4 + FOUR * 6).after(10).text
    assert overs_on_show(player) == ["28 off the over"]
