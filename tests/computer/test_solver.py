from functools import cache
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from player import odds_for, played
from pocket_cricket.computer.duel import equilibrium
from pocket_cricket.computer.levels import best_play
from pocket_cricket.computer.odds import Axes
from pocket_cricket.computer.solver import solve
from pocket_cricket.engine.dice import FACES, Die, Roll, Stance
from pocket_cricket.engine.hand import NUMBERS, Picks
from pocket_cricket.engine.match import Decision, Stage
from pocket_cricket.engine.notation import read
from pocket_cricket.engine.rules import Side

HOME, AWAY = Side


def batting_chance(match):
    return odds_for(match.rules).chance(match, match.batting)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("hand 2-4 bat", 0.498208),
        ("hand 2-4 bat " + "6-1 " * 7 + "1-1 " * 3 + "1-1 " + "1-2 " * 23, 0.567954),
        ("hand 2-4 bat " + "4-1 " * 8 + "1-1 " * 3 + "1-1 " * 2 + "1-2 " * 27, 0.355978),
        ("hand overs=1 wickets=1 noball=0 2-4 bat", 0.481137),
        ("dice K6 K1 bat", 0.5),
        ("dice rules=tactical K6 K1 bat", 0.468219),
    ],
    ids=range(6),
)
def test_known_figures(text, chance):
    assert round(batting_chance(read(text)), 6) == chance


def test_the_best_bowlers_first_ball():
    match = read("hand 2-4 bat")
    mix = odds_for(match.rules).duel(match).bowler
    assert mix == pytest.approx([0.052, 0.105, 0.152, 0.194, 0.232, 0.266], abs=5e-4)


def after_picks(match, batter, bowler, worth):
    no_ball = match.rules.no_ball_percent / 100
    return sum(
        p * worth(match.play(Picks(batter, bowler, nb)))
        for nb, p in ((False, 1 - no_ball), (True, no_ball))
        if p
    )


def positions(text, count, longest):
    rng = Random(text)
    matches = (played(read(text).rules, rng.random(), rng.randrange(longest)) for _ in range(count))
    return [match for match in matches if not match.result]


@pytest.mark.parametrize("text", ["hand", "hand overs=2 wickets=1 noball=20", "hand overs=1 noball=0"])
def test_it_agrees_with_linear_programming(text):
    sampled = [match for match in positions(text, 80, 30) if match.stage is Stage.PLAY]
    assert len(sampled) > 15
    for match in sampled:
        odds = odds_for(match.rules)
        worth = lambda later, odds=odds, side=match.batting: odds.chance(later, side)  # noqa: E731
        payoffs = np.array([[after_picks(match, i, j, worth) for j in NUMBERS] for i in NUMBERS])
        # The batter's mix and the value that it secures against every ball.
        against_each = np.c_[-payoffs.T, np.ones(6)]
        best = linprog([0] * 6 + [-1], against_each, np.zeros(6), [[1] * 6 + [0]], [1])
        duel = odds.duel(match)
        secured = [min(np.array(duel.batter) @ payoffs), max(payoffs @ np.array(duel.bowler))]
        assert [batting_chance(match), *secured] == pytest.approx([-best.fun] * 3, abs=1e-6)


@pytest.mark.parametrize("text", ["dice wickets=3", "dice overs=2", "dice rules=tactical overs=3 wickets=4"])
def test_every_dice_position_is_worth_its_best_choice_rolled_through_the_engine(text):
    for match in positions(text, 150, 70):
        odds, (side,) = odds_for(match.rules), match.to_move

        def worth(choice, match=match, odds=odds, side=side):
            moves = [Roll(choice, face) for face in FACES] if isinstance(choice, Die) else [choice]
            return np.mean([odds.chance(match.play(move), side) for move in moves])

        chosen = match.choices[0] if len(match.choices) == 1 else best_play(match, side, odds, Random(1))
        assert [max(map(worth, match.choices)), worth(chosen)] == pytest.approx(
            [odds.chance(match, side)] * 2, abs=1e-9
        )


