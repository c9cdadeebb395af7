"""Finding somebody to play."""

from collections.abc import Callable
from functools import partial

from pocket_cricket.common.messages import ConnectTo, Search
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.online import protocol
from pocket_cricket.online.messages import CODE_LENGTH, Create, Join, Knock, Opening, Queue
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS
from pocket_cricket.ui.screens.base import (
    Chooser,
    Go,
    Hold,
    Menu,
    Next,
    Pages,
    Screen,
    Tile,
    in_order,
    text_page,
)

NO_SERVER = (
    ("No server is set", "Friends far away meet on a server. For a friend beside you, Nearby needs none."),
    ("To get one", "Run pocket-cricket serve on a computer that you both can reach, and then:"),
    ("To use it", "Give its address as server in /etc/pocket-cricket.toml. See docs/hosting.md."),
)


def _call(context: Context, opening: Opening) -> Next:
    assert context.equipment.server is not None
    context.matches.go_online(ConnectTo(context.equipment.server), opening)
    return Go.MATCH


class OnlineMenu(Menu):
    title = "Online"

    def tiles(self) -> dict[int, Tile]:
        context, equipment = self.context, self.context.equipment
        if equipment.guest_of_handheld:
            return {1: Tile("Nearby", lambda: _call(context, Knock()))}
        distant = [
            Tile("Public", lambda: Games(context, "Play a stranger", self._queue, standard=True)),
            Tile("Private", lambda: Games(context, "Invite a friend", self._invite)),
            Tile("Enter a code", lambda: CodeEntry(context)),
        ]
        if equipment.server is None:
            distant = [Tile("Far away", lambda: Pages(context, [text_page(*page) for page in NO_SERVER]))]
        return in_order(Tile("Nearby", lambda: Nearby(context)) if equipment.handheld else None, *distant)

    def _queue(self, rules: Rules) -> Next:
        return _call(self.context, Queue(rules.game))

    def _invite(self, rules: Rules) -> Next:
        return _call(self.context, Create(protocol.write_rules(rules), self.context.settings.countdown))


class Nearby(Menu):
    title = "Nearby"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {
            1: Tile("Host", lambda: Games(context, "Host on this Wi-Fi", partial(self._host, hotspot=False))),
            2: Tile("Join", self._search),
        }
        if context.equipment.hotspot:
            host = partial(self._host, hotspot=True)
            tiles[3] = Tile("Hotspot", lambda: Games(context, "Host with no Wi-Fi", host))
        return tiles

    def _host(self, rules: Rules, hotspot: bool) -> Next:
        self.context.matches.host(
            Create(protocol.write_rules(rules), self.context.settings.countdown), hotspot
        )
        return Go.MATCH

    def _search(self) -> Next:
        self.context.matches.go_online(Search())
        return Go.MATCH


class Games(Chooser):
    """Asks which game to play. Its length is as set in its own menu, unless `standard` is true."""

    def __init__(
        self, context: Context, title: str, start: Callable[[Rules], Next], standard: bool = False
    ) -> None:
        super().__init__(context)
        self._title, self._start, self._standard = title, start, standard

    @property
    def _games(self) -> dict[int, Rules]:
        return {
            key: Rules.standard(game) if self._standard else self.context.settings.rules(Mode(game))
            for key, game in enumerate(Game, 1)
        }

    def tiles(self) -> dict[int, Tile]:
        return {key: Tile("", partial(self._start, rules)) for key, rules in self._games.items()}

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, self._title)
        rows = {}
        for key, rules in self._games.items():
            how = f"Tactical, {phrases.short_length(rules)}" if rules.tactical else phrases.length(rules)
            rows[key] = (rules.game.capitalize(), how)
        widgets.rows(frame, rows)
        if not (self._standard or self.context.settings.countdown):
            frame.text("with no clock", 49, align="right")


class CodeEntry(Screen):
    """Takes a friend's code. Every key is a digit, so going back needs a hold."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._code = ""

    def is_choice(self, key: int) -> bool:
        return True

    @property
    def hold(self) -> Hold:
        return Hold("Clear", self._clear) if self._code else Hold("Back", lambda: Go.BACK)

    def _clear(self) -> None:
        self._code = ""

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "Your friend's code")
        widgets.code(frame, self._code.ljust(CODE_LENGTH, "_"), 37)
        frame.centred(widgets.legend(frame), 47)
        glance.last_line(frame, f"Hold ⑥ to {'clear it' if self._code else 'go back'}", KEYS)

    def press(self, key: int) -> Next:
        self._code += str(key)
        return _call(self.context, Join(self._code)) if len(self._code) == CODE_LENGTH else None
