"""Zeroed pages and bad bits, and files of other releases."""

import errno
import json
import re
import shutil
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from disk import DISK
from player import (
    FIXTURES,
    Player,
    everything_in,
    fail_if_mended,
    named,
    names,
    played,
    rivalries,
    sheet_of,
    sql,
)
from pocket_cricket.common.messages import Bookmark, Learned, Mended, Ticket, Trouble
from pocket_cricket.common.settings import PanelType, Settings
from pocket_cricket.computer.legend import Legend
from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import notation
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.store import database, queries, rows
from pocket_cricket.store import sheets as sheet_rows
from pocket_cricket.store.store import Store, display_settings
from pocket_cricket.table.scoresheet import Mode, Mover
from pocket_cricket.table.sheet import SecretPick
from pocket_cricket_device.cli import main

PAGE = 4096
DICE = "dice K6 K1 bat"


@pytest.fixture(scope="module")
def sixty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sixty")
    games = [replace(Rules.standard(game), wickets=2) for game in Game]
    sheets = [replace(sheet_of(notation.write(played(games[n % 2], n, 999))), id=n) for n in range(1, 60)]
    with closing(Store(folder, print)) as store:
        store.load()
        for sheet in [*sheets, replace(sheet_of(DICE), id=60)]:
            store.save(
                [replace(sheet, match=sheet.match.after_move(0), movers=(), seats=())]
            )  # rows grow, as in play
            store.save([sheet])
        store.save(
            [Settings(home=named("Mum"), sound=True), Learned(Name("Mum"), Legend().dump()), Bookmark(60)]
        )
    sql(folder, "DELETE FROM notes WHERE name = 'ledger'")
    Player(data=folder).after(1).put_away()  # which counts the records and makes the spare
    shutil.rmtree(folder / "cache", ignore_errors=True)
    return folder


def spoiled(folder, scratch, damage, keep_copy=True):
    data = scratch / "data"
    shutil.rmtree(data, ignore_errors=True)
    shutil.copytree(folder, data)
    raw = bytearray((data / "matches.db").read_bytes())
    damage(raw)
    (data / "matches.db").write_bytes(raw)
    if not keep_copy:
        (data / "matches.copy.db").unlink(missing_ok=True)
    return data


def zero(page):
    return lambda raw: raw.__setitem__(slice(page * PAGE, (page + 1) * PAGE), bytes(PAGE))


def flip(place, bit=7):
    return lambda raw: raw.__setitem__(place, raw[place] ^ 1 << bit)


def flip_in(text):
    return lambda raw: flip(raw.rindex(text) + 1)(raw)


