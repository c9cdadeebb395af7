"""Keeps Legend learning as a match goes on, and has what it learns saved."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import Learned
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.odds import Odds
from pocket_cricket.engine.names import Name
from pocket_cricket.table.scoresheet import Mover
from pocket_cricket.table.sheet import Sheet

if TYPE_CHECKING:
    from pocket_cricket.computer.legend import Legend


class Learning:
    def __init__(self, saved: dict[Name, str], save: Callable[[Learned], None]) -> None:
        self._saved, self._save = saved, save
        self._name: Name | None = None
        self._unsaved = False
        self._legend: Legend | None = None  # what Legend knows of the player called `_name`

    def adopt(self, saved: dict[Name, str]) -> None:
        """Take on saves that opened late. Their habits for a player replace any learned meanwhile."""
        strangers = {name: habits for name, habits in self._saved.items() if name not in saved}
        for name, habits in strangers.items():
            self._save(Learned(name, habits))
        self._saved, self._name, self._unsaved = saved | strangers, None, False

    def follow(self, sheet: Sheet, odds: Odds | None) -> "Legend | None":
        """What Legend knows of this match's player, brought up to date, or None if it is not playing."""
        side = sheet.computer
        if sheet.level_for(side) is not Level.LEGEND or side is None or odds is None:
            return None
        player = sheet.match.rules.name(side.other)
        name = next((known for known in self._saved if known == player), player)  # as its row is spelt
        if name != self._name or self._legend is None:
            from pocket_cricket.computer.legend import Legend  # here, since most starts do without it

            self.keep()
            self._name, self._legend = name, Legend()
            with suppress(KeyError, ValueError, TypeError):
                self._legend = Legend.load(self._saved[name])
        legend = self._legend
        if legend.is_behind(sheet.id, sheet.match):
            chosen = [
                move == {side: Mover.COMPUTER, side.other: Mover.PERSON} for move in sheet.movers_by_side()
            ]
            legend.study(sheet.id, sheet.match, side, chosen, odds)
            self._unsaved = True
        if sheet.match.result:
            self.keep()
        return legend

    def keep(self) -> None:
        """Save what Legend has learned. Not needed mid-match, since the sheet can be studied again."""
        if self._name and self._legend and self._unsaved:
            self._saved[self._name], self._unsaved = self._legend.dump(), False
            self._save(Learned(self._name, self._saved[self._name]))
