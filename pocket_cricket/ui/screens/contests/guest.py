"""The Mystery guest's page of the Tour, and its results."""

from collections.abc import Callable
from functools import partial

from pocket_cricket.common.messages import Fetch
from pocket_cricket.computer.levels import Level
from pocket_cricket.contests.guest import GuestInnings, ends_the_run, in_a_row, next_guest, run_of
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.records import Records
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, portraits, widgets
from pocket_cricket.ui.draw.fonts import LOUD, PLAIN
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Go, Next, Pages, Tile, in_order, text_page

from .base import ContestScreen, Verdict

TITLE = "Mystery guest"
HOW_TO_PLAY = (
    "Each guest has a new habit. Find it, and bowl their number. Take 10 wickets before they get the runs.",
    "Some love one number. Others count on or back from a pick: theirs or yours, one or two balls ago.",
    "After 6 comes 1. Nobody keeps to a habit on every ball. One defeat ends your run.",
)


def longest_runs(records: Records) -> dict[Name, int]:
    """Each player's most guests beaten in a row, the longest first."""
    beaten = (honour[1:] for honour in records.honours if honour[0] == GuestInnings.kind)
    runs: dict[Name, int] = {}
    for number, player in sorted(beaten, key=lambda each: -int(each[0])):
        runs.setdefault(records.names[player], int(number))
    return runs


class MysteryGuest(ContestScreen):
    """Shows the run of whoever is on the Tour. It is one of the Tour's pages."""

    @classmethod
    def may_go_on(cls, context: Context, sheet: Scoresheet) -> bool:
        """Only the latest match of a run leads anywhere, and only for its own player."""
        return sheet.id in _last_id(context)

    @classmethod
    def result_tiles(
        cls, context: Context, sheet: Scoresheet, come_here: Callable[[], Next]
    ) -> dict[int, Tile]:
        return {1: Tile("New run" if ends_the_run(sheet) else "Next guest", partial(_play, context, sheet))}

    @classmethod
    def draw_result(cls, frame: Frame, context: Context, sheet: Scoresheet, verdict: Verdict) -> bool:
        """The guest owns up to their habit, or by turns to both."""
        match, guest = sheet.match, sheet.occasion.opponent
        assert match.result and guest and guest.habit
        habits = [guest.habit.confession]
        if guest.second_habit and guest.has_changed(match):
            habits = [f"First: {guest.habit.confession}", f"Then: {guest.second_habit.confession}"]
        headline = {Side.HOME: "Bowled out!", None: "A tie! Try again"}.get(
            match.result.winner, verdict.headline
        )
        frame.centred(headline, 12, LOUD)
        run = f"Run ends at {in_a_row(sheet)}" if ends_the_run(sheet) else f"{in_a_row(sheet)} in a row"
        speech = glance.in_turn(frame, habits, verdict.since, 2 * glance.TURN_OVER)
        portraits.speaking(frame, match.rules.away.name.spelt, run, speech)
        return True

    def tiles(self) -> dict[int, Tile]:
        last, pages = self._last, [text_page(TITLE, text) for text in HOW_TO_PLAY]
        play = Tile("Play", partial(_play, self.context, last[0] if last else None), is_choice=True)
        rules = Tile("Help", lambda: Pages(self.context, pages))
        return {2: rules} if last is None else in_order(play, rules)

    def draw_body(self, frame: Frame) -> None:
        records, player = self.context.records, self.context.settings.on_tour
        going_on = next((sheet for sheet in self._last or () if not ends_the_run(sheet)), None)
        best = longest_runs(records).get(records.name_of(player)) if records else None
        widgets.heading(frame, TITLE, f"best {best}" if best else "")
        if going_on and not going_on.match.result:
            portraits.portrait(frame, going_on.match.rules.away.name.spelt)
        else:
            portraits.stranger(frame)
        run = in_a_row(going_on) if going_on else 0
        frame.text(f"{run} in a row" if run else "Who is it?", 34, glance.BESIDE_PICTURE + 6, fonts=PLAIN)

    @property
    def _last(self) -> list[Scoresheet] | None:
        """The latest match of the run, if there has been one. None until it has been fetched."""
        return self.context.queries.sheets(Fetch(_last_id(self.context)))


def _last_id(context: Context) -> tuple[int, ...]:
    run = run_of(context.settings.on_tour), Mode.HAND
    return context.records.series.get(run, ())[-1:] if context.records else ()


def _play(context: Context, last: Scoresheet | None) -> Next:
    """A guest who was left is still waiting."""
    matches = context.matches
    if last and not last.match.result:
        matches.take_up(last)
        context.in_hand.resume()
    else:
        rules, occasion = next_guest(context.settings.on_tour, last, matches.next_id, context.rng)
        matches.start(rules, Mode.HAND, occasion, Level.VILLAGE)
    return Go.MATCH
