import gc
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock

import pytest
from gpiozero.pins.pi import PiBoardInfo
from hypothesis import HealthCheck, settings
from websockets.sync.client import connect

import disk  # noqa: F401 (it must be in place before any file is opened)
from player import IN_MEMORY, Player, odds_for
from pocket_cricket.common.settings import PanelType
from pocket_cricket_device.runtime import network, solving
from sockets import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Each mock handheld would otherwise work out the same table of pins.
PiBoardInfo.from_revision = staticmethod(cache(PiBoardInfo.from_revision))


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="write the gallery's pictures anew")


def pytest_collection_finish():
    gc.freeze()  # so that no collection, here or in a forked child, walks all that was imported
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def put_away():
    yield
    for player in Player.everyone.copy():
        player.put_away()


@pytest.fixture(autouse=True)
def solve_each_game_once(monkeypatch, request):
    """A child process for every player would take minutes. test_solving.py has the real thing."""
    if request.module.__name__ != "test_solving":
        monkeypatch.setattr(solving, "find_odds", lambda rules, cache: odds_for(rules))


@pytest.fixture(autouse=True)
def stay_off_the_network(monkeypatch):
    """Random presses reach Nearby too. A test that wants a network brings its own."""
    monkeypatch.setattr(network, "start_client", lambda *_: Mock())


@pytest.fixture
def scratch():
    with TemporaryDirectory(dir=IN_MEMORY) as folder:
        yield Path(folder)
        for player in Player.everyone.copy():
            player.put_away()


@pytest.fixture
def player(request):
    """A module that is about the panel sets `WITH_GLASS`."""
    return Player(PanelType.SH1106 if hasattr(request.module, "WITH_GLASS") else None)


@pytest.fixture(params=list(PanelType))
def panel(request):
    return request.param


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(stack, tmp_path):
    return lambda **options: stack.enter_context(closing(Server(tmp_path, **options))).url


@pytest.fixture
def dial(stack):
    return lambda url, path="/v1", **options: stack.enter_context(
        connect("ws" + url[4:] + path, proxy=None, **options)
    )


@pytest.fixture
def serve(stack, tmp_path):
    def serve(**options):
        time = [0.0]
        server = stack.enter_context(closing(Server(tmp_path, lambda: time[0], **options)))

        def wait(seconds):
            time[0] += seconds
            server.ring()

        server.wait = wait
        return server

    return serve
