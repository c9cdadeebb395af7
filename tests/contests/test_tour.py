"""The Tour's opponents, stars and screens."""

import re
from functools import reduce
from itertools import starmap
from random import Random

import pytest

from benchmarks import tour as simulation
from player import Player, give_stars, named
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side

SAM, STEF, *_ = STOPS.values()
CHASE, DEFEND = f"Chase {SAM.chase.target}", f"Defend {SAM.defence.target - 1}"


def tour(player):
    return player.choose("Hand", "Contests", "Tour")


def play(player, win):
    """Play to the result, having fixed the opponent's picks so as to win or to lose."""
    player.dice.no_ball, player.dice.random = False, lambda: 0
    while not player.ready().match.result:
        stop, match = player.in_hand.sheet.occasion.opponent, player.match
        expected = stop.expected(match, Side.AWAY) or 1
        wants_a_wicket = match.innings and (match.batting is Side.HOME) != win
        pick = expected if wants_a_wicket else 5 if expected == 6 else 6
        player.tap(pick if pick in player.frame.keys else 1)
    return player.ready()


@pytest.mark.parametrize(
    ("name", "picks", "expected"),
    [
        ("Slogger Sam", [], 6),
        ("Stepper Stef", [(6, 2)], 1),
        ("Echo Ellie", [(1, 4)], 4),
        ("Rocket Raj", [(3, 5)], 2),
        ("Seesaw Sue", [(2, 1), (5, 1)], 2),
        ("Limpet Len", [(3, 5)], 3),
        ("Limpet Len", [(3, 6)], 4),
        ("Topper Tia", [(1, 4)], 5),
        ("Muddle Mo", [(3, 5)], 4),
        ("Muddle Mo", [(3, 3)], 1),
        ("Tardy Tamsin", [(1, 4), (1, 2)], 4),
        ("Magpie Max", [(1, 4), (1, 4), (1, 2)], 4),
    ],
)
def test_each_habit_follows_from_the_picks_on_show(player, name, picks, expected):
    match = player.sit("hand target=99" + "".join(f" {other}-{own}" for own, other in picks)).match
    assert STOPS[name].expected(match, Side.AWAY) == expected


def test_an_opponents_pick_does_not_depend_on_the_one_that_is_pending():
    picks = set()
    for number in range(1, 7):
        player = tour(Player()).choose("Play", CHASE).pick(3, 4).pick(number)
        picks.add(player.match.move.second)
    assert len(picks) == 1


def test_reading_the_habit_is_what_wins():
    rng = Random(1)
    for star in (Star.CHASE, Star.DEFEND):
        assert simulation.wins(STEF, star, simulation.knows, rng, 50) > 0.7
        assert simulation.wins(STEF, star, simulation.likes_high, rng, 50) < 0.25


def test_both_players_last_picks_are_on_show_even_at_the_end_of_an_over(player):
    player.dice.no_ball = False
    tour(player).choose("Play", "Match").pick(1)
    while not (player.ready().match.at_end_of_over):
        player.tap(player.frame.keys[1])
    pairs = scorebook.latest_picks(player.match, Side.HOME, 5)
    rows = [f"{who}: {' '.join(str(pair[row]) for pair in pairs)}" for row, who in enumerate(("you", "Sam"))]
    assert set(rows) <= set(player.after(4).frame.words)


def test_two_stars_open_the_next_stop_for_that_name_alone_and_a_restart_keeps_them(player):
    assert 4 not in tour(player).frame.keys
    assert "stars won: chase" in play(player.choose("Play", CHASE), win=True).choose("Next").frame.words
    assert play(player.choose("Play", DEFEND), win=True).choose("Next").frame.words[0] == STEF.name
    records = player.records()
    assert (records.careers, records.rivalries, records.highest) == ({}, {}, {})
    player = player.restart()
    assert STEF.name in tour(player).frame.words
    player.choose("Back", "Back", "Back").settings.home = named("Mum")
    assert SAM.name in tour(player).frame.words


def test_two_failures_bring_a_hint_and_four_the_habit(player):
    def fail_twice():
        play(play(player.choose("Play", CHASE), win=False).choose("Again"), win=False).choose("Tour")

    assert SAM.hint not in tour(player).choose("How to play").text
    player.choose("Back")
    fail_twice()
    assert SAM.hint in player.choose("Hint").text
    player.choose("Back")
    fail_twice()
    assert "I love 6." in player.choose("Habit").frame.words


def test_all_three_stars_tell_the_habit(player):
    tour(player)
    for star in ("Match", CHASE):
        play(player.choose("Play", star), win=True).choose("Next")
    play(player.turn(-1).choose("Play", DEFEND), win=True).choose("Next")
    assert "I love 6." in player.choose("Habit").frame.words


def test_every_stop_fits_the_screen_and_finishing_is_celebrated(player):
    for name in STOPS:
        give_stars(player, name, Star.CHASE, Star.MATCH)
    tour(player)
    for stop in STOPS.values():
        assert stop.name in player.frame.words
        player.pick(2).tap(5, 5, 5, 6).choose("Play").pick(3).pick(1).umpire().choose("Leave", "Leave").turn()
    assert {"Tour complete!", "24 of 36"} <= set(player.frame.words)


def test_habits_are_told_in_their_owners_words():
    assert STOPS["Magpie Max"].habit.confession == "I often pick your favourite"
    assert STOPS["Seesaw Sue"].habit.confession == "I repeat my last but one"


def test_a_no_ball_is_named_and_cheers_soon_give_way_to_the_picks(player):
    player.dice.no_ball, player.dice.random = True, lambda: 0
    assert "No ball: +1" in tour(player).choose("Play", DEFEND).pick(6).frame.words
    player.dice.no_ball = False
    assert "Sam: 6 6 6" in player.pick(6, 6).after(1.5).frame.words


def test_somebody_elses_match_from_records_leads_to_no_star_of_theirs(player):
    play(tour(player).choose("Play", CHASE), win=False).choose("Tour", "Back", "Back", "Back")
    player.settings.home = named("Mum")
    player.choose("More", "Records", "Matches").pick(1).ready()
    assert (player.frame.keys, "From the Tour of Lions" in player.frame.words) == ((2, 6), True)


def test_somebody_elses_unfinished_match_shows_only_its_card(player):
    tour(player).choose("Play", CHASE).pick(1).umpire().choose("Leave", "Leave", "Back", "Back", "Back")
    player.settings.home = named("Mum")
    assert player.choose("More", "Records", "Matches").pick(1).match is None
    assert "extras" in player.text


@pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
def test_doing_what_a_defence_asks_wins_it(stop):
    rules = stop.rules(Star.DEFEND, named("Mum"))
    wickets, mark = map(int, re.findall(r"\d+", TourMatch(stop.name).opening(rules)))
    sixes, rest = divmod(mark - 1, 6)
    picks = [(6, 1)] * sixes + [(rest, 6)] * bool(rest) + [(1, 1)] * wickets
    assert reduce(Match.play, starmap(Picks, picks), Match(rules)).result == (Side.HOME, "runs", 1)
