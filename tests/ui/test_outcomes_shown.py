"""Every ball is seen, at any pace of pressing, and the screen says what a player needs to know."""

from itertools import pairwise
from random import Random

import pytest

from ground import Ground
from player import Player
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.beats import GLIMPSE
from pocket_cricket.table.scoresheet import Mode, Mover
from pocket_cricket.ui.draw import commentary, faces
from pocket_cricket.ui.screens.play.play import PlayScreen

DICE, FIVE_BALLS = "dice K6 K1 bat ", "R2 C2 K6 " * 5
MODES = {
    "dice": ("dice", {}),
    "dice v computer": ("dice", {"computer": Side.AWAY}),
    "tactical": ("dice rules=tactical", {"computer": Side.HOME}),
    "quick": ("dice", {"quick": True}),
    "quick v computer": ("dice", {"quick": True, "computer": Side.AWAY}),
    "scorer": ("dice", {"real_dice": True}),
    "hand": ("hand", {}),
    "hand v computer": ("hand", {"computer": Side.AWAY}),
}
PACES = {"mashing": (0.05, 0.4), "brisk": (0.3, 0.8), "mixed": (0.02, 3)}


def shows_its_outcome(player):
    match, words = player.match, player.frame.words[2:-1]
    said = [commentary.shout(match.ball)]
    if match.rules.game == "dice" and not match.ball.wicket:
        said += [commentary.on_roll(match), faces.short(commentary.on_roll(match))]
    score = player.settings.score(match.innings[len(match.before.innings) - 1], match.rules)
    return player.frame.words[0] == score and any(word.startswith(tuple(said)) for word in words)


class Watcher:
    """Notes for how long each ball's outcome is on show, by the number of its last move."""

    def __init__(self, player):
        self.player, self.seconds, self.on_show, self.since = player, {}, None, 0
        player.after_step = self.look

    def look(self):
        player = self.player
        if self.on_show:
            self.seconds[self.on_show] = self.seconds.get(self.on_show, 0) + player.now - self.since
        shown = isinstance(player.screen, PlayScreen) and player.match.ball and shows_its_outcome(player)
        self.on_show, self.since = shown and player.match.move_count, player.now

    def check(self):
        balls = [match.move_count for match in self.player.match.rewind() if match.ball]
        assert len(balls) > 1
        assert [ball for ball in balls if self.seconds.get(ball, 0) < 0.299] == []


def own_moves(player):
    return sum(movers.count(Mover.PERSON) for movers in player.in_hand.sheet.movers), player.view.picked


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("mode", MODES)
def test_at_any_pace_each_outcome_is_shown_and_no_repeat_makes_a_move(mode, pace):
    (game, details), rng = MODES[mode], Random(mode + pace)
    player = Player(seed=rng.random()).sit(f"{game} overs=1 wickets=3", **details)
    watcher, last_key, moved, gap = Watcher(player), None, False, 1
    while not player.match.result:
        keys = player.frame.keys or (last_key or 1,)
        key = last_key if moved and rng.random() < 0.4 else rng.choice(keys)
        before = own_moves(player)
        player.press(key)
        is_repeat, moved = moved and key == last_key and gap < 0.3, own_moves(player) != before
        assert not (is_repeat and moved)
        last_key, gap = key, rng.uniform(*PACES[pace])
        if player.after(gap).frame.locked:
            player.unlock()
    player.after(4)
    watcher.check()


@pytest.mark.parametrize("game", ["Dice", "Hand"])
def test_online_too_each_outcome_is_shown(player, game):
    player.settings.lengths = dict.fromkeys(Mode, (1, 3))
    ground, rng = Ground(player, Player()).meet("Private", game), Random(1)
    watcher = Watcher(player)
    while not player.match.result:
        for each in ground.players:
            if each.frame.keys:
                each.press(rng.choice(each.frame.keys))
        ground.wait(0.1)
    ground.wait(4)
    watcher.check()


@pytest.mark.parametrize("details", [{}, {"computer": Side.AWAY}])
def test_the_board_is_up_at_the_end_of_an_over_and_play_waits_there(player, details):
    player.sit(DICE + FIVE_BALLS + "R2", **details).roll("A1", then=1.45)
    assert "Over: 3 3 3 3 3 4" in player.frame.words
    assert (player.after(35).match.innings[0].balls, player.match.rolls) == (6, ())
    assert "Over: 3 3 3 3 3 4" in player.frame.words


@pytest.mark.parametrize("quick", [False, True])
def test_no_key_skips_the_board_at_the_end_of_an_over(player, quick):
    player.sit(DICE + FIVE_BALLS, quick=quick).dice.faces.extend([2, 1])
    boards = []
    player.after_step = lambda: boards.append((player.now, "Over: 3 3 3 3 3 4" in player.frame.words))
    for key in [1, 5] * 30:
        player.tap(key, then=0.03)
    assert player.match.move_count > 21, "play went on"
    assert sum(end - start for (start, is_up), (end, _) in pairwise(boards) if is_up) > GLIMPSE - 0.001


