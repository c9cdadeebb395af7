"""`serve`: the match server."""

import gc
import resource
import time
from argparse import Namespace
from contextlib import suppress
from functools import partial

import uvloop

from pocket_cricket.net.server import ServerConfig, serving
from pocket_cricket.online.limits import Limits
from pocket_cricket.store.rooms import Unusable

from ..errors import UserError
from ..runtime.listening import until_stopped, url
from ..runtime.solving import find_odds
from . import options as given


def main(options: Namespace) -> None:
    data, host, port = given.data(options), options.host, options.port

    async def serve() -> None:
        config = ServerConfig(
            data / "rooms.db", partial(find_odds, cache=data / "cache"), given.rng(options), time.monotonic
        )
        async with serving(config, host, port, [host, *options.name]) as served:
            print(f"Serving on {url(host, served.port)}", flush=True)
            await until_stopped()

    # A collection stops every match. So take the middle generation in small, frequent steps, and take the
    # oldest, which needs up to a tenth of a second, seldom.
    gc.set_threshold(700, 3, 520)
    # The usual allowance of 1,024 files is a fifth of the connections that we take.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * Limits().connections)), hard))
    try:
        uvloop.run(serve())
    except Unusable as error:
        raise UserError(str(error)) from None
    except OSError as error:
        raise UserError(f"cannot listen on {url(host, port)}: {error.strerror}") from None
