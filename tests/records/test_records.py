import re
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import pytest

from player import WIDEST, Player, give_stars, odds_for, rivalries, sheet_of, sql
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.stars import Star
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.awards import players_of_the_series
from pocket_cricket.store import database
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket_device.mock.rig import VirtualWorker
from pocket_cricket_device.runtime import solving

HOME_WINS = "K6 K1 bat R2 A3 R1 R1"
AWAY_WINS = "K6 K1 bat R1 R2 A1"


def finish(player, moves, names="", **details):
    return player.sit(f"dice wickets=1 {names} {moves}", **details).choose("Home")


def records(player):
    return player.choose("More", "Records").records()


def test_head_to_head_counts_the_same_pair_either_way_round(player):
    finish(player, HOME_WINS, "home=Mum away=Dad")
    finish(player, AWAY_WINS, "home=Dad away=Mum")
    finish(player, "K6 K1 bat R1 R1", "home=Dad away=Mum")
    found = records(player)
    assert rivalries(found) == {("dad", "mum", "dice"): (0, 2, 1)}
    assert (found.highest["dice"].total.runs, found.chases["dice"].total.runs) == (6, 4)
    assert player.choose("Head to head").frame.words[1:5] == [
        "Dice: Dad",
        "0 wins",
        "v Mum, 1 tied",
        "2 wins",
    ]


def test_only_a_whole_match_against_a_level_counts_against_it(player):
    match = player.choose("Hand", "Rules", "Level", "Back", "Computer").play_out().match
    player.choose("Home", "Hand", "Computer").pick(1).umpire()
    player.choose("Options", "Who plays", "Legend", "Back", "Back", "Resume")
    assert "Guest" in {word for _ in range(9) for word in re.findall(r"\w+", player.ready().tap(1).text)}
    player.play_out().choose("Home")
    found, outcome = records(player), [Side.HOME, Side.AWAY, None].index(match.result.winner)
    assert rivalries(found) == {("lions", "legend", "hand"): tuple(int(n == outcome) for n in range(3))}


def test_an_undo_in_a_reopened_match_corrects_the_records(player):
    assert records(finish(player, AWAY_WINS, real_dice=True)).chases
    player.choose("Matches", "Roos beat Lions").ready().umpire().choose("Undo", "Undo")
    player.pick(2, 4).choose("Back", "Back", "Back", "Back")
    found = records(player)
    assert rivalries(found) == {("lions", "roos", "dice"): (0, 0, 1)}
    assert not found.chases


@pytest.mark.parametrize("paused", [False, True])
def test_no_single_press_undoes_a_result(player, paused):
    finish(player, AWAY_WINS, real_dice=True).choose("More", "Records", "Matches").pick(1).after(1)
    (player.umpire() if paused else player).tap(3, 3, then=1)
    assert player.frame.words[0] == ("Undo it?" if paused else "Roos win")
    assert rivalries(player.records()) == {("lions", "roos", "dice"): (0, 1, 0)}


@pytest.mark.parametrize("real_dice", [False, True])
def test_a_result_stands_once_another_match_has_been_played(player, real_dice):
    finish(finish(player, AWAY_WINS, real_dice=real_dice), HOME_WINS)
    player = player.choose("More", "Records", "Matches").pick(2).restart()
    assert "undo" not in player.ready().text
    assert {"Resume", "Undo", "Take back"} & set(player.umpire().frame.words) == {"Resume"}
    assert rivalries(player.records()) == {("lions", "roos", "dice"): (1, 1, 0)}


def test_again_by_mistake_leaves_the_result_open(player):
    player.sit(f"dice wickets=1 {AWAY_WINS}", real_dice=True).choose("Again").umpire().choose(
        "Leave", "Leave"
    )
    player = player.restart().choose("More", "Records", "Matches").pick(1)
    assert "Undo" in player.ready().umpire().frame.words


def test_a_start_and_a_move_read_no_more_rows_for_more_matches(scratch, monkeypatch):
    def rows_read(count):
        (data := scratch / str(count)).mkdir()
        with closing(Store(data)) as store:
            store.load()
            store.save([replace(sheet_of(f"dice wickets=1 {HOME_WINS}"), id=n + 1) for n in range(count)])
        sql(data, "DELETE FROM notes")
        Player(data=data).after(1).put_away()  # which counts them, once
        with monkeypatch.context() as patch:
            patch.setattr(database, "checksum", checked := Mock(wraps=database.checksum))
            patch.setattr(VirtualWorker, "delay", 0.2)  # for each job, so that the check is still under way
            player = Player(data=data)
            assert player.after(1).sit("dice K6 K1 bat").roll("R5").moves == "K6 K1 bat R5"
            assert rivalries(player.context.records) == {("lions", "roos", "dice"): (count, 0, 0)}
        return checked.call_count

    assert rows_read(1000) == rows_read(2000)


