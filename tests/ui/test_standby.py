from itertools import pairwise
from random import Random
from statistics import median

import pytest

from player import Player
from pocket_cricket.engine.rules import Side

WITH_GLASS = True
DICE = "dice K6 K1 bat R2 A3"


def locked(player):
    return player.context.standby.locked


@pytest.fixture
def asleep(player):
    return player.sit(DICE).umpire().choose("Lock").after(30)


def test_idle_dims_and_then_locks_and_sleeps(player):
    chip = player.bus.chip
    assert player.after(29).bus.chip.contrast == 255
    assert player.after(2).bus.chip.contrast < 16
    assert not locked(player.after(88))
    assert locked(player.after(2))
    assert chip.lit
    assert not player.after(29).bus.chip.lit
    assert "Dice" in player.unlock().text
    assert chip.contrast == 255


def test_it_never_dims_during_a_countdown(player):
    player.after(29).sit(DICE)
    assert player.after(5).frame.countdown
    assert player.bus.chip.contrast == 255


def test_it_locks_the_moment_that_nobody_is_there(player):
    assert not locked(player.sit(DICE).after(20.9))
    assert locked(player.after(0.2))
    assert player.tap(5, 1).match


def test_a_match_with_no_clock_is_paused_by_the_lock(player):
    assert player.sit(DICE, real_dice=True).after(700).view.paused


def test_the_chord_unlocks_straight_to_the_ball_and_presses_nothing(asleep):
    asleep.hold((1, 6), 3)
    assert "Roos: roll 1 red" in asleep.after(0.2).text
    assert asleep.bus.chip.lit
    assert asleep.moves.endswith("A3")


@pytest.mark.parametrize(("keys", "seconds"), [((1, 6), 0.8), ((1, 2, 6), 3), ((1, 6, 5), 3), ((6,), 3)])
def test_nothing_else_unlocks_it(asleep, keys, seconds):
    asleep.hold(keys, seconds)
    assert locked(asleep.after(1))


def test_a_stray_press_shows_the_hint_briefly(asleep):
    assert "Hold 1 and 6 together" in asleep.tap(3).text
    assert asleep.bus.chip.lit
    assert not asleep.after(4).bus.chip.lit


def test_asleep_it_watches_no_edges_sends_nothing_and_wakes_under_ten_times_a_second(asleep):
    steps, sent = [], asleep.bus.bytes_sent
    asleep.after_step = lambda: steps.append(asleep.now)
    asleep.wait(60)
    assert len(steps) <= 600
    assert asleep.bus.bytes_sent == sent
    assert not any(asleep.wiring.pins.pin(pin).when_changed for pin in asleep.wiring.board.keys)


def test_a_thousand_presses_in_a_pocket_change_nothing_and_leave_it_dark(asleep):
    rng, sheet, lit, start = Random(1), asleep.in_hand.table.sheet, [], asleep.now
    asleep.after_step = lambda: lit.append((asleep.now, asleep.bus.chip.lit))
    for _ in range(1000):
        keys = rng.sample(range(1, 7), rng.choice((1, 1, 1, 2, 3)))
        if set(keys) != {1, 6}:
            asleep.hold(tuple(keys), rng.choice((0.05, 0.2, 1.5, 7)))
        asleep.wait(rng.uniform(0.15, 1))
    assert locked(asleep)
    assert asleep.in_hand.table.sheet is sheet
    seconds_lit = sum(b[0] - a[0] for a, b in pairwise(lit) if a[1])
    assert seconds_lit < 0.05 * (asleep.now - start)


@pytest.mark.parametrize(("stuck", "chord"), [(3, (1, 6)), (1, (6,))])
def test_a_stuck_key_does_not_keep_it_locked(asleep, stuck, chord):
    asleep.contact(stuck, True)
    asleep.after(70).hold(chord, 1.2)
    assert asleep.after(0.2).frame.countdown


@pytest.mark.parametrize(("sat_on", "chord"), [((1, 2, 4, 5), (6,)), ((2, 3, 4, 5), (1, 6))])
def test_sitting_on_it_does_not_unlock_it(asleep, sat_on, chord):
    for key in sat_on:
        asleep.contact(key, True)
    asleep.after(70).hold(chord, 2)
    assert locked(asleep)


@pytest.mark.parametrize(("keys", "seconds"), [((4,), 2.05), ((6,), 2.05), ((2, 3, 4), 0.1)])
def test_a_long_press_or_a_fistful_of_keys_locks_it(player, keys, seconds):
    player.sit(DICE).hold(keys, seconds)
    assert locked(player)
    assert player.after(0.1).unlock().frame.countdown == 10
    assert player.moves.endswith("A3")


def test_the_lock_shows_both_keys_and_a_bar_that_fills_while_they_are_held(asleep):
    def filled():
        return sum(bool(asleep.picture().getpixel((x, 57))) for x in range(128))

    asleep.contact(1, True)
    bars = [asleep.after(0.2) and filled()]
    asleep.contact(6, True)
    bars += [asleep.after(0.3) and filled() for _ in range(3)]
    assert "Hold 1 and 6 together" in asleep.frame.words
    assert bars == sorted(set(bars))
    assert bars[0] < 5 < 110 < bars[-1]


@pytest.mark.parametrize("start", [DICE, "hand 2-4 bat"])
@pytest.mark.parametrize("seed", range(3))
def test_short_presses_of_one_key_at_a_time_never_lock_it(player, start, seed):
    rng = Random(seed)
    player.unchecked().sit(start)
    for _ in range(60):
        player.hold((rng.randint(1, 6),), rng.uniform(0.03, 0.4))
        assert not locked(player.after(rng.uniform(0.1, 3)))


def test_a_key_held_in_a_pocket_undoes_nothing_in_a_paused_scorer(player):
    player.sit(DICE, real_dice=True).umpire().after(1).hold((3,), 3)
    assert (locked(player), player.after(1).moves) == (True, "K6 K1 bat R2 A3")


@pytest.mark.parametrize("quick", [False, True])
def test_a_pocket_locks_it_within_two_rolls_at_the_median(quick):
    """A pocket holds one press in five, and presses two or three keys at once two times in five."""

    def moves_made(seed):
        rng, player = Random(seed), Player(seed=seed).unchecked().sit(DICE, quick=quick)
        turn = player.view.turn
        while not locked(player):
            seconds = rng.uniform(0.5, 4) if rng.random() < 0.2 else rng.uniform(0.03, 0.2)
            player.hold(tuple(rng.sample(range(1, 7), rng.choice((1, 1, 1, 2, 3)))), seconds)
            player.wait(rng.uniform(0.3, 3))
        turns = player.view.turn - turn - 1  # the last is the pause
        player.put_away()
        return turns

    assert median(map(moves_made, range(21))) <= 2


def test_the_computers_innings_can_be_watched_to_its_end(player):
    player.sit("dice overs=20 K6 K1 bowl", computer=Side.AWAY, quick=True)
    player.dice.faces.extend([2, 3] * 120)
    while player.now < 150:
        player.ready().tap(1)  # at the end of each over
    assert not locked(player)
    assert player.bus.chip.contrast == 255
