"""Choosing a chase: a famous finish, or the position on the real scoreboard."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from typing import Any

from pocket_cricket.contests.finishes import FINISHES, FamousFinish, Finish
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.engine import phrases
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import HIGHEST_TARGET, MOST_BALLS, MOST_WICKETS, Rules
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import HEADLINES
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Go, Menu, Next, Pager, Screen, Tile, in_order
from pocket_cricket.ui.screens.menus.numbers import NumberPicker
from pocket_cricket.ui.screens.menus.starting import start_tiles

from .base import ContestScreen


class ChaseScreen(ContestScreen):
    """Gives a position's chance, and starts it."""

    needs_records = False

    def chance(self, position: Position) -> str:
        """As a percentage, or nothing until it is known. Nothing is certain until it has happened."""
        rules = position.rules(self.mode.game)
        if (odds := self.context.queries.odds(rules)) is None:
            return ""
        chance = odds.chance_to_show(Match(rules))
        return f"{min(0.99, chance):.0%}" if chance >= 0.01 else "under 1%"

    def play(self, position: Position, sides: tuple[Player, Player], occasion: Occasion = FRIENDLY) -> Next:
        rules = replace(position.rules(self.mode.game), home=sides[0], away=sides[1])
        tiles = start_tiles(self.context, self.mode, rules, occasion)
        return tiles[1].choose() if len(tiles) == 1 else WhoBowls(self.context, rules, tiles)


class FamousFinishes(ChaseScreen, Pager):
    """Opens on the first that nobody has won."""

    def __init__(self, context: Context, mode: Mode, after: Scoresheet | None = None) -> None:
        super().__init__(context, mode)
        self._all = list(FINISHES.values())
        self.page = next((at for at, finish in enumerate(self._all) if not self._winners(finish)), 0)

    @classmethod
    def result_notes(cls, context: Context, sheet: Scoresheet) -> list[Wording]:
        match = sheet.match
        if not (isinstance(sheet.occasion, FamousFinish) and match.result):
            return []
        finish, chasers = FINISHES[sheet.occasion.title], match.rules.name(match.batting)
        how: Wording = f"You did {finish.compare(match.result)}"
        if not finish.is_a_side(chasers):
            how = naming(f"{{}} did {finish.compare(match.result)}", chasers, among=match.rules.names)
        return [f"In {finish.title[-4:]} they {finish.what_happened}", how]

    @property
    def page_count(self) -> int:
        return len(self._all)

    def tiles(self) -> dict[int, Tile]:
        finish, settings = self._all[self.page], self.context.settings
        sides = finish.sides(settings.home, settings.away)
        return in_order(
            Tile("Play", partial(self.play, finish.position, sides, FamousFinish(finish.title))),
            Tile("Invent", partial(OwnChase, self.context, self.mode)),
        )

    def draw_body(self, frame: Frame) -> None:
        finish = self._all[self.page]
        widgets.heading(frame, finish.title, self.page_number)
        frame.centred(phrases.equation(finish.position.rules(self.mode.game)), 30, HEADLINES)
        wickets, chance = phrases.count(finish.position.wickets, "wicket"), self.chance(finish.position)
        frame.centred(
            [f"{wickets} left. Chance {chance}", f"{wickets}. Chance {chance}"]
            if chance
            else f"{wickets} left",
            41,
        )
        notes: list[Wording] = [f"{finish.chasers} v {finish.bowlers}", finish.occasion]
        if winners := self._winners(finish):
            notes = [_won_by(name, finish) for name in winners]
        frame.centred(glance.in_turn(frame, notes, self.turned_at, glance.TURN_OVER), 51)

    def _winners(self, finish: Finish) -> list[Name]:
        records = self.context.records
        return records.holders(FamousFinish(finish.title).won_at(self.mode.game)) if records else []


def _won_by(name: Name, finish: Finish) -> Wording:
    """Somebody who played as a real team must not seem to be that team, which may have lost."""
    return naming("You won it as {}!" if finish.is_a_side(name) else "Won by {}!", name)


class OwnChase(ChaseScreen, Menu):
    """The position on the real scoreboard, or any other."""

    def tiles(self) -> dict[int, Tile]:
        context, position = self.context, self.context.settings.own_chase
        no_limit = Tile("No limit", partial(self._set, "balls", None), is_choice=True)

        def entry(
            field: str, title: str, most: int, spans: tuple[int, ...], extra: Tile | None = None
        ) -> Screen:
            return NumberPicker(context, title, most, spans, partial(self._set, field), extra)

        return in_order(
            Tile("Play", partial(self.play, position, (context.settings.home, context.settings.away))),
            Tile(
                "Runs",
                lambda: entry("target", "Runs to win", HIGHEST_TARGET, (200, 50, 10, 5)),
                str(position.target),
            ),
            Tile(
                "Balls",
                lambda: entry("balls", "Balls left", MOST_BALLS, (30, 10, 5), no_limit),
                str(position.balls or "no limit"),
            ),
            Tile(
                "Wickets", lambda: entry("wickets", "Wickets left", MOST_WICKETS, (5,)), str(position.wickets)
            ),
            self._even_game(position),
        )

    def draw_body(self, frame: Frame) -> None:
        position = self.context.settings.own_chase
        chance = self.chance(position)
        widgets.heading_with_notes(
            frame, phrases.equation(position.rules(self.mode.game)), "Chance" if chance else "", chance
        )

    def _even_game(self, position: Position) -> Tile | None:
        """The tile for the target with a chance nearest to a half, once the odds are known."""
        game = self.mode.game
        if (odds := self.context.queries.odds(position.rules(game))) is None:
            return None

        def excess(target: int) -> float:
            return 0.5 - odds.chance_to_show(Match(position._replace(target=target).rules(game)))

        targets = range(1, HIGHEST_TARGET + 1)
        above = bisect_left(targets, 0.0, key=excess)
        target = min(targets[max(0, above - 1) : above + 1], key=lambda each: abs(excess(each)))

        def use_it() -> None:
            self._set("target", target)

        return Tile("50-50", use_it, phrases.count(target, "run"), is_choice=True)

    def _set(self, field: str, number: Any) -> Next:
        settings = self.context.settings
        settings.own_chase = settings.own_chase._replace(**{field: number})
        return Go.BACK


class WhoBowls(Menu):
    def __init__(self, context: Context, rules: Rules, tiles: dict[int, Tile]) -> None:
        super().__init__(context)
        self.title = naming(["{} to chase", "{} to bat"], rules.home.name)
        self._tiles = tiles

    def tiles(self) -> dict[int, Tile]:
        return self._tiles
