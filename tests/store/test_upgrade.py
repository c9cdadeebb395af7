"""Saves that were written by the last release open as they were. test_damage.py has the formats before it."""

import json
import shutil
import socket
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

from disk import DISK
from player import FIXTURES, Player, everything_in, named, names, rivalries, sql
from pocket_cricket.computer.stars import Star
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.tour import progress_at
from pocket_cricket.contests.urn import Urn
from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.names import Name
from pocket_cricket.store import database, migrations, phones, queries
from pocket_cricket.store.rooms import RoomStore
from pocket_cricket.store.store import Store
from pocket_cricket.ui.draw import overlays
from pocket_cricket_device.cli import main
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.rig import MockWiring, VirtualWorker
from pocket_cricket_device.runtime import system
from pocket_cricket_device.runtime.loop import Handheld


@pytest.fixture
def old(scratch):
    shutil.copy(FIXTURES / "version-4.db", scratch / "matches.db")
    return scratch


def saved(player, *ids):
    return player.handheld._store.ask(lambda read: queries.sheets(read, ids))


def test_every_move_setting_and_habit_is_kept(old, capsys):
    matches = {name: json.loads(value) for name, value in sql(old, "SELECT name, value FROM matches")}
    habits = dict(sql(old, "SELECT name, value FROM habits"))
    player = Player(data=old).after(1)
    assert (player.view.sheet.id, player.view.picked, "SAV" in player.text) == (43, "away", False)
    for sheet, (number, fields) in zip(saved(player, *matches), matches.items(), strict=True):
        assert (sheet.id, sheet.match.moves) == (number, notation.read(fields["notation"]).moves)
        assert (sheet.occasion.series, sheet.occasion.to_beat) == (fields["series"], fields["to_beat"])
    assert {name.spelt: text for name, text in everything_in(old).habits.items()} == habits
    assert (player.settings.own_chase, player.settings.home) == ((10, 6, 2), named("Lions"))
    main(["history", "--data", str(old)])
    assert capsys.readouterr().out == (FIXTURES / "version-4.txt").read_text("utf-8")


def test_series_stars_and_finishes_are_kept_but_for_what_was_thrown(old):
    player = Player(data=old).after(1)
    records, mum, lions = player.records(), named("Mum"), named("Lions")
    assert rivalries(records)["lions", "roos", "dice"] == (6, 3, 0)
    assert [Urn(player.urn(game)).wins["home"] for game in ("dice", "hand")] == [3, 1]
    assert records.series["everyone bats", "dice"] == tuple(range(25, 32))
    assert progress_at("Slogger Sam", mum, records.honours) == ((Star.CHASE, Star.DEFEND), 0, True)
    assert progress_at("Stepper Stef", mum, records.honours) == ((), 2, False)
    finishes = [honour for honour in records.honours if honour[0] == FamousFinish.kind]
    assert finishes == [(*FamousFinish("Brisbane 1960").won_at("hand"), lions.id)]
    assert (player.settings.home, player.settings.on_tour) == (lions, mum)
    on_tour = [sheet.occasion for sheet in saved(player, *range(1, 44)) if sheet.occasion.opponent]
    assert {occasion.any_two_pass for occasion in on_tour} == {True}
    assert records.left == {"dice": 41, "hand": 43}


def test_each_super_over_is_told_its_tie(old):
    ties = [sheet.occasion.settles for sheet in saved(Player(data=old), 6, 7, 13, 23)]
    assert [(tie.id, tie.occasion.kind) for tie in ties] == [
        (5, "friendly"),
        (6, "friendly"),
        (12, "urn"),
        (22, "famous finish"),
    ]


def test_what_was_wrong_is_put_right(old):
    player = Player(data=old).after(1)
    records, (taken_seat, public) = player.records(), saved(player, 19, 40)
    assert taken_seat.computer == "away"
    assert sum(records.career(name, "dice").runs for name in names("Skipper", "Boomer")) == 8
    assert records.career(Name("Gran"), "dice") == (10, 3, None, 3, None)
    assert [batter.name for batter in scorebook.batters(public.match, 1)] == [None, None]
    player.choose("Leave", "Leave", "Hand", "Contests", "Everyone", "Bat")
    assert "Cat made" in player.play_out().text


