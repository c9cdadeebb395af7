"""A game's own menus: who plays, and by what rules."""

from functools import partial
from typing import Any

from pocket_cricket.common.messages import Fetch
from pocket_cricket.common.setting import Dial
from pocket_cricket.common.settings import Settings
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import MOST_OVERS, MOST_WICKETS, Rules
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Go, Hold, Menu, Next, Tile, in_order
from pocket_cricket.ui.screens.contests.menu import contests_tile

from .help import open_help
from .settings import after, dial
from .starting import start_tiles

OVERS = (1, 2, 3, 4, 5, 10, 15, MOST_OVERS)


class ModeMenu(Menu):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self.mode = mode

    @property
    def rules(self) -> Rules:
        """How the mode's next match would be played."""
        return self.context.settings.rules(self.mode)


class Setup(ModeMenu):
    """A mode's first menu. If its last match was left unfinished, the heading offers to play on."""

    @property
    def _unfinished(self) -> Scoresheet | None:
        records = self.context.records
        left = records.left.get(self.mode) if records else None
        sheets = self.context.queries.sheets(Fetch((left,))) if left else None
        return sheets[0] if sheets else None

    @property
    def hold(self) -> Hold | None:
        return Hold("Play on", partial(self._play_on, sheet)) if (sheet := self._unfinished) else None

    def _play_on(self, sheet: Scoresheet) -> Next:
        self.context.matches.take_up(sheet)
        self.context.in_hand.resume()
        return Go.MATCH

    def draw_body(self, frame: Frame) -> None:
        if sheet := self._unfinished:
            left = f"Match left at {self.context.settings.where(sheet.match)}"
            wordings = [left, left.removeprefix("Match ")]
            widgets.heading_with_notes(frame, self.mode.title(), wordings, "Hold 6 to play on")
            return
        rules = self.rules
        ways = ["Quick"] if self.mode is Mode.DICE and self.context.settings.quick else []
        if rules.tactical:
            ways.append("Tactical")
        how = [", ".join([*ways, length]) for length in (phrases.length(rules), phrases.short_length(rules))]
        sides = naming("{} v {}", rules.home.name, rules.away.name, among=rules.names)
        widgets.heading_with_notes(frame, self.mode.title(), sides, [*how, ", ".join(ways)])

    def tiles(self) -> dict[int, Tile]:
        context, mode = self.context, self.mode
        return in_order(
            *start_tiles(context, mode, self.rules).values(),
            Tile("Dice faces", lambda: open_help(context, "Faces")) if mode is Mode.SCORER else None,
            contests_tile(context, mode),
            Tile("How to play", lambda: open_help(context, mode.title())),
            Tile("Rules", lambda: RulesMenu(context, mode)),
        )


class RulesMenu(ModeMenu):
    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, f"{self.mode.title()} rules")

    def tiles(self) -> dict[int, Tile]:
        own: dict[Mode, tuple[Dial[Any], ...]] = {
            Mode.DICE: (Settings.dice_level, Settings.quick, Settings.tactical),
            Mode.HAND: (Settings.hand_level, Settings.no_ball_percent),
            Mode.SCORER: (Settings.scorer_tactical,),
        }
        return in_order(
            Tile("Overs", self._more_overs, str(self.rules.overs or "no limit"), is_choice=True),
            Tile("Wickets", self._more_wickets, str(self.rules.wickets), is_choice=True),
            *(dial(self.context, setting) for setting in own[self.mode]),
        )

    def _more_overs(self) -> None:
        overs = after(self.rules.overs, OVERS if self.rules.tactical else [None, *OVERS])
        self.context.settings.lengths[self.mode] = overs, self.rules.wickets

    def _more_wickets(self) -> None:
        lengths, wickets = self.context.settings.lengths, self.rules.wickets
        overs, _ = lengths.get(self.mode, (self.mode.game.laws.usual_overs, wickets))  # not Tactical's ten
        lengths[self.mode] = overs, wickets % MOST_WICKETS + 1
