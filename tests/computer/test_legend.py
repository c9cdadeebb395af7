import json
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from benchmarks.legend import CHALLENGERS
from benchmarks.legend_lessons import HABITS
from benchmarks.legend_players import copies, reads_its_mind
from benchmarks.legend_series import LEGEND, RULES, Seen, matches
from player import FIXTURES, odds_for
from pocket_cricket.computer import bets, phrasebook
from pocket_cricket.computer.duel import equilibrium
from pocket_cricket.computer.history import KEPT, PastBall
from pocket_cricket.computer.legend import ALLOWANCE, FIRST_PURSE, Legend
from pocket_cricket.computer.theories import EVEN, Situation
from pocket_cricket.ui.draw.fonts import SMALL

# Dumped by the code of commit 5de8bdb, after three matches against "one above its last pick".
BY_POSITION = (FIXTURES / "habits-by-position.json").read_text("utf-8")


def meet(legend=None):
    return Seen(Random(1), odds_for(RULES), legend or Legend())


def score(challenger, seen, count):
    return fmean(islice(matches(challenger, seen), count))


@pytest.mark.parametrize("name", ["copies its last pick", "a fixed cycle", "only fours and sixes"])
def test_it_punishes_a_habit(name):
    assert score(CHALLENGERS[name][0], meet(), 10) >= 0.9


@pytest.mark.parametrize("name", ["tuned on: last 10, 60%", "tuned on: last 5 of the innings, 60%"])
def test_it_beats_somebody_who_watches_its_picks(name):
    assert score(CHALLENGERS[name][0], meet(), 20) >= 0.8


def test_a_player_who_reads_its_mind_can_take_no_more_than_its_purse():
    won = []

    def reader(seen):
        pick, mix = reads_its_mind(seen), seen.legend.mix(seen.match, LEGEND, seen.odds)
        won.append(bets.winnings(seen.odds.duel(seen.match), not seen.batting, mix, pick - 1))
        return pick

    score(reader, meet(), 10)
    assert -FIRST_PURSE - 10 * ALLOWANCE - 1e-9 <= sum(won) < 0


@pytest.mark.parametrize("purse", [0, 1e-9, 0.05, 1.5])
def test_no_reply_to_any_bet_takes_more_than_the_stake(purse):
    rng = Random(1)
    for _ in range(50):
        duel, batting = equilibrium(sorted(rng.random() for _ in range(6))), rng.random() < 0.5
        weights = [rng.random() ** 4 for _ in range(6)]
        mix = bets.best_mix(duel, batting, [weight / sum(weights) for weight in weights], purse)
        assert min(mix) >= 0
        assert sum(mix) == pytest.approx(1)
        assert min(bets.winnings(duel, batting, mix, n) for n in range(6)) >= -bets.STAKE * purse - 1e-12


def test_habits_saved_by_position_load_whole():
    old, legend = json.loads(BY_POSITION), Legend.load(BY_POSITION)
    assert (legend.habits.tallies, legend.purse) == (old["habits"]["tallies"], old["purse"])
    for batting in (True, False):
        saved, named = old["habits"]["beliefs"][str(batting)], legend.habits.beliefs[str(batting)]
        assert list(named.values()) == saved
        assert max(named, key=named.get) == "from mine always"
        guess = legend.habits.guess(Situation(batting, [], [], 0, EVEN))
        kept = sum(guess.beliefs[name] for name in named)
        assert [guess.beliefs[name] / kept for name in named] == pytest.approx(saved)
        assert 0.1 < 1 - kept < 0.5, "the share of the newer theories"


def test_habits_saved_by_position_are_played_on_at_once_and_told_once_seen_again():
    legend = Legend.load(BY_POSITION)
    assert legend.lesson() is None
    guess = legend.habits.guess(Situation(True, *[[PastBall(True, 0, 3, True)]] * 2, 1, EVEN))
    assert guess.chances[4] > 0.6
    assert score(CHALLENGERS["one above its last pick"][0], meet(legend), 3) == 1
    assert "1 above my last" in legend.lesson()[0]


def test_saved_beliefs_survive_a_theory_being_dropped_or_moved():
    saved = json.loads(Legend.load(BY_POSITION).dump())
    beliefs = saved["habits"]["beliefs"]
    beliefs["True"] = {"long forgotten": 0.5} | dict(reversed(beliefs["True"].items()))
    first, second = (
        Legend.load(text).habits.guess(Situation(True, [], [], 0, EVEN)).beliefs
        for text in (BY_POSITION, json.dumps(saved))
    )
    assert first == second


