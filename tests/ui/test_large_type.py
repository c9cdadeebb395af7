"""What a player must read is in capitals of nine pixels or more, whatever the names."""

import re
from random import Random

import pytest

from player import Player
from pocket_cricket.common.presets import SIDES
from pocket_cricket.engine import phrases
from pocket_cricket.engine.match import Stage
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.screens.play.play import PlayScreen

WAYS = [
    ("dice overs=1", {}),
    ("hand overs=1", {}),
    ("dice overs=1", {"quick": True}),
    ("dice overs=1", {"real_dice": True}),
    ("dice overs=1 rules=tactical", {"computer": Side.AWAY}),
    ("hand overs=1 noball=20", {"computer": Side.HOME}),
]


def check_glance(player):
    player.check()
    frame, match, view = player.frame, player.match, player.view
    if not (isinstance(player.screen, PlayScreen) and frame.lettering):
        return
    large = [each for each in frame.lettering if each.capitals >= 9]
    small_lines = {each.baseline for each in frame.lettering if each.capitals < 9}
    band, prompt = (
        " | ".join(e.words for e in large if e.baseline in rows) for rows in (range(16), range(50, 64))
    )
    faces = [each.words for each in large[-7:-1]] == list("123456")
    assert len(small_lines) <= (3 if faces else 1), frame.words  # the scorer's two rows of faces
    assert re.match(r"Toss|\d+(/\d+)?( \||$)", band), frame.words
    assert faces or "Toss" in band or re.search(r" ov$|need \d+|\d off \d", band), frame.words
    if frame.countdown:
        assert prompt.split(" | ")[-1] == str(frame.countdown)
    if not frame.keys or not match.move or player.screen.seat.received + 1 > player.now:
        return
    assert any(each.baseline in range(16, 50) for each in large), f"nothing has happened: {frame.words}"
    if not view.automatic:
        said = " ".join(
            each.words
            for each in large
            if match.stage is Stage.DECISION or each.baseline not in range(16, 50)
        )
        assert (
            match.rules.name(view.to_play).spelt[0] in said
            or "FREE HIT" in said
            or (faces and re.search("aggressive|cautious", prompt))
        ), frame.words
        if len(player.screen.options) in (1, 2) and "Pass to" not in prompt:
            assert all(str(key) in prompt for key in player.screen.options), frame.words


@pytest.mark.parametrize("number", range(len(SIDES)))
def test_with_every_preset_name(number):
    game, details = WAYS[number % len(WAYS)]
    player = Player(seed=number).sit(f'{game} home="{SIDES[number]}" away="{SIDES[number - 1]}"', **details)
    player.after_step, whim = lambda player=player: check_glance(player), Random(number)
    while not player.ready().after(1.1).match.result:
        player.tap(whim.choice(player.ready().frame.keys))
    assert phrases.verdict(player.match.result, player.match.rules)[1] in player.ready().frame.words


def test_a_long_name_is_shortened_and_the_meaning_never_is(player):
    words = player.sit("dice home=Afghanistan K6 K1").frame.words
    assert {"Afghanistan", "won the toss", "1 bat or 2 bowl"} <= set(words)
    assert "Afghanist.: roll 4" in player.sit("dice away=Afghanistan K6 K1 bat R2 A2").frame.words


def test_the_figures_that_can_wait_are_shown_when_play_waits(player):
    player.sit("dice K6 K1 bat R2 A1 R2 A3 R2 C1 R1 R2 C1")
    assert not re.search("%|rate", player.text)
    assert re.search(r"Lions \d+% to win \| 4 6 · W ·, run rate 12.0", player.umpire().text)
    assert re.search(
        r"Over: 4 6 · W · 4 \| Lions \d+% to win \| No. 2 to face, on 0, run rate 14.0",
        player.choose("Resume").roll("R2", "A1").after(1).text,
    )
