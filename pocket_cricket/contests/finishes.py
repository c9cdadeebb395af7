"""Famous finishes, from the likeliest to the most heroic in both games. docs/rules.md has their sources."""

from dataclasses import dataclass
from typing import NamedTuple

from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import LIONS, ROOS, Kind, Player
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import Chase, Game, Rules, Side
from pocket_cricket.engine.scoreboard import Result

from .base import BaseOccasion, Honour


class Finish(NamedTuple):
    title: str  # saved with each match, so it must not change
    occasion: str
    chasers: str
    bowlers: str
    position: Position
    outcome: int  # the wickets that the chasers won by, 0 for a tie, or minus the runs that they lost by

    @property
    def what_happened(self) -> str:
        if self.outcome > 0:
            return f"won by {phrases.count(self.outcome, 'wicket')}"
        return f"lost by {phrases.count(-self.outcome, 'run')}" if self.outcome else "tied"

    def is_a_side(self, name: Name) -> bool:
        return name.spelt in (self.chasers, self.bowlers)

    def sides(self, home: Player, away: Player) -> tuple[Player, Player]:
        """The chasers and the bowlers. A side that nobody has named plays as its real team."""
        chosen = {home.name, away.name}

        def side(player: Player, real: Name) -> Player:
            return (
                Player(Kind.PERSON, real) if player.name in (LIONS, ROOS) and real not in chosen else player
            )

        return side(home, Name(self.chasers)), side(away, Name(self.bowlers))

    def compare(self, result: Result) -> str:
        """How the chasers in a match did, beside the real ones."""
        if result.by == "draw":
            return "worse"
        outcome = -result.margin if result.by == "runs" else result.margin
        if outcome == self.outcome:
            return "just as well"
        return "better" if outcome > self.outcome else "worse"


FINISHES = {
    finish.title: finish
    for finish in (
        Finish("Brisbane 1960", "Test", "Australia", "West Indies", Position(6, 8, 3), 0),
        Finish("Bangalore 2016", "World T20", "Bangladesh", "India", Position(11, 6, 4), -1),
        Finish("Jo'burg 2006", "One-dayer", "South Africa", "Australia", Position(7, 6, 2), 1),
        Finish("Lord's 2017", "Women's final", "India", "England", Position(11, 12, 2), -9),
        Finish("Madras 1986", "Test", "India", "Australia", Position(4, 6, 1), 0),
        Finish("Lord's 2019", "World Cup final", "England", "New Zealand", Position(15, 6, 2), 0),
        Finish("Kolkata 2016", "World T20 final", "West Indies", "England", Position(19, 6, 4), 4),
        Finish("Jo'burg 2007", "World T20 final", "Pakistan", "India", Position(13, 6, 1), -5),
        Finish("The Oval 2025", "Test", "England", "India", Position(17, None, 1), -6),
        Finish("Edgbaston 2023", "Test", "Australia", "England", Position(54, None, 2), 2),
        Finish("Bridgetown 1999", "Test", "West Indies", "Australia", Position(60, None, 2), 1),
        Finish("Adelaide 1993", "Test", "Australia", "West Indies", Position(42, None, 1), -1),
        Finish("Headingley 2019", "Test", "England", "Australia", Position(73, None, 1), 1),
    )
}


@dataclass(frozen=True)
class FamousFinish(BaseOccasion):
    title: str

    kind, shapes = "famous finish", Chase

    def label(self, rules: Rules) -> str:
        return self.title

    def honours(self, rules: Rules, winner: Side | None) -> list[Honour]:
        if winner is None or winner is not rules.opener or winner is rules.computer:
            return []
        return [(*self.won_at(rules.game), rules.player(winner).id)]

    def won_at(self, game: Game) -> Honour:
        """The honour for winning it, less the player."""
        return self.kind, self.title, game
