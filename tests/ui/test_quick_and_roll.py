import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from player import Player, rivalries, sheet_of
from pocket_cricket.engine import notation
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.beats import GLIMPSE, TUMBLE
from pocket_cricket.table.seat import Submit
from pocket_cricket.table.table import Table
from pocket_cricket.ui.draw import commentary
from pocket_cricket.ui.keypad import KEYS, key_for

DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"


def test_quick_is_one_press_a_ball_and_its_dice_roll_in_order(player):
    player.sit(DICE, quick=True).dice.faces.extend([2, 2, 6, 1, 6, 3, 4, 5, 1])
    assert player.pick(5, 2, 2).moves == "K6 K1 bat R2 A2 G6 W1 K6 R3 R4 C5 W1"


@pytest.mark.parametrize("rules", ["", "rules=tactical"])
@pytest.mark.parametrize("yellow", [Die.CAUTIOUS, Die.AGGRESSIVE])
def test_quick_rolls_what_the_full_game_would_have(rules, yellow):
    def played(quick):
        table = Table(sheet_of(f"dice {rules} K6 K1 bat", quick=quick), Random(7))
        while not table.match.result:
            table.release(0)
            choices = table.view(9).choices
            choice = next((c for c in choices if c.name == yellow.name), choices[0])
            table.obey(table.to_play, Submit(table.turn, choice), 9)
        return table.match.moves

    assert played(quick=True) == played(quick=False)


def test_a_quick_match_against_the_computer_counts_for_its_level(player):
    player.sit("dice wickets=1", computer=Side.AWAY, quick=True).play_out()
    assert list(rivalries(player.records())) == [("lions", "test xi", "dice")]


@pytest.mark.parametrize(
    ("rolls", "word", "follows"),
    [
        (["R2"], "Fast ball", "Next: 2 or 5 yellow"),
        (["K6", "R3"], "No ball", "Free hit next: 1 red"),
        (["R3", "R1"], "Not out", "No run. Next ball 1"),
        (["R3", "K6", "R3", "W2", "R1"], "Not out", "No run. Next ball 1"),
        (["R3", "R1", "R1"], "Clean bowled", "OUT! Next ball 1"),
        (["R2", "A2", "G6", "W3"], "Not out", "Next: 3 black"),
        (["R2", "A4"], "Outside edge?!", "Next: 4 green"),
        (["W2"], "Caught", "Next: 1 red"),
        (["R2", "A2", "G1", "W3"], "Rolled out of turn", "Next: 3 black"),
        (["R2", "R1"], "Rolled out of turn", "Next: 2 or 5 yellow"),
    ],
)
def test_roll_rolls_any_die_at_any_time(player, rolls, word, follows):
    player.choose("Roll").roll(*rolls, then=0.75).after(60)
    assert {word, follows} <= set(player.frame.words)
    assert (player.match, player.frame.countdown) == (None, None)
    assert "POCKET CRICKET" in player.umpire().frame.words


@pytest.mark.parametrize("gap", [0.05, 0.35, 0.6])
@pytest.mark.parametrize("key", [1, 2, 6])
def test_in_roll_a_press_does_not_replace_an_outcome_before_it_has_been_seen(player, key, gap):
    player.choose("Roll").roll("R3", then=gap).dice.faces.append(2)
    assert "No ball" in player.tap(key).after(5).frame.words


def test_roll_invites_keys_once_the_outcome_has_had_its_glimpse(player):
    assert player.choose("Roll").ready(5).frame.keys == KEYS
    player.dice.faces.extend([3, 1])
    player.hold((1,), 0)
    assert player.after(TUMBLE / 2).frame.keys == ()
    assert player.after(TUMBLE / 2 + GLIMPSE - 0.01).frame.keys == ()
    assert player.after(0.02).frame.keys == KEYS
    assert "Not out" in player.tap(1).after(1).frame.words


def test_a_hold_that_begins_while_the_die_tumbles_leaves_roll(player):
    assert "POCKET CRICKET" in player.choose("Roll").tap(1).umpire().frame.words


@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_roll_says_what_a_match_would_whatever_is_rolled_out_of_turn(rng):
    player, match = Player().choose("Roll").after(1), notation.read(DICE)
    while match.move_count < 70 and not match.at_break:
        die = rng.choice(list(Die) if rng.random() < 0.2 else match.dice_due)
        roll = Roll(die, rng.choice([1, 3, 3, 2] if die is Die.RED else [2, 3, 4, 5, 6, 6, 1]))
        *_, headline, note, last_line = player.roll(notation.write_move(roll), then=0.75).frame.words
        ball = None
        if die in match.dice_due:
            on_a_free_hit, match = match.free_hit, match.play(roll)
            ball = match.ball
            assert headline == ("Not out" if ball and ball.reprieve else commentary.on_roll(match))
            assert ("FREE HIT" in note or "Free hit" in last_line) == (on_a_free_hit or match.free_hit)
        assert ("OUT!" in last_line) == bool(ball and ball.wicket)
        scored = sum(map(int, re.findall(r"Score (\d)", f"{note} {last_line}")))
        assert scored == (ball.runs if ball else 0)
        named = re.findall(r"\d", last_line.lower().partition("next")[2])
        assert named == [str(key_for(due)) for due in match.dice_due]
    player.put_away()


def test_every_face_fits_in_roll_and_nothing_is_saved(player):
    before = (player.choose("Roll").data / "matches.db").read_bytes()
    player.roll(*(f"{die.value}{face}" for die in Die for face in range(1, 7)), then=0.75)
    assert (player.data / "matches.db").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{DICE} R2 A1 R2 C2 K4", "K6 K1 bat R2 A1"),
        (f"{DICE} R2 A1 R2 C2", "K6 K1 bat R2 A1"),
        ("dice wickets=1 K6 K1 bat R2 A1 R1", "K6 K1 bat R2 A1"),
        ("dice rules=tactical K6 K1 bat cautious R1", "K6 K1 bat"),
        (f"{HAND} 1-2 3-3", "2-4 bat 1-2"),
    ],
)
def test_two_people_can_take_back_a_ball(player, text, left):
    assert player.sit(text).umpire().choose("Take back", "Take back").moves == left
    assert player.restart().moves == left


def test_taking_back_a_ball_with_one_pick_in_takes_back_the_pick(player):
    player.sit(f"{HAND} 1-2").pick(3).umpire().choose("Take back", "Take back")
    assert (player.moves, player.view.picked) == ("2-4 bat 1-2", None)


def test_no_ball_is_taken_back_from_the_computer_nor_is_the_toss(player):
    assert "Take back" not in player.sit(DICE).umpire().text
    player.sit(f"{DICE} R1", computer=Side.AWAY).umpire().choose(
        "Options", "Who plays", "Test XI", "Back", "Back"
    )
    assert "Take back" not in player.text
