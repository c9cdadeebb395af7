"""`play`: the handheld on mock hardware, in a terminal or a browser."""

import os
from argparse import Namespace

from .options import data, mock_board, rng


def main(options: Namespace) -> None:
    board = mock_board(options, saves := data(options))
    if options.web or options.open:
        from ..mock.web import play_in_a_browser

        play_in_a_browser(board, saves, rng(options), options.host, options.port, options.open)
        return
    # Read by blessed on import. It would wait five seconds, twice, on a terminal that ignores its queries.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.4")
    from ..mock.terminal import play

    play(board, saves, rng(options), options.words)
