"""Who plays for each side: splitting people into two teams, or changing one."""

import math
from collections.abc import Sequence
from functools import partial

from pocket_cricket.common.settings import Settings
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import MOST_BATTERS, Kind, Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import WIDTH, Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import BACK, Go, Next, Replace, Screen, Tile, press_tile

from .picking import Picking
from .starting import start_tiles
from .typing import Typing

ROWS = 4


class Teams(Screen):
    """Shows both teams, and offers to change them. With a `mode`, it can start the match too."""

    def __init__(self, context: Context, mode: Mode | None) -> None:
        super().__init__(context)
        self._mode = mode

    def draw(self, frame: Frame) -> None:
        settings, play = self.context.settings, {4: "Play"} if self._mode else {}
        widgets.heading(frame, "Teams")
        widgets.choices(frame, {3: "Pick"} | play | {5: "Shuffle", WHITE: "Back"})
        players, company = dict(enumerate((settings.home, settings.away), 1)), _company(settings)
        entries = {
            key: (naming("{}", player.name, among=company), _members(player, company))
            for key, player in players.items()
        }
        widgets.entries(frame, entries)

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        if key in (1, 2):
            return LineUp(self.context, Side.HOME if key == 1 else Side.AWAY)
        if key == 3:
            return self._first_team(())
        if key == 4 and self._mode:
            return start_tiles(self.context, self._mode, self.context.settings.rules(self._mode))[1].choose()
        if key == 5:
            players = self.context.settings.home, self.context.settings.away
            has_a_team = any(player.kind is Kind.TEAM for player in players)
            playing = [name for player in players for name in player.people] if has_a_team else []
            return Picking(
                self.context, "Who's playing?", playing, self._shuffle, fewest=2, most=2 * MOST_BATTERS
            )
        return Go.BACK if key == WHITE else None

    def _first_team(self, picked: Sequence[Name]) -> Screen:
        def then(first: Sequence[Name]) -> Next:
            return Replace(self._second_team(first))

        return Picking(self.context, "Who's in team 1?", picked, then)

    def _second_team(self, first: Sequence[Name]) -> Screen:
        """The screen that picks team 2. Neither team is kept until both are picked."""

        def back() -> Next:
            return Replace(self._first_team(first))

        return Picking(self.context, "Who's in team 2?", (), partial(self._keep, first), first, back)

    def _shuffle(self, everybody: Sequence[Name]) -> Next:
        """Split them at random, and not as they are already. Two people can only swap sides."""
        settings, drawn = self.context.settings, self.context.shuffled(everybody)
        same = [set(settings.home.people), *([set(settings.away.people)] if len(drawn) > 2 else [])]
        while set(drawn[::2]) in same:
            drawn = self.context.shuffled(everybody)
        return self._keep(drawn[::2], drawn[1::2])

    def _keep(self, home: Sequence[Name], away: Sequence[Name]) -> Next:
        settings = self.context.settings
        first = settings.team_of(home)
        settings.home, settings.away = first, settings.team_of(away, against=first)
        return Go.BACK


class LineUp(Screen):
    def __init__(self, context: Context, side: Side) -> None:
        super().__init__(context)
        self._side = side

    @property
    def _player(self) -> Player:
        return self.context.settings.player(self._side)

    def _tiles(self) -> dict[int, Tile]:
        tiles = {3: Tile("New", partial(self._pick, ()))}
        if self._player.kind is Kind.TEAM:
            tiles[4] = Tile("Edit", partial(self._pick, self._player.line_up))
            tiles[5] = Tile("Name", lambda: Typing(self.context, partial(self._keep, self._player.line_up)))
        return tiles | {WHITE: BACK}

    def draw(self, frame: Frame) -> None:
        player, named = self._player, partial(naming, "{}", among=_company(self.context.settings))
        widgets.heading(frame, named(player.name), "batting order" if player.kind is Kind.TEAM else "")
        widgets.choices(frame, {key: tile.label for key, tile in self._tiles().items()})
        if player.kind is not Kind.TEAM:
            widgets.message(frame, "One person plays this side.\nNew makes it a team.")
            return
        width = WIDTH // max(2, math.ceil(len(player.line_up) / ROWS))
        for place, name in enumerate(player.line_up):
            column, row = divmod(place, ROWS)
            frame.text(named(name), 25 + 9 * row, width * column, width * (column + 1) - 2)

    def press(self, key: int) -> Next:
        return press_tile(self._tiles(), key)

    def _pick(self, picked: Sequence[Name]) -> Next:
        def done(members: Sequence[Name]) -> Next:
            self._keep(members)
            return Go.BACK

        opponents = self.context.settings.player(self._side.other).people
        return Picking(self.context, "Who's in it?", picked, done, opponents)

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
    names = [naming("{}", name, among=company)[0] for name in player.line_up]
    fewer = (f"{', '.join(names[:count])} +{len(names) - count}" for count in range(len(names) - 1, 0, -1))
    return [", ".join(names), *fewer, f"{len(names)} people"]
