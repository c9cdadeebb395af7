import errno
import shutil
import sqlite3
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pytest

from disk import DISK, read_only
from player import Player, everything_in, named, names, rivalries, sql
from pocket_cricket.common.messages import Trouble
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine.rules import Side
from pocket_cricket.store import database
from pocket_cricket_device.commands import run
from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.rig import MockWiring
from pocket_cricket_device.runtime.mounts import Mount

DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"
LAST_BALL = "dice wickets=1 K6 K1 bat R2 A3 R1"


def test_after_a_power_cut_it_is_on_the_same_ball_one_press_from_resuming(player):
    again = player.sit(DICE, computer=Side.HOME).roll("R5", then=0.5).restart()
    assert again.moves == "K6 K1 bat R5"
    assert "Resume" in again.after(20).text
    view = again.tap(6).view
    assert "Bouncer" in again.text
    assert view.computer is Side.HOME


def test_a_secret_pick_survives_and_stays_secret(player):
    again = player.sit(HAND).pick(5).restart()
    assert again.moves == "2-4 bat"
    assert "Pass to Roos" in again.tap(6).text
    assert again.pick(2).moves == "2-4 bat 5-2"


def test_a_result_survives_and_a_match_that_was_left_does_not_return(player):
    again = player.sit("dice wickets=1 K6 K1 bat R1").roll("R1").restart()
    assert "Match tied" in again.text
    assert again.choose("Home").restart().match is None


def test_a_new_match_never_overwrites_an_old_one(player):
    player.choose("Dice", "Two players").tap(3).umpire().choose("Leave", "Leave").restart().choose(
        "Dice", "Two players"
    ).tap(3, 3)
    assert sql(player.data, "SELECT count(*) FROM matches") == [(2,)]


def test_the_sync_comes_before_the_frame(player):
    player.sit(DICE).worker.delay = 0.5
    assert player.handheld._store._db.execute("PRAGMA synchronous").fetchone()[0] == 2
    seen = []
    player.after_step = lambda: seen.append(
        (
            "OUT! bowled" in player.text,
            sql(player.data, "SELECT json_extract(value, '$.notation') FROM matches"),
        )
    )
    player.roll("R1")
    assert {on_disk[0][0] for shown, on_disk in seen if shown} == {DICE + " R1"}
    assert (False, [(DICE,)]) in seen


def test_a_disk_that_takes_half_a_second_freezes_nothing(player):
    player.sit(DICE).worker.delay = 0.5
    changes, last = [0.0], [None]

    def watch():
        if player.picture() != last[0]:
            changes.append(player.now)
            last[0] = player.picture()

    player.after_step = watch
    player.roll("R5", then=0.5)
    assert max(b - a for a, b in pairwise(changes)) < 0.1
    assert player.frame.countdown == 10


def test_a_press_made_while_the_disk_is_busy_is_not_lost(player):
    player.sit(DICE).worker.delay = 0.5
    assert player.roll("R5", "A1", then=0.1).after(2).moves == "K6 K1 bat R5 A1"


def test_the_umpire_does_not_wait_for_the_disk(player):
    player.sit(DICE).worker.delay = 2.5
    assert "Resume" in player.roll("R5", then=0).umpire().text
    assert player.moves == "K6 K1 bat"
    assert player.after(2).tap(6).moves == "K6 K1 bat R5"


def test_a_disk_that_hangs_is_given_up_on_until_it_answers(player):
    player.sit(DICE).worker.delay = 6
    assert "NOT SAVING" in player.roll("R2", then=3.5).text
    player.worker.delay = 0
    assert player.roll("A1", then=0.1).moves.endswith("A1")
    assert "NOT SAVING" not in player.after(5).text


def test_a_full_disk_leaves_the_game_playable_and_says_so(player):
    player.sit(DICE)
    with DISK.full():
        assert Trouble.FULL in player.roll("R1").frame.words
        assert "NOT SAVING" in player.roll("R1").after(4).text
    assert "NOT SAVING" not in player.roll("R1").text
    assert player.restart().match.innings[0].wickets == 3


def test_a_read_only_disk_still_gives_the_settings_and_the_match(player, monkeypatch):
    player.choose("Dice", "Rules", "Quick", "Back").sit(DICE)
    with read_only(player.data, monkeypatch):
        again = player.restart().choose("Resume").after(1).roll("R1")
        assert Trouble.READ_ONLY in again.frame.words
        assert again.settings.quick
    assert again.after(11).restart().match.innings[0].wickets == 1
    assert not list(player.data.glob("*damaged*"))


def finish_on_a_full_disk(player):
    player.sit(LAST_BALL).roll("R1").choose("Home")


def test_what_is_owed_is_tried_again_by_itself(player):
    with DISK.full():
        finish_on_a_full_disk(player)
    assert "NOT SAVING" not in player.after(10).text
    assert rivalries(player.restart().records()) == {("lions", "roos", "dice"): (1, 0, 0)}


def test_what_is_owed_is_tried_again_when_the_program_stops(scratch):
    player = Player(data=scratch).after(1)
    with DISK.full():
        finish_on_a_full_disk(player)
    player.put_away()
    assert len(everything_in(scratch).matches) == 1


def test_power_off_writes_what_is_owed(player):
    with DISK.full():
        finish_on_a_full_disk(player.unchecked())
    assert not player.choose("More", "Power off", "Power off").after(3).handheld.running
    assert len(everything_in(player.data).matches) == 1


