"""Keeps Legend learning as a match goes on, and has what it learns saved."""

from collections.abc import Callable
from contextlib import suppress

from pocket_cricket.computer.legend import Legend
from pocket_cricket.computer.levels import Level
from pocket_cricket.computer.odds import Odds
from pocket_cricket.table.sheet import Mover, Sheet
from pocket_cricket.ui.messages import Learned


class Learning:
    def __init__(self, saved: dict[str, str], save: Callable[[Learned], None]) -> None:
        self._saved, self._save = saved, save
        self._name, self._legend, self._unsaved = "", Legend(), False

    def follow(self, sheet: Sheet, odds: Odds | None) -> Legend | None:
        """What Legend knows of the person in this match, brought up to date, if it is playing."""
        side = sheet.computer
        if sheet.level_for(side) is not Level.LEGEND or side is None or odds is None:
            return None
        if (name := self._known_as(sheet.match.rules.name(side.other))) != self._name:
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
        if self._unsaved:
            self._saved[self._name], self._unsaved = self._legend.dump(), False
            self._save(Learned(self._name, self._saved[self._name]))
