"""What opens from a stop of the Tour: the three ways to play it, and what is known of its opponent."""

from functools import partial

from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import Stop
from pocket_cricket.contests.tour import StopProgress, TourMatch
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import portraits, widgets
from pocket_cricket.ui.draw.fonts import PLAIN, cap
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.screens.base import Chooser, Go, Next, Pages, Replace, Tile, in_order, text_page

HOW_TO_PLAY = (
    "Find my habit in the last picks. Bowl my number, and bat any other. After 6 comes 1.",
    "Play the match to watch me. Win the chase and the defence to open the next stop.",
)


class Tries(Chooser):
    """The three ways to play an opponent, each for a star."""

    def __init__(self, context: Context, stop: Stop, progress: StopProgress) -> None:
        super().__init__(context)
        self._stop, self._progress = stop, progress

    def tiles(self) -> dict[int, Tile]:
        return in_order(*(Tile("", partial(self._play, star)) for star in Star))

    def draw_body(self, frame: Frame) -> None:
        stop = self._stop
        widgets.heading(frame, stop.name)
        frame.text("to watch me", 26, 58)
        frame.text("" if self._progress.passed else f"Win {cap(2)} and {cap(3)} to go on", widgets.FOOT)
        labels = "Match", f"Chase {stop.chase.target}", f"Defend {stop.defence.target - 1}"
        for key, (star, label) in enumerate(zip(Star, labels, strict=True), 1):
            frame.text(f"{cap(key)} {label}", 14 + 13 * key, fonts=PLAIN)
            portraits.star(frame, WIDTH - 7, 9 + 13 * key, 6, star in self._progress.stars)

    def _play(self, star: Star) -> Next:
        settings, stop = self.context.settings, self._stop
        settings.tourist = settings.on_tour  # so that it no longer follows the home side
        self.context.matches.start(
            stop.rules(star, settings.on_tour), Mode.HAND, TourMatch(stop.name), stop.level
        )
        return Go.MATCH


class About(Pages):
    """All that may be known of an opponent so far, the most telling first. The habit has to be asked for."""

    def __init__(self, context: Context, stop: Stop, progress: StopProgress, is_first: bool) -> None:
        habit = stop.character.habit
        story = [text_page(stop.name, stop.story)]
        how = [text_page("The Tour", text) for text in HOW_TO_PLAY if habit]
        hint = [text_page("A hint", stop.hint)] if progress.has_hint else []
        super().__init__(context, hint + (how + story if is_first else story + how))
        self._secret = habit if hint else None

    def tiles(self) -> dict[int, Tile]:
        if self._secret is None:
            return {}
        page = text_page("My habit", f"{self._secret.confession}.\nNot every ball, mind.")
        return {1: Tile("Tell me", lambda: Replace(Pages(self.context, [page])), is_choice=True)}
