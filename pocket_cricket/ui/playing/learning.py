"""Keeps Legend learning as a match goes on, and has what it learns saved."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.odds import Odds
from pocket_cricket.table.sheet import Mover, Sheet
from pocket_cricket.ui.messages import Learned

if TYPE_CHECKING:
    from pocket_cricket.computer.legend import Legend


class Learning:
    def __init__(self, saved: dict[str, str], save: Callable[[Learned], None]) -> None:
        self._saved, self._save = saved, save
        self._name, self._unsaved = "", False
        self._legend: Legend | None = None  # of that name

    def adopt(self, saved: dict[str, str]) -> None:
        """The saves have opened late. Their long memory of a player replaces the short one made meanwhile."""
        known = {name.casefold() for name in saved}
        strangers = {name: habits for name, habits in self._saved.items() if name.casefold() not in known}
        for name, habits in strangers.items():
            self._save(Learned(name, habits))
        self._saved, self._name, self._unsaved = saved | strangers, "", False

    def follow(self, sheet: Sheet, odds: Odds | None) -> "Legend | None":
        """What Legend knows of the person in this match, brought up to date, if it is playing."""
        side = sheet.computer
        if sheet.level_for(side) is not Level.LEGEND or side is None or odds is None:
            return None
        name = self._known_as(sheet.match.rules.name(side.other))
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

    def _known_as(self, name: str) -> str:
        """One name in another letter case is one player."""
        if name in self._saved:
            return name
        return next(
            (known for known in (self._name, *self._saved) if known.casefold() == name.casefold()), name
        )

    def keep(self) -> None:
        """Only between matches: after a power cut, the match in hand is studied again from its sheet."""
        if self._legend and self._unsaved:
            self._saved[self._name], self._unsaved = self._legend.dump(), False
            self._save(Learned(self._name, self._saved[self._name]))
