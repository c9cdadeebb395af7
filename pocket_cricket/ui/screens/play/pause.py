"""The umpire's menu, called by holding white."""

from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import TITLES, cap
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Go, Menu, Next, Screen, Tile
from pocket_cricket.ui.screens.leaving import leave_match, leave_now
from pocket_cricket.ui.screens.menus.more import More

from . import boards
from .card import card
from .match import MatchScreen


def call_umpire(play: MatchScreen) -> Next:
    if play.can_pause:
        play.seat.send(Call.PAUSE)
        return None
    return PauseMenu(play.context, play, stops_play=False)


class PauseMenu(Menu):
    def __init__(self, context: Context, play: MatchScreen, stops_play: bool = True) -> None:
        super().__init__(context)
        self.play, self._stops_play = play, stops_play

    def update(self) -> Next:
        resumed = self._stops_play and not self.play.view.pause
        return Go.MATCH if resumed or self.play.outdated else None

    def heading(self, frame: Frame) -> None:
        view, match = self.play.view, self.play.match
        score = (
            phrases.score(match.innings[-1], match.rules, self.context.settings.wickets_first)
            if match.innings
            else "Toss"
        )
        if frame.alert:
            widgets.heading(frame, frame.alert, score)
        elif self.play.news:
            widgets.heading(frame, self.play.news)
        elif view.real_dice and match.move:
            edge = frame.text(score, 12, fonts=TITLES)[2] + 4
            frame.text("Paused. Last:", 7, edge, align="right")
            frame.text(boards.last_move(match), 15, edge, align="right")
        else:
            widgets.heading(frame, "Drinks break" if view.pause or match.result else "Play goes on!", score)

    def tiles(self) -> dict[int, Tile]:
        context, play = self.context, self.play
        tiles = {
            2: Tile("Card", lambda: card(context, play.match)),
            4: Tile("More", lambda: More(context)),
            5: Tile("Leave", self._leave),
            6: Tile("Resume", lambda: play.seat.send(Call.RESUME) if self._stops_play else Go.BACK),
        }
        if context.equipment.handheld:
            tiles[1] = Tile("Lock", context.lock)
        if play.view.real_dice and play.match.move:
            tiles[3] = Tile("Undo", lambda: play.seat.send(Call.UNDO))
        elif not (play.view.real_dice or play.view.presence or play.match.result):
            tiles[3] = Tile("Seats", lambda: WhoIsPlaying(context, play))
        return tiles

    def _leave(self) -> Next:
        if self.play.match.result:
            return leave_now(self.context)
        return leave_match(self.context)


class WhoIsPlaying(Screen):
    """Hands a seat to the computer, or takes it back."""

    def __init__(self, context: Context, play: MatchScreen) -> None:
        super().__init__(context)
        self._play = play

    def draw(self, frame: Frame) -> None:
        computer = self._play.view.computer
        widgets.heading(frame, "Who is playing?")
        for baseline, side in zip((28, 42), Side, strict=True):
            key = f"{cap(self._key(side))} " if computer is not side.other else ""
            frame.text(key + self._play.name(side), baseline, 0 if key else 11)
            frame.text("computer" if computer is side else "person", baseline, align="right")
        keys = [self._key(side) for side in Side if computer is not side.other]
        frame.text(f"{' '.join(map(cap, keys))} Change", widgets.FOOT)
        widgets.choices(frame, {6: "Back"})
        frame.keys = (*keys, 6)

    def press(self, key: int) -> Next:
        for side, seat in self._play.seats.items():
            if key == self._key(side):
                seat.send(Call.TAKE_BACK if seat.view.computer is side else Call.HAND_OVER)
        return Go.BACK if key == 6 else None

    @staticmethod
    def _key(side: Side) -> int:
        return 1 if side is Side.HOME else 2
