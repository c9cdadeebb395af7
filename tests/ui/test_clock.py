"""The countdown in local play, and what is said of the moves that it makes."""

from random import Random

import pytest

from player import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mover

DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"


@pytest.mark.parametrize("game", ["Dice", "Hand"])
def test_it_does_not_run_at_the_first_prompt_until_a_key_is_pressed(player, game):
    player.choose(game, "Two players").after(100)
    assert (player.match.move, player.view.picked, player.frame.countdown) == (None, None, None)
    assert player.tap(4, then=1.8).frame.countdown


@pytest.mark.parametrize("computer", [None, Side.HOME])
def test_the_break_lasts_until_a_key_is_pressed(player, computer):
    player.sit("dice wickets=1 K6 K1 bat R2 A3", computer=computer).roll("R1", then=0.1).tap(1, 1).after(100)
    assert "Innings break" in player.frame.words
    assert player.match.at_break
    assert not player.tap(1, then=1).match.at_break


@pytest.mark.parametrize(
    ("moves", "letter"),
    [
        ("R2", "A"),
        ("R2 C1 R2", "C"),
        ("R2 C1 R2 A1 R2", "A"),
        ("R2 C1 R1 R2", "A"),
        ("R2 A1 R1 R2 C1 R2", "C"),
    ],
)
def test_at_zero_it_rolls_the_yellow_that_this_side_last_chose(player, moves, letter):
    assert player.sit(f"dice wickets=1 K6 K1 bat {moves}").after(10.5).moves.split()[-1][0] == letter


def test_unlocking_goes_straight_to_the_ball_with_the_missed_move_on_show(player):
    player.sit(DICE).dice.faces.append(5)
    player.after(60).unlock()
    assert player.frame.words[2:4] == ["Rolled for Roos", "Bouncer"]
    assert player.after(0.5).roll("A1").moves == "K6 K1 bat R5 A1"


def test_any_press_hurries_the_computer_and_plays_nothing():
    for key in range(1, 7):
        player = Player().sit(f"{DICE} R2 A2", computer=Side.AWAY)
        player.dice.faces.append(1)
        assert player.after(0.6).tap(key).moves == "K6 K1 bat R2 A2 G1"


GAMES = ["dice overs=1", "dice overs=1 rules=tactical", "hand overs=1"]


@pytest.mark.parametrize("computer", [None, Side.AWAY])
@pytest.mark.parametrize(("game", "quick"), [*((game, False) for game in GAMES), (GAMES[0], True)])
def test_every_move_at_zero_is_announced_by_name_until_a_key_is_pressed(game, quick, computer):
    rng, announced = Random(1), 0
    player = Player().sit(f"{game} home=Alexandra away=Afghanistan", computer=computer, quick=quick)
    while not player.ready().match.result:
        if player.frame.countdown and not player.view.timeout and rng.random() < 0.6:
            late, sheet = player.view.to_play, player.in_hand.table.sheet
            player.wait(player.frame.countdown + 3)
            if player.ready().in_hand.table.sheet is not sheet:
                name = player.match.rules.name(late).spelt
                assert any("Time" in words and f"or {name[:3]}" in words for words in player.frame.words), (
                    player.text
                )
                announced += 1
        if not player.ready().match.result:
            player.tap(rng.choice(player.frame.keys))
    assert announced
    assert any(Mover.CLOCK in movers for movers in player.in_hand.table.sheet.movers)
