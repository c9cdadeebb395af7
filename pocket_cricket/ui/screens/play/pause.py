"""The umpire's menu, called by holding white."""

from collections.abc import Hashable
from functools import partial

from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import GUEST, Mode, Style
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import cap
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.playing.in_hand import Place
from pocket_cricket.ui.screens.base import (
    Chooser,
    Confirm,
    Go,
    Hold,
    Menu,
    Next,
    Replace,
    Screen,
    Tile,
    in_order,
)
from pocket_cricket.ui.screens.leaving import leave_match, leave_now
from pocket_cricket.ui.screens.menus.help import open_help
from pocket_cricket.ui.screens.menus.more import device_heading, device_tiles

from . import boards
from .card import card
from .match import MatchScreen


def hold_to_pause(play: MatchScreen, keys: tuple[int, ...] = (WHITE,)) -> Hold:
    """The hold that opens this menu, and pauses the match if it can be."""
    if not play.can_pause:
        return Hold("Menu", partial(PauseMenu, play.context, play, stops_play=False), keys)
    return Hold("Menu" if play.match.result else "Pause", partial(play.seat.send, Call.PAUSE), keys)


def paused(play: MatchScreen) -> Screen:
    presence = play.view.presence
    by_a_friend = presence and presence.paused_by is play.seat.side.other
    return FriendPaused(play.context) if by_a_friend else PauseMenu(play.context, play)


class FriendPaused(MatchScreen):
    """Shown while a friend has paused. Taps do nothing, since they may be meant for the match."""

    def update(self) -> Next:
        return Go.MATCH if self.outdated or not self.view.paused else None

    @property
    def hold(self) -> Hold:
        return Hold("Menu", lambda: Replace(PauseMenu(self.context, self)))

    def press(self, key: int) -> Next:
        return None

    def draw(self, frame: Frame) -> None:
        self.draw_score(frame, self.match)
        offline = self.view.presence and self.view.presence.offline
        who = self.naming("by {}", self.name(self.seat.side.other))
        glance.board(frame, "Paused", who, "No signal" if offline else self.news)
        glance.last_line(frame, "Hold ⑥ for the menu")


