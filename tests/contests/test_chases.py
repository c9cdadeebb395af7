"""Matches that start from a position: the notation, the odds, famous finishes and the super over."""

import json
from random import Random
from statistics import median

import pytest

from player import WIDEST, Player, check_layout, named, odds_for, rivalries
from pocket_cricket.contests.finishes import FINISHES, FamousFinish
from pocket_cricket.engine import notation, scorecard
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.notation import NotationError, read
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.engine.scoreboard import Result
from pocket_cricket.online import messages, protocol
from pocket_cricket.ui.draw import postcard
from pocket_cricket_device.cli import main

TIE = "dice wickets=1 K6 K1 bat R2 A1 R1 R2 A1"


def chance(match):
    return odds_for(match.rules).chance(match, match.batting)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("hand target=7 balls=2 wickets=2 6-1 4-4", Result(None, "tie", 0)),
        ("hand target=20 balls=2 wickets=2 6-1 4-4", Result(Side.AWAY, "runs", 13)),
        ("hand first=away target=7 wickets=2 4-4 6-1 1-2", Result(Side.AWAY, "wickets", 1)),
        ("dice balls=1 rules=tactical target=4 aggressive R2 A1", Result(Side.HOME, "wickets", 10)),
        ("dice first=away overs=1 wickets=1 R2 A1 R1 R1", Result(Side.AWAY, "runs", 4)),
        ("dice innings=1 wickets=1 R2 A1 R1", Result(None, "innings", 4)),
        ("hand overs=none wickets=10 target=999", None),
    ],
)
def test_a_position_is_read_judged_written_and_drawn(text, result):
    match = read(text)
    assert match.result == result
    assert read(notation.write(match)).rules == match.rules
    assert scorecard.as_text(match)
    check_layout(postcard.lay_out(match))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dice target=0", "line 1: target=0: target must be 1 to 999"),
        ("dice\ntarget=1000", "line 2: target=1000: target must be 1 to 999"),
        ("dice target=9 balls=121", "line 1: balls=121: balls must be 1 to 120"),
        ("dice target=9 balls=6 overs=1", "line 1: overs=1: give overs or balls, not both"),
        ("dice overs=1 target=9 balls=6", "line 1: balls=6: give overs or balls, not both"),
        ("dice\nballs=6", "line 2: balls=6: balls is for a chase"),
        ("dice target=9 K6 K1 bat", "line 1: K6: the red die (R) was due; there is no toss"),
        ("hand target=9 2-4 bat", "line 1: bat: a ball (such as 3-4) was due; there is no toss"),
        ("hand first=both", "line 1: first=both: first must be home or away"),
        ("hand target=9 innings=1", "line 1: innings=1: a chase has one innings already"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(text, message):
    with pytest.raises(NotationError) as refusal:
        read(text)
    assert str(refusal.value).startswith(message)


def test_online_play_refuses_a_chase():
    with pytest.raises(messages.Malformed, match="cannot be a chase"):
        protocol.read_rules("hand target=20")


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("hand target=20 balls=6 wickets=2", 0.567954),
        ("hand target=6 balls=1 wickets=1", 0.355978),
        ("dice target=20 balls=6 wickets=2", 0.311662),
        ("dice target=19 balls=6 wickets=4", 0.402483),
        ("hand target=19 balls=6 wickets=4", 0.706549),
    ],
)
def test_exact_chances(text, exact):
    assert chance(read(text)) == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize(
    ("game", "percents"),
    [
        (Game.DICE, [95.1, 85.0, 82.8, 72.1, 67.0, 54.5, 40.2, 35.7, 27.2, 8.6, 6.1, 4.7, 0.5]),
        (Game.HAND, [98.3, 97.2, 90.9, 84.3, 77.3, 74.5, 70.7, 49.1, 40.4, 22.1, 17.7, 11.6, 2.5]),
    ],
)
def test_famous_finishes_run_from_likely_to_heroic_as_another_solver_has_them(game, percents):
    positions = [Match(finish.position.rules(game)) for finish in FINISHES.values()]
    assert [round(100 * chance(match), 1) for match in positions] == percents


@pytest.mark.parametrize(
    ("chase", "whole"),
    [
        ("hand target=9 balls=28 wickets=2", "hand 2-4 bat 6-1 6-1 1-1 1-1 1-1 4-1 2-2"),
        ("dice target=7 wickets=9", "dice K6 K1 bat R2 A3" + " R1" * 11),
    ],
)
def test_a_chase_has_the_odds_of_the_same_position_in_a_whole_match(chase, whole):
    assert chance(read(chase)) == pytest.approx(chance(read(whole)), abs=1e-9)


