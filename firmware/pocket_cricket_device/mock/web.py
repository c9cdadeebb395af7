"""`play --web`: the phone's page, in front of the firmware on mock hardware."""

import asyncio
import secrets
import threading
import time
import webbrowser
from contextlib import closing
from pathlib import Path
from random import Random

from websockets.asyncio.server import ServerConnection

from pocket_cricket.common.messages import News
from pocket_cricket.net.discovery import own_address
from pocket_cricket.net.http import HttpServer, Site, is_loopback
from pocket_cricket.net.page_socket import SWITCHING_OFF, PageSocket, write_frame
from pocket_cricket.online.limits import Limits

from ..errors import UserError
from ..hardware.board import Board
from ..runtime.listening import until_stopped, url
from .rig import MockWiring, Rig


class Mirror:
    """Every open page shows the one handheld, and works its keys."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._loop = rig, asyncio.get_running_loop()
        self._pages: set[PageSocket] = set()
        self._frame = ""

    def run(self) -> None:
        handheld = self._rig.handheld

        def stepped() -> None:
            frame = write_frame(self._rig.picture(), handheld.frame)
            self._loop.call_soon_threadsafe(self._show, frame)

        handheld.run(stepped)

    async def serve(self, connection: ServerConnection, address: str) -> None:
        page = PageSocket(connection, Limits(), time.monotonic)
        self._pages.add(page)
        self._rig.handheld.post(News.PANEL_BACK)
        page.show(self._frame)
        try:
            async for press in page.presses():
                self._rig.handheld.post(press)
        finally:
            self._pages.remove(page)
            if not self._pages:
                self._rig.handheld.post(News.PANEL_LOST)  # which pauses the match

    def say_goodbye(self) -> None:
        for page in self._pages:
            page.tell(SWITCHING_OFF)

    def _show(self, frame: str) -> None:
        self._frame = frame
        for page in self._pages:
            page.show(frame)


def play_in_a_browser(board: Board, data: Path, rng: Random, host: str, port: int, open_it: bool) -> None:
    # This page reaches the saves and the settings, so beyond this machine it is by invitation.
    token = "" if is_loopback(host) else secrets.token_urlsafe(16)

    async def main(rig: Rig) -> None:
        mirror = Mirror(rig)
        async with await HttpServer(
            {"/screen": mirror.serve}, Site.SIMULATOR, Limits(connections=16), [host], token
        ).listen(host, port) as server:
            reachable = (own_address() or host) if host in ("0.0.0.0", "::") else host
            address = url(reachable, server.sockets[0].getsockname()[1])
            address = f"{address}/?token={token}" if token else f"{address}/"
            print(f"Play at {address}", flush=True)
            if open_it:  # on a thread, since a text browser does not return
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            running = asyncio.create_task(asyncio.to_thread(mirror.run))
            try:
                await asyncio.wait(
                    (running, asyncio.create_task(until_stopped())), return_when=asyncio.FIRST_COMPLETED
                )
            finally:
                rig.handheld.stop()
                await running
                mirror.say_goodbye()

    with closing(Rig(MockWiring(board), data, rng)) as rig:
        try:
            asyncio.run(main(rig))
        except OSError as error:
            raise UserError(f"cannot listen on {url(host, port)}: {error.strerror}") from None