def test_a_match_that_was_left_is_taken_up_again(player):
    player.sit("dice K6 K1 bat R2 A3").umpire().choose("Leave", "Leave")
    assert "left at 6/0" in player.choose("More", "Records", "Matches").text
    assert player.choose("Lions v Roos", "Resume").moves == "K6 K1 bat R2 A3"


def test_older_matches_are_a_page_away_and_the_widest_names_fit(player):
    for moves in (
        AWAY_WINS,
        HOME_WINS,
        HOME_WINS,
        "K6 K1 bat" + " R2 A3" * 50 + " R1" + " R2 A3" * 50 + " R1",
    ):
        finish(player, moves, WIDEST, occasion=UrnMatch(1))
    player.choose(
        "More",
        "Records",
        "Head to head",
        "Back",
        "Bests & players",
        "Back",
        "Back",
        "Back",
        "Dice",
        "Contests",
        "The Urn",
        "Back",
        "Back",
        "Back",
    )
    assert "tied" in player.choose("More", "Records", "Matches").text
    assert player.turn().text.count("beat") == 2


def test_the_urn_lasts_across_restarts_and_cannot_be_escaped_by_leaving(player):
    player.choose("Dice", "Rules", *["Wickets"] * 3, "Back", "Contests", "The Urn", "Two players")
    wins = []
    for number in range(1, 6):
        moves = player.tap(3).moves
        player = (
            player.umpire()
            .choose("Leave", "Leave")
            .restart()
            .choose("Dice", "Contests", "The Urn", "Play", "Resume")
        )
        assert player.moves == moves
        wins.append(player.play_out(number).match.result.winner)
        assert f"{number} of 5 played" in player.choose("Urn").frame.words
        if number < 5:
            player.choose("Play")
    assert player.frame.words[2:6] == ["Lions", str(wins.count("home")), "Roos", str(wins.count("away"))]
    assert player.choose("New", "Computer").in_hand.sheet.occasion == UrnMatch(6)


@pytest.mark.parametrize("tile", ["More/Records/Matches", "Dice/Contests/The Urn"])
def test_records_that_cannot_be_read_are_neither_taken_for_none_nor_waited_for(player, monkeypatch, tile):
    finish(player, HOME_WINS, occasion=UrnMatch(1))
    with monkeypatch.context() as failing:
        failing.setattr(Store, "ask", Mock(side_effect=OSError))
        assert "cannot be read" in player.choose(*tile.split("/")).text
    assert "Lions" in player.choose("Back").restart().choose(*tile.split("/")).text


def test_one_name_in_another_letter_case_is_one_rival(player):
    finish(player, HOME_WINS, "home=mum away=DAD")
    finish(player, AWAY_WINS, "home=Dad away=Mum")
    assert rivalries(player.records()) == {("dad", "mum", "dice"): (0, 2, 0)}


def against_legend(player, *way_in):
    player.settings.hand_level = Level.LEGEND
    player.settings.lengths[Mode.HAND] = (1, 1)
    return player.choose("Hand", *way_in, "Computer")


def test_a_look_at_the_seats_does_not_change_the_level(player):
    against_legend(player).pick(1).umpire().choose("Options", "Who plays")
    player.choose("Legend", "Lions", "Lions", "Legend").choose("Back", "Back", "Resume").play_out()
    assert list(rivalries(player.records())) == [("lions", "legend", "hand")]
    assert player.choose("Again").view.level is Level.LEGEND


def test_a_solver_that_fails_once_is_tried_again(player, monkeypatch):
    failures = [None]
    monkeypatch.setattr(
        solving, "find_odds", lambda rules, cache: failures.pop() if failures else odds_for(rules)
    )
    against_legend(player).play_out()
    assert list(rivalries(player.records())) == [("lions", "legend", "hand")]


def test_a_match_in_which_the_computer_guessed_counts_for_no_level_and_the_next_is_legends(
    player, monkeypatch
):
    with monkeypatch.context() as broken:
        broken.setattr(solving, "find_odds", lambda rules, cache: None)
        against_legend(player, "Contests", "The Urn").play_out()
    assert player.records().rivalries == {}
    player.choose("Urn", "Play").play_out()
    assert list(rivalries(player.records())) == [("lions", "legend", "hand")]


