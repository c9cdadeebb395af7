"""A press meant for one screen never acts on the next."""

from copy import deepcopy

import pytest

from gallery import GALLERY
from player import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.keypad import KEYS

SCENES = {name: scene for scenes in GALLERY.values() for name, (_, scene) in scenes.items()}
HAND, DICE = "hand noball=0 2-4 bat", "dice K6 K1 bat"
# One of each kind of screen, and of each state of play.
SCREENS = """
    contests finish chase-own chase-result everyone-picking tie
    home dice-menu hand-menu scorer-menu rules more help help-rules roll roll-yellow
    dice-toss dice-toss-won dice-first-ball dice-yellow dice-time dice-computer dice-quick dice-over
    hand-toss hand-toss-won hand-pick hand-pass hand-break hand-late scorer-red scorer-yellow scorer-result
    scorer-undo tactical teams teams-line-up teams-shuffle teams-picking online nearby nearby-knock
    online-enter online-pick settings settings-screen panel-trial names names-presets
    names-finish names-typing power-off damaged apology break result pause seats options take-back leave
    missed
"""


def decided(player):
    """All that a choice could change."""
    match = player.match
    if match is None:
        return deepcopy(player.settings), None
    view = player.view
    return deepcopy(player.settings), (match.moves, view.picked, view.computer, view.yellow)


@pytest.mark.parametrize("name", SCREENS.split())
def test_on_every_screen_a_repeat_of_any_key_makes_no_choice(name):
    SCENES[name](first := Player().unchecked())
    for key in first.frame.keys or KEYS:
        player = Player().unchecked()
        SCENES[name](player)
        scene = player.screen, player.screen.scene
        had_a_match, once = player.tap(key, then=0.2).match, decided(player)
        if scene != (player.screen, player.screen.scene):  # or else it is a dial, being stepped
            player.tap(key, then=0)
            started_one = player.match and not player.match.move and not had_a_match
            assert decided(player)[0] == once[0], key
            assert started_one or decided(player) == once, key
        for each in Player.everyone.copy():
            each.put_away()


@pytest.mark.parametrize("key", [1, 2])
def test_a_double_tap_that_starts_hand_cricket_is_no_pick(player, key):
    player.choose("Hand").after(1).tap(key, key)
    assert (player.view.picked, player.match.move) == (None, None)


def test_nor_is_a_double_tap_of_again(player):
    player.sit("hand wickets=1 2-4 bat 1-1 1-1").after(1).tap(1, 1)
    assert (player.view.picked, player.match.move) == (None, None)


def test_mashing_a_key_never_gets_through(player):
    assert player.choose("Hand").after(1).tap(*[1] * 12, then=0.2).view.picked is None


def test_in_the_scorer_a_double_tap_of_bat_is_not_clean_bowled(player):
    assert player.sit("dice K6 K1", real_dice=True).tap(1, 1).moves == "K6 K1 bat"


def test_a_double_tap_in_past_matches_starts_no_rematch(player):
    player.sit("dice wickets=1 K6 K1 bat R1 R1", real_dice=True).choose("Home")
    assert player.choose("More", "Records", "Matches").after(1).tap(1, 1).match.result


def test_starting_a_match_rolling_and_stepping_a_dial_stay_instant(player):
    assert player.tap(1, 1, 3, then=0).after(0.1).match.move_count == 1
    assert Player().choose("Hand", "Rules").after(1).tap(4, 4, then=0.05).settings.no_ball_percent == 15


def test_after_the_clock_has_picked_the_late_pick_plays_nothing(player):
    player.sit(HAND).after(15).tap(6)
    assert player.moves == "2-4 bat"
    assert "Pass to Roos" in player.frame.words
    assert "Time! Picked for Lions" in player.frame.words
    assert player.pick(2).match.move.second == 2


def test_a_firm_press_of_any_key_pauses_a_secret_pick_alike():
    def firmly(key):
        player = Player().sit(HAND)
        player.hold((key,), 1)
        return player.after(0.1).picture().tobytes(), player.view.picked, player.view.paused

    ((_, picked, paused),) = set(map(firmly, KEYS))
    assert (picked, paused) == (None, True)


def test_undo_takes_back_a_wrong_yellow_before_the_red(player):
    player.sit(DICE, real_dice=True).pick(2, 5).umpire()
    assert "Last: the aggressive die" in player.frame.words
    assert player.choose("Undo", "Resume").pick(2, 1).moves == "K6 K1 bat R2 C1"


def test_a_press_just_after_the_computer_has_moved_makes_no_choice(player):
    player.sit("dice", computer=Side.AWAY).dice.faces.extend([6, 1])
    player.tap(3, then=1.2)
    assert player.tap(2).moves == "K6 K1"


def test_a_late_choice_at_the_toss_is_no_pick(player):
    assert player.sit("hand 2-4").after(11.5).tap(2).view.picked is None


def test_nor_is_a_late_pick_that_is_tried_again(player):
    assert player.sit(HAND).after(15).tap(6, 6, then=0.8).moves == "2-4 bat"


def test_a_double_tap_is_one_quick_ball(player):
    player.sit(DICE, quick=True).dice.faces.extend([1, 1])
    assert player.after(1).tap(5, 5).moves == "K6 K1 bat R1"


def test_a_double_tap_does_not_hide_ones_own_roll(player):
    player.sit(f"{DICE} R4", computer=Side.AWAY).dice.faces.extend([5, 1])
    assert "SIX!" in player.after(1).tap(5, 5, then=0.2).frame.words


@pytest.mark.parametrize("key", KEYS)
def test_tapping_to_hurry_the_computer_neither_plays_nor_locks(player, key):
    player.sit("dice K6 K1 bowl R2", computer=Side.AWAY).dice.faces.append(1)
    player.after(0.4).tap(*[key] * 12, then=0.2)
    assert (player.moves, player.frame.locked) == ("K6 K1 bowl R2 A1", False)


def test_a_double_tap_that_starts_a_match_does_not_start_its_clock(player):
    assert player.tap(2, 1, 1).after(30).view.picked is None
