"""The command line. Each command imports only what it needs, so that the handheld starts quickly."""

import argparse
import gc
import json
import logging
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom
from typing import NoReturn

from pocket_cricket.engine import notation
from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.settings import PanelType

from .board import USUAL_CONFIG, Board
from .errors import UserError
from .input_files import read_match

PROGRAM = "pocket-cricket"
SERVICE_DATA = Path("/var/lib/pocket-cricket")
Command = Callable[[argparse.Namespace], None]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {notation.quote(message, 300)}\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        parser.exit()


def _rng(options: argparse.Namespace) -> Random:
    return SystemRandom() if options.seed is None else Random(options.seed)


def _data(options: argparse.Namespace) -> Path:
    if options.data:
        return Path(options.data)
    from platformdirs import user_data_path

    return user_data_path(PROGRAM)


def _board(options: argparse.Namespace, real: bool) -> Board:
    config = options.config or (USUAL_CONFIG if real and USUAL_CONFIG.exists() else None)
    if config:
        from .config import read_board
    board = read_board(config) if config else Board()
    asked = options.panel and PanelType(options.panel)
    if real or board.panel:
        return replace(board, usual_panel=asked, panel=asked) if asked else board
    # Nobody can hold a key as a simulator starts, so its chip and the saved setting must never disagree.
    from pocket_cricket.store.store import display_settings

    chosen = None if options.action is _drive and not options.data else display_settings(_data(options)).panel
    overruled = asked if asked and chosen and asked is not chosen else None
    return replace(board, usual_panel=asked or chosen or board.usual_panel, panel=overruled)


def _play(options: argparse.Namespace) -> None:
    if options.web or options.open:
        from .mock.web import play_in_a_browser

        play_in_a_browser(
            _board(options, real=False),
            _data(options),
            _rng(options),
            options.host,
            options.port,
            options.open,
        )
        return
    # Read by blessed on import. It would wait five seconds, twice, on a terminal that ignores its queries.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.4")
    from .mock.terminal import play

    play(_board(options, real=False), _data(options), _rng(options), options.words)


def _run(options: argparse.Namespace) -> None:
    gc.disable()  # until the loop runs: all that imports make is there to stay
    from .pi import run

    run(_board(options, real=True), _data(options), _rng(options))


def _drive(options: argparse.Namespace) -> None:
    from .mock.script import drive

    drive(options.file, _board(options, real=False), options.data, _rng(options), options.gif)


def _doctor(options: argparse.Namespace) -> None:
    from .doctor import examine

    data = SERVICE_DATA if not options.data and SERVICE_DATA.exists() else _data(options)
    examine(_board(options, real=True), data, options.wait)


def _score(options: argparse.Namespace) -> None:
    from pocket_cricket.engine import scorecard

    match = read_match(options.file)
    print(json.dumps(scorecard.as_data(match)) if options.json else scorecard.as_text(match))


def _odds(options: argparse.Namespace) -> None:
    match = read_match(options.file)
    if match.rules.solo:
        raise UserError("a single innings has no winner, and so no odds")
    from pocket_cricket.computer.odds import Odds, essence
    from pocket_cricket.computer.solver import solve

    rules = essence(match.rules)
    home = Odds(rules, solve(rules)).chance(match, Side.HOME)
    if options.json:
        print(json.dumps({"home": home, "away": 1 - home}))
    else:
        print(f"{match.rules.home.name} {home:.1%}, {match.rules.away.name} {1 - home:.1%}")


def _history(options: argparse.Namespace) -> None:
    from . import history

    if options.match or options.format or options.output:
        history.export(_data(options), options.match or "last", options.format, options.output)
    else:
        history.list_matches(_data(options))


def _serve(options: argparse.Namespace) -> None:
    from .serve import serve

    serve(_data(options), options.host, options.port, options.name, _rng(options))


def _port(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 6 and int(word) < 1 << 16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(word)


def _output(word: str) -> Path:
    path = Path(word)
    if re.fullmatch(
        r"(matches|rooms|hosted)(\..+)?\.db(-\w+)?", Path(os.path.realpath(path)).name.lower()
    ) or _is_database(path):
        raise argparse.ArgumentTypeError(f"writing to {word} would destroy saved matches; name another file")
    return path


def _is_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(15) == b"SQLite format 3"
    return False


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description="Dice cricket and hand cricket on six buttons.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    saves = _Parser(add_help=False)
    saves.add_argument("--data", type=Path, metavar="DIR", help="where matches and settings are saved")
    build = _Parser(add_help=False, parents=[saves])
    build.add_argument("--config", type=Path, metavar="FILE", help="the builder's TOML file")
    build.add_argument("--panel", choices=list(map(str, PanelType)), type=str.lower, help="the OLED's chip")
    handheld = _Parser(add_help=False, parents=[build])
    handheld.add_argument("--seed", type=int, metavar="N", help="repeatable dice, for tests and bug reports")

    def command(action: Command, about: str, *parents: _Parser) -> argparse.ArgumentParser:
        name = action.__name__.lstrip("_")
        sub = commands.add_parser(name, help=about, description=about, parents=parents)
        sub.set_defaults(action=action)
        return sub

    listener = _Parser(add_help=False)
    listener.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="listen here (default: this machine only)"
    )
    listener.add_argument("--port", type=_port, default=8066, metavar="P", help="default: %(default)s")
    play = command(_play, "the handheld in a terminal (the default)", handheld, listener)
    play.add_argument("--web", action="store_true", help="in a browser instead")
    play.add_argument("--open", action="store_true", help="the same, and open the browser")
    play.add_argument("--words", action="store_true", help="the screen's words, line by line, and no picture")
    command(_run, "the handheld on a Raspberry Pi's pins and panel", handheld)
    drive = command(_drive, "the handheld on mock hardware and a virtual clock, run by a script", handheld)
    drive.add_argument("--gif", type=_output, metavar="FILE", help="film the panel")
    drive.add_argument("file", metavar="FILE", help="the script, or - for standard input")
    doctor = command(_doctor, "check a build, and say how to mend what is wrong", build)
    doctor.add_argument(
        "--wait", type=int, default=10, metavar="SECONDS", help="for each button; 0 skips them"
    )
    written = _Parser(add_help=False)
    written.add_argument("--json", action="store_true", help="print JSON")
    written.add_argument("file", metavar="FILE", help="the match, or - for standard input")
    command(_score, "the scorecard of a match in notation", written)
    command(_odds, "each side's chance from there, with best play", written)
    history = command(_history, "list the saved matches, or export one", saves)
    history.add_argument("match", nargs="?", metavar="MATCH", help="its number, or last")
    history.add_argument(
        "--format", choices=("notation", "text", "png"), help="text, unless FILE ends in .png"
    )
    history.add_argument("--output", type=_output, metavar="FILE", help="instead of standard output")
    serve = command(_serve, "the match server and its page for phones", saves, listener)
    serve.add_argument(
        "--name", action="append", default=[], metavar="HOSTNAME", help="a name that it goes by"
    )
    serve.add_argument("--seed", type=int, metavar="N", help="repeatable dice, for tests")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    options = _parser().parse_args(words)
    logging.basicConfig(format=f"{PROGRAM}: %(message)s")
    try:
        options.action(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough. Point stdout elsewhere, or Python complains again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except UnicodeEncodeError as error:
        print(f"{PROGRAM}: a name cannot be written in {error.encoding}; use a UTF-8 locale", file=sys.stderr)
        return 1
    except (UserError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        )
        print(f"{PROGRAM}: {notation.quote(str(cause), 400)}", file=sys.stderr)
        return 1
    return 0