class PauseMenu(Menu):
    def __init__(self, context: Context, play: MatchScreen, stops_play: bool = True) -> None:
        super().__init__(context)
        self.play, self._stops_play, self._opened_on = play, stops_play, play.view.turn

    def update(self) -> Next:
        play, view = self.play, self.play.view
        if self._stops_play:
            moved_on = not view.paused
        else:  # until the signal comes back, or the clock plays for this player
            played_for = view.timeout and view.timeout.side in play.seats and view.turn != self._opened_on
            moved_on = play.can_pause or bool(played_for)
        return Go.MATCH if moved_on or play.outdated else None

    @property
    def scene(self) -> Hashable:
        return self.play.view.turn if self._stops_play else None

    def draw_body(self, frame: Frame) -> None:
        play, view, match = self.play, self.play.view, self.play.match
        score = self.context.settings.score(match.innings[-1], match.rules) if match.innings else "Toss"
        state = "Paused" if view.paused or match.result else "Play goes on"
        if view.presence and view.presence.waiting:
            state = "Waiting"
        if view.presence and view.presence.offline:
            state = "No signal"
        chance, rate = play.figures if match.innings else ([""], "")
        unshortened = chance[:2]  # the rest cut the side's name
        upper = play.news or [
            ". ".join(filter(None, (frame.alert or state, words))) for words in (*unshortened, "")
        ]
        if match.target and not match.result:
            rate = glance.progress(match)[0]
        over = ["FREE HIT"] if match.free_hit else play.this_over
        lower = [", ".join(filter(None, (words, beside))) for words in over for beside in (rate, "")]
        if view.style is Style.SCORER and view.may_undo:
            yellow = view.yellow
            last = [f"the {yellow.label} die", yellow.label] if yellow else boards.last_move(match)
            lower = [f"Last: {words}" for words in last] + last
        widgets.heading_with_notes(frame, score, upper, lower)

    def tiles(self) -> dict[int, Tile]:
        context, play, handheld = self.context, self.play, self.context.equipment.handheld
        how_to_play = Tile("How to play", lambda: open_help(context, Mode.of(play.view.style).title()))
        return in_order(
            Tile("Lock", context.lock, is_choice=True) if handheld else how_to_play,
            Tile("Card", lambda: card(context, play.sheet)),
            self._umpires_call() or (how_to_play if handheld else None),
            Tile("Options", lambda: Options(context, play)),
            Tile("Leave", self._leave, is_choice=True),
        ) | {WHITE: Tile("Resume", self._resume)}

    def _umpires_call(self) -> Tile | None:
        play, view = self.play, self.play.view
        if not view.may_undo:
            stand_in = Tile("Computer", lambda: play.seat.send(Call.STAND_IN), is_choice=True)
            return stand_in if play.may_call_stand_in else None
        if view.style is not Style.SCORER:
            return Tile("Take back", partial(self._ask_first, "Take back", "Take it back?"))
        if play.match.result:
            return Tile("Undo", partial(self._ask_first, "Undo", "Undo it?"))
        return Tile("Undo", lambda: play.seat.send(Call.UNDO), is_choice=True)

    @property
    def hold(self) -> Hold:
        return Hold("Resume", self._resume, keys=())

    def unlocked(self) -> Next:
        self.context.in_hand.resume()
        return None if self._stops_play else Go.BACK

    def _resume(self) -> Next:
        if not self._stops_play:
            return Go.BACK
        self.play.seat.send(Call.RESUME)
        return None

    def _ask_first(self, label: str, question: str) -> Next:
        def take_back() -> Next:
            self.play.seat.send(Call.UNDO)
            self.play.seat.send(Call.RESUME)
            return None

        match = self.play.match
        which = boards.what_is_taken_back(None if self.play.view.picked else match)
        cost = "The result goes with it." if match.result else "It will be played again."
        return Confirm(self.context, question, f"Last: {which}\n{cost}", Tile(label, take_back))

    def _leave(self) -> Next:
        return leave_now(self.context) if self.play.match.result else leave_match(self.context)


class Options(Menu):
    def __init__(self, context: Context, play: MatchScreen) -> None:
        super().__init__(context)
        self._play = play

    def draw_body(self, frame: Frame) -> None:
        device_heading(frame, self.context, "Options")

    def tiles(self) -> dict[int, Tile]:
        context, play = self.context, self._play
        return in_order(
            *device_tiles(context),
            Tile("Who plays", lambda: WhoIsPlaying(context, play)) if play.sheet.seats_may_change else None,
            Tile("Address", self._show_the_address) if context.in_hand.place is Place.HOSTED else None,
        )

    def _show_the_address(self) -> Next:
        from pocket_cricket.ui.screens.online.invitation import Invitation  # local play loads none of it

        return Invitation(self.context)


class WhoIsPlaying(Chooser):
    """Hands a seat to the computer, or takes it back."""

    def __init__(self, context: Context, play: MatchScreen) -> None:
        super().__init__(context)
        self._play = play

    def tiles(self) -> dict[int, Tile]:
        computer = self._play.view.computer
        return {
            key: Tile(
                "",
                partial(self._play.seats[side].send, Call.TAKE_BACK if computer is side else Call.HAND_OVER),
                is_choice=True,
            )
            for key, side in enumerate(Side, 1)
            if computer is not side.other
        }

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, "Who is playing?")
        for key, side in enumerate(Side, 1):
            mark, baseline = f"{cap(key)} " if key in self.tiles() else "", 14 + 14 * key
            frame.text(self._play.naming(mark + "{}", self._play.name(side)), baseline, 0 if mark else 11, 86)
            frame.text(self._who_is_in(side), baseline, align="right")
        frame.text(f"{' or '.join(map(cap, self.tiles()))} changes it", widgets.FOOT)

    @property
    def scene(self) -> Hashable:
        return self._play.view.computer

    def _who_is_in(self, side: Side) -> str:
        view = self._play.view
        if side is view.match.rules.computer:
            return "computer" if side is view.computer else str(GUEST)
        return str(view.level.billing) if side is view.computer else view.match.rules.player(side).kind
