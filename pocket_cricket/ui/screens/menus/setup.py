"""A game's own menus: who plays, and by what rules."""

from functools import partial

from pocket_cricket.common.settings import Settings
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import MOST_OVERS, MOST_WICKETS, Game, Rules
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Menu, Next, Tile
from pocket_cricket.ui.screens.contests.menu import Contests

from . import help
from .names import Names
from .settings import after, dial
from .starting import start_tiles

FEW_WICKETS = {Game.DICE: 3, Game.HAND: 1}


class ModeMenu(Menu):
    """A menu for one mode, whose heading says how the next match would be played."""

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self.mode = mode

    @property
    def rules(self) -> Rules:
        return self.context.settings.rules(self.mode)

    def heading(self, frame: Frame) -> None:
        widgets.heading(frame, f"{self.mode.title()} {self.title}", phrases.short_length(self.rules))


class Setup(ModeMenu):
    """A mode's first menu. If its last match was left unfinished, the heading offers to play on."""

    @property
    def _unfinished(self) -> Scoresheet | None:
        records = self.context.records
        left = records.left.get(self.mode) if records else None
        sheets = self.context.queries.sheets((left,)) if left else None
        return sheets[0] if sheets else None

    def acts_on_release(self, key: int) -> bool:
        return key == WHITE and self._unfinished is not None

    @property
    def button(self) -> str:
        return "Play on" if self._unfinished else ""

    def hold(self) -> Next:
        if sheet := self._unfinished:
            self.context.matches.take_up(sheet)
            self.context.in_hand.resume()
        return Go.MATCH

    def heading(self, frame: Frame) -> None:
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
        tiles = start_tiles(context, mode, self.rules) | {5: Tile("Rules", lambda: RulesMenu(context, mode))}
        if context.equipment.handheld:
            tiles[3] = Tile("Contests", lambda: Contests(context, mode))
        if mode is Mode.SCORER:
            tiles[4] = Tile("Names", lambda: Names(context, mode))
        else:
            level = partial(dial, context, Settings.hand_level if mode is Mode.HAND else Settings.dice_level)
            tiles[4] = Tile("Names & level", lambda: Names(context, mode, level))
        return tiles


class RulesMenu(ModeMenu):
    title = "rules"

    def tiles(self) -> dict[int, Tile]:
        context, mode = self.context, self.mode
        clock = dial(context, Settings.countdown)
        no_balls = dial(context, Settings.no_ball_percent)
        own = {
            Mode.DICE: {2: dial(context, Settings.quick), 3: dial(context, Settings.tactical), 4: clock},
            Mode.HAND: {2: no_balls, 4: clock},
            Mode.SCORER: {3: dial(context, Settings.scorer_tactical)},
        }
        return own[mode] | {
            1: Tile("Length", lambda: Length(context, mode)),
            5: Tile("How to play", lambda: help.rules(context, mode)),
        }


class Length(ModeMenu):
    title = "length"

    def tiles(self) -> dict[int, Tile]:
        game, overs, wickets = self.mode.game, self.rules.overs, self.rules.wickets
        full = Rules.standard(game)
        chosen_overs = self.context.settings.lengths.get(self.mode, (full.overs,))[0]  # not Tactical's ten
        few = FEW_WICKETS[game]
        limits = [1, 2, 3, 4, 5, 10, 15, MOST_OVERS]
        next_overs = after(overs, limits if self.rules.tactical else [None, *limits])
        tiles = {
            1: Tile("Full", lambda: self._choose(full.overs, full.wickets)),
            2: Tile("Three wickets" if few == 3 else "One wicket", lambda: self._choose(chosen_overs, few)),
            3: Tile("Two overs", lambda: self._choose(2, wickets)),
            4: Tile("Overs", lambda: self._set(next_overs, wickets), str(overs or "no limit")),
            5: Tile("Wickets", lambda: self._set(chosen_overs, wickets % MOST_WICKETS + 1), str(wickets)),
        }
        return {key: tile._replace(is_choice=True) for key, tile in tiles.items()}

    def _set(self, overs: int | None, wickets: int) -> None:
        self.context.settings.lengths[self.mode] = overs, wickets

    def _choose(self, overs: int | None, wickets: int) -> Next:
        self._set(overs, wickets)
        return Go.BACK
