"""The Tour: a page for each stop that is open, and one more when it is finished."""

from collections import Counter
from collections.abc import Hashable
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
from pocket_cricket.ui.screens.base import BACK, Go, Next, Page, Pages, Tile, press_tile, text_page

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


class TourScreen(ContestScreen):
    """The home side's Tour. It opens at the next star to be won, and moves on as stops are passed."""

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode)
        self._player = context.settings.home
        self._reached, self._turned_at = self._tour.reached, context.now
        has_just_finished = (
            after and after.occasion == TourMatch(list(STOPS)[-1]) and self._reached == len(STOPS)
        )
        self._at = len(STOPS) if has_just_finished else self._tour.next_stop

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
    def scene(self) -> Hashable:
        return self._at

    def is_choice(self, key: int) -> bool:
        return key <= len(Star)

    def update(self) -> Next:
        tour = self._tour
        if tour.reached > self._reached and not self.context.in_hand.seats:
            self._at, self._reached, self._turned_at = tour.reached, tour.reached, self.context.now
        return None

    def draw(self, frame: Frame) -> None:
        widgets.choices(frame, {key: tile.label for key, tile in self._tiles().items() if key > len(Star)})
        if self._at == len(STOPS):
            self._draw_the_end(frame)
            return
        progress = self._tour.stops[self._at]
        widgets.heading(frame, self._stop.name, f"{self._at + 1}/{len(STOPS)}")
        portraits.portrait(frame, self._at, 0, 18)
        runs = {Star.CHASE: self._stop.chase.target, Star.DEFEND: self._stop.defence.target - 1}
        for key, star in enumerate(Star, 1):
            baseline = 15 + 13 * key
            frame.text(f"{cap(key)} {star.title()}", baseline - 1, 33, fonts=PLAIN)
            frame.text(str(runs.get(star, "")), baseline - 1, right=WIDTH - 14, align="right")
            portraits.star(frame, WIDTH - 7, baseline - 6, 6, star in progress.stars)
        frame.words.append(f"stars won: {', '.join(progress.stars) or 'none'}")
        frame.keys = tuple(sorted(self._tiles()))

    def press(self, key: int) -> Next:
        return press_tile(self._tiles(), key)

    @property
    def _tour(self) -> Tour:
        return tour_of(self.context, self._player)

    @property
    def _is_new(self) -> bool:
        return self._tour.stops[0] == Progress()

    @property
    def _stop(self) -> Stop:
        return list(STOPS.values())[self._at]

    def _tiles(self) -> dict[int, Tile]:
        tiles = {4: Tile("Next", self._turn_the_page)} if self._tour.reached else {}
        if self._at < len(STOPS):
            progress = self._tour.stops[self._at]
            tiles |= {key: Tile(star.title(), partial(self._play, star)) for key, star in enumerate(Star, 1)}
            tiles[5] = Tile(self._about(progress), lambda: Pages(self.context, self._pages(progress)))
        return tiles | {WHITE: BACK}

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

    def _turn_the_page(self) -> None:
        self._at, self._turned_at = (self._at + 1) % (self._tour.reached + 1), self.context.now

    def _play(self, star: Star) -> Next:
        rules = self._stop.rules(star, self._player)
        self.context.matches.start(rules, self.mode, TourMatch(self._stop.name), self._stop.level)
        return Go.MATCH

    def _draw_the_end(self, frame: Frame) -> None:
        frame.sound(Sound.MILESTONE, self._turned_at)
        widgets.heading(frame, "Tour complete!")
        art.urn(frame, 2, 19)
        frame.text(naming(["Well played, {}", "{}"], self._player.name), 27, 30, fonts=TITLES[1:])
        frame.text(f"{self._tour.stars} of {len(Star) * len(STOPS)}", 46, 54, fonts=PLAIN)
        portraits.star(frame, 40, 42, 10, won=True)