def test_again_plays_the_matchs_own_level(player):
    against_legend(player).play_out().choose("Home").settings.hand_level = Level.VILLAGE
    player.choose("More", "Records", "Matches").pick(1).choose("Again")
    assert player.view.level is Level.LEGEND


def test_records_follow_the_score_setting(player):
    player.settings.wickets_first = True
    finish(player, AWAY_WINS).sit("dice K6 K1 bat R2 A3").umpire().choose("Leave", "Leave")
    assert "0/4" in player.choose("More", "Records", "Bests & players").frame.words
    assert "at 0/6" in player.choose("Back", "Matches").text


def test_leaving_before_the_first_move_promises_nothing(player):
    assert "Records" not in player.choose("Dice", "Two players").umpire().choose("Leave").text
    assert "None yet" in player.choose("Leave", "More", "Records", "Matches").text


def test_a_match_goes_back_to_the_page_that_it_was_opened_from(player):
    for moves in (AWAY_WINS, HOME_WINS, HOME_WINS, HOME_WINS):
        finish(player, moves)
    page = player.choose("More", "Records", "Matches").turn().text
    assert player.choose("Roos beat Lions", "Back").text == page


def test_the_urn_and_its_matches_go_back_to_where_they_were_opened(player):
    player.choose("Dice", "Contests", "The Urn", "Two players").umpire().choose("Leave", "Leave")
    assert "0 of 5 played" in player.frame.words
    assert "Contests" in player.choose("Back").frame.words


def test_a_games_menu_offers_the_match_that_was_left_until_another_is_played(player):
    player = player.sit("dice K6 K1 bat R2 A3").umpire().choose("Leave", "Leave").restart()
    assert "play on" not in player.choose("Scorer").text
    assert {"Match left at 6/0", "Hold 6 to play on"} <= set(player.choose("Back", "Dice").frame.words)
    assert player.choose("Back", "Dice").umpire().roll("R5").moves == "K6 K1 bat R2 A3 R5"
    assert "play on" not in finish(player, HOME_WINS).choose("Dice").text


def test_a_wicket_counts_for_the_players_of_the_series():
    match = "dice wickets=3 homebatters=[Ann, Al] awaybatters=[Bob, Bo] K6 K1 bat "
    match += "R2 A3 R1 R2 A1 R1 R1 R2 A1 R1 R1 R2 A2 G6 W4"
    assert players_of_the_series([sheet_of(match)]) == [(Name("Bob"), 4, 3)]


def test_one_of_a_team_is_measured_by_their_share_against_a_side_of_one():
    match = "dice wickets=2 homebatters=[Ann, Bob] away=Dad K6 K1 bat R2 A3 R1 R2 A1 R1 R2 A3 R2 C2 K1 R1 R1"
    assert players_of_the_series([sheet_of(match)])[0].name == Name("Ann")


def test_past_matches_wrap_both_ways(player):
    for name in ("Ann", "Bob", "Cat", "Dev", "Eve"):
        finish(player, HOME_WINS, f"home={name}")

    def winners_after(key):
        return " ".join(re.findall(r"(\w+) beat", player.pick(key).text))

    player.choose("More", "Records", "Matches")
    assert [winners_after(5) for _ in range(3)] == ["Cat Bob", "Ann", "Eve Dev"]
    assert [winners_after(4) for _ in range(4)] == ["Bob Ann", "Dev Cat", "Eve", "Bob Ann"]


@pytest.mark.parametrize("names", ["home=Alexandra away=Christina", WIDEST])
def test_past_matches_show_scores_beside_long_names(player, names):
    finish(player, "K6 K1 bat" + " R2 A3" * 20 + " R1" + " R2 A3" * 19 + " R1", names, occasion=UrnMatch(1))
    player.sit(f"dice {names} K6 K1 bat R2 A3").umpire().choose("Leave", "Leave")
    _, left, its_score, won, both_scores, _ = player.choose("More", "Records", "Matches").frame.words
    assert (" v " in left, " beat " in won) == (True, True)
    assert (its_score.split(",")[0], both_scores.split(",")[0]) == ("left at 6/0", "120 to 114")


@pytest.mark.parametrize("tile", ["Head to head", "Bests & players"])
def test_somebody_who_has_only_played_the_tour_is_told_why_it_is_not_counted(player, tile):
    give_stars(player, "Slogger Sam", *Star).choose("More", "Records", tile)
    said = " ".join(player.frame.words)
    assert "Finish a match" not in said
    assert "the Tour do not" in said
