"""Made-up people for Legend to play: some with habits, and some who watch what it picks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from pocket_cricket.computer import phrasebook
from pocket_cricket.computer.character import PICKS_ON_SHOW
from pocket_cricket.computer.levels import best_play
from pocket_cricket.engine.hand import NUMBERS

from .legend_series import LEGEND, PERSON, Challenger, Seen, number

HIGH_NUMBERS = (6, 8, 11, 20, 20, 35)  # percent


def evenly(seen: Seen) -> int:
    return seen.rng.choice(NUMBERS)


def three_to_six(seen: Seen) -> int:
    return seen.rng.randint(3, 6)


def likes_high(seen: Seen) -> int:
    return seen.rng.choices(NUMBERS, HIGH_NUMBERS)[0]


def perfectly(seen: Seen) -> int:
    return number(best_play(seen.match, PERSON, seen.odds, seen.rng))


def following(habit: phrasebook.Habit, share: float = 1) -> Challenger:
    """Follows a habit on that share of the balls where it has a cue, and otherwise picks evenly."""

    def pick(seen: Seen) -> int:
        before = phrasebook.Before.start()
        for own, its in zip(seen.own[-PICKS_ON_SHOW:], seen.its[-PICKS_ON_SHOW:], strict=True):
            before.add(own - 1, its - 1)
        if (predicted := habit.predict(before)) is None or seen.rng.random() >= share:
            return evenly(seen)
        if habit.rates == phrasebook.RARELY:
            return seen.rng.choice([n for n in NUMBERS if n != predicted + 1])
        return predicted + 1

    return pick


copies, never_repeats = following(phrasebook.COPIES), following(phrasebook.NEVER_REPEATS)


def cycles(seen: Seen) -> int:
    return (4, 6, 2, 5, 3)[len(seen.own) % 5]


def feints(habit: int, counter: int) -> Challenger:
    """Plays 6 for a while, and then whatever beats the best reply to that."""
    return lambda seen: 6 if len(seen.own) % (habit + counter) < habit else 5


def reads_its_mind(seen: Seen) -> int:
    """Knows Legend's exact mix: shows a habit while it is wary, and makes the best reply once it bets."""
    duel, mix = seen.odds.duel(seen.match), seen.legend.mix(seen.match, LEGEND, seen.odds)
    if mix == duel.mix(not seen.batting):
        return 6
    return 1 + max(range(6), key=lambda n: duel.gains[n] * (1 - mix[n] if seen.batting else mix[n]))


# Which of Legend's picks a watcher has in mind, the latest last.
View = Callable[[Seen], list[int]]


def ever(seen: Seen) -> list[int]:
    return seen.its[1:]


def ever_in_role(seen: Seen) -> list[int]:
    return [its for its, batted in zip(ever(seen), seen.batted[1:], strict=True) if batted == seen.batting]


def this_match(seen: Seen) -> list[int]:
    balls = seen.match.move_count - 2  # less the toss and the decision
    return seen.its[len(seen.its) - balls :]


def this_innings(seen: Seen) -> list[int]:
    picks = this_match(seen)
    roles = seen.batted[len(seen.batted) - len(picks) :]
    return [its for its, batted in zip(picks, roles, strict=True) if batted == seen.batting]


def latest(tied: Sequence[int], _: Random) -> int:
    return tied[0]


def highest(tied: Sequence[int], _: Random) -> int:
    return max(tied)


def lowest(tied: Sequence[int], _: Random) -> int:
    return min(tied)


def any_one(tied: Sequence[int], rng: Random) -> int:
    return rng.choice(tied)


@dataclass(frozen=True)
class Watcher:
    """Bowls the number that Legend has picked most, and bats anything but."""

    view: View
    window: int = 100  # balls
    fade: float = 1  # what a ball counts for, beside the one after it
    tie: Callable[[Sequence[int], Random], int] = latest
    chases: float = 0.6
    dodges: float = 1
    bowls: Challenger = evenly  # when not chasing
    bats: Challenger = three_to_six

    def __call__(self, seen: Seen) -> int:
        most = self._most(seen)
        if not seen.batting:
            return most if most and seen.rng.random() < self.chases else self.bowls(seen)
        pick = self.bats(seen)
        if seen.rng.random() < self.dodges:
            # Only a few tries, as Test may have just one number to play.
            tries = (self.bats(seen) for _ in range(20))
            return next((other for other in tries if other != most), pick)
        return pick

    def _most(self, seen: Seen) -> int | None:
        counts: dict[int, float] = {}
        for age, pick in enumerate(reversed(self.view(seen)[-self.window :])):
            counts[pick] = counts.get(pick, 0) + self.fade**age
        tied = [pick for pick, count in counts.items() if count == max(counts.values())]
        return self.tie(tied, seen.rng) if tied else None


