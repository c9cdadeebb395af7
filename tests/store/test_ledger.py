"""The store's cache of the records: when it is trusted, and how it is made again."""

import errno
import json
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import pytest

from ground import Ground
from player import Player, everything_in, rivalries, sheet_of, sql
from pocket_cricket.records import ledger
from pocket_cricket.store import database, queries, spare
from pocket_cricket.store import sheets as sheet_rows
from pocket_cricket.store.database import RowKind
from pocket_cricket.store.reader import Reader
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket_device.cli import main
from pocket_cricket_device.mock.rig import VirtualWorker

WON = "dice wickets=1 K6 K1 bat R2 A3 R1 R1"


@pytest.fixture
def six(scratch):
    """Saves of six wins for the Lions."""
    with closing(Store(scratch)) as store:
        store.load()
        store.save([replace(sheet_of(WON), id=number) for number in range(1, 7)])
        while store.check_some():
            pass
    return scratch


def edit(data, number, change):
    """Change a match's row, and its checksum with it."""
    ((text,),) = sql(data, f"SELECT value FROM matches WHERE name = {number}")
    with closing(database.connect(data / "matches.db")) as db:
        database.write(db, [((RowKind.MATCHES, number), change(text))])


def tally(player):
    return rivalries(player.records())["lions", "roos", "dice"]


def test_a_start_has_the_records_without_replaying_a_match(six, monkeypatch):
    monkeypatch.setattr(queries, "read_match", pytest.fail)
    monkeypatch.setattr(Store, "check_some", lambda store: False)
    assert rivalries(Player(data=six).after(0).context.records) == {("lions", "roos", "dice"): (6, 0, 0)}