def test_a_best_response_to_test_wins_half_and_no_more():
    rules = read("hand overs=1 wickets=2 noball=0").rules
    odds, matches = odds_for(rules), {}

    def worth(match):
        key = (
            match.target,
            match.batting,
            match.innings[-1].runs,
            match.innings[-1].balls,
            match.innings[-1].wickets,
        )
        matches.setdefault(key, match)
        return odds.chance(match, HOME) if match.result else best_response(key)

    @cache
    def best_response(key):
        match = matches[key]
        duel, batting = odds.duel(match), match.batting is HOME
        out = after_picks(match, 1, 1, worth)
        scored = [after_picks(match, i, i % 6 + 1, worth) for i in NUMBERS]
        payoffs = np.array([[out if i == j else scored[i - 1] for j in NUMBERS] for i in NUMBERS])
        return max(payoffs @ duel.bowler if batting else np.array(duel.batter) @ payoffs)

    won, lost = read("hand overs=1 wickets=2 noball=0 2-4"), read("hand overs=1 wickets=2 noball=0 2-5")
    mine = max(worth(won.play(decision)) for decision in Decision)
    assert (mine + worth(lost.play(best_play(lost, AWAY, odds, Random(1))))) / 2 == pytest.approx(
        0.5, abs=1e-9
    )


def test_tactical_gives_the_cautious_die_a_use_and_the_published_rules_do_not():
    def cautious(text):
        due = [m for m in positions(text, 400, 120) if m.stage is Stage.PLAY and len(m.choices) == 2]
        return {best_play(m, m.batting, odds_for(m.rules), Random(1)) for m in due}

    assert cautious("dice rules=tactical") >= set(Stance)
    assert cautious("dice") == {Die.AGGRESSIVE}


@pytest.mark.parametrize(
    "text",
    [
        "hand noball=20",
        "hand noball=20 overs=1",
        "hand noball=20 overs=none wickets=2",
        "dice",
        "dice wickets=1",
    ],
)
def test_the_longest_chase_in_the_table_is_as_good_as_lost(text):
    rules = read(text).rules
    assert np.asarray(solve(rules)).reshape(Axes.of(rules))[1, -1, -1, :, 0].max() < 1e-10


def test_a_total_beyond_the_table_is_still_answered():
    match = read("dice wickets=1 K6 K1 bat " + "R2 A3 " * 200)
    assert batting_chance(match) == 1
    assert batting_chance(match.play(Roll(Die.RED, 1))) == 0


@pytest.mark.parametrize("gains", [[0] * 6, [0, 0, 0, 0, 0, 0.3], [1] * 6, [-1e-17, 0, 1e-20, 1e-9, 0.5, 1]])
def test_a_lopsided_duel_still_has_proper_mixes(gains):
    duel = equilibrium(gains)
    assert [sum(duel.batter), sum(duel.bowler)] == pytest.approx([1, 1])
    assert min(duel.batter + duel.bowler) >= 0


def test_under_tactical_cautious_is_best_on_about_a_third_of_balls():
    start, rng, stances = read("dice rules=tactical K6 K1 bat"), Random(1), []
    odds = odds_for(start.rules)
    for _ in range(100):
        match = start
        while not match.result:
            if match.stance_due:
                stances.append(best_play(match, match.batting, odds, rng))
            match = match.play(
                stances[-1] if match.stance_due else Roll(match.dice_due[0], rng.choice(FACES))
            )
    assert stances.count(Stance.CAUTIOUS) / len(stances) == pytest.approx(0.35, abs=0.04)


def test_always_playing_six_beats_even_picks_77_times_in_100():
    rng, points = Random(1), 0
    for number in range(2000):
        match = read("hand 2-4").play(list(Decision)[number % 2])
        while not match.result:
            picks = (6, rng.choice(NUMBERS))[:: 1 if match.batting is HOME else -1]
            match = match.play(Picks(*picks, rng.random() < 0.05))
        points += odds_for(match.rules).chance(match, HOME)
    assert points / 2000 == pytest.approx(0.77, abs=0.025)
