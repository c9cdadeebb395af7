"""Who plays for each side: splitting people into two teams, or changing one."""

import math
from collections.abc import Sequence
from functools import partial

from pocket_cricket.common.settings import Settings
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import MOST_BATTERS, Kind, Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Chooser, Go, Next, Screen, Tile, in_order

from .picking import Picking
from .typing import Typing

ROWS = 4


class Teams(Chooser):
    """Shows who is in each side, and offers to change them."""

    def tiles(self) -> dict[int, Tile]:
        context, settings = self.context, self.context.settings
        tiles = {key: Tile("", partial(self._open, side)) for key, side in enumerate(Side, 1)}
        has_a_team = Kind.TEAM in (settings.home.kind, settings.away.kind)
        playing = [*settings.home.people, *settings.away.people] if has_a_team else []
        ask = partial(
            Picking, context, "Who is playing?", playing, self._shuffle, fewest=2, most=2 * MOST_BATTERS
        )
        tiles[3] = Tile("People" if playing else "Split us up", ask)
        return tiles | (
            {4: Tile("Shuffle", partial(self._shuffle, playing), is_choice=True)} if playing else {}
        )

    def draw_body(self, frame: Frame) -> None:
        settings = self.context.settings
        widgets.heading(frame, "Teams")
        players, company = dict(enumerate((settings.home, settings.away), 1)), _company(settings)
        entries = {
            key: (naming("{}", player.name, among=company), _members(player, company))
            for key, player in players.items()
        }
        widgets.entries(frame, entries)

    def _open(self, side: Side) -> Screen:
        line_up = LineUp(self.context, side)
        return line_up if self.context.settings.player(side).kind is Kind.TEAM else line_up.pick(())

    def _shuffle(self, everybody: Sequence[Name]) -> None:
        """Split them at random, and not as they are already. Two people can only swap sides."""
        settings, drawn = self.context.settings, self.context.shuffled(everybody)
        same = [set(settings.home.people), *([set(settings.away.people)] if len(drawn) > 2 else [])]
        while set(drawn[::2]) in same:
            drawn = self.context.shuffled(everybody)
        first = settings.team_of(drawn[::2])
        settings.home, settings.away = first, settings.team_of(drawn[1::2], against=first)


class LineUp(Chooser):
    """Shows one team, until it is a team no more."""

    def __init__(self, context: Context, side: Side) -> None:
        super().__init__(context)
        self._side = side

    @property
    def _player(self) -> Player:
        return self.context.settings.player(self._side)

    def tiles(self) -> dict[int, Tile]:
        return in_order(
            Tile("Change", partial(self.pick, self._player.line_up)),
            Tile("New", partial(self.pick, ())),
            Tile("Name", lambda: Typing(self.context, partial(self._keep, self._player.line_up))),
        )

    def update(self) -> Next:
        return None if self._player.kind is Kind.TEAM else Go.BACK

    def draw_body(self, frame: Frame) -> None:
        player, named = self._player, partial(naming, "{}", among=_company(self.context.settings))
        widgets.heading(frame, named(player.name), "batting order")
        width = WIDTH // max(2, math.ceil(len(player.line_up) / ROWS))
        for place, name in enumerate(player.line_up):
            column, row = divmod(place, ROWS)
            frame.text(named(name), 25 + 9 * row, width * column, width * (column + 1) - 2)

    def pick(self, picked: Sequence[Name]) -> Screen:
        opponents = self.context.settings.player(self._side.other).members
        return Picking(self.context, "Who is in it?", picked, self._keep, opponents, numbered=True)

    def _keep(self, members: Sequence[Name], name: Name | None = None) -> None:
        name = name and name.apart_from(self.context.equipment.names)
        settings = self.context.settings
        settings.choose(self._side, settings.team_of(members, name, settings.player(self._side.other)))


def _company(settings: Settings) -> list[Name]:
    return [name for player in (settings.home, settings.away) for name in (player.name, *player.people)]


def _members(player: Player, company: Sequence[Name]) -> list[str]:
    """Wordings for who is in a team: everybody, and then fewer with a count of the rest."""
    if player.kind is not Kind.TEAM:
        return ["one person"]
    names = [naming("{}", name, among=company).whole for name in player.line_up]
    fewer = (f"{', '.join(names[:count])} +{len(names) - count}" for count in range(len(names) - 1, 0, -1))
    return [", ".join(names), *fewer, f"{len(names)} people"]