def pages(folder):
    return range((folder / "matches.db").stat().st_size // PAGE)


def start_and_save(data):
    """What it first says, having shown that it opens Records and saves again."""
    player = Player(data=data).unchecked().after(1)
    said = player.text
    found = everything_in(data)
    if "Saves damaged" in said:
        player.choose("Carry on")
    player.sit(f"{DICE} R3").umpire().choose("Leave", "Leave", "More", "Records")
    assert "1 Lions v Roos | left at" in player.choose("Matches").text
    assert player.context.trouble is None
    player.put_away()
    assert len(everything_in(data).matches) == len(found.matches) + 1
    return said, found


def open_and_save(data):
    """What the store alone reports and finds, having shown that it saves again."""
    news = []
    with closing(Store(data, lambda told: isinstance(told, Mended) and news.append(told))) as store:
        stored = store.load()
        assert store.save([]) is None
        while store.check_some():
            pass
        assert store.save([]) is None
        found = everything_in(data)
        assert store.save([replace(sheet_of(DICE), id=stored.last_id + 1)]) is None
    assert len(sql(data, "SELECT name FROM matches")) == len(found.matches) + 1
    return news, found


def test_any_page_zeroed_costs_nothing(sixty, scratch):
    expected = everything_in(sixty)
    for page in pages(sixty):
        data = spoiled(sixty, scratch, zero(page))
        damaged = (data / "matches.db").read_bytes()
        news, found = open_and_save(data)
        assert found == expected, page
        assert news in ([Mended(0)], [Mended(0, play_lost=True)])
        assert (data / "matches.damaged-1.db").read_bytes() == damaged


def test_any_bit_flipped_costs_nothing(sixty, scratch):
    expected, rng, raw = everything_in(sixty), Random(1), (sixty / "matches.db").read_bytes()
    header = [
        (place, rng.randrange(8)) for place in (16, 18, 19, 20, 28, 31, 47, 59, 60, 63, 63, 63, 100, 104)
    ]
    header += [(place, bit) for place in (63, 71) for bit in range(8)]
    page_heads = [(page * PAGE + rng.randrange(12), rng.randrange(8)) for page in pages(sixty)]
    in_use = [place for place, byte in enumerate(raw) if byte]
    for place, bit in header + page_heads + [(rng.choice(in_use), rng.randrange(8)) for _ in range(25)]:
        _, found = open_and_save(spoiled(sixty, scratch, flip(place, bit)))
        assert found == expected, (place, bit)


def test_with_no_copy_a_zeroed_page_costs_only_its_own_matches_and_says_how_many(sixty, scratch):
    expected, raw = everything_in(sixty), (sixty / "matches.db").read_bytes()
    # Without these two pages nothing can be reached, and only the copy can help.
    roots = (0, sql(sixty, "SELECT rootpage FROM sqlite_master WHERE name = 'matches'")[0][0] - 1)
    for page in pages(sixty):
        (news,), found = open_and_save(spoiled(sixty, scratch, zero(page), keep_copy=False))
        lost = expected.matches.keys() - found.matches.keys()
        on_it = {n for n, text in expected.matches.items() if text.encode() in raw[page * PAGE :][:PAGE]}
        assert lost <= on_it or page in roots
        assert found.matches.items() <= expected.matches.items()
        assert news.matches_lost == (None if page == 0 else len(lost))
        assert news.habits_lost == (not found.habits)


def test_the_screen_says_what_was_lost_and_play_goes_on(sixty, scratch):
    assert "SAVES MENDED" in start_and_save(spoiled(sixty, scratch, flip_in(b'{"id":7,')))[0]
    assert "The old matches were lost." in start_and_save(spoiled(sixty, scratch, zero(0), False))[0]


def test_history_lists_all_that_is_sound_and_changes_nothing(sixty, scratch, capsys, caplog):
    data = spoiled(sixty, scratch, flip_in(b'{"id":7,'), keep_copy=False)
    before = (data / "matches.db").read_bytes()
    assert main(["history", "--data", str(data)]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 59
    assert "matches lost: 1" in caplog.text
    assert (data / "matches.db").read_bytes() == before


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(b"x" * 9000)])
def test_damage_during_play_costs_nothing(player, damage):
    player.choose("Dice", "Rules", "Quick", "Back").sit("dice K6").sit(DICE)
    damage(player.data / "matches.db")
    again = player.roll("R5").restart()
    assert again.moves == "K6 K1 bat R5"
    assert again.settings.quick
    assert len(everything_in(again.data).matches) == 2


def test_an_earlier_damaged_file_is_kept_too(sixty, scratch):
    data = spoiled(sixty, scratch, zero(0))
    (data / "matches.damaged-1.db").write_text("an earlier one")
    start_and_save(data)
    assert (data / "matches.damaged-1.db").read_text() == "an earlier one"
    assert (data / "matches.damaged-2.db").exists()


def test_a_setting_that_makes_no_sense_costs_only_itself():
    saved = {"sound": "true", "home": "7", "lengths": '{"hand": [99, 1]}', "flip": "{", "what": "1"}
    assert rows.settings_from(saved.items()) == Settings(sound=True)


@pytest.mark.parametrize("version", [6, 7, 13])
def test_a_newer_file_is_refused_and_left_untouched(sixty, scratch, version):
    data = spoiled(sixty, scratch, len)
    sql(data, f"PRAGMA user_version = {version}")
    sql(data, f"PRAGMA application_id = {database.application_id(version)}")
    before = {file: file.read_bytes() for file in data.iterdir()}
    player = Player(data=data)
    assert Trouble.NEWER in player.frame.words
    assert player.sit(DICE).roll("R1").match.ball
    player.put_away()
    assert {file: file.read_bytes() for file in data.iterdir()} == before


