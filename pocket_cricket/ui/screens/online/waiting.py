"""Everything between asking for an online game and its toss. The app moves on when a seat comes."""

from dataclasses import replace
from functools import lru_cache

import segno
from PIL import Image

from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.fonts import HUGE, SMALL, TITLES
from pocket_cricket.ui.draw.frame import HEIGHT, Frame
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import Dial, Host, Search
from pocket_cricket.ui.screens.base import Hub, Screen
from pocket_cricket.ui.screens.device import leave_match
from pocket_cricket.ui.screens.play.games import screen_for

ALONE = 15.0
SLOW = 5.0
SETTLED = 0.7  # a line that has only just appeared is not what a press was meant for
BESIDE_CODE = HEIGHT + 2


def knock(context: Context, home: Hub, server: str) -> Screen:
    context.go_online(Dial(server), type="knock")
    return Waiting(context, home)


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
    def __init__(self, context: Context, home: Hub, queued_for: Game | None = None) -> None:
        super().__init__(context)
        assert context.link is not None
        self._home, self._link, self._queued_for = home, context.link, queued_for
        self._began = self._listed_at = context.now
        self._listed: object = None
        self._on_wifi_page = isinstance(self._link.connect, Host) and bool(self._link.connect.hotspot)

    def update(self) -> Screen | None:
        listed = (next(iter(self._link.knocks), None), self._link.hosts)
        if listed != self._listed:
            self._listed, self._listed_at = listed, self.context.now
        # A stranger should not be paired with a pocket.
        return self._go_home() if self._queued_for and self.context.standby.locked else None

    def draw(self, frame: Frame) -> None:
        link = self._link
        keys = {WHITE: "Cancel"}
        if link.ending:
            title, text, keys = "No game", link.ending, {WHITE: "Home"}
        elif isinstance(link.connect, Search):
            self._draw_hosts(frame)
            return
        elif not link.up:
            title, text = self._connecting(frame)
        elif link.knocks:
            widgets.heading(frame, "Knock, knock")
            frame.centred(next(iter(link.knocks.values())), 32, TITLES)
            frame.centred("wants to play", 45)
            widgets.choices(
                frame, {1: "Let them in", 3: "No"}, alive=not frame.before(self._listed_at + SETTLED)
            )
            return
        elif isinstance(link.connect, Host):
            self._draw_invitation(frame, link.connect)
            return
        elif link.code:
            title, text = "Tell your friend", ""
            frame.centred(" ".join(link.code), 35, (HUGE,))
            frame.centred("They choose Enter a code", 48)
        elif link.knocked:
            title, text = "Knocking", "Waiting for the host\nto let you in."
        else:
            title, text = "Waiting", "Looking for\nanother player."
        if self._queued_for and not link.ending and not frame.before(self._began + ALONE):
            text, keys = (
                "Nobody yet. Wait here,\nor play the computer." if link.up else text,
                {1: "Computer"} | keys,
            )
        widgets.heading(frame, title)
        widgets.message(frame, text)
        widgets.choices(frame, keys)

    def press(self, key: int) -> Screen | None:
        link, context = self._link, self.context
        settled = context.reached(self._listed_at + SETTLED)
        if link.knocks:
            if key in (1, 3) and settled:
                link.admit(next(iter(link.knocks)), welcome=key == 1)
        elif key == WHITE:
            return (
                leave_match(context, self, self._home) if link.ticket and not link.code else self._go_home()
            )
        elif link.ending:
            return None
        elif key <= len(link.hosts[:3]) and settled:
            return knock(context, self._home, link.hosts[key - 1][1])
        elif key == 1 and self._queued_for and context.reached(self._began + ALONE):
            context.leave()
            rules = replace(Rules.standard(self._queued_for), home=context.settings.home, away="Computer")
            return screen_for(context, context.start(rules, Side.AWAY, real_dice=False), self._home)
        elif key == 1 and isinstance(link.connect, Host) and link.connect.hotspot:
            self._on_wifi_page ^= True
        return None

    def _go_home(self) -> Screen:
        self.context.leave()
        return self._home

    def _connecting(self, frame: Frame) -> tuple[str, str]:
        link = self._link
        if isinstance(link.connect, Host):
            return "Starting", "Raising the hotspot." if link.connect.hotspot else "Opening the game."
        if frame.before(self._began + SLOW):
            return "Connecting", "Finding your match." if link.token else ""
        return "No answer yet", "Still trying.\nIs there any signal?"

    def _draw_hosts(self, frame: Frame) -> None:
        hosts = self._link.hosts[:3]
        widgets.heading(frame, "Who is hosting?")
        widgets.choices(frame, {WHITE: "Cancel"})
        widgets.rows(frame, {key: (name, "") for key, (name, _) in enumerate(hosts, 1)})
        if frame.before(self._listed_at + SETTLED):
            frame.keys = (WHITE,)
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
            code, address = self._link.address, self._link.address.removeprefix("http://")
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
