"""SIGKILL at every write, sync and rename in turn, and then a look at what the next start finds."""

import itertools
import os
import pickle
import shutil
import signal
import sys
from contextlib import closing

import pytest

from disk import DISK, read_only
from ground import Ground
from player import FIXTURES, Player, everything_in, fail_if_mended, named, odds_for
from pocket_cricket.common.settings import PanelType
from pocket_cricket.engine import notation
from pocket_cricket.engine.rules import Game, Rules
from pocket_cricket.store import queries
from pocket_cricket.store.reader import left_behind
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket_device.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")


def killed_at_each_step(folder, act):
    """Yields a folder for each kill, with the last thing that `act` reported, and then one for no kill."""
    for game in Game:
        odds_for(Rules.standard(game))  # or each child would solve it
    for fatal in itertools.count():
        data = shutil.copytree(folder, folder.with_name(f"killed-{fatal}"))
        report = data / "report"
        if (child := os.fork()) == 0:
            try:
                act(data, lambda: arm(fatal), lambda seen: report.write_bytes(pickle.dumps(seen)))  # noqa: B023
                os._exit(0)
            finally:
                os._exit(1)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, -signal.SIGKILL)
        yield data, pickle.loads(report.read_bytes()) if report.exists() else None
        if code == 0:
            assert fatal >= 10, "a commit has more steps than that"
            return


def arm(fatal):
    steps = itertools.count()

    def step(*_):
        if next(steps) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    real_sync = os.fsync
    os.fsync = lambda descriptor: step() or real_sync(descriptor)
    sys.addaudithook(lambda event, _: step() if event in ("os.rename", "os.remove", "os.link") else None)
    DISK.before = step


@pytest.fixture
def folder(scratch):
    """Saves with both sides named, another panel and Flip, and a match on its last ball."""
    player = Player(data=scratch / "data").unchecked()
    settings = player.settings
    settings.home, settings.away, settings.panel, settings.flip = (
        named("Mum"),
        named("Dad"),
        PanelType.SSD1306,
        True,
    )
    settings.lengths[Mode.HAND] = (1, 1)
    player.sit("dice wickets=1 K6 K1 bat R2 A3 R1").put_away()
    return player.data


def start_again(data):
    player = Player(data=data).unchecked().after(1)
    assert "SAV" not in player.text.upper()
    assert not list(data.glob("*damaged*"))
    return player


def test_a_move_and_a_result(folder):
    def act(data, arm, report):
        player = Player(data=data).unchecked().after(1).choose("Resume").after(1)
        player.after_step = lambda: report(player.moves)
        arm()
        player.roll("R2", "C5", "W2")

    settings, outcomes = everything_in(folder).settings, set()
    for data, shown in killed_at_each_step(folder, act):
        again = start_again(data)
        assert again.moves.startswith(shown or "K6")
        assert again.settings == settings
        assert sum(map(sum, again.records().rivalries.values())) == bool(again.match.result)
        outcomes.add(again.moves.split()[-1])
        again.put_away()
    assert outcomes == {"R1", "R2", "C5", "W2"}


def test_history_reads_what_a_kill_left(folder, capsys):
    def act(data, arm, report):
        player = Player(data=data).unchecked().after(1).choose("Resume").after(1)
        arm()
        player.roll("R2")

    hot_journals = 0
    for data, _ in killed_at_each_step(folder, act):
        hot_journals += (data / "matches.db-journal").stat().st_size > 0
        assert main(["history", "--data", str(data)]) == 0
        assert "Roos need 7 runs" in capsys.readouterr().out
    assert hot_journals


def test_a_setting(folder):
    def act(data, arm, report):
        player = Player(data=data).unchecked().after(1).choose("Options", "Settings")
        arm()
        player.choose("Sound")
        report("shown")

    expected = everything_in(folder).settings
    for data, shown in killed_at_each_step(folder, act):
        again = start_again(data)
        expected.sound = bool(shown) or again.settings.sound
        assert again.settings == expected
        again.put_away()


def test_an_online_result_is_filed_once_under_the_number_on_its_ticket(scratch):
    ground = Ground(one := Player(data=scratch / "data"), Player())
    one.settings.lengths[Mode.HAND] = (1, 1)
    ground.meet("Private", "Hand").play(lambda match: match.at_break).wait(3)
    before = shutil.copytree(one.data, scratch / "before")
    saves, real_save = [], one.handheld._store.save
    one.handheld._store.save = lambda changes: saves.append(changes) or real_save(changes)
    ground.play().wait(3)

    def act(data, arm, report):
        store = Player(data=data).unchecked().handheld._store
        arm()
        for changes in saves:
            store.save(changes)

    outcomes = set()
    for data, _ in killed_at_each_step(before, act):
        with closing(Store(data)) as reader:
            stored = reader.ask(left_behind)
            (match,) = reader.ask(queries.summaries)
            assert stored.ticket.match_id == match.id
            outcomes.add(bool(match.result))
    assert outcomes == {False, True}


def just_start(data, arm, report):
    arm()
    store = Store(data, print)
    store.load()
    store.save([])


@pytest.mark.parametrize("version", [2, 4])
def test_an_upgrade(scratch, version):
    (folder := scratch / "data").mkdir()
    original = FIXTURES / f"version-{version}.db"
    shutil.copy(original, folder / "matches.db")
    expected = everything_in(folder)
    for data, _ in killed_at_each_step(folder, just_start):
        with closing(Store(data, fail_if_mended)) as store:
            store.load()
            assert store.save([]) is None
        assert everything_in(data) == expected
        assert (data / f"matches.format-{version}.db").read_bytes() == original.read_bytes()


def test_a_first_start(scratch):
    (folder := scratch / "data").mkdir()
    for data, _ in killed_at_each_step(folder, just_start):
        assert start_again(data).sit("dice K6").restart().moves == "K6"


def test_a_repair(folder):
    expected, file = everything_in(folder), folder / "matches.db"
    file.write_bytes(damaged := file.read_bytes().replace(b"R2 A3", b"R2 A1"))
    for data, _ in killed_at_each_step(folder, just_start):
        again = Player(data=data).unchecked().after(1)
        assert notation.write(again.match).endswith("R2 A3 R1")
        again.put_away()
        assert everything_in(data) == expected
        assert (data / "matches.damaged-1.db").read_bytes() == damaged


def test_a_new_file_is_on_the_disk_before_it_takes_the_old_ones_place(scratch, monkeypatch):
    shutil.copy(FIXTURES / "version-2.db", scratch / "matches.db")
    steps, rename = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda file: steps.append(os.fstat(file).st_ino))
    monkeypatch.setattr(os, "replace", lambda old, new: steps.append("rename") or rename(old, new))
    Player(data=scratch).unchecked().after(1)
    assert steps[:3] == [(scratch / "matches.db").stat().st_ino, "rename", scratch.stat().st_ino]


def test_a_kill_and_then_a_read_only_disk_costs_nothing(folder, monkeypatch):
    def act(data, arm, report):
        player = Player(data=data).unchecked().after(1).choose("Resume").after(1)
        arm()
        player.roll("R2")

    settings = everything_in(folder).settings
    for data, _ in killed_at_each_step(folder, act):
        (data / "matches.copy.db").unlink()
        with read_only(data, monkeypatch):
            again = Player(data=data).unchecked().after(1)
            assert again.settings == settings
            assert again.moves.startswith("K6 K1 bat R2 A3 R1")
        again.sit("dice K6").after(11).put_away()
        assert len(everything_in(data).matches) == 2
        assert not list(data.glob("*damaged*"))
