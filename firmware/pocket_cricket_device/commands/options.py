"""What the options that several commands share stand for."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom

from pocket_cricket.common.settings import PanelType

from .. import PROGRAM
from ..hardware.board import USUAL_CONFIG, Board


def rng(options: Namespace) -> Random:
    return SystemRandom() if options.seed is None else Random(options.seed)


def data(options: Namespace) -> Path:
    if options.data:
        return Path(options.data)
    from platformdirs import user_data_path  # here, since the installed handheld names its folder

    return user_data_path(PROGRAM)


def real_board(options: Namespace) -> Board:
    return _with_panel(_board(options.config or (USUAL_CONFIG if USUAL_CONFIG.exists() else None)), options)


def mock_board(options: Namespace, saves: Path | None) -> Board:
    """Nobody can hold a key as a simulator starts, so its chip and the saved setting must never disagree."""
    from pocket_cricket.store.store import display_settings

    board = _board(options.config)
    if board.panel:
        return _with_panel(board, options)
    asked, chosen = options.panel and PanelType(options.panel), saves and display_settings(saves).panel
    overruled = asked if asked and chosen and asked is not chosen else None
    return replace(board, usual_panel=asked or chosen or board.usual_panel, panel=overruled)


def _board(config: Path | None) -> Board:
    if config is None:
        return Board()
    from ..hardware.config import read_board  # here, since most handhelds have no such file

    return read_board(config)


def _with_panel(board: Board, options: Namespace) -> Board:
    asked = options.panel and PanelType(options.panel)
    return replace(board, usual_panel=asked, panel=asked) if asked else board