def test_a_chases_card_and_its_meter_give_the_chance_of_winning_and_not_of_a_tie(player):
    player.settings.own_chase = Position(7, 1, 1)
    assert player.choose("Dice", "Contests", "Chases", "Invent").frame.words[:3] == [
        "7 off 1",
        "Chance",
        "5%",
    ]
    assert "Lions 5%" in player.choose("Play", "Two players").umpire().text


def test_the_chance_of_winning_is_exact_in_hand_cricket_too():
    """The bowler can cover a lone 6, and only one of 5 and 6."""
    matches = [read(f"hand target={target} balls=1 noball=0") for target in (6, 5)]
    assert [odds_for(match.rules).chance_to_show(match) for match in matches] == pytest.approx([0, 0.5])


def test_score_and_odds_read_a_chase(tmp_path, capsys):
    (file := tmp_path / "chase").write_text("dice target=20 balls=6 wickets=2")
    main(["odds", str(file)])
    assert capsys.readouterr().out == "Lions 31.2%, Roos 68.8%\n"
    main(["score", "--json", str(file)])
    card = json.loads(capsys.readouterr().out)
    assert (len(card["innings"]), card["target"], card["toss"]) == (1, 20, None)


@pytest.mark.parametrize("game", ["Dice", "Hand", "Scorer"])
def test_every_finish_is_shown_and_one_is_five_presses_from_home(player, game):
    player.choose(game, "Contests", "Chases")
    for title in FINISHES:
        assert player.frame.words[0] == title
        assert "Chance" in player.text
        player.after(2.6).turn()
    player.choose("Play", *(() if game == "Scorer" else ("Computer",)))
    assert player.frame.words[:2] == ["0/0", "need 6 off 8"]


def test_a_finish_says_what_happened_and_is_remembered_for_whoever_won_it(player, capsys):
    player.settings.home, player.settings.away = named("Mum"), named("Dad")
    player.choose("Dice", "Contests", "Chases", "Play", "Two players").ready().roll("R2")
    player = player.restart().choose("Resume").roll("A3").ready()
    seen = {word for _ in range(6) for word in player.after(1).frame.words}
    assert {"Mum wins", "Mum 6/0, target 6", "In 1960 they tied", "Mum did better"} <= seen
    records = player.records()
    assert (records.careers, records.rivalries, records.highest) == ({}, {}, {})
    assert player.choose("Swap").match.batting is Side.AWAY
    player.ready().roll("R1", "R1", "R1").choose("Again")
    assert (player.match.batting, player.match.target) == (Side.AWAY, 6)
    player.umpire().choose("Leave", "Leave", "Dice", "Contests", "Chases")
    assert player.frame.words[0] == "Bangalore 2016"
    player.choose("Back", "Back", "Back", "More", "Records", "Matches")
    assert player.frame.words[3:5] == ["2 Mum beat Dad", "by 3 wickets, Brisbane 1960"]
    main(["history", "--data", str(player.data)])
    assert "Mum 6/0: Mum wins by 3 wickets (Brisbane 1960" in capsys.readouterr().out


@pytest.mark.parametrize("game", ["Dice", "Hand"])
@pytest.mark.parametrize("opponent", ["Two players", "Computer"])
def test_a_last_over_takes_under_thirty_seconds_at_the_median(game, opponent):
    def seconds(seed):
        player, whim = Player(seed=seed).choose(game, "Contests", "Chases").turn(6), Random(seed)
        began = player.choose("Play", opponent).now
        assert player.match.target == 19
        while not player.match.result:
            player.tap(whim.choice(player.ready().frame.keys), then=1.45)
        return player.now - began

    assert median(map(seconds, range(3))) < 30


def test_your_own_chase_takes_fourteen_presses_to_enter_and_is_remembered(player):
    player.choose("Hand", "Contests", "Chases", "Invent")
    player.choose("Runs", "1-200", "1-50", "41-50", "46-50", "47")
    player.choose("Balls", "1-30", "21-30", "26-30", "30").choose("Wickets", "1-5", "4")
    assert player.frame.words[0] == "47 off 30"
    assert player.restart().settings.own_chase == Position(47, 30, 4)


def test_a_slip_in_a_number_costs_one_press(player):
    player.choose("Hand", "Contests", "Chases", "Invent", "Runs", "1-200", "51-100", "Back", "1-50")
    assert player.choose("41-50", "46-50", "47").frame.words[0] == "47 off 12"


