"""Bests, batters' records, and the tally against the computer."""

import re

from player import Player, named, names
from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.draw.cheers import CHEERS

START = "dice wickets=1 homebatters=[Ann] awaybatters=[Bob] K6 K1 bat "
FOUR, SIX, OUT, FREE_HIT = "R2 A1 ", "R2 A3 ", "R1 ", "R2 C1 "


def finish(player, moves, start=START, **details):
    return player.sit(start + moves, **details).choose("Home")


def cheers(player, moves, **details):
    return on_show(player.sit(START + moves, **details).after(0.1))


def on_show(player):
    return [CHEERS[beat.cheer].words for beat in player.view.beats if beat.cheer]


def test_with_nothing_to_beat_nothing_is_a_best(player):
    assert cheers(player, SIX) == []


def test_a_best_is_announced_on_the_ball_that_passes_it(player):
    finish(player, SIX + SIX + OUT + FOUR + OUT)
    assert cheers(player, SIX + SIX) == []
    assert "Record score!" in player.roll("R2", "A1").frame.words
    assert "Record total!" in player.after(1).frame.words
    assert "Record" not in player.roll("R2", "A1").text


def test_a_batters_own_best_and_a_mark_set_earlier_in_the_match(player):
    finish(player, SIX * 3 + OUT + SIX * 2 + OUT)
    assert cheers(player, SIX * 4 + OUT + SIX * 2) == []
    assert cheers(player, SIX * 4 + OUT + SIX * 2 + FOUR) == ["New best!"]
    assert cheers(player, SIX * 4 + OUT + SIX * 2 + FOUR * 2) == []


def test_no_score_below_double_figures_is_cheered_as_a_best(player):
    finish(player, SIX * 4 + OUT + OUT)
    assert cheers(player, SIX * 4 + OUT + "R2 C2 K1") == []
    assert {"SIX!", "New best!"} <= set(player.roll("R2", "A1", "R2", "A3").frame.words)


def test_the_biggest_chase_is_cheered(player):
    finish(finish(player, SIX * 3 + OUT + OUT), OUT + FOUR)
    assert "Record chase!" not in shown(player.sit(START + OUT + "R2").roll("A1", then=0))
    assert "Record chase!" in shown(player.sit(START + FOUR + OUT + "R2").roll("A3", then=0))


def test_a_best_is_still_known_after_a_restart_and_an_undo_takes_it_back(player):
    finish(player, SIX + FOUR + OUT + OUT)
    player = player.sit(START + SIX + "R2").restart().choose("Resume").roll("A3")
    assert "Record score!" in player.frame.words
    player.umpire().choose("Take back", "Take back").ready().roll("R2", "A1")
    assert "Record" not in player.text


def test_a_result_that_is_undone_is_no_longer_the_mark(player):
    finish(finish(player, FOUR + OUT + OUT), SIX * 3 + OUT + OUT, real_dice=True)
    player.choose("More", "Records", "Matches").pick(1).ready().umpire().choose("Undo", "Undo")
    assert "Record score!" in cheers(player, SIX * 2)


def test_records_has_each_batters_runs_average_and_highest_score(player):
    finish(player, FOUR + OUT + SIX)
    finish(player, SIX + "R2 C2 K1 " + OUT + SIX + FOUR, START.replace("Ann", "ANN"))
    player.sit(START + SIX * 9).umpire().choose("Leave", "Leave")
    bob = player.choose("More", "Records", "Bests & players", "Players").text
    assert "Bob at dice | 1/2 | 16 runs | Best score 10* | 2 wickets | Best bowling 1 for 4" in bob
    ann = player.turn().text
    assert (
        "ANN at dice | 2/2 | 11 runs, average 5.50 | Best score 7 | 0 wickets | Best bowling 0 for 6" in ann
    )
    assert {"Highest score, dice", "10*"} <= set(player.choose("Bests").turn().frame.words)


def computer_hits_a_six(player, first_innings):
    player.sit(START + first_innings, computer=Side.AWAY).roll("R2", then=0).dice.faces.append(3)
    assert player.after(3).match.innings[1].runs == 6
    return player


def test_the_computer_bats_for_nobodys_record(player):
    computer_hits_a_six(player, FOUR + OUT).choose("Home")
    assert list(player.records().careers) == [("person\nann", "dice")]
    assert "Record score!" in cheers(player, "R3 " * 20 + FREE_HIT + OUT + SIX + FOUR)
    assert on_show(player.sit(START + "R3 " * 20 + FREE_HIT + OUT + SIX * 2, computer=Side.AWAY)) == []


def test_a_seat_that_is_handed_over_keeps_only_the_scores_that_people_made(player):
    player.sit("hand homebatters=[Ann, Bob] 2-4 bat 6-1 1-1 4-1").umpire()
    player.choose("Options", "Who plays", "Lions", "Back", "Back", "Resume").play_out()
    runs = [player.records().career(name, "hand")[:2] for name in names("Ann", "Bob")]
    assert runs == [(6, 1), (4, 0)]


