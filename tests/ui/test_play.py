"""Matches played through the mock pins, and read from the decoded panel."""

import pytest

from player import WIDEST, Player
from pocket_cricket.common.settings import PanelType
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.seat import Seat

DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"


@pytest.mark.parametrize(
    ("start", "panel"),
    [
        ("Dice/Two players", PanelType.SH1106),
        ("Dice/Computer", PanelType.SSD1306),
        ("Dice/Rules/Quick/Back/Two players", PanelType.SSD1306),
        ("Hand/Two players", PanelType.SSD1306),
        ("Hand/Computer", PanelType.SH1106),
        ("Scorer/Start", PanelType.SH1106),
    ],
)
def test_a_whole_match_from_the_invited_keys_alone(start, panel):
    player = Player(panel).choose(*start.split("/")).play_out()
    match = player.match
    who, margin = phrases.verdict(match.result, match.rules)
    if "Computer" in start:
        who = "You beat Test XI!" if match.result.winner is Side.HOME else "Test XI wins"
    assert player.frame.words[:2] == [who, margin]
    assert match.rules.player(match.innings[0].side).line_up[0].spelt in player.choose("Card").text
    player.choose("Back", "Again")
    assert (player.match.move, player.match.rules.overs) == (None, match.rules.overs)


@pytest.mark.parametrize(
    ("game", "details"),
    [
        ("dice overs=2", {}),
        ("dice overs=2", {"real_dice": True}),
        ("dice overs=3", {"computer": Side.HOME, "quick": True}),
        ("dice rules=tactical overs=2", {}),
        ("dice rules=tactical overs=2", {"real_dice": True}),
        ("dice rules=tactical overs=2", {"computer": Side.AWAY}),
        ("hand", {}),
        ("hand noball=20", {"computer": Side.HOME}),
    ],
)
def test_the_widest_names_fit_every_screen(game, details):
    player = Player(seed=len(str(details))).sit(f"{game} {WIDEST}", **details)
    if "real_dice" not in details:
        player.awake().after(40).unlock().umpire().choose("Options", "Who plays", "Back", "Back", "Resume")
    assert player.play_out().choose("Card").match.result


def test_length_can_be_set(player):
    rules = player.choose("Dice", "Rules", "Overs", "Overs", "Wickets", "Back", "Computer").match.rules
    assert (rules.overs, rules.wickets) == (2, 1)


def test_the_next_key_cuts_an_animation_short(player):
    player.sit(DICE).roll("R2", "C5", "W1", then=0.03)
    assert player.moves == "K6 K1 bat R2 C5 W1"


def test_the_score_waits_for_the_die_to_land(player):
    player.sit(DICE).roll("R1", then=0.2)
    assert "0/0" in player.frame.words
    assert "0/1" in player.after(0.2).frame.words


def test_holding_white_pauses_and_rolls_nothing(player):
    player.sit(DICE + " R2 C5").umpire()
    assert "Resume" in player.text
    assert player.after(15).moves.endswith("C5")
    assert player.tap(6).frame.countdown == 10
    assert player.moves.endswith("C5")


def test_the_umpire_can_be_called_during_a_guard(player):
    assert "Resume" in player.sit(HAND).pick(1).umpire().text


def test_after_a_hold_keys_do_nothing_until_all_are_up(player):
    player.sit(DICE).contact(6, True)
    assert "Resume" in player.after(1).tap(5).text
    player.contact(6, False)
    assert "Leave the match?" in player.after(0.1).tap(5).text


def test_leaving_is_confirmed_on_another_key(player):
    player.sit(DICE).umpire().tap(5, 5, 5)
    assert player.match
    assert player.tap(1).match is None


def test_mashing_red_at_the_end_does_not_skip_the_result(player):
    player.sit("dice wickets=1 K6 K1 bat R1").roll("R1", then=0.1).tap(*[1] * 40)
    assert "Match tied" in player.text


def test_the_countdown_is_shown_and_the_move_at_zero_is_announced(player):
    player.sit(DICE)
    assert [player.after(seconds).frame.countdown for seconds in (0, 1, 8.5)] == [10, 9, 1]
    assert "Time!" in player.after(1).text
    assert not player.frame.keys


def test_a_press_belongs_to_the_turn_on_which_it_went_down(player):
    player.sit(HAND).after(9.5).hold((3,), 4)
    assert player.after(0.1).moves == "2-4 bat"


@pytest.mark.parametrize("chord", [(3, 4), (1, 6)])
def test_several_picks_at_once_are_none(player, chord):
    player.sit(HAND).settings.countdown = False
    player.umpire().tap(*[2, 6] * 11, then=1).choose("Resume").ready().hold(chord, 0.1)  # not after a silence
    assert "Lions: pick to bat" in player.after(0.1).text


def test_one_squeeze_cannot_both_leave_and_confirm(player):
    player.sit(DICE).umpire().hold((5, 1), 0.2)
    assert player.after(0.1).match


