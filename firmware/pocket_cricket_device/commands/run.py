"""`run`: the handheld on real pins and a real panel."""

import os
import signal
import time
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from ..hardware.board import Board
from ..hardware.pins import find_pins
from ..hardware.wiring import Wiring
from ..runtime.loop import Handheld
from ..runtime.mounts import mount_of
from ..runtime.system import HEARTBEAT, Watchdog, logged_in_remotely, power_off
from ..runtime.worker import ThreadWorker
from . import options as given


def main(options: Namespace) -> None:
    run(given.real_board(options), given.data(options), given.rng(options))


def run(board: Board, data: Path, rng: Random) -> None:
    wiring, watchdog = (
        Wiring(replace(board, hotspot=True), find_pins()),
        Watchdog(os.environ.pop("NOTIFY_SOCKET", None)),
    )
    lasting = mount_of(data).lasting
    handheld = Handheld(
        wiring,
        data,
        ThreadWorker,
        power_off,
        time.monotonic,
        rng,
        lasting,
        logged_in_remotely,
        watchdog.upgrading,
    )
    with closing(handheld):
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: handheld.stop())
        handheld.run(lambda: watchdog.beat(time.monotonic()), HEARTBEAT)