def test_power_off_asks_before_it_loses_what_is_owed(player):
    with DISK.full():
        finish_on_a_full_disk(player.unchecked())
        assert "will be lost" in player.choose("More", "Power off").text
        assert not player.choose("Lose it").after(3).handheld.running


def test_power_off_asks_again_if_the_last_save_fails_behind_it(player):
    player.after(1).worker.delay = 2.5
    with DISK.full():
        player.choose("More", "Settings", "Sound", "Back", "Power off", "Power off").after(9)
        assert player.handheld.running
        assert "will be lost" in player.text


def test_an_urn_counts_a_match_that_the_disk_missed(player):
    player.sit(f"{LAST_BALL} R1", occasion=UrnMatch(1)).choose("Urn", "Back")
    with DISK.full():
        player.sit(LAST_BALL, occasion=UrnMatch(1)).roll("R2", "A3", "R2", "A3").choose("Urn")
        assert "2 of 5 played" in player.frame.words
    assert player.choose("Play").match.move is None
    series = player.restart().urn("dice")
    assert [sheet.match.result and sheet.match.result.winner for sheet in series] == ["home", "away", None]


def test_a_data_folder_that_cannot_be_made_leaves_the_game_playable(tmp_path):
    (tmp_path / "file").touch()
    player = Player(data=tmp_path / "file" / "data").choose("Dice", "Two players").tap(3)
    assert player.match.move
    assert "NOT SAVING" in player.text


def test_a_second_program_on_the_folder_does_no_harm(player):
    player.sit(DICE)
    second = Player(data=player.data)
    assert Trouble.IN_USE in second.frame.words
    assert second.choose("Hand", "Computer").pick(1).match.move
    second.put_away()
    assert player.roll("R5").restart().moves == "K6 K1 bat R5"


def test_under_an_overlay_it_says_that_it_is_not_saving(scratch, monkeypatch):
    wiring, shown = MockWiring(Board()), []
    monkeypatch.setattr(run, "find_pins", lambda: wiring.pins)
    monkeypatch.setattr(run, "Wiring", lambda *_: wiring)
    monkeypatch.setattr(run, "mount_of", lambda folder: Mount("overlay"))
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    monkeypatch.setattr(run.Handheld, "run", lambda handheld, *_: shown.extend(handheld.frame.words))
    run.run(Board(), scratch, None)
    assert "! NOT SAVING !" in shown
    assert Trouble.IN_MEMORY in shown


@pytest.mark.parametrize("play_meanwhile", [False, True])
def test_saves_that_will_not_open_at_the_start_are_tried_again(player, monkeypatch, play_meanwhile):
    player.settings.home, player.settings.quick, player.settings.typed_names = named("Mum"), True, names("Jo")
    player.sit(LAST_BALL).roll("R1").choose("Home").sit(DICE).roll("R5")
    with monkeypatch.context() as failing:
        failing.setattr(database, "connect", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        player = player.restart()
        assert Trouble.UNREADABLE in player.frame.words
        assert "cannot be read" in player.choose("More", "Records", "Bests & players").text
        player.choose("Back", "Back", "Back")
        if play_meanwhile:
            player.settings.sound, player.settings.typed_names = True, names("Kit")
            player.sit(LAST_BALL).roll("R2", "A3", "R2", "A3").choose("Home").sit(HAND).umpire()
    assert "NOT SAVING" not in player.after(10).text
    assert player.moves == ("2-4 bat" if play_meanwhile else "K6 K1 bat R5")
    assert rivalries(player.records()) == {("lions", "roos", "dice"): (1, play_meanwhile, 0)}
    saved = everything_in(player.data)
    assert sorted(saved.matches) == ([1, 2, 3, 4] if play_meanwhile else [1, 2])
    assert saved.in_hand == max(saved.matches)
    assert (saved.settings.home, saved.settings.quick, saved.settings.sound) == (
        named("Mum"),
        True,
        play_meanwhile,
    )
    assert saved.settings.typed_names == (names("Kit", "Jo") if play_meanwhile else names("Jo"))


def test_a_second_program_saves_its_match_once_the_first_has_gone(player):
    player.sit(DICE)
    second = Player(data=player.data).sit(HAND).umpire()
    player.close()
    assert second.after(10).restart().moves == "2-4 bat"
    assert len(everything_in(player.data).matches) == 2


def test_saves_that_never_opened_are_tried_once_more_at_the_exit(scratch, monkeypatch):
    Player(data=scratch).sit(DICE).put_away()
    with monkeypatch.context() as failing:
        failing.setattr(database, "connect", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        player = Player(data=scratch).sit(LAST_BALL).roll("R1")
    player.put_away()
    assert sorted(everything_in(scratch).matches) == [1, 2]


def test_saves_that_open_late_do_not_interrupt_roll(player):
    second = Player(data=player.sit(DICE).data).choose("Roll").roll("R2")
    player.close()
    assert "Fast ball" in second.after(15).frame.words


def test_a_disk_that_hangs_over_a_setting_is_reported_with_no_further_press(player):
    player.choose("More", "Settings").after(1).worker.delay = 60
    player.contact(1, True)
    player.run_on(0.05)
    player.contact(1, False)
    player.run_on(4)
    assert "The disk is not answering" in player.frame.words


def test_a_spare_that_has_been_replaced_takes_the_next_save(player):
    spare = player.after(1).data / "matches.copy.db"
    Path(shutil.copy(spare, player.data / "backup")).replace(spare)
    player.choose("More", "Settings", "Clock")
    with closing(sqlite3.connect(spare)) as db:
        assert db.execute("SELECT value FROM settings WHERE name = 'countdown'").fetchall() == [("false",)]
