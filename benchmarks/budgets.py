"""`make bench`: every budget, beside the baseline. It fails if one is broken. Linux only."""

import math
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from timeit import repeat
from typing import NamedTuple
from unittest.mock import patch

from pocket_cricket.common.settings import PanelType
from pocket_cricket.computer.solver import solve
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.store import database
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.rig import MockWiring, VirtualRig
from pocket_cricket_device.runtime.solving import cache_standard_games

from . import saves
from .subjects import RECORDS

STARTS = 11
EFFORT_MATCHES = 10
FEW, MANY = 100, 30_000  # saved matches


class Line(NamedTuple):
    what: str
    ours: float
    budget: float
    baseline: float | None = None


def child(subject: str, task: str, data: Path | None = None) -> list[float]:
    # A thousand matches would spend minutes syncing a real disk.
    with TemporaryDirectory(dir="/dev/shm" if task == "endurance" else None) as empty:
        command = [sys.executable, "-m", "benchmarks.subjects", subject, task, str(data or empty)]
        output = subprocess.check_output(command, env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock"})
    return [float(word) for word in output.split()]


def start_time(subject: str, data: Path | None = None) -> float:
    began = time.perf_counter()
    return 1000 * (child(subject, "start", data)[0] - began)


def bus_bytes(kind: PanelType, frame: float) -> Iterator[Line]:
    with (
        TemporaryDirectory() as data,
        closing(VirtualRig(MockWiring(Board(usual_panel=kind)), Path(data), Random(1))) as rig,
    ):

        def sent(seconds: float, key: int | None = None) -> int:
            before = rig.bus.bytes_sent
            rig.hold((key,) if key else (), seconds)
            return rig.bus.bytes_sent - before

        still = sent(20)
        for _ in range(2):
            sent(0.05, 1)
            sent(0.1)
        sent(0.05, 3)  # the clock waits for the first roll
        while rig.handheld.frame.countdown != 8:
            sent(0.25)
        tick = max(sent(1) for _ in range(7))
        replies, rolls = [], []
        while (match := rig.handheld.frame.match) and not match.result:
            if keys := rig.handheld.frame.keys:
                is_roll = bool(match.dice_due)
                reply, rest = sent(0.03, keys[-1]), sent(1.4)
                if is_roll:
                    replies.append(reply)
                    rolls.append(reply + rest)
            else:
                sent(0.5)
    yield Line(f"{kind}: a whole roll, median bytes", median(rolls), 2000, 7 * frame)
    yield Line(f"{kind}: first reply, most bytes", max(replies), 160, frame)
    yield Line(f"{kind}: countdown tick, most bytes", tick, 96, frame)
    yield Line(f"{kind}: nothing changed, bytes", still, 0, frame)


@contextmanager
def at_the_keys(seed: int, *keys: int) -> Iterator[VirtualRig]:
    with (
        TemporaryDirectory() as data,
        closing(VirtualRig(MockWiring(Board()), Path(data), Random(seed))) as rig,
    ):
        for key in keys:
            rig.press(key)
            rig.wait(0.5)
        yield rig


def whims(rig: VirtualRig, seed: int) -> Iterator[tuple[Match, int | None]]:
    """Until the result: the match, and an invited key at random, or None while there is none."""
    whim = Random(seed)
    while (match := rig.handheld.frame.match) and not match.result:
        yield match, whim.choice(invited) if (invited := rig.handheld.frame.keys) else None


def effort(*keys: int) -> tuple[float, float, float]:
    """Presses a match; and from the first ball on, presses and dead seconds a ball."""
    presses = in_play = balls = 0
    dead = 0.0
    for seed in range(EFFORT_MATCHES):
        with at_the_keys(seed, *keys) as rig:
            for match, key in whims(rig, seed):
                if key:
                    rig.press(key)
                    rig.wait(0)
                    presses += 1
                    in_play += 1 if match.innings else 0
                else:
                    rig.wait(0.01)
                    dead += 0.01 if match.innings else 0
            assert rig.handheld.frame.match
            balls += sum(innings.balls + innings.extras for innings in rig.handheld.frame.match.innings)
    return presses / EFFORT_MATCHES, in_play / balls, dead / balls


def efforts() -> Iterator[Line]:
    full, quick, hand = effort(1, 1), effort(1, 5, 4, 6, 1), effort(2, 1)
    yield Line("dice cricket: presses a match", full[0], math.inf)
    yield Line("Quick: presses a match", quick[0], math.inf)
    yield Line("Quick: presses a ball", quick[1], 1)
    yield Line("hand cricket: presses a match", hand[0], math.inf)
    yield Line("hand cricket for two: dead seconds a ball", hand[2], 1.8)
    yield Line("dice cricket: processor time of a match, ms", processor_time(1, 1), math.inf)
    yield Line("hand cricket: processor time of a match, ms", processor_time(2, 1), math.inf)


def processor_time(*keys: int) -> float:
    """The median milliseconds for a whole match, at a press every second and a half."""
    times = []
    for seed in range(EFFORT_MATCHES):
        with at_the_keys(seed, *keys) as rig, patch.multiple(rig.bus.chip, data=len, commands=len):
            began = time.thread_time()
            for _, key in whims(rig, seed):
                if key:
                    for closed, seconds in ((True, 0.08), (False, 1.5)):
                        rig.contact(key, closed)
                        rig.run_on(seconds)
                else:
                    rig.run_on(0.3)
            times.append(time.thread_time() - began)
    return 1000 * median(times)


def listing_time(data: str) -> float:
    began = time.perf_counter()
    subprocess.check_output([sys.executable, "-m", "pocket_cricket_device", "history", "--data", data])
    return 1000 * (time.perf_counter() - began)


def first_use(folder: Path) -> list[float]:
    """On a fresh copy, so that every run finds the same match in hand."""
    with TemporaryDirectory() as scratch:
        data = shutil.copytree(folder, Path(scratch, "data"))
        os.sync()
        return [1000 * seconds for seconds in child("firmware", "first-use", data)]


def with_many_saved() -> Iterator[Line]:
    with TemporaryDirectory() as scratch:
        few, many, few_paused, many_paused = (Path(scratch, name) for name in "abcd")
        for folder, count in ((few, FEW), (many, MANY), (few_paused, FEW), (many_paused, MANY)):
            folder.mkdir()
            saves.fill(folder, count, in_hand=folder in (few_paused, many_paused))
            cache_standard_games(folder / "cache")
        subjects = (("baseline", None), ("firmware", few), ("firmware", many))
        starts = [[start_time(*subject) for subject in subjects] for _ in range(STARTS)]
        uses = [(first_use(few_paused), first_use(many_paused)) for _ in range(STARTS)]
        listing = median(listing_time(str(many)) for _ in range(3))
    theirs, ours, crowded = map(median, zip(*starts, strict=True))
    yield Line("start to a menu, median ms", ours, 1.4 * theirs, theirs)
    yield Line("with 30,000 saved (baseline: 100): the start, ms", crowded, 2 * ours, ours)
    for place, what in enumerate(("the first move", *RECORDS.values(), "Players", "the Urn")):
        with_few, with_many = (median(run[which][place] for run in uses) for which in (0, 1))
        yield Line(f"with 30,000 saved: {what}, ms", with_many, 2 * with_few, with_few)
    yield Line("listing 30,000 with history, ms", listing, 3000)
    yield from upgrades(ours)


def upgrades(usual_start: float) -> Iterator[Line]:
    """Each run has a fresh copy. Only the last format is held to a time, so only it is run three times."""
    with TemporaryDirectory() as scratch:

        def upgraded(original: Path) -> tuple[float, float, float]:
            shutil.rmtree(data := Path(scratch, "data"), ignore_errors=True)
            shutil.copytree(original, data)
            os.sync()
            began = time.perf_counter()
            picture, home, memory = child("firmware", "upgrade", data)
            return 1000 * (picture - began), home - began, memory / 1024

        for version in database.OLDER_VERSIONS:
            (folder := Path(scratch, str(version))).mkdir()
            saves.fill_as_format(folder, version, MANY)
            is_last = version == database.VERSION - 1
            picture, home, memory = map(
                median, zip(*(upgraded(folder) for _ in range(3 if is_last else 1)), strict=True)
            )
            what = f"upgrading 30,000 from format {version}:"
            yield Line(
                f"{what} a picture, ms", picture, 2 * usual_start if is_last else math.inf, usual_start
            )
            yield Line(f"{what} Home, s", home, 10 if is_last else math.inf)
            yield Line(f"{what} peak memory, MB", memory, 70)
        move, seconds, memory = child("firmware", "recount", Path(scratch, "data"))
        usual_move, _, _ = child("firmware", "recount")
    yield Line(
        "recounting them: a roll (baseline: no saves), ms", 1000 * move, 2000 * usual_move, 1000 * usual_move
    )
    yield Line("recounting them: until Records has figures, s", seconds, math.inf)
    yield Line("recounting them: peak memory, MB", memory / 1024, 70)


def lines() -> Iterator[Line]:
    memory, frame = child("baseline", "memory")
    for kind in PanelType:
        yield from bus_bytes(kind, frame)
    yield from efforts()
    ours, theirs = (1000 * quantiles(child(s, "latency"), n=100)[98] for s in ("firmware", "baseline"))
    yield Line("key edge to first byte, 99th percentile ms", ours, 5, theirs)
    yield from with_many_saved()
    yield Line(
        "peak memory in a match, MB",
        child("firmware", "memory")[0] / 1024,
        1.5 * memory / 1024,
        memory / 1024,
    )
    for text, budget in (
        ("hand", 300),
        ("hand noball=20", 2000),
        ("hand overs=20 wickets=10 noball=20", 2000),
        ("hand overs=none wickets=10 noball=20", 2000),
        ("dice", 2000),
        ("dice rules=tactical overs=20", 2000),
    ):
        times = repeat(partial(solve, notation.read(text).rules), number=1, repeat=3)
        yield Line(f"solving {text}, ms", 1000 * median(times), budget)
    (wakes, sent), (their_wakes, _) = child("firmware", "asleep"), child("baseline", "asleep")
    yield Line("asleep: wake-ups a second, mock pins", wakes, 60, their_wakes)
    yield Line("asleep: bytes", sent, 0)
    early, late = child("firmware", "endurance")
    yield Line("memory after 1,000 matches, MB (budget: after 100, +1%)", late / 1024, 1.01 * early / 1024)


def main() -> int:
    broken = 0
    print(f"{'':62}{'ours':>9}{'budget':>9}{'baseline':>10}")
    for what, ours, budget, baseline in lines():
        broken += ours > budget
        beside = "" if baseline is None else f"{baseline:.1f}"
        print(f"{what:62}{ours:9.2f}{budget:9.1f}{beside:>10}{'  OVER' if ours > budget else ''}", flush=True)
    return min(broken, 1)


if __name__ == "__main__":
    sys.exit(main())
