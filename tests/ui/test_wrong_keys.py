"""A wrong key teaches, and no screen asks for a key that it will ignore."""

import pytest

from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.keypad import COLOURS

DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"


def large_type(player):
    return [each.words for each in player.frame.lettering if each.capitals >= 9]


@pytest.mark.parametrize(
    ("moves", "words"),
    [("", "1 red"), ("R2", "2 or 5"), ("R2 A2", "4 green"), ("R2 C2", "3 black")],
)
def test_a_wrong_key_rolls_nothing_and_says_in_large_type_which_is_wanted(player, moves, words):
    player.sit(f"{DICE} {moves}").after(1).tap(6)
    assert player.moves == f"K6 K1 bat {moves}".strip()
    *_, teaching, prompt, _ = large_type(player)
    assert prompt.endswith(words)
    assert teaching in (f"Press {words}", f"Press {COLOURS[int(words[0])]}")


def test_a_second_wrong_6_says_that_holding_it_pauses(player):
    assert "Hold 6 to pause" not in player.sit(f"{DICE} R2").tap(6, then=0.5).frame.words
    assert "Hold 6 to pause" in player.tap(6, then=0.5).frame.words
    assert not player.tap(*[6] * 10, then=0.5).frame.locked


def test_before_the_first_move_6_goes_back_through_the_menus(player):
    player.tap(1, 1, then=1)
    assert "Two players" in player.tap(6, then=1).frame.words
    assert "POCKET CRICKET" in player.tap(6, then=1).frame.words
    assert player.match is None


def test_but_not_where_it_is_a_pick_or_a_face(player):
    assert player.sit("hand").pick(6).view.picked is Side.HOME
    assert player.sit("dice", real_dice=True).pick(6).moves == "K6"


@pytest.mark.parametrize("last_roll", [(1,), (2, 5, 1), (2, 2, 2, 4)], ids=["a wicket", "a four", "runs"])
def test_after_a_sixth_ball_the_scorer_takes_a_face_as_soon_as_it_asks_for_one(player, last_roll):
    player.sit(DICE + " R2 C1" * 5, real_dice=True).pick(*last_roll, then=0)
    moves = player.moves
    while "roll red" not in player.text:
        player.wait(0.05)
    assert player.after(0.3).tap(2).moves == f"{moves} R2"


def test_undo_of_a_yellow_face_keeps_the_choice_of_die(player):
    player.sit(DICE, real_dice=True).pick(2, 5, 1).umpire().choose("Undo", "Resume")
    assert player.pick(3).moves == "K6 K1 bat R2 A3"


def test_taken_back_gives_way_to_the_next_pick(player):
    assert "Taken back:" in player.sit(f"{HAND} 1-2").umpire().choose("Take back", "Take back").frame.words
    words = player.pick(3).frame.words
    assert "Taken back:" not in words
    assert "Pass to Roos" in words


def test_a_wrong_key_at_the_toss_still_says_whose_choice_it_is(player):
    assert "Lions won the toss" in player.sit("dice K6 K1").ready().tap(4).frame.words
