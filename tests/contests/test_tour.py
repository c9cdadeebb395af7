"""The Tour's opponents, stars and screens."""

import re
from functools import reduce
from itertools import starmap
from random import Random

import pytest

from benchmarks import tour as simulation
from player import Player, beat_the_habit, give_stars, named
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests.tour import TourMatch, progress_at
from pocket_cricket.engine import scorebook
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.draw.cheers import CHEERS
from pocket_cricket.ui.draw.fonts import SMALL
from pocket_cricket.ui.draw.frame import WIDTH
from pocket_cricket.ui.draw.widgets import wrap
from pocket_cricket.ui.screens.play import last_picks

SAM, STEF, *_ = STOPS.values()
CHASE, DEFEND = f"Chase {SAM.chase.target}", f"Defend {SAM.defence.target - 1}"


def tour(player):
    return player.choose("Hand", "Contests", "Tour")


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
    assert STOPS[name].character.expected(match, Side.AWAY) == expected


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
    rows = [f"{who}: {' '.join(str(pair[row]) for pair in pairs)}" for row, who in enumerate(("You", "Sam"))]
    assert set(rows) <= set(player.after(4).frame.words)


def test_the_chase_and_the_defence_open_the_next_stop_and_a_restart_keeps_them(player):
    assert 4 not in tour(player).frame.keys
    beat_the_habit(player.choose("Play", "Match")).choose("Next")
    assert {"a star", "Now win the defence"} <= set(beat_the_habit(player.choose("Play", CHASE)).frame.words)
    assert "stars won: chase, match" in player.choose("Next").frame.words
    assert 4 not in player.frame.keys
    assert "Next stop open!" in beat_the_habit(player.choose("Play", DEFEND)).frame.words
    assert player.choose("Next").frame.words[0] == STEF.name
    records = player.records()
    assert (records.careers, records.rivalries, records.highest) == ({}, {}, {})
    assert STEF.name in tour(player.restart()).frame.words


def test_the_tour_keeps_its_player_whoever_is_at_home_and_is_changed_on_its_page(player):
    player.settings.home = named("Gran")
    for star in (CHASE, DEFEND):
        beat_the_habit((player if star == DEFEND else tour(player)).choose("Play", star)).choose("Next")
    player.choose("Back", "Back", "Back").settings.home = named("Mum")
    player = tour(player.after(1).restart())
    assert {STEF.name, "3 Tour of Gran"} <= set(player.frame.words)
    assert {SAM.name, "3 Tour of Dad"} <= set(player.pick(3).find("Dad").frame.words)
    assert player.choose("Play", CHASE).match.rules.home == named("Dad")
    assert player.settings.home == named("Mum")


def test_two_failures_bring_a_hint_and_the_habit_is_told_only_on_asking(player):
    assert tour(player).choose("Help").frame.keys == (4, 5, 6)
    assert SAM.hint not in beat_the_habit(player.choose("Back", "Play", CHASE), win=False).text
    seen = set()
    player.after_step = lambda: seen.update(player.frame.words)
    for _ in range(4):
        assert SAM.hint in beat_the_habit(player.choose("Again"), win=False).text
    assert SAM.hint in player.choose("Tour", "Hint").text
    player.turn(4)
    assert "I love 6." not in seen
    assert "I love 6." in player.choose("Tell me").frame.words


def test_leaving_is_a_failure_once_a_ball_is_played_and_the_match_cannot_be_taken_up(player):
    def failures():
        return progress_at(SAM.name, named("Lions"), player.records().honours).failures

    tour(player).choose("Play", CHASE).umpire().choose("Leave", "Leave")
    assert failures() == 0
    assert "count as lost" in player.choose("Play", CHASE).pick(1).umpire().choose("Leave").text
    player.choose("Leave", "Back", "Back", "Back", "More", "Records", "Matches").pick(1)
    assert (failures(), player.match, "extras" in player.text) == (1, None, True)


def test_a_power_cut_is_no_failure(player):
    player = tour(player).choose("Play", CHASE).pick(1).restart().choose("Resume")
    records = beat_the_habit(player).records()
    assert progress_at(SAM.name, named("Lions"), records.honours) == ((Star.CHASE,), 0, False)


def test_the_target_stays_up_at_the_innings_break_with_the_picks(player):
    beat_the_habit(tour(player).choose("Play", "Match"), until=lambda match: match.at_break).after(30)
    assert f"Target {player.match.target}" in player.frame.words
    assert any(words.startswith("Sam: 6") for words in player.frame.words)


def test_the_picks_are_the_largest_thing_after_the_score(player):
    score, *rest = tour(player).choose("Play", CHASE).pick(1, 2, 3).ready().frame.lettering
    picks = [each.capitals for each in rest if each.words.isdigit() and each.baseline < 50]
    others = [each.capitals for each in rest if not each.words.isdigit()]
    assert (len(picks), max(others) < min(picks) <= score.capitals) == (6, True)


def test_every_stop_fits_the_screen_and_finishing_is_celebrated(player):
    for name in STOPS:
        give_stars(player, name, Star.CHASE, Star.DEFEND)
    tour(player)
    for stop in STOPS.values():
        assert stop.name in player.frame.words
        player.pick(2).tap(5, 5, 5, 6).choose("Play").pick(3).pick(1).umpire().choose("Leave", "Leave").turn()
    assert {"Tour complete!", "24 of 36"} <= set(player.frame.words)


def test_habits_are_told_in_their_owners_words():
    assert STOPS["Magpie Max"].character.habit.confession == "I often pick your favourite"
    assert STOPS["Seesaw Sue"].character.habit.confession == "I repeat my last but one"


def test_a_no_ball_is_named_and_no_cheer_hides_the_picks(player):
    player.dice.no_ball, player.dice.random = True, lambda: 0
    assert "no ball" in tour(player).choose("Play", DEFEND).pick(6).text
    player.dice.no_ball = False
    assert {"Sam: 6 6 6", "Golden duck!"} <= set(player.pick(6, 6).frame.words)


def test_somebody_elses_match_from_records_leads_to_no_star_of_theirs(player):
    beat_the_habit(tour(player).choose("Play", CHASE), win=False).choose("Tour", "Back", "Back", "Back")
    player.settings.tourist = named("Mum")
    player.choose("More", "Records", "Matches").pick(1).ready()
    assert (player.frame.keys, "From the Tour of Lions" in player.frame.words) == ((2, 6), True)


@pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
def test_doing_what_a_defence_asks_wins_it(stop):
    rules = stop.rules(Star.DEFEND, named("Mum"))
    wickets, mark = map(int, re.findall(r"\d+", TourMatch(stop.name).opening(rules)))
    sixes, rest = divmod(mark - 1, 6)
    picks = [(6, 1)] * sixes + [(rest, 6)] * bool(rest) + [(1, 1)] * wickets
    assert reduce(Match.play, starmap(Picks, picks), Match(rules)).result == (Side.HOME, "runs", 1)


@pytest.mark.parametrize("cheer", CHEERS.values(), ids=lambda cheer: cheer.words)
def test_every_cheer_fits_beside_the_picks(cheer):
    room = WIDTH - last_picks.OUTCOME
    lines = list(wrap(cheer.words.capitalize(), room))
    assert (len(lines) <= 2, max(map(SMALL.width, lines)) <= room) == (True, True)