def test_a_second_quick_press_does_not_hide_the_first_ball(player):
    player.sit(DICE, quick=True).dice.faces.extend([2, 2, 2, 4])
    assert player.tap(5, 5, then=0.35).after(1).match.innings[0].balls == 1


def test_a_double_tap_on_take_back_bowls_nothing_and_says_what_went(player):
    player.sit(DICE + "R2 A1 R2 A3").umpire().choose("Take back").after(1).tap(1, 1, then=0.2)
    assert (player.moves, player.frame.words[2:4]) == ("K6 K1 bat R2 A1", ["Taken back:", "SIX!"])


def test_two_taps_on_again_make_no_pick_and_two_on_roll_roll_nothing(player):
    assert player.sit("hand wickets=1 2-4 bat 1-1 1-1").after(1).tap(1, 1, then=0.4).view.picked is None
    assert Player().after(1).tap(5, 5).after(1).text == Player().after(1).tap(5).after(1).text


def test_what_the_clock_played_is_told_after_a_restart(player):
    player.sit(DICE + "R2 A1").dice.faces.append(5)
    assert player.after(12).restart().choose("Resume").frame.words[2:4] == ["Rolled for Roos", "Bouncer"]


def test_a_match_reopened_at_the_break_shows_the_target(player):
    words = player.sit("dice wickets=1 K6 K1 bat R2 A3 R1").restart().choose("Resume").frame.words
    assert words[:4] == ["6", "0.2 ov", "Innings break", "Roos need 7"]


@pytest.mark.parametrize("mode", ["dice", "dice v computer", "quick", "scorer"])
def test_a_free_hit_is_on_show_whenever_it_is_in_force(player, mode):
    frames = []
    player.sit(DICE + "R3", **MODES[mode][1]).dice.faces.extend([3, 2, 2, 2, 1])
    player.after_step = lambda: (
        player.match.free_hit and not player.view.paused and frames.append(player.text)
    )
    player.after(15).tap(2, then=14)
    assert frames
    assert [text for text in frames if "FREE HIT" not in text] == []


@pytest.mark.parametrize("names", ["", "home=Afghanistan away=WWWWWWWWWWWW"])
def test_the_result_always_has_both_totals(player, names):
    player.sit(f"dice wickets=1 {names} K6 K1 bat {'R2 A3 ' * 20}R1 R2 A1 R1", computer=Side.AWAY)
    for _ in range(10):
        assert any("120" in line and line.endswith(" 4") for line in player.after(1).frame.words)


def test_the_scorer_rests_on_the_overs_and_the_target_and_stays_lit(player):
    player.sit("dice wickets=1 K6 K1 bat R2 A3 R1 R2 A1", real_dice=True).after(550)
    assert (player.frame.lit, f"{phrases.overs(1)} ov, target 7" in player.frame.words) == (True, True)


def test_unlocking_goes_back_to_a_name_that_was_being_typed(player):
    player.choose("More", "Names", "Lions", "Type a new name").pick(2, 4)
    typing = player.text
    assert player.after(200).frame.locked
    assert player.unlock().text == typing


def test_each_common_outcome_has_eight_captions_and_none_comes_twice_running(player):
    assert min(map(len, map(set, commentary.captions().values()))) >= 8
    player.sit("dice homebatters=[Ann] K6 K1 bat")
    said = [player.ready().roll("R2", "A3", then=0.8).frame.words[-3] for _ in range(5)]
    assert set(said) <= set(commentary.captions()["six"])
    assert all(one != other for one, other in pairwise(said))


def test_three_wickets_and_two_overs_go_together(player):
    rules = player.choose("Dice", "Rules", *["Wickets"] * 3, "Overs", "Overs").settings.rules
    assert (rules(Mode.DICE).overs, rules(Mode.DICE).wickets) == (2, 3)


def test_a_stray_tap_before_the_board_does_not_end_the_rest(player):
    player.sit(DICE + FIVE_BALLS + "R2").roll("A1", then=0.8).tap(5)
    assert player.after(30).moves.endswith("R2 A1")


@pytest.mark.parametrize("gap", [0.35, 0.6])
def test_a_slow_double_tap_makes_no_move_after_the_toss_or_a_pause_and_changes_no_rule(gap):
    assert Player().sit("hand 2-4", computer=Side.AWAY).tap(1, 1, then=gap).moves == "2-4 bat"
    assert (
        Player().sit("hand 2-4 bat", computer=Side.AWAY).umpire().after(1).tap(6, 6, then=gap).moves
        == "2-4 bat"
    )
    assert not Player().choose("Dice").tap(5, 5, then=gap).settings.tactical
