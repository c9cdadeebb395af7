"""The command line. Each command imports only what it needs, so that the handheld starts quickly."""

import argparse
import gc
import logging
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from pocket_cricket.engine.names import quote

from . import PROGRAM
from .errors import UserError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {quote(message, 300)}\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        parser.exit()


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


def _saves(parser: _Parser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="where matches and settings are saved")


def _build(parser: _Parser) -> None:
    from pocket_cricket.common.settings import PanelType  # here, so that `run` has stopped the collector

    _saves(parser)
    parser.add_argument("--config", type=Path, metavar="FILE", help="the builder's TOML file")
    parser.add_argument("--panel", choices=list(map(str, PanelType)), type=str.lower, help="the OLED's chip")


def _handheld(parser: _Parser) -> None:
    _build(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="repeatable dice, for tests and bug reports")


def _listener(parser: _Parser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="listen here (default: this machine only)"
    )
    parser.add_argument("--port", type=_port, default=8066, metavar="P", help="default: %(default)s")


def _play(parser: _Parser) -> None:
    _handheld(parser)
    _listener(parser)
    parser.add_argument("--web", action="store_true", help="in a browser instead")
    parser.add_argument("--open", action="store_true", help="the same, and open the browser")
    parser.add_argument(
        "--words", action="store_true", help="the screen's words, line by line, and no picture"
    )


def _drive(parser: _Parser) -> None:
    _handheld(parser)
    parser.add_argument("--gif", type=_output, metavar="FILE", help="film the panel")
    parser.add_argument("file", metavar="FILE", help="the script, or - for standard input")


def _doctor(parser: _Parser) -> None:
    _build(parser)
    parser.add_argument(
        "--wait", type=int, default=10, metavar="SECONDS", help="for each button; 0 skips them"
    )


def _written_match(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("file", metavar="FILE", help="the match, or - for standard input")


def _history(parser: _Parser) -> None:
    _saves(parser)
    parser.add_argument("match", nargs="?", metavar="MATCH", help="its number, or last")
    parser.add_argument(
        "--format", choices=("notation", "text", "png"), help="text, unless FILE ends in .png"
    )
    parser.add_argument("--output", type=_output, metavar="FILE", help="instead of standard output")


def _serve(parser: _Parser) -> None:
    _saves(parser)
    _listener(parser)
    parser.add_argument(
        "--name", action="append", default=[], metavar="HOSTNAME", help="a name that it goes by"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeatable dice, for tests")


# Each has a module in commands/, a line of help, and a function that adds its options.
COMMANDS = {
    "play": ("the handheld in a terminal (the default)", _play),
    "run": ("the handheld on a Raspberry Pi's pins and panel", _handheld),
    "drive": ("the handheld on mock hardware and a virtual clock, run by a script", _drive),
    "doctor": ("check a build, and say how to mend what is wrong", _doctor),
    "score": ("the scorecard of a match in notation", _written_match),
    "odds": ("each side's chance from there, with best play", _written_match),
    "history": ("list the saved matches, or export one", _history),
    "serve": ("the match server and its page for phones", _serve),
}


def _parser(first_word: str) -> _Parser:
    """A parser for the command that is named, or else for all of them, which takes longer to build."""
    parser = _Parser(prog=PROGRAM, description="Dice cricket and hand cricket on six buttons.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        about, add_options = COMMANDS[name]
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(command=name)
        add_options(command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    if words[0] == "run":
        gc.disable()  # until the loop runs: all that imports make is there to stay
    options = _parser(words[0]).parse_args(words)
    logging.basicConfig(format=f"{PROGRAM}: %(message)s")
    try:
        import_module(f".commands.{options.command}", __package__).main(options)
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
        print(f"{PROGRAM}: {quote(str(cause), 400)}", file=sys.stderr)
        return 1
    return 0
