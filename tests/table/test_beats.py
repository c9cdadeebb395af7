"""The timeline of a move, and the states of a turn, with no screen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from player import played
from pocket_cricket.engine.notation import read
from pocket_cricket.table.beats import GLIMPSE, Show, beats, guard, rolling_time
from pocket_cricket.table.bests import Best
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.table.turn import TRANSITIONS, State, Trigger

DICE = "dice K6 K1 bat "


@pytest.mark.parametrize(
    ("text", "style", "timeline"),
    [
        (DICE + "R2", Style.DICE, "ROLL 0.4, OUTCOME 0.7"),
        (DICE + "R2 A3", Style.DICE, "ROLL 0.4, OUTCOME 1.5"),
        (DICE + "R2 A1 R1", Style.DICE, "ROLL 0.4, OUTCOME 1.5, NEXT_BATTER 1.5"),
        (DICE + "R1", Style.DICE, "ROLL 0.4, CHEER 1.5, NEXT_BATTER 1.5"),
        (DICE + "R2 A1 " * 6, Style.DICE, "ROLL 0.4, OUTCOME 0.9, OVER 1.5"),
        (DICE + "R2 C2 K1", Style.QUICK, "ROLL 0.48, OUTCOME 0.7"),
        (DICE + "R2", Style.SCORER, "OUTCOME 0.0"),
        ("hand overs=1 2-4 bat" + " 1-2" * 6, Style.HAND, "OUTCOME 1.5, BREAK 1.5"),
    ],
)
def test_the_beats_of_a_move(text, style, timeline):
    assert ", ".join(f"{beat.show.name} {beat.seconds}" for beat in beats(read(text), style)) == timeline


def test_each_broken_record_has_a_beat_of_its_own():
    timeline = beats(read(DICE + "R2 A3"), Style.DICE, [Best.SCORE, Best.TOTAL])
    assert [beat.cheer for beat in timeline if beat.show is Show.CHEER] == [Best.SCORE, Best.TOTAL]


@settings(max_examples=30)
@given(st.sampled_from(Style), st.integers())
def test_the_keys_are_dead_until_a_ball_has_been_seen_and_in_play_never_for_long(style, seed):
    rules = read("hand overs=2" if style is Style.HAND else "dice overs=2").rules
    for match in played(rules, seed, 200).rewind():
        if match.ball:
            assert guard(match, style, beats(match, style)) >= rolling_time(match, style) + GLIMPSE
        if not (match.at_break or match.result or match.at_end_of_over):
            assert guard(match, style, beats(match, style)) <= 1.8


def test_every_state_can_be_paused_and_only_resuming_ends_a_pause():
    assert set(TRANSITIONS) == set(State)
    for state, exits in TRANSITIONS.items():
        stopped = state in (State.PAUSED, State.DESERTED)
        assert exits == {} if stopped else exits[Trigger.PAUSE] is State.PAUSED
