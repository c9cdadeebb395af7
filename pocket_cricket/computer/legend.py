"""The hand-cricket opponent that punishes habits, and cannot be punished much in return.

Leaving the equilibrium is a bet. Legend keeps a purse, measured in matches won. Each ball adds what its bet
gained over the equilibrium, and no bet stakes the whole purse. So whatever the other player does, Legend's
expected wins fall short of half by no more than the first purse plus its allowances.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import BALLS_AN_OVER, Side

from . import lessons, old_beliefs
from .bets import best_mix, winnings
from .duel import Duel
from .habits import Guess, Habits
from .history import KEPT, PastBall
from .odds import Odds
from .theories import Situation

FIRST_PURSE = 0.6
ALLOWANCE = 0.005  # added for each match, so that an empty purse can recover
FULL_PURSE = 1.5  # the cap, so that old winnings do not pay for a long run of bad guesses


@dataclass
class Legend:
    """What Legend knows of one player."""

    habits: Habits = field(default_factory=Habits)
    purse: float = FIRST_PURSE
    studied: dict[str, int] = field(default_factory=dict)  # moves learned from, by unfinished match id
    history: list[PastBall] = field(default_factory=list)

    def is_behind(self, match_id: int, match: Match) -> bool:
        """Whether the match has moves to learn from. A finished match that is reopened has none."""
        return self.studied.get(str(match_id), match.move_count if match.result else -1) < match.move_count

    def mix(self, match: Match, side: Side, odds: Odds) -> list[float]:
        """The chance with which Legend plays each number."""
        duel, batting = odds.duel(match), side is match.batting
        return best_mix(duel, batting, self._guess(match, duel, not batting).chances, self.purse)

    def study(self, match_id: int, match: Match, side: Side, chosen: Sequence[bool], odds: Odds) -> None:
        """Learn from a match's new moves. `chosen` says of each whether a person picked against Legend."""
        if str(match_id) not in self.studied:
            self.purse += ALLOWANCE
        unseen = match.move_count - self.studied.pop(str(match_id), 0)
        for after in reversed(list(islice(match.rewind(), unseen))):
            before, picks = after.before, after.move
            if before and after.ball and isinstance(picks, Picks):
                batted = before.batting is not side
                theirs, mine = (picks.first, picks.second) if batted else (picks.second, picks.first)
                ball = PastBall(batted, theirs - 1, mine - 1, chosen[before.move_count])
                if ball.chosen:
                    self._learn(before, side, ball.theirs, odds)
                self.history = [*self.history, ball][-KEPT:]
        if not match.result:
            self.studied[str(match_id)] = match.move_count

    def _guess(self, match: Match, duel: Duel, they_bat: bool) -> Guess:
        balls = sum(1 for after in match.rewind() if after.ball)
        this_match = self.history[-balls:] if balls else []
        ball_of_over = match.innings[-1].balls % BALLS_AN_OVER
        situation = Situation(they_bat, self.history, this_match, ball_of_over, duel.mix(they_bat))
        return self.habits.guess(situation)

    def _learn(self, match: Match, side: Side, theirs: int, odds: Odds) -> None:
        duel, batting = odds.duel(match), side is match.batting
        guess = self._guess(match, duel, not batting)
        won = winnings(duel, batting, best_mix(duel, batting, guess.chances, self.purse), theirs)
        self.purse = min(FULL_PURSE, max(0.0, self.purse + won))
        self.habits.learn(guess, theirs)

    def lesson(self) -> tuple[str, ...] | None:
        """A sentence or two that tell the player one of their habits, or None if Legend has found none."""
        return lessons.lesson(tuple(self.history))

    def remark(self, match: Match, side: Side) -> tuple[str, ...]:
        """What Legend says to `side` after a match: a habit, or else a plain fact."""
        return self.lesson() or lessons.plain_fact(scorebook.picks(match, side))

    def dump(self) -> str:
        return json.dumps(vars(self) | {"habits": vars(self.habits)})

    @classmethod
    def load(cls, text: str) -> "Legend":
        fields = json.loads(text)
        saved = dict(fields["habits"]["beliefs"])
        beliefs = {batting: old_beliefs.by_name(batting, each) for batting, each in saved.items()}
        habits = Habits(fields["habits"]["tallies"], beliefs)
        history = [PastBall(*ball) for ball in fields.get("history", [])]
        return cls(habits, fields["purse"], fields["studied"], history)
