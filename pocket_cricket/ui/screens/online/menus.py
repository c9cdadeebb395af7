"""Finding somebody to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.online import protocol
from pocket_cricket.online.messages import Create, Join, Knock, Opening, Queue
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.fonts import HUGE
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.keypad import KEYS, WHITE
from pocket_cricket.ui.messages import Dial, Search
from pocket_cricket.ui.screens.base import Go, Menu, Next, Pages, Screen, Tile, text_page
from pocket_cricket.ui.settings import Mode

NO_SERVER = (
    ("No server is set", "These games meet on a server. For a friend beside you, Nearby needs none."),
    ("To get one", "Run pocket-cricket serve on a computer that you both can reach, and then:"),
    ("To use it", "Give its address as server in /etc/pocket-cricket.toml. See docs/hosting.md."),
)


class Online(Menu):
    title = "Online"

    def tiles(self) -> dict[int, Tile]:
        context, equipment = self.context, self.context.equipment
        if equipment.guest_of_handheld:
            return {1: Tile("Nearby", lambda: self._call(Knock()))}
        tiles = {
            2: Tile(
                "Public",
                lambda: Games(
                    context, "Play a stranger", lambda rules: self._call(Queue(rules.game)), standard=True
                ),
            ),
            3: Tile(
                "Private", lambda: Games(context, "Invite a friend", lambda rules: self._call(Create(rules)))
            ),
            4: Tile("Enter a code", lambda: CodeEntry(context, lambda code: self._call(Join(code)))),
        }
        if equipment.server is None:
            explain = partial(Pages, context, [text_page(*page) for page in NO_SERVER])
            tiles = {key: replace(tile, choose=explain) for key, tile in tiles.items()}
        if equipment.handheld:
            tiles[1] = Tile("Nearby", lambda: Nearby(context))
        return tiles

    def _call(self, opening: Opening) -> Next:
        assert self.context.equipment.server is not None
        self.context.matches.go_online(Dial(self.context.equipment.server), opening)
        return Go.MATCH


class Nearby(Menu):
    title = "Nearby"

    def tiles(self) -> dict[int, Tile]:
        context = self.context
        tiles = {
            1: Tile("Host", lambda: Games(context, "Host on this Wi-Fi", partial(self._host, hotspot=False))),
            2: Tile("Join", self._search),
        }
        if context.equipment.hotspot:
            tiles[3] = Tile(
                "Hotspot", lambda: Games(context, "Host with no Wi-Fi", partial(self._host, hotspot=True))
            )
        return tiles

    def _host(self, rules: Rules, hotspot: bool) -> Next:
        self.context.matches.host(Create(rules), hotspot)
        return Go.MATCH

    def _search(self) -> Next:
        self.context.matches.go_online(Search())
        return Go.MATCH


class Games(Menu):
    """Which game? Its length is as set in its own menu, unless it is to be the standard one."""

    def __init__(
        self, context: Context, title: str, start: Callable[[Rules], Next], standard: bool = False
    ) -> None:
        super().__init__(context)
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

    def __init__(self, context: Context, join: Callable[[str], Next]) -> None:
        super().__init__(context)
        self._join, self._code = join, ""

    def acts_on_release(self, key: int) -> bool:
        return key == WHITE

    def is_choice(self, key: int) -> bool:
        return True

    def hold(self) -> Next:
        typed, self._code = self._code, ""
        return None if typed else Go.BACK

    def draw(self, frame: Frame) -> None:
        widgets.heading(frame, "Your friend's code")
        frame.centred(" ".join(self._code.ljust(protocol.CODE_LENGTH, "_")), 37, (HUGE,))
        frame.centred(widgets.legend(frame), 47)
        glance.last_line(frame, f"Hold ⑥ to {'clear it' if self._code else 'go back'}", KEYS)

    def press(self, key: int) -> Next:
        self._code += str(key)
        return self._join(self._code) if len(self._code) == protocol.CODE_LENGTH else None