@pytest.fixture
def version_2(scratch):
    (folder := scratch / "old").mkdir()
    shutil.copy(FIXTURES / "version-2.db", folder / "matches.db")
    return folder


def test_version_2_opens_whole(version_2, capsys):
    old_matches = sql(version_2, "SELECT id, notation, movers, quick, real_dice, level, series FROM matches")
    old_habits = dict(sql(version_2, "SELECT * FROM habits"))
    with closing(Store(version_2, fail_if_mended)) as store:
        stored = store.load()
        store.save([])
    assert sql(version_2, "PRAGMA user_version") == [(database.VERSION,)]
    assert stored.settings == Settings(
        lengths={Mode.DICE: (2, 3), Mode.HAND: (2, 2), Mode.SCORER: (1, 4)},
        home=named("Mum"),
        away=named("The Lads"),
        no_ball_percent=10,
        dice_level=Level.VILLAGE,
        hand_level=Level.LEGEND,
        tactical=True,
        scorer_tactical=True,
        meter=False,
        quick=True,
        typed_names=names("The Lads"),
        countdown=False,
        wickets_first=True,
        sound=True,
        brightness="low",
        flip=True,
        panel=PanelType.SSD1306,
    )
    assert stored.ticket == Ticket("0123456789abcdef0123456789abcdef", "http://127.0.0.1:9")
    assert stored.in_hand.pick == SecretPick(Side.HOME, 5, Mover.PERSON)
    assert {name.spelt: habits for name, habits in stored.habits.items()} == old_habits
    kept = [json.loads(text) for _, text in sorted(everything_in(version_2).matches.items())]
    for fields, (number, text, movers, quick, real_dice, level, series) in zip(
        kept, old_matches, strict=True
    ):
        assert (fields["id"], fields["movers"], fields["level"]) == (number, movers, level)
        assert (fields["style"] == "quick", fields["style"] == "scorer") == (quick, real_dice)
        assert fields["occasion"].get("first_id") == series
        assert notation.read(fields["notation"]).moves == notation.read(text).moves
    main(["history", "--data", str(version_2)])
    assert capsys.readouterr().out == (FIXTURES / "version-2.txt").read_text("utf-8")


def test_version_2_keeps_its_records_and_its_urn(version_2):
    player = Player(data=version_2).unchecked().after(1)
    records = player.records()
    assert rivalries(records) == {
        ("mum", "the lads", "dice"): (0, 3, 0),
        ("mum", "village xi", "dice"): (0, 1, 0),
        ("mum", "legend", "hand"): (1, 1, 0),
        ("zoë", "legend", "hand"): (0, 1, 0),
    }
    assert {game: mark.total.runs for game, mark in records.highest.items()} == {"dice": 11, "hand": 42}
    assert [(sheet.id, sheet.match.rules.computer) for sheet in player.urn("hand")] == [
        (6, "away"),
        (7, "away"),
        (8, "away"),
    ]


def test_history_reads_version_2_without_upgrading_it(version_2, capsys):
    main(["history", "--data", str(version_2)])
    assert capsys.readouterr().out == (FIXTURES / "version-2.txt").read_text("utf-8")
    assert (version_2 / "matches.db").read_bytes() == (FIXTURES / "version-2.db").read_bytes()


@pytest.mark.parametrize(
    ("statement", "matches", "habits"),
    [
        ("UPDATE matches SET notation = CAST(x'e4' AS TEXT) || notation WHERE id = 11", 9, 2),
        ("UPDATE matches SET level = 'tesp' WHERE id = 3", 9, 2),
        ("UPDATE habits SET habits = CAST(x'fb' AS TEXT) || habits WHERE name = 'Mum'", 10, 1),
    ],
)
def test_a_bad_row_of_version_2_costs_only_itself(version_2, statement, matches, habits):
    sql(version_2, "DELETE FROM settings WHERE name = 'ticket'")
    sql(version_2, statement)
    said, found = start_and_save(version_2)
    assert (len(found.matches), len(found.habits), found.settings.home) == (matches, habits, named("Mum"))
    lost = "Legend's memory may be lost." if matches == 10 else "1 match was lost."
    assert said == f"Saves damaged | {lost} | The rest is mended. | 6 Carry on"


