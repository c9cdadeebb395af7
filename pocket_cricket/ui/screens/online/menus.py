"""Finding somebody to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pocket_cricket.engine import notation, phrases
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.online import protocol
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import HUGE
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS, WHITE
from pocket_cricket.ui.messages import Connect, Dial, Host, Search
from pocket_cricket.ui.screens.base import Hub, Menu, Pages, Screen, Tile, text_page
from pocket_cricket.ui.settings import Mode

from .waiting import Waiting, knock

NO_SERVER = (
    ("No server is set", "These games meet on a server. For a friend beside you, Nearby needs none."),
    ("To get one", "Run pocket-cricket serve on a computer that you both can reach, and then:"),
    ("To use it", "Give its address as server in /etc/pocket-cricket.toml. See docs/hosting.md."),
)


class Online(Menu):
    title = "Online"

    def __init__(self, context: Context, home: Hub) -> None:
        super().__init__(context, home)
        self._home = home

    def tiles(self) -> dict[int, Tile]:
        context, equipment = self.context, self.context.equipment
        if equipment.guest_of_handheld:
            return {1: Tile("Nearby", lambda: knock(context, self._home, ""))}
        with_server = {
            2: Tile("Public", lambda: Games(context, self, "Play a stranger", self._queue, standard=True)),
            3: Tile("Private", lambda: Games(context, self, "Invite a friend", self._invite)),
            4: Tile("Enter a code", lambda: CodeEntry(context, self, self._join)),
        }
        if equipment.server is None:
            explain = partial(Pages, context, self, [text_page(*page) for page in NO_SERVER])
            with_server = {key: replace(tile, choose=explain) for key, tile in with_server.items()}
        return with_server | (
            {1: Tile("Nearby", lambda: Nearby(context, self, self._home))} if equipment.handheld else {}
        )

    def _call_server(self, kind: str, game: Game | None = None, **fields: str) -> Screen:
        assert self.context.equipment.server is not None
        fields |= {"game": game} if game else {}
        return _wait(self.context, self._home, Dial(self.context.equipment.server), kind, game, **fields)

    def _queue(self, rules: Rules) -> Screen:
        return self._call_server("queue", rules.game)

    def _invite(self, rules: Rules) -> Screen:
        return self._call_server("create", rules=notation.write(Match(rules)))

    def _join(self, code: str) -> Screen:
        return self._call_server("join", code=code)


def _wait(
    context: Context, home: Hub, connect: Connect, kind: str, queued_for: Game | None = None, /, **fields: str
) -> Screen:
    context.go_online(connect, type=kind, **fields)
    return Waiting(context, home, queued_for)


class Nearby(Menu):
    title = "Nearby"

    def __init__(self, context: Context, back: Screen, home: Hub) -> None:
        super().__init__(context, back)
        self._home = home

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {
            1: Tile("Host", lambda: Games(context, self, "Host on this Wi-Fi", partial(self._host, False))),
            2: Tile("Join", self._search),
        }
        if context.equipment.hotspot:
            tiles[3] = Tile(
                "Hotspot", lambda: Games(context, self, "Host with no Wi-Fi", partial(self._host, True))
            )
        return tiles

    def _host(self, hotspot: bool, rules: Rules) -> Screen:
        host = Host(self.context.settings.home, self.context.invent_hotspot() if hotspot else None)
        return _wait(self.context, self._home, host, "create", rules=notation.write(Match(rules)))

    def _search(self) -> Screen:
        self.context.go_online(Search())
        return Waiting(self.context, self._home)


class Games(Menu):
    """Which game? Its length is as set in its own menu, unless it is to be the standard one."""

    def __init__(
        self,
        context: Context,
        back: Screen,
        title: str,
        start: Callable[[Rules], Screen],
        standard: bool = False,
    ) -> None:
        super().__init__(context, back)
        self.title, self._start, self._standard = title, start, standard

    def tiles(self) -> dict[int, Tile]:
        tiles = {}
        for key, game in enumerate(Game, 1):
            rules = Rules.standard(game) if self._standard else self.context.settings.rules(Mode(game))
            length = phrases.count(rules.overs, "over") if rules.overs else f"{rules.wickets} wkts"
            tiles[key] = Tile(game.capitalize(), partial(self._start, rules), length)
        return tiles


class CodeEntry(Screen):
    """Every key is a digit, so going back is a hold."""

    def __init__(self, context: Context, back: Screen, join: Callable[[str], Screen]) -> None:
        super().__init__(context)
        self._back, self._join, self._code = back, join, ""

    def acts_on_release(self, key: int) -> bool:
        return key == WHITE

    def hold(self) -> Screen | None:
        typed, self._code = self._code, ""
        return None if typed else self._back

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "Your friend's code")
        frame.centred(" ".join(self._code.ljust(protocol.CODE_LENGTH, "_")), 37, (HUGE,))
        frame.centred(widgets.legend(frame), 50)
        widgets.prompt(frame, f"Hold ⑥ to {'start again' if self._code else 'go back'}", KEYS)

    def press(self, key: int) -> Screen | None:
        self._code += str(key)
        return self._join(self._code) if len(self._code) == protocol.CODE_LENGTH else None