def test_a_save_keeps_everything_but_only_the_latest_balls():
    legend = Legend(history=[PastBall(True, 0, 0, True)] * KEPT)
    score(copies, meet(legend), 1)
    assert len(legend.history) == KEPT
    assert Legend.load(legend.dump()) == legend


def balls(count, pick, mine=lambda rng: rng.randint(1, 6), seed=1):
    """Innings of fifteen balls. `pick` is given the dice, whether they bat, and both last picks."""
    rng, played, own, its = Random(seed), [], 1, 1
    for ball in range(count):
        batting = ball // 15 % 2 == 0
        own, its = pick(rng, batting, own, its) or rng.randint(1, 6), mine(rng)
        played.append(PastBall(batting, own - 1, its - 1, True))
    return played


def told(history):
    return ". ".join(Legend(history=history).lesson() or ())


NOTHING = ""


@pytest.mark.parametrize(
    ("pick", "words"),
    [
        (lambda rng, batting, own, its: rng.choice((6, None)), "You love 6"),
        (lambda rng, batting, own, its: 6 if batting else None, "You love 6. That is when you bat"),
        (lambda rng, batting, own, its: None if batting else 2, "You love 2. That is when you bowl"),
        (lambda rng, batting, own, its: rng.randint(2, 6), "You rarely pick 1"),
        (lambda rng, batting, own, its: 2 if own == 4 else None, "After a 4 you often pick 2"),
        (lambda rng, batting, own, its: own % 6 + 1, "You count up a lot"),
        (lambda rng, batting, own, its: (own + rng.randrange(5)) % 6 + 1, "You rarely repeat a number"),
        (lambda rng, batting, own, its: None if batting else its, "You often copy me. That is when you bowl"),
        (lambda rng, batting, own, its: (its - 2) % 6 + 1, "You pick 1 below my last"),
    ],
)
def test_it_names_a_habit_and_the_role_that_has_it(pick, words):
    assert told(balls(200, pick)) == words


def test_a_love_of_6_is_not_taken_for_one_above_the_fives_that_legend_answers_with():
    # Their pick, x if they were batting, and Legend's.
    picks = """
        4x6 6x6 1x6 3x6 1x6 6x1 3x6 4x6 1x6 4x3 6x4 6x6 4x6 5x6 6x6 1v5 2v4 6v3 6v5 4v5 6v2 2v5 5v4 6v4
        3v3 6v5 4x6 6x6 4x6 2x6 1x6 6x6 6x6 1v5 6v5 6v2 4x6 5x6 5x6 6x6 6x6 1x6 5x6 2x6 3x6 5x6 6x6 1v5
        6v5 5v5 6v5 6v5 6v5 4v5 6v2 1x6 6x6 1x6 6x6 1x6 6x6 1v4 3x6 1x6 6x6 6x6 1x6 4x6 6x6 6x6 1v5 3v5
        6v2
    """
    history = [PastBall(role == "x", int(own) - 1, int(its) - 1, True) for own, role, its in picks.split()]
    assert told(history) == NOTHING


def test_it_tells_a_watcher_so():
    seen = meet()
    score(HABITS["bowls its favourite of the last 12, 60%"][0], seen, 10)
    assert seen.legend.lesson() == ("You often bowl my favourite",)


def test_a_copier_is_not_told_that_they_love_the_number_that_legend_loves():
    def copy(rng, batting, own, its):
        return its

    assert told(balls(200, copy, mine=lambda rng: 6)) == NOTHING
    assert "copy me" in told(balls(200, copy, mine=lambda rng: rng.choice((6, 6, 6, 6, 5, 4))))


def test_a_habit_that_has_been_given_up_is_not_told_and_its_successor_is():
    sixes = balls(300, lambda rng, *_: rng.choice((6, None)))
    assert told(sixes + balls(30, lambda *_: None)) == NOTHING
    twos = balls(120, lambda rng, *_: rng.choice((2, None)), seed=2)
    assert told(sixes + twos) == "You love 2"


def test_picks_made_for_the_player_are_no_habit_of_theirs():
    assert told([ball._replace(chosen=False) for ball in balls(100, lambda *_: 6)]) == NOTHING


def test_it_finds_nothing_in_even_picks():
    lengths = [0, 1, 8, 30, 30, 30, 60, 120, KEPT] * 5
    said = [told(balls(count, lambda *_: None, seed=seed)) for seed, count in enumerate(lengths)]
    assert set(said) == {NOTHING}


def test_every_lesson_fits_the_screen():
    lessons = [phrasebook.WATCHING, *(habit.lines for habit in phrasebook.HABITS)]
    lines = {
        line for each in lessons for roles in phrasebook.WORDS for line in phrasebook.in_words(each, roles)
    }
    assert [line for line in lines if SMALL.width(line) > 128] == []
