"""Everything between asking for an online game and its toss."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache

import segno
from PIL import Image

from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.online.messages import Knock, Queue
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import HUGE, SMALL, TITLES
from pocket_cricket.ui.draw.frame import HEIGHT, Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Dial, Host
from pocket_cricket.ui.playing.phases import Phase
from pocket_cricket.ui.playing.remote import RemoteMatch
from pocket_cricket.ui.screens.base import Go, Next, Screen
from pocket_cricket.ui.screens.leaving import leave_match, leave_now

ALONE = 15.0
HOSTS_LISTED = 3
SLOW = 5.0
BESIDE_CODE = HEIGHT + 2


@lru_cache(4)
def qr_code(text: str) -> Image.Image:
    """Two pixels a module, dark on a lit square, with as much quiet zone as the panel has room for."""
    rows = segno.make_qr(text, error="l").matrix
    modules = Image.frombytes(
        "1", (len(rows), len(rows)), bytes(not dark for row in rows for dark in row), "raw", "1;8"
    )
    square = Image.new("1", (HEIGHT, HEIGHT), 255)
    square.paste(modules.resize((2 * len(rows),) * 2), (HEIGHT // 2 - len(rows),) * 2)
    return square


class Waiting(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert isinstance(context.in_hand, RemoteMatch)
        self._remote = remote = context.in_hand
        self._began = context.now
        self._on_wifi_page = isinstance(remote.connect, Host) and bool(remote.connect.hotspot)

    def update(self) -> Next:
        remote = self._remote
        if remote.seats:
            return Go.MATCH
        # A stranger should not be paired with a pocket.
        return leave_now(self.context) if self._queued_for and self.context.standby.locked else None

    @property
    def scene(self) -> Hashable:
        return next(iter(self._remote.knocks), None), self._remote.hosts

    def draw(self, frame: Frame) -> None:
        remote = self._remote
        match remote.phase, remote.connect:
            case Phase.ENDED, _:
                self._say(frame, "No game", remote.ending, way_out="Home")
            case Phase.SEARCHING, _:
                self._draw_hosts(frame)
            case Phase.CONNECTING, Host(hotspot=hotspot):
                self._say(frame, "Starting", "Raising the hotspot." if hotspot else "Opening the game.")
            case Phase.CONNECTING, _ if frame.before(self._began + SLOW):
                self._say(frame, "Connecting", "Finding your match." if remote.token else "")
            case Phase.CONNECTING, _:
                self._say(frame, "No answer yet", "Still trying.\nIs there any signal?")
            case _, Host() if remote.knocks:
                self._draw_knock(frame)
            case _, Host() as host:
                self._draw_invitation(frame, host)
            case Phase.INVITING, _ if self._code:
                frame.centred(" ".join(self._code), 35, (HUGE,))
                frame.centred("They choose Enter a code", 48)
                self._say(frame, "Tell your friend", "")
            case Phase.KNOCKING, _:
                self._say(frame, "Knocking", "Waiting for the host\nto let you in.")
            case _ if self._queued_for and not frame.before(self._began + ALONE):
                self._say(frame, "Waiting", "Nobody yet. Wait here,\nor play the computer.")
            case _:
                self._say(frame, "Waiting", "Looking for\nanother player.")

    def press(self, key: int) -> Next:
        remote, context = self._remote, self.context
        if remote.phase is Phase.ENDED:
            return leave_now(context) if key == WHITE else None
        if remote.knocks:
            if key in (1, 3):
                remote.admit(next(iter(remote.knocks)), welcome=key == 1)
        elif key == WHITE:
            seat_to_lose = remote.bookmark.ticket and not self._code
            return leave_match(context) if seat_to_lose else leave_now(context)
        elif key <= min(len(remote.hosts), HOSTS_LISTED):
            context.matches.go_online(Dial(remote.hosts[key - 1][1]), Knock())
            return Go.MATCH
        elif key == 1 and self._queued_for and context.reached(self._began + ALONE):
            rules = replace(Rules.standard(self._queued_for), home=context.settings.home, away="Computer")
            context.matches.start(rules, computer=Side.AWAY)
            return Go.MATCH
        elif key == 1 and isinstance(remote.connect, Host) and remote.connect.hotspot:
            self._on_wifi_page = not self._on_wifi_page
        return None

    @property
    def _queued_for(self) -> Game | None:
        opening = self._remote.opening
        return opening.game if isinstance(opening, Queue) and self._remote.phase is not Phase.ENDED else None

    @property
    def _code(self) -> str | None:
        return self._remote.seated.code if self._remote.seated else None

    def _say(self, frame: Frame, title: str, text: str, way_out: str = "Cancel") -> None:
        offer = {1: "Computer"} if self._queued_for and not frame.before(self._began + ALONE) else {}
        widgets.heading(frame, title)
        widgets.message(frame, text)
        widgets.choices(frame, offer | {WHITE: way_out})

    def _draw_knock(self, frame: Frame) -> None:
        widgets.heading(frame, "Knock, knock")
        frame.centred(next(iter(self._remote.knocks.values())), 32, TITLES)
        frame.centred("wants to play", 45)
        widgets.choices(frame, {1: "Let them in", 3: "No"})

    def _draw_hosts(self, frame: Frame) -> None:
        hosts = self._remote.hosts[:HOSTS_LISTED]
        widgets.heading(frame, "Who is hosting?")
        widgets.choices(frame, {WHITE: "Cancel"})
        widgets.rows(frame, {key: (name, "") for key, (name, _) in enumerate(hosts, 1)})
        if not hosts:
            widgets.message(frame, "Nobody yet. You must both\nbe on the same Wi-Fi.")

    def _draw_invitation(self, frame: Frame, host: Host) -> None:
        if self._on_wifi_page and host.hotspot:
            name, password = host.hotspot
            code, lines = (
                f"WIFI:T:WPA;S:{name};P:{password};;",
                ("Join the Wi-Fi", name, "password", password),
            )
        else:
            code, address = self._remote.address, self._remote.address.removeprefix("http://")
            split = (
                address.rindex(":") if SMALL.width(address.rpartition(":")[0]) <= 62 else address.rindex(".")
            )
            lines = ("Scan to play", "or open", address[:split], address[split:])
        frame.image.paste(qr_code(code))
        for baseline, line in zip((8, 24, 33, 42), lines, strict=True):
            frame.text(line, baseline, BESIDE_CODE)
        frame.keys = (1, WHITE) if host.hotspot else (WHITE,)
        if host.hotspot:
            frame.text("① Next" if self._on_wifi_page else "① Wi-Fi", 53, BESIDE_CODE)
        frame.text("⑥ Cancel", 63, BESIDE_CODE)
