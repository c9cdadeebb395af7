"""The Tour: a page for each stop that is open, one when it is finished, and the Mystery guest's."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable
from functools import partial

from pocket_cricket.common.messages import Sound
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS, Stop
from pocket_cricket.contests.guest import STOPS_TO_OPEN
from pocket_cricket.contests.tour import Tour, TourMatch, progress_at
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, portraits, widgets
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN, cap
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.glance import BESIDE_PICTURE
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Next, Pager, Tile, in_order
from pocket_cricket.ui.screens.menus.names import PlayerList

from .base import ContestScreen, Verdict
from .guest import MysteryGuest
from .stop import About, Tries

WHOSE = 3  # the key that changes the player
STILL_TO_WIN = {Star.CHASE: "Now win the chase", Star.DEFEND: "Now win the defence"}


def tour_of(context: Context, player: Player) -> Tour:
    honours = context.records.honours if context.records else Counter()
    return Tour([progress_at(name, player, honours) for name in STOPS])


def _news(context: Context, sheet: Scoresheet) -> str:
    """The line for the result of a match on the Tour."""
    assert isinstance(sheet.occasion, TourMatch)
    assert sheet.match.result
    stop, tour = STOPS[sheet.occasion.stop], tour_of(context, sheet.match.rules.home)
    at = list(STOPS).index(stop.name)
    progress = tour.stops[at]
    if sheet.match.result.winner is not Side.HOME:
        is_due = progress.has_hint or stop.character.habit is None
        return stop.hint if is_due else "Watch the last picks for a habit"
    if not progress.passed:
        return next(words for star, words in STILL_TO_WIN.items() if star not in progress.stars)
    if tour.reached != at + 1 or tour.reached == len(STOPS):
        return f"{len(progress.stars)} of 3 stars here"
    return "Mystery guest open!" if tour.reached == STOPS_TO_OPEN else "Next stop open!"


class TourScreen(ContestScreen, Pager):
    """One player's Tour. It opens at the next star to be won, and moves on as stops are passed."""

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode)
        self._guest = MysteryGuest(context, mode)
        self._reached = 0
        self._open_at_the_next_star()
        was_the_last = after and after.match.rules.away.name.spelt == list(STOPS)[-1]
        if was_the_last and self._reached == len(STOPS):
            self.page = len(STOPS)

    @classmethod
    def may_go_on(cls, context: Context, sheet: Scoresheet) -> bool:
        """Somebody else's match leads nowhere, or the next star would be theirs."""
        return sheet.match.rules.home.id == context.settings.on_tour.id

    @classmethod
    def result_tiles(
        cls, context: Context, sheet: Scoresheet, come_here: Callable[[], Next]
    ) -> dict[int, Tile]:
        return {1: Tile("Next", come_here), WHITE: Tile("Tour", come_here)}

    @classmethod
    def result_notes(cls, context: Context, sheet: Scoresheet) -> list[Wording]:
        if not cls.may_go_on(context, sheet):
            return [naming("From the Tour of {}", sheet.match.rules.home.name)]
        return [_news(context, sheet)] if context.records else []

    @classmethod
    def draw_result(cls, frame: Frame, context: Context, sheet: Scoresheet, verdict: Verdict) -> bool:
        """A win draws its star."""
        result = sheet.match.result
        if not (result and result.winner is Side.HOME and context.records and cls.may_go_on(context, sheet)):
            return False
        frame.centred(verdict.headline, 12, LOUD)
        portraits.star(frame, 15, 34, 16, won=True)
        frame.words.append("a star")
        frame.text(verdict.margin, 27, BESIDE_PICTURE, fonts=PLAIN)
        frame.text(verdict.totals, 38, BESIDE_PICTURE)
        frame.text(_news(context, sheet), 47, BESIDE_PICTURE)
        return True

    @property
    def page_count(self) -> int:
        reached = self._tour.reached
        return reached + 2 if reached >= STOPS_TO_OPEN else reached + 1

    @property
    def scene(self) -> Hashable:
        return self.context.settings.on_tour

    def update(self) -> Next:
        reached = self._tour.reached
        if reached > self._reached and not self.context.in_hand.view:
            self.page, self._reached, self.turned_at = reached, reached, self.context.now
            if reached == STOPS_TO_OPEN:  # show the guest who has just been opened
                self.page += 1
        return None

    def tiles(self) -> dict[int, Tile]:
        whose = {WHOSE: Tile("", lambda: PlayerList(self.context, "Whose Tour?", self._hand_to))}
        tour = self._tour
        if self.page > tour.reached:
            return self._guest.tiles() | whose
        if self.page == len(STOPS):
            return whose
        progress = tour.stops[self.page]
        about = "Hint" if progress.has_hint else "Meet" if self.page else "Help"
        return whose | in_order(
            Tile("Play", partial(Tries, self.context, self._stop, progress)),
            Tile(about, partial(About, self.context, self._stop, progress, is_first=not self.page)),
        )

    def draw_body(self, frame: Frame) -> None:
        tour = self._tour
        if self.page > tour.reached:
            self._guest.draw_body(frame)
        elif self.page == len(STOPS):
            self._draw_the_end(frame, tour.stars)
        else:
            self._draw_the_stop(frame, tour.stops[self.page].stars)
        wordings = f"{cap(WHOSE)} Tour of {{}}", f"{cap(WHOSE)} {{}}"
        frame.text(naming(wordings, self.context.settings.on_tour.name), 51, BESIDE_PICTURE + 6)

    @property
    def _tour(self) -> Tour:
        return tour_of(self.context, self.context.settings.on_tour)

    @property
    def _stop(self) -> Stop:
        return list(STOPS.values())[self.page]

    def _hand_to(self, player: Player) -> None:
        self.context.settings.tourist = player
        self._open_at_the_next_star()

    def _open_at_the_next_star(self) -> None:
        """With every star won, that is the Mystery guest."""
        tour = self._tour
        self._reached, self.turned_at = tour.reached, self.context.now
        self.page = tour.next_stop if tour.next_stop < len(STOPS) else self.page_count - 1

    def _draw_the_stop(self, frame: Frame, stars: Collection[Star]) -> None:
        widgets.heading(frame, self._stop.name, f"{self.page + 1}/{len(STOPS)}")
        portraits.portrait(frame, self._stop.name)
        for place, star in enumerate(Star):
            portraits.star(frame, 50 + 28 * place, 29, 11, star in stars)
        frame.words.append(f"stars won: {', '.join(stars) or 'none'}")

    def _draw_the_end(self, frame: Frame, stars: int) -> None:
        frame.sound(Sound.MILESTONE, self.turned_at)
        widgets.heading(frame, "Tour complete!")
        art.urn(frame, 2, 19)
        portraits.star(frame, 50, 29, 11, won=True)
        frame.text(f"{stars} of {len(Star) * len(STOPS)}", 34, 66, fonts=PLAIN)
