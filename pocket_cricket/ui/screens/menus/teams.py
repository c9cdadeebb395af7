"""Who bats for each side: splitting people into two teams, or changing one line-up."""

from collections.abc import Callable, Sequence

from pocket_cricket.engine.elevens import made_up_eleven
from pocket_cricket.engine.rules import LONGEST_NAME, MOST_BATTERS, Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording, naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.presets import PEOPLE, distinct
from pocket_cricket.ui.screens.base import Confirm, Go, Next, Replace, Screen, Tile
from pocket_cricket.ui.settings import Mode

from .name_list import NameList
from .starting import start_tiles
from .typing import Typing

COLUMN = 43


def _people(context: Context) -> tuple[str, ...]:
    return distinct(*context.settings.typed_names, *context.equipment.names, *PEOPLE)


def _named_after(batters: Sequence[str]) -> str:
    team = f"{batters[0]}'s XI"
    return team if len(batters) > 1 and len(team) <= LONGEST_NAME else batters[0]


class Teams(Screen):
    """With a `mode`, it can start the match too."""

    def __init__(self, context: Context, mode: Mode | None) -> None:
        super().__init__(context)
        self._mode = mode

    def draw(self, frame: Frame) -> None:
        settings = self.context.settings
        widgets.heading(frame, "Teams")
        widgets.choices(frame, {3: "Pick teams"} | ({4: "Play"} if self._mode else {}) | {WHITE: "Back"})
        entries: dict[int, tuple[Wording, Wording]] = {}
        for key, side in enumerate(Side, 1):
            batters = settings.line_up(settings.name(side))
            fewer = [
                f"{', '.join(batters[:count])} +{len(batters) - count}"
                for count in range(len(batters) - 1, 0, -1)
            ]
            listed = [", ".join(batters), *fewer, f"{len(batters)} named"] if batters else "no line-up"
            entries[key] = naming("{}", settings.name(side)), listed
        widgets.entries(frame, entries)

    def is_choice(self, key: int) -> bool:
        return False

    def press(self, key: int) -> Next:
        if key in (1, 2):
            return LineUp(self.context, self.context.settings.name(list(Side)[key - 1]))
        if key == 3:
            return self._pick(Side.HOME, taken=())
        if key == 4 and self._mode:
            return start_tiles(self.context, self._mode)[1].choose()
        return Go.BACK if key == WHITE else None

    def _pick(self, side: Side, taken: Sequence[str]) -> Screen:
        """A new side, so that those which there are keep their line-ups."""

        def keep(batters: Sequence[str]) -> Next:
            name = _named_after(batters)
            self.context.settings.christen(side, name)
            self.context.settings.keep_line_up(name, batters)
            return Replace(self._pick(Side.AWAY, batters)) if side is Side.HOME else Go.BACK

        free = distinct(*taken, *_people(self.context))[len(taken) :]
        return Picking(
            self.context, "Who's in team 1?" if side is Side.HOME else "Who's in team 2?", free, (), keep
        )


class LineUp(Screen):
    def __init__(self, context: Context, side_name: str) -> None:
        super().__init__(context)
        self._name = side_name

    @property
    def _batters(self) -> tuple[str, ...]:
        return self.context.settings.line_up(self._name)

    def _tiles(self) -> dict[int, Tile]:
        tiles = {3: Tile("Change", self._change)}
        if self._batters:
            tiles[4] = Tile("Clear", self._ask_to_clear)
        elif eleven := made_up_eleven(self._name):
            tiles[5] = Tile("Usual XI", lambda: self.context.settings.keep_line_up(self._name, eleven))
        return tiles | {WHITE: Tile("Back", lambda: Go.BACK)}

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, naming("{}", self._name), "batting order")
        for place, name in enumerate(self._batters):
            column, row = divmod(place, 4)
            wide = 1 if len(self._batters) > 8 else 1.5
            left, right = (round(COLUMN * wide * edge) for edge in (column, column + 1))
            frame.text(naming("{}", name), 25 + 9 * row, left, right - 2)
        if not self._batters:
            widgets.message(frame, "Nobody is named, so they\nbat as No. 1, No. 2...")
        widgets.choices(frame, {key: tile.label for key, tile in self._tiles().items()})

    def press(self, key: int) -> Next:
        tile = self._tiles().get(key)
        return tile.choose() if tile else None

    def _change(self) -> Next:
        names = distinct(*self._batters, *_people(self.context), *made_up_eleven(self._name))
        return Picking(self.context, "Who bats?", names, self._batters, self._keep)

    def _ask_to_clear(self) -> Next:
        return Confirm(
            self.context,
            "Clear the line-up?",
            "Their records are kept.",
            Tile("Clear", lambda: self._keep(())),
        )

    def _keep(self, batters: Sequence[str]) -> Next:
        self.context.settings.keep_line_up(self._name, batters)
        return Go.BACK


class Picking(NameList):
    """A name's key puts it in next, and again takes it out."""

    def __init__(
        self,
        context: Context,
        title: str,
        names: Sequence[str],
        picked: Sequence[str],
        keep: Callable[[Sequence[str]], Next],
    ) -> None:
        super().__init__(context, title, names)
        self._picked, self._keep = list(picked), keep

    def note(self, name: str) -> str:
        return f"in, No. {self._picked.index(name) + 1}" if name in self._picked else ""

    def choose(self, name: str) -> Next:
        if name in self._picked:
            self._picked.remove(name)
        elif len(self._picked) < MOST_BATTERS:
            self._picked.append(name)
        else:
            self.context.notify("THE ELEVEN IS FULL", "Take somebody out first")
        return None

    def type_one(self) -> Next:
        return Typing(self.context, self._typed)

    @property
    def way_out(self) -> str:
        return "Done" if self._picked else "Back"

    def is_choice(self, key: int) -> bool:
        return key == WHITE or super().is_choice(key)

    def leave(self) -> Next:
        return self._keep(self._picked) if self._picked else Go.BACK

    def _typed(self, typed: str) -> None:
        name = next((listed for listed in self.names if listed.casefold() == typed.casefold()), typed)
        self.names, self.page = distinct(name, *self.names), 0
        if name not in self._picked:
            self.choose(name)
