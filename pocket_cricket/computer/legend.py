"""The hand-cricket opponent that punishes habits, and cannot be punished much in return.

Leaving the equilibrium is a bet. Legend keeps a purse, in matches: each ball adds what its bet gained over
the equilibrium, and it never stakes more than part of the purse. So whatever the other player does, Legend's
expected wins fall short of half by no more than it has been given.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import BALLS_AN_OVER, Side

from . import lessons
from .duel import Duel
from .habits import Habits, Situation
from .history import KEPT, Played
from .odds import Odds

FIRST_PURSE = 0.6
ALLOWANCE = 0.005  # a match, so that an empty purse can recover
FULL_PURSE = 1.5  # so that old winnings do not pay for a long run of bad guesses
STAKE = 0.33  # of the purse, on one ball
WORTH_A_BET = 0.01  # of what the ball is worth


def _situation(match: Match, person: Side) -> Situation:
    theirs, mine = [], []
    for earlier in islice(match.rewind(), 3):
        if earlier.ball and earlier.before and isinstance(picks := earlier.move, Picks):
            batted = earlier.before.batting is person
            theirs.append((picks.first if batted else picks.second) - 1)
            mine.append((picks.second if batted else picks.first) - 1)
    return Situation(
        match.batting is person, theirs[::-1], mine[::-1], match.innings[-1].balls % BALLS_AN_OVER
    )


def _edge(duel: Duel, batting: bool, mine: int, theirs: int) -> float:
    """What one pair of picks is worth to Legend, above the equilibrium."""
    to_the_batter = 0.0 if mine == theirs else duel.gains[mine if batting else theirs]
    return to_the_batter - duel.value if batting else duel.value - to_the_batter


@dataclass
class Legend:
    """What it knows of one player."""

    habits: Habits = field(default_factory=Habits)
    purse: float = FIRST_PURSE
    studied: dict[str, int] = field(default_factory=dict)  # moves, by the id of each unfinished match
    history: list[Played] = field(default_factory=list)

    def is_behind(self, match_id: int, match: Match) -> bool:
        """An old result, reopened, has been learned from once already."""
        return self.studied.get(str(match_id), match.move_count if match.result else -1) < match.move_count

    def mix(self, match: Match, side: Side, odds: Odds) -> list[float]:
        """The chance with which it plays each number."""
        duel, batting = odds.duel(match), side is match.batting
        safe, perfect = duel.mix(batting), duel.mix(not batting)
        guess = self.habits.guess(_situation(match, side.other), perfect)
        edges = [[_edge(duel, batting, mine, theirs) for theirs in range(6)] for mine in range(6)]
        hopes = [sum(chance * edge for chance, edge in zip(guess, row, strict=True)) for row in edges]
        bet = hopes.index(max(hopes))
        if hopes[bet] < WORTH_A_BET * max(duel.gains):
            return safe
        risk = -min(edges[bet])
        share = 1.0 if risk <= STAKE * self.purse else STAKE * self.purse / risk
        mix = [(1 - share) * chance for chance in safe]
        mix[bet] += share
        return mix

    def study(self, match_id: int, match: Match, side: Side, chosen: Sequence[bool], odds: Odds) -> None:
        """Catch up with a match. `chosen` says of each move whether a person picked against Legend."""
        if str(match_id) not in self.studied:
            self.purse += ALLOWANCE
        unseen = match.move_count - self.studied.pop(str(match_id), 0)
        for after in reversed(list(islice(match.rewind(), unseen))):
            before, picks = after.before, after.move
            if before and after.ball and isinstance(picks, Picks):
                batted = before.batting is not side
                theirs, mine = (picks.first, picks.second) if batted else (picks.second, picks.first)
                ball = Played(batted, theirs - 1, mine - 1, chosen[before.move_count])
                if ball.chosen:
                    self._learn(before, side, ball.theirs, odds)
                self.history = [*self.history, ball][-KEPT:]
        if not match.result:
            self.studied[str(match_id)] = match.move_count

    def _learn(self, match: Match, side: Side, theirs: int, odds: Odds) -> None:
        duel, batting = odds.duel(match), side is match.batting
        won = sum(
            p * _edge(duel, batting, mine, theirs) for mine, p in enumerate(self.mix(match, side, odds))
        )
        self.purse = min(FULL_PURSE, max(0.0, self.purse + won))
        self.habits.learn(_situation(match, side.other), duel.mix(not batting), theirs)

    def lesson(self) -> tuple[str, str]:
        """Two short lines for the player: one true thing about their picks, or that it has found nothing."""
        return lessons.lesson(self.history)

    def dump(self) -> str:
        return json.dumps(vars(self) | {"habits": vars(self.habits)})

    @classmethod
    def load(cls, text: str) -> "Legend":
        fields = json.loads(text)
        habits = Habits(**fields["habits"])
        history = [Played(*ball) for ball in fields.get("history", [])]
        return cls(habits, fields["purse"], fields["studied"], history)
