"""Builds the handheld's network client. It is imported only when somebody first goes online."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from pocket_cricket.common.messages import NetEvent
from pocket_cricket.net.client import LocalNetwork, NetworkClient
from pocket_cricket.net.server import ServerConfig

from . import hotspot, solving


def start_client(
    post: Callable[[NetEvent], None], data: Path, rng: Random, clock: Callable[[], float]
) -> NetworkClient:
    config = ServerConfig(data / "hosted.db", partial(solving.find_odds, cache=data / "cache"), rng, clock)
    return NetworkClient(post, config, LocalNetwork(hotspot.raise_hotspot, hotspot.drop_hotspot))