def test_a_ball_played_by_the_computer_costs_a_batter_only_that_ball(player):
    player.dice.no_ball = False
    player.sit("hand wickets=1 home=Dad 2-4 bat 6-1 6-2 6-3 6-4").umpire()
    player.dice.choices = lambda numbers, weights: [5]
    player.choose("Options", "Who plays", "Dad", "Back", "Back", "Resume").pick(1).umpire()
    assert player.match.innings[0].runs == 29
    player.choose("Options", "Who plays", "Dad", "Back", "Back", "Resume").pick(1, 1).pick(2, 2).ready()
    assert player.records().career(Name("Dad"), "hand") == (24, 1, (24, True), 1, (1, 0))
    assert {"Top score: Dad, 24", "Test XI for Dad"} <= shown(player)


def test_a_batter_who_is_bowled_while_the_computer_has_the_seat_is_not_out(player):
    player.sit("dice wickets=1 home=Dad K6 K1 bat R2 A3").umpire()
    player.choose("Options", "Who plays", "Dad", "Back", "Back", "Resume").roll("R1").play_out()
    assert player.records().career(Name("Dad"), "dice")[:2] == (6, 0)


def test_an_equal_score_does_not_take_a_record_even_in_an_older_match(player):
    player.sit(START.replace("Ann", "Cat") + SIX + OUT).umpire().choose("Leave", "Leave")
    finish(player, OUT + SIX, "dice wickets=1 away=Dad K6 K1 bat ")
    finish(player, SIX + OUT + OUT, "dice wickets=1 home=Mum K6 K1 bat ")
    player.choose("More", "Records", "Matches").turn().pick(1).choose("Resume").after(1).roll("R1")
    words = player.choose("Back", "Back", "Bests & players").frame.words + player.turn().frame.words
    assert [each.strip() for each in words if " by " in each] == ["by Dad"] * 3
    assert player.records().top_scores == {"dice": ("person\ndad", 6, False)}


def test_an_average_has_two_decimals(player):
    for runs in (SIX * 6, SIX * 6, "R2 C2 K1 ", ""):
        finish(player, runs + OUT + OUT)
    player.choose("More", "Records", "Bests & players", "Players")
    assert "73 runs, average 18.25" in player.frame.words


def against(player, level, *way_in):
    player.settings.hand_level, player.settings.lengths[Mode.HAND] = level, (1, 1)
    return player.choose("Hand", *way_in, "Computer")


def shown(player, seconds=12):
    return {word for _ in range(seconds) for word in player.after(1).frame.words}


def test_the_computer_goes_by_its_level_with_the_tally(player):
    assert "v Village XI" in against(player, Level.VILLAGE).frame.words
    winners = []
    for seed in range(6):
        winners.append(winner := player.play_out(seed).match.result.winner)
        won, lost = winners.count(Side.HOME), winners.count(Side.AWAY)
        tally = f"You lead {won}-{lost}" if won > lost else f"Village XI leads {lost}-{won}"
        tally = f"All square at {won}-{lost}" if won == lost else tally
        headline = {
            Side.HOME: "You beat Village XI!",
            Side.AWAY: "Village XI wins",
            None: "Tied with Village XI",
        }[winner]
        assert {headline, tally} <= shown(player)
        if seed == 2:
            player = player.restart()
        assert tally in player.choose("Again").frame.words
    assert {Side.HOME, Side.AWAY} <= set(winners)


def test_each_name_has_its_own_tally_at_each_level(player):
    against(player, Level.VILLAGE).play_out().choose("Home")
    assert "Pick in secret" in against(player, Level.TEST).frame.words
    player.play_out().choose("Home").settings.home = named("Mia")
    assert "Pick in secret" in against(player, Level.TEST).frame.words


def test_a_seat_that_was_handed_over_makes_no_rival(player):
    player.sit("hand overs=1 2-4 bat 1-2").umpire().choose(
        "Options", "Who plays", "Roos", "Back", "Back", "Resume"
    )
    assert not any("You" in word for word in shown(player.play_out()))


def test_only_legend_has_a_lesson_and_it_states_a_fact_when_it_has_none():
    assert any(
        re.search(r"You picked \d", word) for word in shown(against(Player(), Level.LEGEND).play_out())
    )
    assert not any("You picked" in word for word in shown(against(Player(), Level.TEST).play_out()))


def test_past_matches_say_who_played_whom_and_how(player):
    against(player, Level.LEGEND, "Contests", "The Urn").pick(1).umpire().choose(
        "Leave", "Leave", "Back", "Back"
    )
    player.sit("dice home=Mum away=Dad K6 K1 bat R2 A3", real_dice=True).umpire().choose("Leave", "Leave")
    assert player.choose("More", "Records", "Matches").frame.words[1:5] == [
        "1 Mum v Dad",
        "left at 6/0, scorer",
        "2 Lions v Legend",
        "left at the toss, for the Urn",
    ]
