"""`drive`: the handheld on mock hardware and a virtual clock, run by a script."""

from argparse import Namespace

from ..mock.script import drive
from .options import mock_board, rng


def main(options: Namespace) -> None:
    drive(options.file, mock_board(options, options.data), options.data, rng(options), options.gif)