def test_one_die_may_be_rolled_before_the_last_key_is_up(player):
    player.dice.faces.extend([2, 1])
    player.sit(DICE).contact(1, True)
    assert player.after(0.1).tap(5).moves.endswith("R2 A1")


def test_nothing_gives_a_roll_away_while_it_tumbles():
    def tumble(roll):
        return Player().sit(DICE + " R2 C5").roll(roll, then=0.3).picture().tobytes()

    assert tumble("W1") == tumble("W2")


def test_a_double_tap_of_back_does_not_dismiss_the_result(player):
    assert "Match tied" in player.sit("dice wickets=1 K6 K1 bat R1 R1").tap(2, 6, 6).text


def test_the_toss_is_handed_back_to_its_winner(player):
    assert "Pass to Lions" in player.sit("hand").pick(2, 2).after(0.3).tap(2).text
    assert player.moves == "2-2"


def test_resuming_keeps_the_whole_hand_over(player):
    assert player.sit(HAND).pick(4).umpire().tap(6, 5, then=0.5).moves == "2-4 bat"


def test_a_stuck_key_picks_nothing_and_blocks_nothing(player):
    player.sit(HAND).contact(2, True)
    player.after(5.1).unlock().pick(4).contact(2, False)
    assert player.pick(1).moves == "2-4 bat 4-1"


def film_of_first_pick(number, start):
    player, film = Player().sit(start).ready(), []
    player.after_step = lambda: film.append(
        (player.now, player.picture().tobytes(), player.bus.bytes_sent, player.text)
    )
    player.tap(number, then=10.5)
    return tuple(film)


@pytest.mark.parametrize("start", ["hand", HAND, HAND + " 3-3"])
def test_frames_and_their_timing_are_the_same_for_all_six_picks(start):
    films = {film_of_first_pick(number, start) for number in range(1, 7)}
    assert len(films) == 1
    assert "Pass to" in str(films)


@pytest.mark.parametrize("gap", [0.03, 0.2, 0.5, 0.7])
def test_a_double_tap_is_never_the_other_players_pick(player, gap):
    player.sit(HAND).tap(4, 4, then=gap)
    assert player.pick(2).moves == "2-4 bat 4-2"


def test_a_double_tap_of_resume_is_no_pick(player):
    assert "Lions: pick to bat" in player.sit(HAND).umpire().tap(6, 6).ready().text


def test_the_last_ball_stays_up_through_the_hand_over(player):
    player.sit(HAND).pick(4, 4, 1)
    assert {"Pass to Lions", "hands: 4 v 4", "Golden duck!"} <= set(player.frame.words)
    assert "4 v 4" in player.ready().text


def test_the_computer_takes_a_seat_and_gives_it_back(player):
    player.sit(DICE).umpire().choose("Options", "Who plays", "Roos").pick(6, 6, 6)
    assert player.after(1.2).match.move_count == 4
    player.umpire().choose("Options", "Who plays", "Roos", "Back", "Back", "Resume")
    assert player.view.computer is None


def test_the_scorer_follows_the_faces_pressed(player):
    player.choose("Scorer", "Start").pick(6, 1, 1).pick(2, 5, 2, 6, 3, 4, 3)
    assert player.moves == "K6 K1 bat R2 A2 G6 W3 K4 R3"
    assert "FREE HIT" in player.text


def test_the_scorer_says_not_out_for_a_throw_that_misses(player):
    assert player.sit(DICE + " R2 A2 G6", real_dice=True).frame.words.count("Not out") == 5


def test_undo_steps_back_across_the_result_and_the_break(player):
    player.sit("dice wickets=1 K6 K1 bat R2 A1 R1 R1", real_dice=True).ready().umpire()
    assert player.choose("Undo", "Undo").match.result is None
    assert player.umpire().choose("Undo", "Undo").moves == "K6 K1 bat R2"
    assert player.choose("Resume").pick(3).match.innings[0].runs == 6, "the choice of yellow die stands"


class LatePlayer(Player):
    """Every view reaches its seat 0.7 seconds late, as from a distant table."""

    def __init__(self, monkeypatch):
        self.post = []
        super().__init__()
        self.receive = Seat.receive

        def receive(seat, view, now):
            if hasattr(seat, "view"):
                self.post.append((now + 0.7, seat, view))
            else:
                self.receive(seat, view, now)

        monkeypatch.setattr(Seat, "receive", receive)

    def check(self):
        super().check()
        while self.post and self.post[0][0] <= self.now:
            self.receive(*self.post.pop(0)[1:], self.now)
            self.meddled()


def test_the_die_tumbles_until_a_late_seat_answers_and_no_press_is_lost(monkeypatch):
    player = LatePlayer(monkeypatch).sit(DICE).roll("R5", then=0.5)
    assert "Bouncer" not in player.text
    assert not player.frame.keys
    assert player.roll("A3", then=2).moves == "K6 K1 bat R5 A3"


@pytest.mark.parametrize("game", ["dice overs=1", "hand overs=1"])
def test_a_whole_match_with_a_seat_that_answers_late(monkeypatch, game):
    assert LatePlayer(monkeypatch).sit(game).play_out().match.result