@pytest.mark.parametrize("details", [{}, {"real_dice": True}, {"quick": True}, {"computer": Side.HOME}])
def test_the_widest_chase_fits_and_has_a_card(player, details):
    player.sit(f"dice {WIDEST} target=999 balls=120 wickets=1", **details).umpire().choose("Card").tap(6, 6)
    first = player.play_out().tap(2).text
    assert any(player.turn().text == first for _ in range(9))


def test_a_chases_first_ball_can_be_taken_back(player):
    player.sit("dice target=20").roll("R2", "A3").umpire().choose("Take back", "Take back")
    assert player.moves == ""


def test_a_super_over_settles_a_tie_and_another_tie_offers_another(player):
    player.sit(TIE).roll("R1").ready()
    assert list(rivalries(player.records()).values()) == [(0, 0, 1)]
    rules, careers = player.choose("Super over").match.rules, player.records().careers
    assert (player.match.batting, rules.overs, rules.wickets) == (Side.AWAY, 1, 2)
    for roll in ["R1"] * 4:
        player.ready().roll(roll)
    assert player.choose("Super over").match.batting is Side.HOME
    for roll in ["R2", "A1", *["R1"] * 4]:
        player.ready().roll(roll)
    assert list(rivalries(player.records()).values()) == [(1, 0, 0)]
    assert player.records().careers == careers
    assert player.choose("Again").match.rules == read(TIE).rules


def test_a_tie_that_play_has_moved_on_from_offers_no_super_over(player):
    player.sit(f"{TIE} R1").choose("Home").sit(f"{TIE} R2 A1").choose("Home", "More", "Records", "Matches")
    assert "Super" not in player.pick(2).ready().text


def test_hand_cricket_can_be_set_to_ten_wickets_and_no_limit(player):
    player.choose("Hand", "Rules", *["Overs"] * 4, *["Wickets"] * 7, "Back", "Two players")
    assert (player.match.rules.overs, player.match.rules.wickets) == (None, 10)


def test_the_last_finish_is_one_press_from_the_first(player):
    first, *_, last = FINISHES
    assert player.choose("Dice", "Contests", "Chases").tap(4).frame.words[0] == last
    assert player.tap(5).frame.words[0] == first


@pytest.mark.parametrize(
    ("rolls", "lines"),
    [
        ("R1", ["1 Roos beat Lions", "by 4 runs, dice, chase"]),
        ("R2 A1 R1", ["1 Lions tied with Roos", "scores level, dice, chase"]),
    ],
)
def test_past_matches_give_a_chases_margin(player, rolls, lines):
    player.sit(f"dice target=5 wickets=1 {rolls}").choose("Home", "More", "Records", "Matches")
    assert player.frame.words[1:3] == lines


@pytest.mark.parametrize("game", ["Dice", "Hand"])
def test_one_key_makes_an_even_game_of_the_same_balls_and_wickets(player, game):
    player.settings.own_chase = Position(999 if game == "Hand" else 250, 120, 10)
    assert "under 1%" in player.choose(game, "Contests", "Chases", "Invent").after(1).frame.words
    target, *rest = player.choose("50-50").settings.own_chase
    assert (rest, player.frame.words[2] in ("49%", "50%", "51%")) == ([120, 10], True)
    assert f"50-50: {target} runs" in player.frame.words


@pytest.mark.parametrize(
    ("home", "away", "expected"),
    [
        ("Lions", "Roos", ("Australia", "West Indies")),
        ("Mum", "Roos", ("Mum", "West Indies")),
        ("Lions", "Australia", ("Lions", "Australia")),
    ],
)
def test_a_side_that_nobody_has_named_plays_as_the_real_team(player, home, away, expected):
    player.settings.home, player.settings.away = named(home), named(away)
    rules = player.choose("Dice", "Contests", "Chases", "Play", "Two players").match.rules
    assert (rules.home.name.spelt, rules.away.name.spelt) == expected


def test_a_finish_says_who_has_won_it_whoever_is_at_home(player):
    for chaser in ("Mum", "Australia"):
        text = f"dice target=6 balls=8 first=away away={chaser} R2 A3"
        player.sit(text, occasion=FamousFinish("Brisbane 1960")).choose("Home")
    player = player.restart().choose("Dice", "Contests", "Chases")
    assert "Won by Mum!" in player.turn(-1).frame.words
    assert "You won it as Australia!" in player.after(2.5).frame.words