def test_an_online_win_is_counted_once_when_the_saves_open_late(player, monkeypatch):
    player.settings.lengths[Mode.HAND] = (1, 1)
    ground = Ground(player, Player()).meet("Private", "Hand").play().wait(3)
    counted = player.records().rivalries
    with monkeypatch.context() as failing:
        failing.setattr(database, "connect", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        again = ground.restart_handheld(0).sit(WON)
    ground.wait(12)
    assert again.view.presence
    assert counted.items() < again.records().rivalries.items()


def test_a_match_that_a_repair_loses_is_no_longer_counted(six):
    (six / "matches.copy.db").unlink()
    sql(six, "UPDATE matches SET checksum = 0 WHERE name = 2")
    player = Player(data=six).after(1)
    assert ("1 match was lost." in player.frame.words, tally(player), tally(player.restart())) == (
        True,
        (5, 0, 0),
        (5, 0, 0),
    )


@pytest.mark.parametrize("statement", ["DELETE FROM notes WHERE name = 'ledger'", "SELECT 1"])
def test_an_edited_match_is_counted_again_whether_or_not_the_ledger_is_deleted(six, capsys, statement):
    edit(six, 2, lambda text: text.replace("bat", "bowl"))
    sql(six, statement)
    main(["history", "--data", str(six)])
    assert capsys.readouterr().out.count("Roos win") == 1
    assert tally(Player(data=six).after(1)) == (5, 1, 0)


def test_new_counting_rules_recount_by_themselves_behind_play(six, monkeypatch):
    monkeypatch.setattr(ledger, "COUNTING_RULES", ledger.COUNTING_RULES + 1)
    monkeypatch.setattr(queries, "read_match", replayed := Mock(wraps=queries.read_match))
    monkeypatch.setattr(VirtualWorker, "delay", 1)
    player = Player(data=six)
    assert (replayed.call_count, "POCKET CRICKET" in player.frame.words) == (0, True)
    player.sit("dice wickets=1 K6 K1 bat R1").roll("R1").choose("Home")
    assert "Counting your matches." in player.choose("More", "Records", "Head to head").frame.words
    assert "6 wins" in player.after(20).frame.words
    assert (replayed.call_count, tally(player)) == (6, (6, 0, 1))


def test_a_result_that_is_taken_back_during_a_recount_is_not_counted(six):
    told = []
    with closing(Store(six, told.append)) as store:
        store.load()
        store.save([latest := replace(sheet_of(WON), id=7)])
        for _ in range(3):
            store.check_some()
        store.save([latest.back_to(latest.undo_point)])
        while store.check_some():
            pass
    assert (list(told[-1].figures.records.rivalries.values()), told[-1].figures.records.left) == (
        [(6, 0, 0)],
        {"dice": 7},
    )


def without_a_field(text):
    return json.dumps({key: value for key, value in json.loads(text).items() if key != "guessed"})


def test_a_match_that_cannot_be_read_is_reported_as_damage_and_its_file_kept(six, capsys, caplog):
    (six / "matches.copy.db").unlink()
    for number in (2, 6):
        edit(six, number, without_a_field)
    damaged = (six / "matches.db").read_bytes()
    main(["history", "--data", str(six)])
    assert len(capsys.readouterr().out.splitlines()) == 4
    assert "match 6 cannot be read: KeyError('guessed')); matches lost: 2" in caplog.text
    player = Player(data=six).after(1)
    assert ("2 matches were lost." in player.frame.words, tally(player)) == (True, (4, 0, 0))
    assert (six / "matches.damaged-1.db").read_bytes() == damaged


def test_the_spare_makes_good_a_match_that_cannot_be_read(six):
    expected = everything_in(six)
    edit(six, 2, without_a_field)
    assert "SAVES MENDED" in Player(data=six).after(1).text
    assert everything_in(six) == expected


def test_a_missing_file_is_logged_as_missing(six, caplog):
    (six / "matches.db").unlink()
    Player(data=six)
    assert caplog.messages == [f"{six / 'matches.db'} is missing, so its spare is used; matches lost: none"]


def test_a_match_that_is_found_unreadable_in_records_is_looked_for_in_steps_and_reported(six, monkeypatch):
    player, read = Player(data=six).after(1), sheet_rows.sheet_from
    monkeypatch.setattr(queries, "sheet_from", lambda fields: read(fields if fields["id"] < 5 else {}))
    assert "2 matches were lost." in player.choose("More", "Records", "Matches").after(1).frame.words
    assert tally(player) == (4, 0, 0)


def test_a_count_that_meets_a_passing_fault_is_tried_again(six, monkeypatch):
    sql(six, "DELETE FROM notes WHERE name = 'ledger'")
    player = Player(data=six)
    with monkeypatch.context() as failing:
        failing.setattr(Reader, "scan", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        assert player.after(1).context.records is None
    assert tally(player.after(10)) == (6, 0, 0)


def test_summaries_are_not_written_to_a_disk_that_is_nearly_full(six, monkeypatch):
    sql(six, "DELETE FROM summaries")
    monkeypatch.setattr(spare, "ROOM_TO_PLAY", 10**18)
    player = Player(data=six).after(1).sit(WON)
    assert (tally(player), sql(six, "SELECT name FROM summaries")) == ((7, 0, 0), [(7,)])


def test_the_tie_in_hand_still_offers_its_super_over_while_the_matches_are_counted(player, monkeypatch):
    player.sit("dice wickets=1 K6 K1 bat R1 R1")
    sql(player.data, "DELETE FROM notes WHERE name = 'ledger'")
    monkeypatch.setattr(VirtualWorker, "delay", 60)
    again = player.restart().ready()
    assert (again.context.records, "5 Super over" in again.frame.words) == (None, True)


def test_a_ball_in_the_middle_of_a_match_writes_only_that_match_and_tells_nothing(six, monkeypatch):
    told, written = [], []
    with closing(Store(six, told.append)) as store:
        store.load()
        store.save([replace(sheet_of("dice K6"), id=7)])
        told.clear()
        monkeypatch.setattr(database, "write", lambda db, rows: written.extend(key for key, _ in rows))
        store.save([replace(sheet_of("dice K6 K1"), id=7)])
    assert (set(written), told) == ({(RowKind.MATCHES, 7)}, [])


def test_a_start_in_the_middle_of_a_match_has_the_records_without_a_recount(six, monkeypatch):
    player = Player(data=six).sit("dice K6 K1 bat R2")
    monkeypatch.setattr(Store, "check_some", lambda store: False)
    records = player.restart().context.records
    assert (rivalries(records), records.left) == ({("lions", "roos", "dice"): (6, 0, 0)}, {Mode.DICE: 7})


def test_a_start_after_leaving_a_match_has_the_records_without_a_recount(six, monkeypatch):
    player = Player(data=six).sit("dice K6 K1 bat R2").umpire().choose("Leave", "Leave")
    monkeypatch.setattr(Store, "check_some", lambda store: False)
    records = player.restart().after(0).context.records
    assert (rivalries(records), records.left) == ({("lions", "roos", "dice"): (6, 0, 0)}, {Mode.DICE: 7})


def test_a_start_replays_the_match_in_hand_only_once(six, monkeypatch):
    Player(data=six).sit("dice K6 K1 bat R2").put_away()
    monkeypatch.setattr(queries, "read_match", replay := Mock(wraps=queries.read_match))
    with closing(Store(six)) as store:
        assert (store.load().figures.latest_id, replay.call_count) == (7, 1)
