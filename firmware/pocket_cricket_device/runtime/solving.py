"""Gets a game solved: from a disposable cache, or by a low-priority child process, which is this module."""

import logging
import mmap
import os
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from pocket_cricket.computer.chances import spreads
from pocket_cricket.computer.odds import STANDARD_GAMES, Axes, Odds
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Rules

KEPT = 4  # besides the standard games
CHECKSUM = 4  # bytes, after the solution

log = logging.getLogger(__name__)


def find_odds(rules: Rules, cache: Path) -> Odds | None:
    """Slow, so keep it off the loop. None if the child fails."""
    path = _path(rules, cache)
    solution = _open(path, rules)
    if solution is None:
        command = [sys.executable, "-P", "-m", __name__, str(path), notation.write(Match(rules))]
        try:
            piped = subprocess.check_output(
                command, stderr=subprocess.PIPE, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
            )
        except (OSError, subprocess.CalledProcessError) as error:
            log.error("the solver failed: %s %s", error, getattr(error, "stderr", ""))
            return None
        solution = memoryview(piped) if piped else _open(path, rules)
    return Odds(rules, solution) if solution else None


def cache_standard_games(cache: Path) -> bool:
    """For the installer, so that a new handheld never has to think. True if they are all in the cache."""
    return all(find_odds(rules, cache) and _path(rules, cache).exists() for rules in STANDARD_GAMES)


def _path(rules: Rules, cache: Path) -> Path:
    # Named for all that the solver is given, so that a change in the engine leaves no stale answer.
    given = repr((rules, Axes.of(rules), spreads(rules), sys.byteorder))
    return cache / f"{rules.game}-{zlib.crc32(given.encode()):08x}.odds"


def _open(path: Path, rules: Rules) -> memoryview | None:
    size, checksum = Axes.of(rules).bytes, 0
    with suppress(OSError), path.open("rb") as file:
        # Read, not mapped, so that checking does not bring the whole of it into our memory.
        for start in range(0, size, 1 << 16):
            checksum = zlib.crc32(file.read(min(1 << 16, size - start)), checksum)
        if file.read() == checksum.to_bytes(CHECKSUM):
            return memoryview(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ))
    return None


def _make_room_for(path: Path) -> None:
    """Delete the oldest solutions beyond those that are kept, but never a standard game's."""
    standard = {_path(rules, path.parent) for rules in STANDARD_GAMES}
    others = sorted(set(path.parent.iterdir()) - standard, key=lambda file: -file.stat().st_mtime)
    for old in others[KEPT if path in standard else KEPT - 1 :]:
        old.unlink()


def _solve_into(path: Path, rules: Rules) -> None:
    os.nice(19)
    from pocket_cricket.computer.solver import solve

    solution = solve(rules).cast("B")
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(exist_ok=True)
        _make_room_for(path)
        with draft.open("wb") as file:
            file.writelines((solution, zlib.crc32(solution).to_bytes(CHECKSUM)))
        draft.replace(path)
    except OSError:
        # A full or read-only disk costs only the cache.
        with suppress(OSError):
            draft.unlink()
        sys.stdout.buffer.write(solution)


if __name__ == "__main__":
    _solve_into(Path(sys.argv[1]), notation.read(sys.argv[2]).rules)
