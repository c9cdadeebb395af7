"""`serve`: the match server."""

import asyncio
import gc
import resource
import signal
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from pocket_cricket.net.server import ServerConfig, serving
from pocket_cricket.online.limits import Limits
from pocket_cricket.store.rooms import Unusable

from .errors import UserError
from .solving import find_odds


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def until_stopped() -> None:
    stopped = asyncio.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
    await stopped.wait()


def serve(data: Path, host: str, port: int, names: Collection[str], rng: Random) -> None:
    async def main() -> None:
        config = ServerConfig(
            data / "rooms.db", partial(find_odds, cache=data / "cache"), rng, time.monotonic
        )
        async with serving(config, host, port, [host, *names]) as served:
            print(f"Serving on {url(host, served.port)}", flush=True)
            await until_stopped()

    # A full collection stops every match for a tenth of a second. Have one seldom, not every few seconds.
    gc.set_threshold(700, 5, 400)
    # The usual allowance of 1,024 files is a fifth of the connections that we take.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * Limits().connections)), hard))
    try:
        asyncio.run(main())
    except Unusable as error:
        raise UserError(str(error)) from None
    except OSError as error:
        raise UserError(f"cannot listen on {url(host, port)}: {error.strerror}") from None
