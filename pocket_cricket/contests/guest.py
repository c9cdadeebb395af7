"""The Mystery guest: one opponent after another to bowl out, each with a habit drawn at random."""

from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind, Player
from pocket_cricket.engine.rules import MOST_WICKETS, Chase, Game, Rules, Side

from .base import Fixture, Honour, InSeries, Played

if TYPE_CHECKING:
    from pocket_cricket.computer.character import Character

STOPS_TO_OPEN = 3
GENTLE_GUESTS = 3  # whose habits look back one ball at most
STEADY_GUESTS = 10  # who never change habit
CHANCE_OF_A_CHANGE = 1 / 3
TITLES = ("Baron", "Lady", "Doctor", "Captain", "Major", "Dame", "Sir", "Chef")
NAMES = (
    *("Zed", "Fizz", "Pip", "Gus", "Dot", "Kip", "Jinx", "Bix", "Tuck", "Viv"),
    *("Fig", "Ozzy", "Lark", "Yip", "Flo", "Zip", "Hob", "Pod", "Rix", "Elf"),
)


@dataclass(frozen=True)
class GuestInnings(InSeries):
    """One guest's chase. Its series is one player's run, which the first defeat ends."""

    number: int  # the guest's place in the run, from 1
    habit: int  # a place in `phrasebook.CUES_AND_STEPS`
    second_habit: int | None = None

    kind, shapes, has_super_overs = "mystery guest", Chase, False

    def label(self, rules: Rules) -> str:
        return f"guest {self.number}"

    def honours(self, rules: Rules, winner: Side | None) -> list[Honour]:
        return [(self.kind, str(self.number), rules.home.id)] if winner is Side.HOME else []

    def opening(self, rules: Rules) -> str:
        return f"Guest {self.number}. Get me out {rules.wickets} times if you can!"

    def series_name(self, rules: Rules) -> str:
        return run_of(rules.home)

    @property
    def opponent(self) -> "Character":
        # Imported here, since a start needs neither.
        from pocket_cricket.computer.character import Character
        from pocket_cricket.computer.phrasebook import CUES_AND_STEPS

        fidelity = max(0.6, 0.95 - 0.02 * (self.number - 1))
        second = None if self.second_habit is None else CUES_AND_STEPS[self.second_habit]
        return Character(CUES_AND_STEPS[self.habit], fidelity, second)


def run_of(player: Player) -> str:
    """The name of that player's series, so that each has a run of their own."""
    return f"{GuestInnings.kind}\n{player.id}"


def in_a_row(played: Played) -> int:
    """How many guests its run had beaten by the end of this match."""
    assert isinstance(played.occasion, GuestInnings)
    result = played.match.result
    return played.occasion.number if result and result.winner is Side.HOME else played.occasion.number - 1


def ends_the_run(played: Played) -> bool:
    """Only a defeat does. After a tie, another guest comes in at the same place."""
    result = played.match.result
    return result is not None and result.winner is Side.AWAY


def next_guest(player: Player, last: Played | None, match_id: int, rng: Random) -> Fixture:
    """The guest after the player's `last`, or the first of a new run. It will be match `match_id`."""
    from pocket_cricket.computer.phrasebook import CUES_AND_STEPS, TWO_BALLS_AGO

    first_id, number = match_id, 1
    if last and last.occasion.series and not ends_the_run(last):
        first_id, number = last.occasion.series, in_a_row(last) + 1
    places = [
        at
        for at, each in enumerate(CUES_AND_STEPS)
        if number > GENTLE_GUESTS or each.cue not in TWO_BALLS_AGO
    ]
    habit, other = rng.sample(places, 2)
    changes = number > STEADY_GUESTS and rng.random() < CHANCE_OF_A_CHANGE
    just_left = last and last.match.rules.away.name.last_word
    name = Name(f"{rng.choice(TITLES)} {rng.choice([each for each in NAMES if each != just_left])}")
    chase = Chase(max(30, 80 - 3 * (number - 1)), None, first=Side.AWAY)
    return Fixture(
        Rules(Game.HAND, chase, MOST_WICKETS, player, Player(Kind.COMPUTER, name, (name,))),
        GuestInnings(first_id, number, habit, other if changes else None),
    )
