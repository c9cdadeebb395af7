"""A match is its rules and its moves. Playing a move gives a new match and leaves the old one as it was."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cached_property, reduce
from itertools import takewhile

from .crease import NOBODY_IN, Batter, Crease
from .dice import BATTERS_DICE, BLACK, YELLOW, Die, Roll, Stance, follow
from .hand import Picks
from .names import Name
from .rules import BALLS_AN_OVER, Rules, Side
from .scoreboard import Ball, Innings, Result, judge

MOST_MOVES = 10_000
"""A match that gets this far is drawn. A full match of dice cricket has about 180."""


class Decision(StrEnum):
    BAT = "bat"
    BOWL = "bowl"


Move = Roll | Picks | Decision | Stance

Choice = Die | int | Decision | Stance
"""What a player decides. Chance, or the other player, makes a move of it."""


class Stage(Enum):
    TOSS = auto()
    DECISION = auto()
    PLAY = auto()
    OVER = auto()


class IllegalMove(ValueError):
    """A well-formed move that is not the one due."""


@dataclass(frozen=True, eq=False)
class Match:
    """A match at one point. `Match(rules)` is its start, and `play` gives each later point."""

    rules: Rules
    toss_winner: Side | None = None
    innings: tuple[Innings, ...] = ()
    result: Result | None = None
    rolls: tuple[Roll, ...] = ()  # of the ball, or the round of the toss, that is under way
    free_hit: bool = False
    stance: Stance | None = None
    crease: Crease = NOBODY_IN

    # What happened last. Linking back keeps a move cheap however long the match, and makes undo free.
    before: "Match | None" = field(default=None, repr=False)
    move: Move | None = None
    ball: Ball | None = None  # the ball that `move` finished
    faced_by: Batter | None = None  # as that ball left them
    move_count: int = 0

    def __post_init__(self) -> None:
        if not self.innings and (side := self.rules.opener):
            object.__setattr__(self, "innings", (Innings(side),))
            object.__setattr__(self, "crease", Crease.opening(self.rules, side))

    @property
    def stage(self) -> Stage:
        if self.result:
            return Stage.OVER
        if self.innings:
            return Stage.PLAY
        return Stage.DECISION if self.toss_winner else Stage.TOSS

    @property
    def batting(self) -> Side:
        return self.innings[-1].side

    @property
    def bowler(self) -> Name:
        """Who bowls the next ball."""
        return self.rules.player(self.batting.other).bowler(self.innings[-1].balls // BALLS_AN_OVER)

    def in_charge(self, side: Side) -> Name:
        """Who really moves for a side now: a team's striker or bowler, or at the toss its opener."""
        player = self.rules.player(side)
        if not self.innings:
            return player.bowler(0)
        return player.in_charge_of(self.crease.striker.name) if side is self.batting else self.bowler

    @property
    def target(self) -> int | None:
        return self.innings[0].runs + 1 if len(self.innings) == 2 else self.rules.target

    @property
    def at_break(self) -> bool:
        """Whether the last move closed the first innings."""
        return self.before is not None and len(self.before.innings) == 1 and len(self.innings) == 2

    @property
    def stance_due(self) -> bool:
        return self.rules.tactical and self.stage is Stage.PLAY and not self.stance

    @cached_property
    def dice_due(self) -> tuple[Die, ...]:
        if (
            not self.rules.game.laws.rolls_dice
            or self.stance_due
            or self.stage in (Stage.DECISION, Stage.OVER)
        ):
            return ()
        due = BLACK if self.stage is Stage.TOSS else follow(self.rolls, self.free_hit, self.stance)
        assert not isinstance(due, Ball), "a finished ball's rolls are cleared"
        return due

    @property
    def picks_due(self) -> bool:
        return self.rules.game.laws.secret_picks and self.stage in (Stage.TOSS, Stage.PLAY)

    @cached_property
    def to_move(self) -> tuple[Side, ...]:
        """Who makes the next move: for picks both sides, in the order that `Picks` holds them."""
        if self.result:
            return ()
        if not self.innings:
            if self.toss_winner:
                return (self.toss_winner,)
            return tuple(Side) if self.picks_due else (Side.AWAY if self.rolls else Side.HOME,)
        if self.picks_due:
            return self.batting, self.batting.other
        batters_turn = self.stance_due or self.dice_due[0] in BATTERS_DICE
        return (self.batting if batters_turn else self.batting.other,)

    @property
    def choices(self) -> tuple[Choice, ...]:
        if self.stage is Stage.DECISION:
            return tuple(Decision)
        if self.stance_due:
            return tuple(Stance)
        return (1, 2, 3, 4, 5, 6) if self.picks_due else self.dice_due

    def rewind(self) -> Iterator["Match"]:
        """The match after each of its moves, the latest first."""
        match = self
        while match.before is not None:
            yield match
            match = match.before

    def after_move(self, number: int) -> "Match":
        """The match as it stood after that many moves."""
        match = self
        while match.before is not None and match.move_count > number:
            match = match.before
        return match

    @property
    def moves(self) -> list[Move]:
        return [match.move for match in self.rewind() if match.move][::-1]

    def under(self, rules: Rules) -> "Match":
        """The same moves, with other names."""
        return reduce(Match.play, self.moves, Match(rules))

    @property
    def runs_to_the_batter(self) -> int:
        """What the last ball added to the score of whoever faced it."""
        return self.faced_by.runs - self.before.crease.striker.runs if self.faced_by and self.before else 0

    @property
    def last_rolls(self) -> tuple[Roll, ...]:
        """Those of the ball that is under way, or has just ended."""
        return (*self.before.rolls, self.move) if self.before and isinstance(self.move, Roll) else ()

    @property
    def between_balls(self) -> bool:
        return self.stage is Stage.PLAY and not (self.rolls or self.stance)

    @property
    def at_end_of_over(self) -> bool:
        """Whether the last move ended one, with the innings going on."""
        goes_on = not (self.at_break or self.result)
        return self.ball is not None and goes_on and self.innings[-1].ended_an_over_with(self.ball)

    def this_over(self) -> list[Ball]:
        """The balls of the latest over. A finished over stands until the next ball is begun."""
        over = (self.before if self.ball and self.before else self)._over
        in_over = takewhile(lambda match: match.before and match.before._over == over, self.rewind())
        return [match.ball for match in in_over if match.ball][::-1]

    @property
    def _over(self) -> tuple[int, int]:
        return len(self.innings), self.innings[-1].balls // BALLS_AN_OVER if self.innings else 0

    def play(self, move: Move) -> "Match":
        """The match after this move. Raises `IllegalMove` unless it is the one that is due."""
        after = self._after(move)
        if after.move_count < MOST_MOVES or after.result:
            return after
        result = (
            Result(None, "innings", after.innings[0].runs) if self.rules.solo else Result(None, "draw", 0)
        )
        return replace(after, result=result)

    def _after(self, move: Move) -> "Match":
        match move:
            case Decision() if self.stage is Stage.DECISION:
                winner = self.to_move[0]
                side = winner if move is Decision.BAT else winner.other
                return replace(
                    self._then(move), innings=(Innings(side),), crease=Crease.opening(self.rules, side)
                )
            case Stance() if self.stance_due:
                return replace(self._then(move), stance=move)
            case Roll() if move.die in self.dice_due:
                return self._roll(move) if self.innings else self._roll_for_toss(move)
            case Picks() if self.picks_due and self.innings:
                return self._score(move, move.ball)
            case Picks() if self.picks_due and not move.no_ball:
                even = self.rules.even
                return self._then(move, toss_winner=even if move.are_even else even.other)
        raise IllegalMove(self.expectation)

    @property
    def expectation(self) -> str:
        """What was due, in words for a refusal."""
        if self.move_count >= MOST_MOVES:
            return f"a match has at most {MOST_MOVES:,} moves"
        if self.stage is Stage.OVER:
            return "the match was already over"
        if self.stage is Stage.DECISION:
            return "the toss winner's choice (bat or bowl) was due"
        if self.picks_due:
            return "a ball (such as 3-4) was due" if self.innings else "the toss (such as 2-5) was due"
        if self.stance_due:
            return "the batter's die (cautious or aggressive) was due"
        if self.dice_due == YELLOW:
            return "a yellow die (C or A) was due"
        return f"the {self.dice_due[0].label} die ({self.dice_due[0].value}) was due"

    def _roll_for_toss(self, roll: Roll) -> "Match":
        if not self.rolls:
            return self._then(roll, rolls=(roll,))
        lead = self.rolls[0].runs - roll.runs
        return self._then(roll, toss_winner=Side.HOME if lead > 0 else Side.AWAY if lead else None)

    def _roll(self, roll: Roll) -> "Match":
        rolls = (*self.rolls, roll)
        consequence = follow(rolls, self.free_hit, self.stance)
        return (
            self._score(roll, consequence) if isinstance(consequence, Ball) else self._then(roll, rolls=rolls)
        )

    def _score(self, move: Move, ball: Ball) -> "Match":
        *earlier, current = self.innings
        current = current.after(ball)
        result = judge(self.rules, self.target, current)
        chase = (Innings(current.side.other),) if not result and current.is_spent(self.rules) else ()
        free_hit = ball.no_ball and isinstance(move, Roll) and not result
        batter = self.crease.striker.after(ball)
        if self.rules.solo and self.crease.is_one_person:  # the whole innings is their one score
            batter = batter._replace(runs=current.runs, out=ball.wicket if result else None)
        crease = (
            Crease.opening(self.rules, chase[0].side) if chase else self._crease_after(ball, batter, current)
        )
        return Match(
            self.rules,
            self.toss_winner,
            (*earlier, current, *chase),
            result,
            free_hit=free_hit,
            crease=crease,
            before=self,
            move=move,
            ball=ball,
            faced_by=batter,
            move_count=self.move_count + 1,
        )

    def _crease_after(self, ball: Ball, batter: Batter, innings: Innings) -> Crease:
        crease = self.crease.with_striker(batter)
        if batter.out and not innings.is_spent(self.rules):
            crease = crease.next_in()
        if ball.hit % 2:
            crease = crease.crossed()
        return crease.crossed() if innings.ended_an_over_with(ball) else crease

    def _then(self, move: Move, *, toss_winner: Side | None = None, rolls: tuple[Roll, ...] = ()) -> "Match":
        """After a move that finishes no ball."""
        return Match(
            self.rules,
            toss_winner or self.toss_winner,
            self.innings,
            rolls=rolls,
            free_hit=self.free_hit,
            stance=self.stance,
            crease=self.crease,
            before=self,
            move=move,
            move_count=self.move_count + 1,
        )
