"""What every screen of a match knows: the seats that are played on this device, and their view."""

from pocket_cricket.engine import phrases
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import GUEST, Scoresheet
from pocket_cricket.table.seat import View
from pocket_cricket.table.turn import Remark
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import Named, naming
from pocket_cricket.ui.screens.base import Screen


class MatchScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.seats = context.in_hand.seats
        self.seat = next(iter(self.seats.values()))

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def match(self) -> Match:
        return self.seat.view.sheet.match

    @property
    def sheet(self) -> Scoresheet:
        return self.view.sheet

    @property
    def outdated(self) -> bool:
        """Whether a rematch, or the end of the connection, has taken these seats away."""
        return self.seat not in self.context.in_hand.seats.values()

    @property
    def can_pause(self) -> bool:
        presence = self.view.presence
        if presence is None:
            return True
        return not (presence.public or presence.offline or presence.waiting or self.match.result)

    @property
    def is_held_up_online(self) -> bool:
        """Whether play waits for the signal, for both to be there, or for this player to take their seat."""
        view, presence = self.view, self.view.presence
        return presence is not None and (
            presence.offline or presence.waiting or view.computer is self.seat.side
        )

    @property
    def may_call_stand_in(self) -> bool:
        """Whether a friend's seat is empty, so that the computer could be asked to take it."""
        presence, other = self.view.presence, self.seat.side.other
        if not presence or presence.offline or presence.public or self.match.result:
            return False
        return other in presence.dropped + presence.left and self.view.computer is None

    @property
    def news(self) -> Wording:
        """Wordings for the other online player's leaving, absence or stand-in, or none."""
        presence, other = self.view.presence, self.seat.side.other
        if not presence or presence.offline:
            return []
        name = self.name(other)
        if other in presence.left:
            stood_in = self.view.computer is other and not self.match.result
            return self.naming([f"{{}} left: {TEST_XI} plays", "{} left"] if stood_in else "{} left", name)
        if self.view.computer is other and not self.match.result:
            return self.naming([f"{TEST_XI} plays for {{}}", f"{TEST_XI} for {{}}"], name)
        return self.naming("{} is away", name) if other in presence.dropped else []

    @property
    def figures(self) -> tuple[list[str], str]:
        """The secondary figures: the batting side's chance, and its run rate."""
        match, innings = self.match, self.match.innings[-1]
        opponent = self.sheet.occasion.opponent
        can_be_read = opponent and opponent.habit  # which the odds know nothing of
        has_odds = self.context.settings.meter and not (match.rules.solo or can_be_read)
        odds = self.context.queries.odds(match.rules) if has_odds else None
        chance = [""]
        if odds and not match.result:  # nothing is certain until it has happened
            percent = min(0.99, max(0.01, odds.chance_to_show(match)))
            wordings = f"{{}} {percent:.0%} to win", f"{{}} {percent:.0%}"
            chance = list(self.naming(wordings, self.name(innings.side)))
        return chance, "" if innings.run_rate is None else f"run rate {innings.run_rate:.1f}"

    @property
    def this_over(self) -> tuple[str, str]:
        """The latest over in two wordings: every ball, and its total for where those do not fit."""
        balls = [] if self.match.at_break else self.match.this_over()
        return " ".join(phrases.marks(balls)), f"{sum(ball.runs for ball in balls)} off the over"

    @property
    def standing(self) -> list[str]:
        """The tally against the computer, in words, or none until a match has been finished."""
        tally, computer = self.context.in_hand.tally, self.match.rules.computer
        if not (tally and any(tally) and computer):
            return []
        won, lost, _ = tally
        if won == lost:
            return [f"All square at {won}-{lost}", f"Level at {won}-{lost}"]
        if won > lost:
            return [f"You lead {won}-{lost}"]
        return [f"{self.name(computer)} leads {lost}-{won}", f"You trail {won}-{lost}"]

    @property
    def hint(self) -> str:
        return "Hold ⑥ to pause" if self.can_pause else "Hold ⑥ for the menu"

    def draw_score(self, frame: Frame, match: Match, index: int = -1) -> None:
        glance.score(frame, match, self.context.settings.wickets_first, index, self.sheet.occasion.to_beat)

    def name(self, side: Side) -> Name:
        return self.match.rules.name(side)

    def called(self, side: Side, match: Match) -> Name:
        """The name of whoever moves for a side at that point: a person, a guest or the computer."""
        if side is self.view.computer:
            return match.rules.name(side) if side is match.rules.computer else TEST_XI
        return GUEST if side is match.rules.computer else match.in_charge(side)

    def moved_for(self, remark: Remark) -> Name:
        """The name of the person for whom the clock made that move."""
        return ((remark.match and remark.match.before) or self.match).in_charge(remark.side)

    def naming(self, wording: Wording, *names: Name) -> Named:
        return naming(wording, *names, among=self.match.rules.names)
