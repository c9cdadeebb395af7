"""The limit on a match's moves."""

import json
import shutil
from contextlib import closing

import pytest

from ground import Ground
from player import FIXTURES, Player, check_layout
from pocket_cricket.contests.everyone import EveryoneInnings
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.engine import match as engine
from pocket_cricket.engine import notation
from pocket_cricket.engine.rules import Side
from pocket_cricket.store import database, queries
from pocket_cricket.store.database import RowKind
from pocket_cricket.store.store import Store
from pocket_cricket.ui.draw import postcard
from pocket_cricket_device.cli import main


@pytest.mark.parametrize("command", ["score", "odds"])
def test_notation_is_refused_at_the_first_move_past_it(tmp_path, capsys, monkeypatch, command):
    (file := tmp_path / "long").write_text("hand overs=none 2-4 bat" + " 1-2" * 9998 + "\n6-5" * 200_000)
    assert main([command, str(file)]) == 1
    assert capsys.readouterr().err == "pocket-cricket: line 2: 6-5: a match has at most 10,000 moves\n"


@pytest.mark.parametrize(
    ("text", "details", "headline"),
    [
        ("dice K1 K1 K1 K1 K1", {}, "Match drawn"),
        ("dice K1 K1 K1 K1 K1", {"real_dice": True}, "Match drawn"),
        ("dice K6 K1 bat R2 A1", {"quick": True}, "Match drawn"),
        ("dice wickets=1 K6 K1 bat R3 R1", {"computer": Side.AWAY}, "Match drawn"),
        ("hand 2-4 bat 1-2 1-2 1-2", {}, "Match drawn"),
        ("hand target=99" + " 1-2" * 5, {"occasion": FamousFinish("Madras 1986")}, "Match drawn"),
        ("dice innings=1 R2 A1 R2 A1 R3", {"occasion": EveryoneInnings(1), "quick": True}, "Lions made 9"),
    ],
)
def test_a_match_that_reaches_it_ends_cleanly(player, monkeypatch, capsys, text, details, headline):
    monkeypatch.setattr(engine, "MOST_MOVES", 6)
    player.dice.faces.append(2 if "K1 K1" not in text else 1)
    match = player.sit(text, **details).play_out().match
    assert (match.move_count, player.frame.words[0]) == (6, headline)
    assert "Super" not in player.text
    player.after(5).choose("Card").tap(*[1] * 8, 6).umpire().choose("Leave", "More", "Records", "Matches")
    assert player.restart().records()
    assert main(["history", "last", "--data", str(player.data)]) == 0
    assert notation.read(capsys.readouterr().out).result == match.result
    check_layout(postcard.lay_out(match))


def test_an_online_match_ends_there_for_both(monkeypatch):
    monkeypatch.setattr(engine, "MOST_MOVES", 4)
    ground = Ground(Player(), Player()).meet("Private", "Hand").play().wait(4)
    assert [player.frame.words[0] for player in ground.players] == ["Match drawn"] * 2


def test_a_longer_match_in_old_saves_is_drawn_there(scratch):
    path = shutil.copy(FIXTURES / "version-4.db", scratch / "matches.db")
    with closing(database.connect(path)) as db:
        fields = json.loads(dict(database.read(db, RowKind.MATCHES))[41])
        fields |= {
            "notation": "dice K6 K1 bat" + " R3" * 10_000,
            "movers": "p " * 10_003,
            "seats": "-" * 10_003,
        }
        database.write(db, [((RowKind.MATCHES, 41), json.dumps(fields))])
    assert Store(scratch).ask(lambda saves: queries.sheet(saves, 41)).match.result.by == "draw"