def test_a_servers_rooms_and_phones_are_kept(scratch):
    with closing(RoomStore(shutil.copy(FIXTURES / "rooms-3.db", scratch / "rooms.db"))) as store:
        public, private = sorted(store.load(), key=lambda room: room.sheet.id)
        ((phone,),) = store._db.execute("SELECT id FROM phones")
        stored = phones.left_behind(store.phone(phone)[0])
    assert notation.write(public.sheet.match) == "dice home=Mum away=Gran K6 K4 bowl R2 A1"
    assert (private.code, private.sheet.pick[:2]) == ("124213", ("home", 5))
    assert private.sheet.match.rules.home.people == names("Ann", "Bob")
    assert (stored.settings.home, stored.in_hand.match.innings[0].runs) == (named("Jo"), 10)
    assert (scratch / "rooms.format-3.db").stat().st_mode & 0o777 == 0o600


def test_only_teams_that_have_played_or_been_named_are_kept(old):
    teams = [team.name.spelt for team in Player(data=old).settings.teams]
    assert sorted(teams) == ["Ann's XI", "Gran's XI", "Mum's XI", "Owls", "Skipper's XI"]


@pytest.mark.parametrize("version", database.OLDER_VERSIONS)
def test_the_old_file_is_kept_as_it_was_and_its_spare_is_made_anew(scratch, version):
    for name in ("matches.db", "matches.copy.db"):
        shutil.copy(original := FIXTURES / f"version-{version}.db", scratch / name)
    Player(data=scratch).unchecked().after(1).put_away()
    assert (scratch / f"matches.format-{version}.db").read_bytes() == original.read_bytes()
    expected = everything_in(scratch)
    (scratch / "matches.db").unlink()
    assert (everything_in(scratch), list(scratch.glob("*damaged*"))) == (expected, [])


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(file.read_bytes()[:20_000])])
def test_the_spare_of_a_damaged_old_file_is_kept_to_go_back_to_and_progress_is_shown(old, damage):
    sound, shown = shutil.copy(old / "matches.db", old / "matches.copy.db").read_bytes(), []
    damage(old / "matches.db")
    with closing(Store(old)) as store:
        assert (store.load(shown.append).last_id, store.save([])) == (43, None)
    assert ((old / "matches.format-4.db").read_bytes() == sound, bool(shown)) == (True, True)


def test_on_a_full_disk_the_old_saves_are_played_and_upgraded_when_there_is_room(old):
    with DISK.full():
        player = Player(data=old).after(1)
        assert (player.view.sheet.id, "NOT SAVING" in player.text) == (43, True)
        assert len(player.records().honours) == 4
    assert "NOT SAVING" not in player.after(11).text
    assert (sql(old, "PRAGMA user_version"), (old / "matches.format-4.db").exists()) == ([(5,)], True)


def test_the_panel_and_systemd_are_shown_the_progress(old, monkeypatch):
    monkeypatch.setattr(migrations, "PROGRESS_EVERY", 20)
    wiring, shown = MockWiring(Board()), []
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(old / "notify"))

        def upgrading(done):
            system.Watchdog(address).upgrading(done)
            shown.append((wiring.picture().tobytes(), systemd.recv(99).decode()))

        worker = partial(VirtualWorker, lambda: 0)
        Handheld(wiring, old, worker, bool, lambda: 0, Random(1), upgrading=upgrading).close()
    assert list(dict.fromkeys(shown)) == [
        (
            overlays.upgrading(done).image.tobytes(),
            f"EXTEND_TIMEOUT_USEC=120000000\nSTATUS=Upgrading the saves: {told}%",
        )
        for done, told in ((0, 0), (46, 47), (93, 93))
    ]
