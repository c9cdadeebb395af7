from itertools import pairwise
from random import Random

import pytest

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
    assert "Resume" in player.sit(DICE, real_dice=True).after(200).unlock().text


def test_the_chord_unlocks_to_a_paused_match_and_presses_nothing(asleep):
    asleep.hold((1, 6), 3)
    assert "Resume" in asleep.after(0.2).text
    assert asleep.bus.chip.lit
    assert asleep.moves.endswith("A3")


@pytest.mark.parametrize(("keys", "seconds"), [((1, 6), 0.8), ((1, 2, 6), 3), ((1, 6, 5), 3), ((6,), 3)])
def test_nothing_else_unlocks_it(asleep, keys, seconds):
    asleep.hold(keys, seconds)
    assert locked(asleep.after(1))


def test_a_stray_press_shows_the_hint_briefly(asleep):
    assert "together" in asleep.tap(3).text
    assert asleep.bus.chip.lit
    assert not asleep.after(3).bus.chip.lit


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
    assert "Resume" in asleep.after(0.2).text
    assert asleep.tap(6).frame.countdown


@pytest.mark.parametrize(("sat_on", "chord"), [((1, 2, 4, 5), (6,)), ((2, 3, 4, 5), (1, 6))])
def test_sitting_on_it_does_not_unlock_it(asleep, sat_on, chord):
    for key in sat_on:
        asleep.contact(key, True)
    asleep.after(70).hold(chord, 2)
    assert locked(asleep)