@pytest.mark.parametrize("missing", [False, True])
def test_balls_that_the_spare_lacked_are_owned_up_to(player, missing):
    stale = (player.sit(DICE).data / "matches.copy.db").read_bytes()
    player.roll("R2", "A3").close()
    (player.data / "matches.copy.db").write_bytes(stale)
    file = player.data / "matches.db"
    file.unlink() if missing else file.write_bytes(file.read_bytes().replace(b"R2 A3", b"R2 A1"))
    again = Player(data=player.data).after(1)
    assert again.moves == "K6 K1 bat"
    assert again.frame.words[:2] == ["Saves damaged", "The last balls may be lost."]


@pytest.mark.parametrize("fault", ["header", "permission"])
@pytest.mark.parametrize("file_is_missing", [True, False])
def test_a_spare_that_cannot_be_read_is_never_overwritten(
    sixty, scratch, monkeypatch, fault, file_is_missing
):
    spare = (data := spoiled(sixty, scratch, len)) / "matches.copy.db"
    if file_is_missing:
        (data / "matches.db").unlink()
    if fault == "header":
        spare.write_bytes(bytes(16) + spare.read_bytes()[16:])
    raw, inode, connect = spare.read_bytes(), spare.stat().st_ino, database.connect

    def refuse_the_spare(path):
        if fault == "permission" and path.exists() and path.stat().st_ino == inode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return connect(path)

    monkeypatch.setattr(database, "connect", refuse_the_spare)
    said, _ = start_and_save(data)
    assert ("The old matches were lost" in said) == file_is_missing
    assert (data / "matches.copy.damaged-1.db").read_bytes() == raw
    matches = everything_in(data).matches
    (data / "matches.db").unlink()
    assert everything_in(data).matches == matches, "a new spare has been filled"


def test_a_start_brings_an_old_spare_up_to_date_and_keeps_a_later_one(player):
    file, spare = player.data / "matches.db", player.data / "matches.copy.db"
    backup = player.sit(DICE).data.joinpath("matches.db").read_bytes()
    player.roll("R5").sit("dice K6").close()
    later = file.read_bytes(), spare.read_bytes()
    for restored, raw in ((spare, backup), (file, backup)):
        restored.write_bytes(raw)
        Player(data=player.data).after(1).put_away()
        expected = everything_in(player.data)
        file.unlink()
        assert everything_in(player.data) == expected
        assert bool(list(player.data.glob("*damaged*"))) == (restored is file)
        file.write_bytes(later[0]), spare.write_bytes(later[1])


def test_a_half_filled_spare_does_not_pass_for_a_whole_one(sixty, scratch):
    data = spoiled(sixty, scratch, len, keep_copy=False)
    with closing(Store(data)) as store:
        store.load()
        while not (data / "matches.copy.db").exists():
            store.check_some()
    (data / "matches.db").unlink()
    assert {"50 matches were lost.", "Some settings were reset."} <= set(
        Player(data=data).after(1).frame.words
    )


def test_a_match_begun_straight_after_a_restore_does_not_overwrite_the_spares(player):
    backup = player.sit(DICE).data.joinpath("matches.db").read_bytes()
    player.sit("dice K6").close()
    later = (player.data / "matches.copy.db").read_bytes()
    (player.data / "matches.db").write_bytes(backup)
    with closing(Store(player.data)) as store:
        store.load()
        store.save([replace(sheet_of("hand"), id=2)])
    assert (player.data / "matches.copy.damaged-1.db").read_bytes() == later


def test_the_simulators_panel_is_found_without_replaying_the_saves(version_2, monkeypatch):
    monkeypatch.setattr(notation, "read", pytest.fail)
    assert display_settings(version_2).panel is PanelType.SSD1306


