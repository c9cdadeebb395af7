"""The Mystery guest."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from statistics import median

import pytest

from benchmarks import tour as simulation
from player import WIDEST_SIDES, Player, beat_the_habit, give_stars, named, sheet_of
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.phrasebook import CUES_AND_STEPS, Before
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests import guest
from pocket_cricket.contests.guest import GuestInnings, in_a_row, next_guest
from pocket_cricket.engine.names import Name
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.screens.base import Go

LOVES_SIX, COUNTS_UP = 5, 7
BOWLED_OUT = "hand target=9 first=away wickets=1 1-1"


def guest_page(player, passed=3):
    for name in list(STOPS)[:passed]:
        give_stars(player, name, Star.CHASE, Star.DEFEND)
    return player.choose("Hand", "Contests", "Tour").turn()


def meet(player, number=1, habit=LOVES_SIX, second_habit=None, name="Baron Zed"):
    matches = player.context.matches
    rules, _ = next_guest(player.settings.on_tour, None, matches.next_id, Random(1))
    rules = replace(rules, away=rules.away.renamed({rules.away.name: Name(name)}))
    matches.start(rules, Mode.HAND, GuestInnings(matches.next_id, number, habit, second_habit), Level.VILLAGE)
    return player.open(Go.MATCH).ready()


def after_guest(number, rng):
    return next_guest(named("Mum"), sheet_of(BOWLED_OUT, occasion=GuestInnings(1, number, 0)), 99, rng)


def test_it_opens_once_three_stops_are_passed():
    assert [guest_page(Player(), passed).frame.words[0] for passed in (2, 3)] == [
        "Slogger Sam",
        "Mystery guest",
    ]


def test_the_saved_habits_are_each_cue_with_each_step():
    before = Before.start()
    before.add(theirs=1, mine=2)
    before.add(theirs=3, mine=4)
    cues = (0, 3, 1, 4, 2)  # none; their last; their last but one; my last; my last but one
    expected = [(cue + step) % 6 for cue, step in product(cues, range(6))]
    assert [habit.predict(before) for habit in CUES_AND_STEPS] == expected
    assert len({habit.confession for habit in CUES_AND_STEPS}) == 30


@pytest.mark.parametrize(("beaten", "target", "fidelity"), [(1, 77, 0.93), (16, 32, 0.63), (40, 30, 0.6)])
def test_each_guest_has_a_lower_target_and_a_less_faithful_habit(beaten, target, fidelity):
    rules, occasion = after_guest(beaten, Random(1))
    assert (rules.target, rules.balls, rules.wickets, rules.opener) == (target, None, 10, "away")
    assert (occasion.series, occasion.opponent.fidelity) == (1, pytest.approx(fidelity))


def test_only_guests_after_the_tenth_change_habit_and_only_some():
    rng = Random(1)
    tenth, eleventh = ([after_guest(beaten, rng).occasion for _ in range(300)] for beaten in (9, 10))
    assert {each.second_habit for each in tenth} == {None}
    assert 50 < sum(each.second_habit is not None for each in eleventh) < 150
    assert all(each.habit != each.second_habit for each in eleventh)
    assert len(Counter(each.habit for each in tenth)) == 30


def test_the_first_three_guests_look_back_one_ball_at_most():
    rng = Random(1)
    third, fourth = ({after_guest(beaten, rng).occasion.habit for _ in range(300)} for beaten in (2, 3))
    assert (len(third), len(fourth)) == (18, 30)
    assert not any("but one" in CUES_AND_STEPS[habit].confession for habit in third)


def test_passing_the_third_stop_shows_the_guest(player):
    third = list(STOPS)[2]
    guest_page(give_stars(player, third, Star.CHASE), passed=2).turn(-1).choose("Play").pick(3)
    assert "Mystery guest open!" in beat_the_habit(player).frame.words
    assert player.choose("Next").frame.words[0] == "Mystery guest"


def test_the_clocks_pick_leaves_the_picks_on_show_and_a_pause_gives_no_odds(player):
    meet(player).pick(1).after(11.5)
    for _ in range(4):
        assert "Picked for you" in player.after(0.8).frame.words
    assert "%" not in player.umpire().after(1).text


def test_a_run_goes_on_until_a_defeat_and_the_longest_is_in_records(player):
    guest_page(player).choose("Play")
    for beaten in (1, 2):
        habit = player.in_hand.sheet.occasion.opponent.habit.confession
        assert beat_the_habit(player).frame.words[:3] == ["Bowled out!", f"{beaten} in a row", habit]
        player.choose("Next guest")
    habit = player.in_hand.sheet.occasion.opponent.habit.confession
    assert beat_the_habit(player, win=False).frame.words[1:3] == ["Run ends at 2", habit]
    assert beat_the_habit(player.choose("New run")).frame.words[1] == "1 in a row"
    assert player.choose("Back").frame.words[:3] == ["Mystery guest", "best 2", "1 in a row"]
    player.choose("Back", "Back", "Back", "More", "Records", "Bests & players")
    assert "Mystery guests in a row | 2 |     by Lions" in player.text
    assert (player.records().careers, player.records().rivalries) == ({}, {})


@pytest.mark.parametrize("balls", [(), (1, 2)])
def test_neither_leaving_nor_a_restart_escapes_a_guest(player, balls):
    sheet = beat_the_habit(guest_page(player).choose("Play")).choose("Next guest").pick(*balls).in_hand.sheet
    player = player.restart()
    assert player.in_hand.sheet.occasion == sheet.occasion
    player.choose("Leave", "Leave").sit("dice wickets=1 K6 K1 bat R1 R2 A1").choose("Home")
    player = player.restart().choose("Hand", "Contests", "Tour").turn().choose("Play").ready()
    assert (player.in_hand.sheet.occasion, player.view.paused) == (sheet.occasion, False)
    assert (player.match.rules, player.match.moves) == (sheet.match.rules, sheet.match.moves)
    assert beat_the_habit(player).records().honours[GuestInnings.kind, "2", named("Lions").id] == 1


def test_each_player_has_a_run_of_their_own(player):
    for name in ("Mum", "Lions"):
        player.settings.tourist = named(name)
        beat_the_habit(guest_page(player).choose("Play")).choose("Back", "Back", "Back", "Back")
    player.choose("Hand", "Contests", "Tour").pick(3).find("Mum").turn().choose("Play")
    assert (player.match.rules.home, player.in_hand.sheet.occasion.number) == (named("Mum"), 2)


def test_an_earlier_guest_from_records_cannot_revive_a_run(player):
    beat_the_habit(beat_the_habit(guest_page(player).choose("Play")).choose("Next guest"), win=False)
    player.choose("Back", "Back", "Back", "Back", "More", "Records", "Matches").pick(2).ready()
    assert (player.frame.words[0], player.frame.keys) == ("Bowled out!", (2, 6))


def test_a_tie_neither_counts_nor_ends_the_run():
    tie = sheet_of("hand target=2 first=away wickets=1 1-2 1-1", occasion=GuestInnings(7, 4, 0))
    _, occasion = next_guest(named("Mum"), tie, 99, Random(1))
    assert (in_a_row(tie), occasion.series, occasion.number) == (3, 7, 4)


def test_a_change_of_habit_comes_at_the_fifth_wicket_and_is_announced_and_owned_up_to(player):
    def at_wickets(wickets):
        return beat_the_habit(player, until=lambda match: match.innings[0].wickets == wickets)

    meet(player, 11, LOVES_SIX, COUNTS_UP)
    assert "My habit is new!" not in at_wickets(4).frame.words
    assert {"Zed: 6 6 6 6 6", "My habit is new!"} <= set(at_wickets(5).after(5).frame.words)
    assert "Zed: 1 2 3 4 5" in watched(player, lambda: at_wickets(10))
    assert "First: I love 6" in player.frame.words
    assert "Then: I count up a lot" in player.after(5).frame.words


def watched(player, action):
    seen, check = set(), player.after_step
    player.after_step = lambda: (check(), seen.update(player.frame.words))
    action()
    return seen


@pytest.mark.parametrize("habit", range(len(CUES_AND_STEPS)))
def test_every_habit_and_name_fits(player, habit):
    player.settings.tourist = WIDEST_SIDES[0]
    name = f"{guest.TITLES[habit % len(guest.TITLES)]} {guest.NAMES[habit % len(guest.NAMES)]}"
    words = beat_the_habit(meet(player, 100, habit, habit, name)).frame.words
    assert f"First: {CUES_AND_STEPS[habit].confession}" in words


def test_reading_is_what_makes_a_run():
    def median_run(strategy):
        return median(in_a_row(simulation.run_of_guests(strategy, Random(seed))[-1]) for seed in range(5))

    assert (median_run(simulation.Reader(3)) >= 6, median_run(simulation.evenly)) == (True, 0)
