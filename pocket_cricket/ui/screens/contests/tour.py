"""The Tour: a page for each stop that is open, and one more when it is finished."""

from collections import Counter
from functools import partial

from pocket_cricket.common.messages import Sound
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS, Stop
from pocket_cricket.contests.tour import Progress, Tour, TourMatch
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, portraits, widgets
from pocket_cricket.ui.draw.fonts import PLAIN, TITLES, cap
from pocket_cricket.ui.draw.frame import WIDTH, Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import (
    Chooser,
    Go,
    Next,
    Page,
    Pager,
    Pages,
    Tile,
    in_order,
    text_page,
)

from .base import ContestScreen

HOW_TO_PLAY = (
    "Find my habit in the last picks. Bowl my number, and bat any other. Two stars open the next stop."
)


def tour_of(context: Context, player: Player) -> Tour:
    honours = context.records.honours if context.records else Counter()
    return Tour([TourMatch(name).progress(player, honours) for name in STOPS])


def _news(context: Context, sheet: Scoresheet) -> str:
    """The line for the result of a match on the Tour."""
    stop, tour = sheet.occasion.opponent, tour_of(context, sheet.match.rules.home)
    assert stop and sheet.match.result
    at = list(STOPS).index(stop.name)
    progress = tour.stops[at]
    if sheet.match.result.winner is Side.HOME:
        stars = f"{len(progress.stars)} of 3 stars"
        has_opened = progress.passed and tour.reached == at + 1 < len(STOPS)
        return f"{stars}: next stop open!" if has_opened else f"You have {stars} here"
    if stop.habit is None:
        return stop.hint
    if progress.is_told:
        return "My secret is out: see Habit"
    return "There is a hint on my page" if progress.has_hint else "Watch the last picks for a habit"


class TourScreen(ContestScreen, Pager):
    """The home side's Tour. It opens at the next star to be won, and moves on as stops are passed."""

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode)
        self._player = context.settings.home
        self._reached, self._turned_at = self._tour.reached, context.now
        has_just_finished = (
            after and after.occasion == TourMatch(list(STOPS)[-1]) and self._reached == len(STOPS)
        )
        self.page = len(STOPS) if has_just_finished else self._tour.next_stop

    @classmethod
    def may_go_on(cls, context: Context, sheet: Scoresheet) -> bool:
        """Somebody else's match leads nowhere, or the next star would be theirs."""
        return sheet.match.rules.home.id == context.settings.home.id

    @classmethod
    def result_keys(cls, context: Context, sheet: Scoresheet) -> dict[int, str]:
        return {1: "Next", WHITE: "Tour"}

    @classmethod
    def result_notes(cls, context: Context, sheet: Scoresheet) -> list[Wording]:
        if not cls.may_go_on(context, sheet):
            return [naming("From the Tour of {}", sheet.match.rules.home.name)]
        return [_news(context, sheet)] if context.records else []

    @property
    def page_count(self) -> int:
        return self._tour.reached + 1

    def turn(self, step: int) -> None:
        super().turn(step)
        self._turned_at = self.context.now

    def update(self) -> Next:
        tour = self._tour
        if tour.reached > self._reached and not self.context.in_hand.seats:
            self.page, self._reached, self._turned_at = tour.reached, tour.reached, self.context.now
        return None

    def draw_body(self, frame: Frame) -> None:
        if self.page == len(STOPS):
            self._draw_the_end(frame)
            return
        progress = self._tour.stops[self.page]
        widgets.heading(frame, self._stop.name, f"{self.page + 1}/{len(STOPS)}")
        portraits.portrait(frame, self.page, 0, 18)
        for place, star in enumerate(Star):
            portraits.star(frame, 52 + 28 * place, 32, 11, star in progress.stars)
        frame.words.append(f"stars won: {', '.join(progress.stars) or 'none'}")

    @property
    def _tour(self) -> Tour:
        return tour_of(self.context, self._player)

    @property
    def _is_new(self) -> bool:
        return self._tour.stops[0] == Progress()

    @property
    def _stop(self) -> Stop:
        return list(STOPS.values())[self.page]

    def tiles(self) -> dict[int, Tile]:
        if self.page == len(STOPS):
            return {}
        progress = self._tour.stops[self.page]
        return in_order(
            Tile("Play", lambda: Tries(self.context, self._stop, self._player, progress)),
            Tile(self._about(progress), lambda: Pages(self.context, self._pages(progress))),
        )

    def _about(self, progress: Progress) -> str:
        if progress.is_told and self._stop.habit:
            return "Habit"
        if progress.has_hint:
            return "Hint"
        return "How to play" if self._is_new else "Meet"

    def _pages(self, progress: Progress) -> list[Page]:
        """All that may be known of the opponent so far, the most telling first."""
        stop = self._stop
        pages = [text_page(stop.name, stop.character)]
        if stop.habit:
            pages.insert(0 if self._is_new else 1, text_page("The Tour", HOW_TO_PLAY))
        if progress.has_hint or progress.is_told:
            pages.insert(0, text_page("A hint", stop.hint))
        if progress.is_told and stop.habit:
            pages.insert(0, text_page("My habit", f"{stop.habit.confession}.\nNot every ball, mind."))
        return pages

    def _draw_the_end(self, frame: Frame) -> None:
        frame.sound(Sound.MILESTONE, self._turned_at)
        widgets.heading(frame, "Tour complete!")
        art.urn(frame, 2, 19)
        frame.text(naming(["Well played, {}", "{}"], self._player.name), 27, 30, fonts=TITLES[1:])
        frame.text(f"{self._tour.stars} of {len(Star) * len(STOPS)}", 46, 54, fonts=PLAIN)
        portraits.star(frame, 40, 42, 10, won=True)


class Tries(Chooser):
    """The three ways to play an opponent, each for a star."""

    def __init__(self, context: Context, stop: Stop, player: Player, progress: Progress) -> None:
        super().__init__(context)
        self._stop, self._player, self._progress = stop, player, progress

    def tiles(self) -> dict[int, Tile]:
        return in_order(*(Tile("", partial(self._play, star)) for star in Star))

    def draw_body(self, frame: Frame) -> None:
        stop = self._stop
        widgets.heading(frame, stop.name)
        labels = "Match", f"Chase {stop.chase.target}", f"Defend {stop.defence.target - 1}"
        for key, (star, label) in enumerate(zip(Star, labels, strict=True), 1):
            frame.text(f"{cap(key)} {label}", 14 + 13 * key, fonts=PLAIN)
            portraits.star(frame, WIDTH - 7, 9 + 13 * key, 6, star in self._progress.stars)

    def _play(self, star: Star) -> Next:
        rules = self._stop.rules(star, self._player)
        self.context.matches.start(rules, Mode.HAND, TourMatch(self._stop.name), self._stop.level)
        return Go.MATCH