def test_version_3_opens_whole(scratch):
    shutil.copy(FIXTURES / "version-3.db", scratch / "matches.db")
    old = {name: json.loads(value) for name, value in sql(scratch, "SELECT name, value FROM matches")}
    habits = dict(sql(scratch, "SELECT name, value FROM habits"))
    player = Player(data=scratch).after(1)
    assert (player.moves, player.view.picked, "SAV" in player.text) == ("2-4 bat 3-5", "home", False)
    assert sql(scratch, "PRAGMA user_version") == [(database.VERSION,)]
    assert {name.spelt: text for name, text in everything_in(scratch).habits.items()} == habits
    for sheet in (sheets := player.handheld._store.ask(lambda read: queries.sheets(read, old))):
        fields = sheet_rows.sheet_fields(sheet)
        assert all(fields[key] == old[sheet.id][key] for key in ("movers", "pick", "level"))
        assert (sheet.occasion.series, sheet.is_online) == (
            old[sheet.id]["series"],
            bool(old[sheet.id]["remote"]),
        )
        assert old[sheet.id]["notation"].endswith(" ".join(map(notation.write_move, sheet.match.moves)))
    assert len(sheets) == 17
    assert sheets[6].match.rules.home.people == names("Alexandra", "Mum and Dad", "Dad")
    assert {team.name.spelt: team.people for team in player.settings.teams} == {
        "Gran's XI": names("Gran", "Bob"),
        "Alexand's XI": names("Alexandra", "Ann"),
        "Tigers": names("Bob", "Ann"),
    }
    assert (player.settings.home, player.settings.away) == player.settings.teams[1::-1]
    assert (player.settings.sound, len(player.settings.typed_names)) == (True, 7)


def test_version_3s_matches_are_credited_to_whoever_played_them(scratch, capsys):
    shutil.copy(FIXTURES / "version-3.db", scratch / "matches.db")
    main(["history", "--data", str(scratch)])
    assert capsys.readouterr().out == (FIXTURES / "version-3.txt").read_text("utf-8")
    records = Player(data=scratch).after(1).records()
    tallies = rivalries(records)
    assert (tallies["mum", "test xi", "hand"], tallies["dad", "mum", "hand"]) == ((0, 1, 0), (1, 1, 0))
    assert records.career(Name("Dad"), "hand").highest == (75, True), "77, less the computer's ball"
    assert ("person\nmum 2", "hand") not in records.careers
    assert sum(name.spelt.startswith("Alexand's") for name in records.names.values()) == 2


def test_a_zeroed_page_of_version_2_that_held_no_match_costs_none(version_2, scratch):
    sql(version_2, "DELETE FROM settings WHERE name = 'ticket'")
    (root,) = sql(version_2, "SELECT rootpage FROM sqlite_master WHERE name = 'matches'")[0]
    for page in set(pages(version_2)) - {0, root - 1}:
        _, found = start_and_save(spoiled(version_2, scratch, zero(page)))
        assert len(found.matches) == 10, page


@pytest.mark.parametrize("bit", range(8))
def test_a_bad_bit_in_version_2s_number_is_no_later_release(version_2, scratch, bit):
    assert len(everything_in(spoiled(version_2, scratch, flip(63, bit))).matches) == 10


def test_lost_settings_are_owned_up_to(version_2, scratch):
    (root,) = sql(version_2, "SELECT rootpage FROM sqlite_master WHERE name = 'settings'")[0]
    said, _ = start_and_save(spoiled(version_2, scratch, zero(root - 1)))
    assert "Some settings were reset" in said


def test_damage_on_a_full_disk_is_salvaged_once_and_mended_when_there_is_room(sixty, scratch, caplog):
    data = spoiled(sixty, scratch, zero(12), keep_copy=False)
    with DISK.full():
        player = Player(data=data).after(25)
        assert "NOT SAVING" in player.text
    assert "matches were lost" in player.after(10).text
    assert caplog.text.count("is damaged") == 1


def test_no_fixture_names_any_host_but_this_one():
    hosts = {host for file in FIXTURES.iterdir() for host in re.findall(rb"://([\w.-]+)", file.read_bytes())}
    assert hosts == {b"127.0.0.1"}
