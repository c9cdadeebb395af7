"""The keys of the result screen."""

from dataclasses import replace

from pocket_cricket.engine import scorebook
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.contests import super_over
from pocket_cricket.table.seat import Call
from pocket_cricket.table.sheet import Sheet, Style
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Next, Replace, Tile
from pocket_cricket.ui.screens.contests.everyone import Everyone
from pocket_cricket.ui.screens.contests.tour import TourScreen
from pocket_cricket.ui.screens.contests.urn import UrnScreen
from pocket_cricket.ui.screens.leaving import leave_now
from pocket_cricket.ui.screens.menus.home import Home
from pocket_cricket.ui.settings import Mode

from .card import card
from .match import MatchScreen
from .pause import ask_to_undo_result

AGAIN, CARD, UNDO, SWAP, SUPER_OVER = range(1, 6)
MOST_LABELS = 4


class WhatNext:
    def __init__(self, screen: MatchScreen, sheet: Sheet) -> None:
        self._screen, self._context, self._sheet, self._match = screen, screen.context, sheet, screen.match

    def draw(self, frame: Frame) -> None:
        """Where the footer is short of room, Card and then Undo go unlabelled. The menu has both."""
        labels = {key: tile.label for key, tile in self.tiles().items()}
        if SUPER_OVER in labels or len(labels) > MOST_LABELS:
            del labels[CARD]
        if len(labels) > MOST_LABELS:
            del labels[UNDO]
        if SUPER_OVER in labels and len(labels) == MOST_LABELS:
            labels[SUPER_OVER] = "Super"
        widgets.choices(frame, labels, large=len(labels) < MOST_LABELS and SUPER_OVER not in labels)

    @property
    def may_have_a_super_over(self) -> bool:
        """Whether this is a tie on this device that no later match has followed."""
        is_tie = self._match.result is not None and self._match.result.by == "tie"
        if not is_tie or self._screen.view.presence or self._sheet.remote or self._sheet.stop:
            return False
        return not self._context.records or self._context.matches.archive.ledger.is_latest(self._sheet.id)

    def tiles(self) -> dict[int, Tile]:
        choices = {AGAIN: again} if (again := self._again()) else {}
        choices[CARD] = Tile("Card", lambda: card(self._context, self._match, self._sheet.handed_over))
        if self._screen.view.style is Style.SCORER and self._screen.view.may_undo:
            choices[UNDO] = Tile("Undo", lambda: ask_to_undo_result(self._screen))
        if self._match.rules.target and not self._sheet.stop:
            choices[SWAP] = Tile("Swap", lambda: self._rematch(swap=True))
        if self.may_have_a_super_over:
            choices[SUPER_OVER] = Tile("Super over", lambda: self._start(super_over(self._sheet)))
        if self._sheet.stop:
            return choices | {WHITE: Tile("Tour", self._tour)}
        way_out = "Home" if isinstance(self._screen.below, Home) else "Back"
        return choices | {WHITE: Tile(way_out, lambda: leave_now(self._context))}

    def _again(self) -> Tile | None:
        presence, me = self._screen.view.presence, self._screen.seat.side
        if presence is None and self._sheet.series:
            return Tile("Next" if self._match.rules.solo else "Urn", self._standings)
        if self._sheet.stop and self._match.result and self._match.result.winner is Side.HOME:
            return Tile("Next", self._tour)
        if self._sheet.super_over and not self._sheet.tie_counted:
            return None  # the tie may have been a chase, which its own screen can start again
        if presence is None:
            return Tile("Again", self._rematch)
        if presence.offline or presence.left or presence.dropped:
            return None
        label = "Accept" if me.other in presence.again else "Asked" if me in presence.again else "Again"
        return Tile(label, lambda: self._screen.seat.send(Call.AGAIN))

    @property
    def _mode(self) -> Mode:
        return Mode.of(self._match.rules.game, self._sheet.real_dice)

    def _rematch(self, swap: bool = False) -> Next:
        sheet, rules = self._sheet, scorebook.rules_for_rematch(self._sheet.match)
        if sheet.super_over:
            rules = replace(self._context.settings.rules(self._mode), home=rules.home, away=rules.away)
        if swap:
            rules = replace(rules, first=self._match.batting.other)
        rematch = self._context.matches.new_sheet(rules, sheet.real_dice)
        return self._start(replace(rematch, level=sheet.level, finish=sheet.finish, stop=sheet.stop))

    def _start(self, sheet: Sheet) -> Next:
        self._context.matches.start(sheet)
        return Go.MATCH

    def _standings(self) -> Next:
        kind = Everyone if self._match.rules.solo else UrnScreen
        standings = kind(self._context, self._mode, self._sheet.series)
        self._context.matches.leave()
        return Go.BACK if isinstance(self._screen.below, kind) else Replace(standings)

    def _tour(self) -> Next:
        self._context.matches.leave()
        is_below = isinstance(self._screen.below, TourScreen)
        return Go.BACK if is_below else Replace(TourScreen(self._context, after=self._sheet))
