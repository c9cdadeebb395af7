import pytest

from player import Player
from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.rules import Side

HAND = "hand noball=0 2-4 bat"


def knows(player):
    return player.in_hand.table.briefing.opponent.legend


def picks_studied(player):
    return sum(knows(player).habits.tallies.get("taste 3 always/", []))


@pytest.mark.parametrize("level", Level)
def test_no_level_sees_the_pending_pick(level):
    def reply(number):
        player = Player().sit(HAND, computer=Side.AWAY, level=level).pick(6, 5, 4, number)
        return player.match.move.second

    assert len({reply(number) for number in range(1, 7)}) == 1


def test_test_is_the_default_and_takes_over_a_seat(player):
    assert player.choose("Hand", "Computer").view.level is Level.TEST
    player.settings.hand_level = Level.VILLAGE
    assert player.umpire().choose("Leave", "Leave", "Hand", "Computer").view.level is Level.VILLAGE
    player.pick(1).umpire().choose("Options", "Who plays")
    view = player.choose("Village XI", "Lions", "Back", "Back", "Resume").view
    assert (view.computer, view.level) == (Side.HOME, Level.TEST)


def test_dice_offers_only_the_levels_that_differ(player):
    player.choose("Dice", "Rules")
    assert {word for _ in range(4) for word in player.choose("Level").frame.words if "Level" in word} == {
        "Level: Village XI",
        "Level: Test XI",
    }


def test_legend_learns_only_what_the_player_picked(player):
    player.sit(HAND, computer=Side.AWAY, level=Level.LEGEND).pick(1).after(12)
    assert player.match.innings[0].balls == 2
    assert picks_studied(player) == 1


def test_legend_remembers_each_player_across_restarts_and_counts_no_ball_twice(player):
    player.sit(HAND, computer=Side.AWAY, level=Level.LEGEND).pick(1, 2).umpire().choose("Leave", "Leave")
    again = player.restart().sit(HAND, computer=Side.AWAY, level=Level.LEGEND).pick(3).restart().tap(6)
    assert picks_studied(again) == pytest.approx(3, abs=0.01)
    assert picks_studied(again.sit("hand home=Gran 2-4 bat", computer=Side.AWAY, level=Level.LEGEND)) == 0


def test_legend_does_not_study_a_reopened_match_again(player):
    player.sit(HAND, computer=Side.AWAY, level=Level.LEGEND).pick(1, 2).umpire().choose("Leave", "Leave")
    player.sit(HAND, computer=Side.AWAY, level=Level.LEGEND).umpire().choose("Leave", "Leave")
    assert picks_studied(player.choose("More", "Records", "Matches").tap(2)) == pytest.approx(2, abs=0.01)


def test_until_it_is_solved_the_computer_thinks_with_the_clock_stopped_and_the_meter_blank(player):
    player.solver.delay = 25
    player.sit(HAND, computer=Side.AWAY).after(24).tap(3)
    assert "thinking" in player.text
    assert "%" not in player.text
    assert player.moves == "2-4 bat"
    assert player.after(1).frame.countdown == 10
    assert "50%" in player.umpire().text


def test_solving_delays_no_game_that_does_not_need_it(player):
    player.solver.delay = 99
    assert player.sit(HAND, computer=Side.AWAY, level=Level.VILLAGE).pick(1).match.ball


def test_the_chance_moves_only_after_the_reveal_and_can_be_switched_off(player):
    assert "50%" in player.sit(HAND).pick(4).umpire().text
    assert "50%" not in player.choose("Resume").pick(4).umpire().text
    assert "%" in player.text
    assert "%" not in player.choose("Options", "Settings", "Chance to win", "Back", "Back").text


def test_under_tactical_the_die_taken_up_rolls_by_itself(player):
    player.choose("Dice", "Rules", "Tactical", "Back", "Two players").roll("K6", "K1").pick(1, 5)
    player.dice.faces.extend([2, 3])
    assert player.tap(1).after(2).moves == "K6 K1 bat aggressive R2 A3"
    assert player.match.rules.overs == 10
