"""The keys of the result screen."""

from functools import partial

from pocket_cricket.contests.base import Fixture, Sequel
from pocket_cricket.contests.super_over import super_over
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Next, Replace, Tile
from pocket_cricket.ui.screens.contests.menu import Contest, contest_of
from pocket_cricket.ui.screens.leaving import leave_now
from pocket_cricket.ui.screens.menus.home import Home

from .card import card
from .match import MatchScreen

AGAIN, CARD, SWAP, SUPER_OVER = 1, 2, 4, 5
SEQUEL_KEYS = {Sequel.AGAIN: AGAIN, Sequel.SWAP: SWAP, Sequel.SUPER_OVER: SUPER_OVER}


class WhatNext:
    def __init__(self, screen: MatchScreen) -> None:
        self._screen, self._context = screen, screen.context
        self._sequels = screen.sheet.occasion.sequels(screen.match)

    @property
    def super_over(self) -> Fixture | None:
        """The super over on offer, if this is a tie that no later match has followed."""
        return None if self._screen.view.result_stands else super_over(self._screen.sheet)

    def tiles(self) -> dict[int, Tile]:
        context, view = self._context, self._screen.view
        way_out = "Home" if isinstance(self._screen.below, Home) else "Back"
        tiles = {
            CARD: Tile("Card", lambda: card(context, self._screen.sheet)),
            WHITE: Tile(way_out, lambda: leave_now(context)),
        }
        tiles |= self._online_rematch() if view.presence else self._ways_on()
        return dict(sorted(tiles.items()))

    def _ways_on(self) -> dict[int, Tile]:
        """The keys to the contest's own screen, and to each match that may follow."""
        context, sheet, tiles = self._context, self._screen.sheet, {}
        if contest := contest_of(sheet):
            if not contest.screen.may_go_on(context, sheet):
                return {}
            tiles = contest.screen.result_tiles(context, sheet, partial(self._go_to, contest))
        for sequel, fixture in (self._sequels | {Sequel.SUPER_OVER: self.super_over}).items():
            if fixture:
                tiles[SEQUEL_KEYS[sequel]] = Tile(sequel, partial(self._start, fixture))
        return tiles

    def _online_rematch(self) -> dict[int, Tile]:
        presence, me = self._screen.view.presence, self._screen.seat.side
        if not presence or presence.offline or presence.left or presence.dropped:
            return {}
        label = "Accept" if me.other in presence.again else "Asked" if me in presence.again else "Again"
        return {AGAIN: Tile(label, lambda: self._screen.seat.send(Call.AGAIN))}

    def _start(self, fixture: Fixture) -> Next:
        self._context.matches.follow(self._screen.sheet, fixture)
        return Go.MATCH

    def _go_to(self, contest: Contest) -> Next:
        self._context.matches.leave()
        if isinstance(self._screen.below, contest.screen):
            return Go.BACK
        return Replace(
            contest.open(self._context, Mode.of(self._screen.sheet.style), after=self._screen.sheet)
        )