def in_turn(balls: int, *minds: Challenger) -> Challenger:
    return lambda seen: minds[len(seen.own) // balls % len(minds)](seen)


def second_guesses(window: int) -> Challenger:
    """Expects Legend to leave its favourite, and so goes for the best of the other numbers."""

    def pick(seen: Seen) -> int:
        most = max(NUMBERS, key=seen.its[-window:].count)
        if seen.rng.random() >= 0.6:
            return three_to_six(seen)
        return most if seen.batting else 5 if most == 6 else 6

    return pick


TUNED_ON: dict[str, Challenger] = {
    "last 3, 60%": Watcher(ever, 3),
    "last 5 of the innings, 60%": Watcher(this_innings, 5, tie=any_one),
    "last 6 in role, 80%": Watcher(ever_in_role, 6, tie=highest, chases=0.8),
    "last 10, 60%": Watcher(ever, 10, tie=lowest),
    "last 10 of the match, 40%": Watcher(this_match, 10, tie=any_one, chases=0.4, dodges=0.6),
    "last 20 in role, 60%": Watcher(ever_in_role, 20, bowls=three_to_six),
    "the innings, 100%": Watcher(this_innings, chases=1),
    "fading by 0.8, 60%": Watcher(ever, fade=0.8, bowls=perfectly),
    "last 5, 40%, otherwise Test": Watcher(ever, 5, chases=0.4, dodges=0.4, bowls=perfectly, bats=perfectly),
    "last 8, 50%, otherwise Test": Watcher(
        ever, 8, tie=any_one, chases=0.5, dodges=0.5, bowls=perfectly, bats=perfectly
    ),
    "last 3, 20 and 6 by turns of 25": in_turn(
        25, Watcher(ever, 3), Watcher(ever, 20), Watcher(this_innings, 6)
    ),
    "watches or second-guesses by turns of 40": in_turn(40, Watcher(ever, 6), second_guesses(6)),
}

# Never tune Legend against these, or their figures will say nothing about strangers.
HELD_OUT: dict[str, Challenger] = {
    "last 4 of the match, 50%": Watcher(this_match, 4, tie=lowest, chases=0.5),
    "last 7, 60%": Watcher(ever, 7, tie=any_one),
    "last 9 of the innings, 70%": Watcher(this_innings, 9, tie=highest, chases=0.7, bowls=three_to_six),
    "last 12 in role, 45%": Watcher(ever_in_role, 12, tie=any_one, chases=0.45, dodges=0.7),
    "last 15, 90%": Watcher(ever, 15, tie=highest, chases=0.9, bats=evenly),
    "last 30, 60%": Watcher(ever, 30, tie=lowest, bowls=perfectly),
    "the match, 55%": Watcher(this_match, tie=any_one, chases=0.55),
    "fading by 0.9 in role, 70%": Watcher(ever_in_role, fade=0.9, chases=0.7, bats=likes_high),
    "fading by 0.65, 50%": Watcher(this_match, fade=0.65, chases=0.5, dodges=0.8, bowls=likes_high),
    "last 11 of the match, 55%, otherwise Test": Watcher(
        this_match, 11, tie=lowest, chases=0.55, dodges=0.6, bowls=perfectly, bats=perfectly
    ),
    "last 4 in role, 50%, otherwise Test": Watcher(
        ever_in_role, 4, tie=any_one, chases=0.5, dodges=0.5, bowls=perfectly, bats=perfectly
    ),
    "last 17, 55%, otherwise Test": Watcher(
        ever, 17, chases=0.55, dodges=0.6, bowls=perfectly, bats=perfectly
    ),
    "last 24 in role, 60%": Watcher(ever_in_role, 24, tie=any_one),
    "last 4, 14 and the match by turns of 12": in_turn(
        12, Watcher(ever_in_role, 4), Watcher(ever, 14, tie=any_one), Watcher(this_match, chases=0.7)
    ),
    "watches or plays Test by turns of 30": in_turn(30, Watcher(ever, 9, chases=0.7), perfectly),
    "watches, second-guesses or guesses by turns of 18": in_turn(
        18, Watcher(this_match, 11, chases=0.7), second_guesses(4), evenly
    ),
}

# Held out too. So nearly Test that the best reply to its exact rule, on every ball, scores under 65%.
FAINT_WATCHER = Watcher(ever, 7, chases=0.2, dodges=0.2, bowls=perfectly, bats=perfectly)
