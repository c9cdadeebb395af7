"""Choosing who plays, and for how long."""

from functools import partial

from pocket_cricket.computer.levels import LEVELS
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.screens.base import Go, Menu, Next, Tile
from pocket_cricket.ui.settings import Mode

from . import help
from .settings import after, dial, names_tile, no_ball_tile, switch

TITLES = {Mode.DICE: "Dice", Mode.HAND: "Hand", Mode.SCORER: "Scorer"}
FEW_WICKETS = {Game.DICE: 3, Game.HAND: 1}


class ModeMenu(Menu):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self.mode = mode

    @property
    def rules(self) -> Rules:
        return self.context.settings.rules(self.mode)

    def heading(self, frame: Frame) -> None:
        rules = self.rules
        title = self.title or ("Tactical" if rules.tactical and self.mode is Mode.DICE else TITLES[self.mode])
        widgets.heading(frame, title, phrases.length(rules).replace(" overs,", " ov,"))


def game_tiles(context: Context, for_the_urn: bool = False) -> dict[int, Tile]:
    return {
        key: Tile(TITLES[mode], partial(Setup, context, mode, for_the_urn))
        for key, mode in enumerate(Mode, 1)
    }


class Setup(ModeMenu):
    def __init__(self, context: Context, mode: Mode, for_the_urn: bool) -> None:
        super().__init__(context, mode)
        self._for_the_urn = for_the_urn
        self.title = "Urn" if for_the_urn else ""

    def tiles(self) -> dict[int, Tile]:
        tiles = {
            1: Tile("Start" if self.mode is Mode.SCORER else "Two players", lambda: self._start(None)),
            3: Tile("Length", lambda: Length(self.context, self.mode)),
            5: Tile("More", lambda: MatchOptions(self.context, self.mode)),
        }
        if self.mode is not Mode.SCORER:
            tiles[2] = Tile("Computer", lambda: self._start(Side.AWAY))
        if self.mode is Mode.DICE:
            tiles[4] = switch(self.context, "Quick", "quick")
        return tiles

    def _start(self, computer: Side | None) -> Next:
        matches = self.context.matches
        series = matches.next_id if self._for_the_urn else None
        matches.start(self.rules, computer, real_dice=self.mode is Mode.SCORER, series=series)
        return Go.MATCH


class Length(ModeMenu):
    title = "Length"

    def tiles(self) -> dict[int, Tile]:
        game, overs, wickets = self.mode.game, self.rules.overs, self.rules.wickets
        full = Rules.standard(game)
        chosen_overs = self.context.settings.lengths.get(self.mode, (full.overs,))[0]  # not Tactical's ten
        few = FEW_WICKETS[game]
        limits = [n for n in (1, 2, 3, 4, 5, 10, 15, 20) if n <= game.laws.most_overs]
        next_overs = after(
            overs, [None, *limits] if full.overs is None and not self.rules.tactical else limits
        )
        return {
            1: Tile("Full", lambda: self._choose(full.overs, full.wickets)),
            2: Tile("Three wickets" if few == 3 else "One wicket", lambda: self._choose(full.overs, few)),
            3: Tile("Two overs", lambda: self._choose(2, full.wickets)),
            4: Tile("Overs", lambda: self._set(next_overs, wickets), str(overs or "no limit")),
            5: Tile("Wickets", lambda: self._set(chosen_overs, wickets % full.wickets + 1), str(wickets)),
        }

    def _set(self, overs: int | None, wickets: int) -> None:
        self.context.settings.lengths[self.mode] = overs, wickets

    def _choose(self, overs: int | None, wickets: int) -> Next:
        self._set(overs, wickets)
        return Go.BACK


class MatchOptions(ModeMenu):
    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {1: names_tile(context), 3: Tile("Rules", lambda: help.rules(context, self.mode))}
        if self.mode is not Mode.SCORER:
            game = self.mode.game
            tiles[2] = dial(
                context, "Level", f"{game}_level", {level: level.capitalize() for level in LEVELS[game]}
            )
            tiles[4] = switch(context, "Clock", "countdown")
        house_rules = {Game.DICE: switch(context, "Tactical", "tactical"), Game.HAND: no_ball_tile(context)}
        tiles[5] = house_rules[self.mode.game]
        return tiles
