import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ground import Bot, Pavilion
from player import FIXTURES
from pocket_cricket.online.limits import Limits
from pocket_cricket.store.rooms import RoomStore


def private(pavilion, rules="hand noball=0"):
    home = Bot(pavilion).say("create", name="Mum", rules=rules)
    return home, Bot(pavilion).say("join", name="Dad", code=home.last("seated")["code"])


def past_the_toss(pavilion):
    home, away = private(pavilion)
    home.move(2), away.move(2)
    pavilion.wait(1)
    (home if home.last("view")["choices"] else away).move("bat")
    pavilion.wait(1)
    return home, away


@pytest.fixture
def pavilion():
    return Pavilion()


def test_each_game_has_its_own_queue_and_namesakes_are_told_apart(pavilion):
    hand, dice = (Bot(pavilion).say("queue", name="Sam", game=game) for game in ("hand", "dice"))
    Bot(pavilion).say("queue", name="sam", game="hand")
    assert 'home=Sam away="sam 2"' in hand.last("view")["match"]
    assert dice.heard == [{"type": "queued"}]


def test_codes_are_unique_even_when_chance_repeats_itself(pavilion):
    codes = iter(["111111", "111111", "222222"])
    pavilion.lobby._secrets.choices = lambda digits, k: next(codes)
    made = [Bot(pavilion).say("create", name="A", rules="dice").last("seated")["code"] for _ in range(2)]
    assert made == ["111111", "222222"]


def test_a_third_player_is_told_that_the_game_is_full(pavilion):
    code = private(pavilion)[0].last("seated")["code"]
    assert Bot(pavilion).say("join", name="C", code=code).last("refused")["reason"] == "full"


def test_simultaneous_picks_both_land_and_a_repeat_is_harmless(pavilion):
    home, away = private(pavilion)
    for bot, seat, number in ((home, "home", 3), (home, "home", 4), (away, "away", 5), (away, "away", 6)):
        pavilion.lobby.receive(
            bot.client, json.dumps({"type": "move", "seat": seat, "turn": 0, "choice": number}), 0
        )
    pavilion.settle()
    assert home.last("view")["match"].endswith(" 3-5")
    assert home.last("refused")
    assert away.last("refused")


def test_both_picks_share_ten_seconds(pavilion):
    home, away = private(pavilion)
    pavilion.wait(6)
    home.move(1)
    assert away.last("view")["countdown"] == 4
    pavilion.wait(4)
    assert home.last("view")["timed_out"] == "away"
    assert " 1-" in home.last("view")["match"]


def test_nothing_is_shown_until_it_is_saved(pavilion):
    home, _ = private(pavilion, "dice")
    pavilion.lobby.receive(home.client, '{"type": "move", "seat": "home", "turn": 0, "choice": "black"}', 0)
    assert home.last("view")["turn"] == 0
    pavilion.settle()
    assert home.last("view")["turn"] == 1


def test_all_that_is_sent_before_a_reveal_is_the_same_whatever_the_other_picked():
    def heard(number):
        pavilion = Pavilion()
        home, away = past_the_toss(pavilion)
        home.move(number)
        away.say("pause").say("resume").move(9).drop()
        back = Bot(pavilion).say("rejoin", token=away.last("seated")["token"])
        return json.dumps(away.heard + back.heard)

    (transcript,) = {heard(number) for number in range(1, 7)}
    assert '"picked": "home"' in transcript


def test_a_seat_is_absent_after_two_missed_countdowns_and_any_key_takes_it_back(pavilion):
    home, away = past_the_toss(pavilion)
    for computer in (None, "away"):
        home.move(1)
        pavilion.wait(11.5)
        assert home.last("view")["computer"] == away.last("view")["computer"] == computer
    pavilion.wait(3)
    turn = home.move(1).last("view")["turn"]
    assert turn == 5, "the computer does not wait for zero"
    pavilion.wait(3)
    assert away.move(4).last("view").items() >= {"computer": None, "picked": None, "turn": turn}.items()


def test_a_player_who_leaves_is_absent_at_once_and_cannot_leave_it_paused(pavilion):
    home, away = past_the_toss(pavilion)
    away.say("pause").say("leave")
    assert home.last("view").items() >= {"computer": "away", "left": ["away"], "paused": False}.items()
    assert not home.say("leave").pavilion.lobby.rooms


@pytest.mark.parametrize(("public", "patience"), [(True, 600), (False, 24 * 3600)])
def test_with_both_absent_a_match_waits_and_is_then_abandoned(pavilion, public, patience):
    strangers = (Bot(pavilion).say("queue", name=name, game="hand") for name in ("Mum", "Dad"))
    home, _ = strangers if public else private(pavilion)
    while not home.last("view")["deserted"]:
        pavilion.wait(1)
    stopped = home.last("view")
    pavilion.wait(patience - 10)
    assert home.heard[-1] == stopped
    assert stopped["waiting"]
    assert stopped["countdown"] is None
    pavilion.wait(15)
    assert home.heard[-1] == {"type": "ended", "reason": "expired"}
    assert not any(pavilion.disk.values())


def test_a_deserted_match_stays_still_across_a_restart(pavilion):
    past_the_toss(pavilion)
    pavilion.wait(30)
    disk = dict(pavilion.disk)
    pavilion.restart()
    pavilion.wait(100)
    assert pavilion.disk == disk


def test_the_computer_finishes_a_ball_for_somebody_who_returns_at_the_last_second(pavilion):
    home, away = past_the_toss(pavilion)
    token = away.last("seated")["token"]
    away.say("leave")
    pavilion.wait(8)
    Bot(pavilion).say("rejoin", token=token)
    assert home.move(1).last("view").items() >= {"turn": 3, "timed_out": None, "computer": None}.items()


def test_a_finished_room_that_nobody_is_in_makes_way():
    pavilion = Pavilion(limits=Limits(rooms=1))
    home, away = private(pavilion, "hand overs=1")
    away.say("leave")
    home.say("stand-in")
    while not (view := home.last("view"))["winner"]:
        home.move(view["choices"][0]) if view["choices"] else None
        pavilion.wait(3)
    home.drop()
    assert Bot(pavilion).say("create", name="A", rules="dice").last("seated")


def test_an_idle_room_expires(pavilion):
    alone = Bot(pavilion).say("create", name="A", rules="dice")
    pavilion.wait(3601)
    assert alone.last("ended")
    assert not pavilion.lobby.rooms


def test_either_player_pauses_a_private_game_and_neither_a_public_one(pavilion):
    home, away = private(pavilion)
    home.say("pause")
    pavilion.wait(100)
    assert away.say("resume").last("view").items() >= {"turn": 0, "paused": False, "countdown": 10}.items()
    stranger = [Bot(pavilion).say("queue", name="A", game="dice") for _ in range(2)][0]  # noqa: RUF015
    assert "never stops" in stranger.say("pause").last("refused")["message"]


def test_after_a_restart_the_clocks_wait_thirty_seconds_and_the_pick_is_still_in(pavilion):
    home, _ = past_the_toss(pavilion)
    token = home.move(5).last("seated")["token"]
    pavilion.restart()
    back = Bot(pavilion).say("rejoin", token=token)
    pavilion.wait(29)
    assert back.last("view").items() >= {"waiting": True, "countdown": None, "picked": "home"}.items()
    pavilion.wait(11.5)
    assert "5" in back.last("view")["match"].split()[-1]


def test_a_token_takes_the_seat_from_a_connection_that_has_not_been_noticed_dead(pavilion):
    home, away = private(pavilion)
    Bot(pavilion).say("rejoin", token=home.last("seated")["token"])
    home.drop()
    assert home.last("ended")["reason"] == "replaced"
    assert away.last("view")["dropped"] == []
    assert Bot(pavilion).say("rejoin", token="guess").last("refused")["reason"] == "gone"


def test_wrong_codes_are_capped_by_address_and_forgiven_in_time(pavilion):
    code = Bot(pavilion).say("create", name="A", rules="dice").last("seated")["code"]
    for _ in range(Limits().wrong_codes_at_once):
        assert Bot(pavilion).say("join", name="B", code="111111").last("refused")["reason"] == "no-such-game"
    assert Bot(pavilion).say("join", name="B", code=code).last("refused")["reason"] == "too-many-guesses"
    assert (
        Bot(pavilion, "10.0.0.2").say("join", name="B", code="111111").last("refused")["reason"]
        == "no-such-game"
    )
    pavilion.wait(6)
    assert Bot(pavilion).say("join", name="B", code=code).last("view")


def test_rooms_are_capped():
    pavilion = Pavilion(limits=Limits(rooms=3, rooms_an_address=2))
    made = [
        Bot(pavilion, address).say("create", name="A", rules="dice").heard[-1]["type"] for address in "aaabb"
    ]
    assert made == ["seated", "seated", "refused", "seated", "refused"]


def test_a_flood_is_refused_and_then_cut_off(pavilion):
    bot = Bot(pavilion)
    sent = next(n for n in count(1) if not pavilion.lobby.receive(bot.client, '{"type": "leave"}', 0))
    assert 100 < sent < 200
    assert bot.heard[-1]["reason"] == "too-fast"


def test_a_host_accepts_each_joiner_by_name_and_has_no_code():
    pavilion = Pavilion(nearby=True)
    host = Bot(pavilion, is_host=True).say("create", name="Mum", rules="hand")
    first, second, third = (Bot(pavilion).say("knock", name=name) for name in "ABC")
    a, b, _ = (guest["guest"] for guest in host.last("knocking")["guests"])
    assert host.last("seated")["code"] is None
    assert not first.say("admit", guest=a, welcome=True).last("view")
    assert Bot(pavilion).say("create", name="D", rules="dice").last("refused")
    host.say("admit", guest=a, welcome=False).say("admit", guest=b, welcome=True)
    assert [first.heard[-1]["reason"], third.heard[-1]["reason"]] == ["declined", "full"]
    assert "away=B" in second.last("view")["match"]


values = st.sampled_from(
    [
        "home",
        "away",
        "hand",
        "dice",
        "bat",
        "123456",
        "\x1b[2J",
        "\ud800",
        "",
        0,
        1,
        2,
        True,
        None,
        1e999,
        [],
        {},
    ]
)
kinds = "queue create join knock rejoin admit move present pause resume again leave undo"
fields = st.dictionaries(
    st.sampled_from(["name", "game", "rules", "code", "token", "seat", "turn", "choice"]), values
)
messages = st.builds(
    lambda kind, rest: json.dumps({"type": kind, **rest}), st.sampled_from(kinds.split()), fields
)


@settings(max_examples=60)
@given(st.lists(messages | st.text() | st.binary() | st.just("[" * 1000), min_size=10, max_size=30))
def test_fuzzed_messages_harm_no_other_match(fuzz):
    pavilion = Pavilion()
    (home, away), fuzzers = private(pavilion), (*private(pavilion), Bot(pavilion))
    heard = len(home.heard)
    for number, text in enumerate(fuzz):
        pavilion.lobby.receive(fuzzers[number % 3].client, text, 0)
        pavilion.settle()
    assert len(home.heard) == heard
    home.move(1), away.move(2)
    assert home.last("view")["match"].endswith("1-2")


def test_play_begins_when_both_are_there(pavilion):
    seated = (home := Bot(pavilion)).say("create", name="Mum", rules="hand").last("seated")
    home.drop()
    pavilion.wait(900)
    away = Bot(pavilion).say("join", name="Dad", code=seated["code"])
    pavilion.wait(300)
    assert away.last("view").items() >= {"turn": 0, "waiting": True, "countdown": None}.items()
    assert Bot(pavilion).say("rejoin", token=seated["token"]).last("view")["countdown"] == 10


def finished_without(pavilion, absentee, stayer):
    absentee.drop()
    while not (view := stayer.last("view"))["winner"]:
        stayer.move(view["choices"][0]) if view["choices"] else None
        pavilion.wait(3)
    stayer.say("leave")


def test_a_result_is_kept_for_a_month(pavilion):
    home, away = private(pavilion, "hand overs=1")
    finished_without(pavilion, away, home)
    pavilion.wait(30 * 86400)
    assert len(pavilion.lobby.rooms) == 1
    pavilion.wait(2 * 86400)
    assert not pavilion.lobby.rooms


def test_a_result_that_has_been_collected_makes_way_before_one_that_has_not():
    pavilion = Pavilion(limits=Limits(rooms=2))
    tokens = []
    for _ in range(2):
        home, away = private(pavilion, "hand overs=1")
        finished_without(pavilion, away, home)
        tokens.append(away.last("seated")["token"])
    Bot(pavilion).say("rejoin", token=tokens[1]).drop()
    Bot(pavilion).say("create", name="A", rules="dice")
    assert Bot(pavilion).say("rejoin", token=tokens[0]).last("view")["winner"]


def nearby_match(pavilion):
    host = Bot(pavilion, is_host=True).say("create", name="Mum", rules="hand overs=1")
    guest = Bot(pavilion).say("knock", name="Jo")
    return host.say("admit", guest=1, welcome=True), guest


def test_a_paused_nearby_match_waits():
    host, guest = nearby_match(pavilion := Pavilion(nearby=True))
    host.say("pause")
    pavilion.wait(7 * 86400)
    assert guest.last("view")["paused_by"] == "home"
    assert guest.say("resume").last("view")["countdown"] == 10


def test_after_a_result_a_phone_may_knock_again():
    host, guest = nearby_match(pavilion := Pavilion(nearby=True))
    guest.say("leave")
    host.say("stand-in")
    while not (view := host.last("view"))["winner"]:
        host.move(view["choices"][0]) if view["choices"] else None
        pavilion.wait(3)
    other = Bot(pavilion).say("knock", name="Sam")
    host.say("admit", guest=2, welcome=True)
    assert other.last("view").items() >= {"number": 2, "turn": 0, "left": []}.items()
    assert "away=Sam" in host.last("view")["match"]


def test_a_guest_who_has_lost_their_ticket_can_be_given_the_seat_again():
    host, guest = nearby_match(pavilion := Pavilion(nearby=True))
    host.move(1), guest.move(2), guest.drop()
    back = Bot(pavilion).say("knock", name="Jo")
    host.say("admit", guest=2, welcome=True)
    assert back.last("view")["match"].endswith("1-2")


def test_no_match_waits_for_the_solver_for_more_than_a_moment(pavilion):
    pavilion.lobby._odds_for = lambda rules: None
    home, away = past_the_toss(pavilion)
    away.say("leave")
    assert home.last("view")["thinking"]
    pavilion.wait(1.6)
    assert home.move(1).last("view")["turn"] == 3


def test_taking_a_seat_back_while_the_computer_thinks_gains_no_time(pavilion):
    pavilion.lobby._odds_for = lambda rules: None
    home, away = past_the_toss(pavilion)
    token = away.last("seated")["token"]
    away.drop()
    pavilion.wait(6)
    before = home.say("stand-in").last("view")
    pavilion.wait(0.5)
    after = Bot(pavilion).say("rejoin", token=token).last("view")
    assert (before["thinking"], after["thinking"], after["countdown"]) == (True, False, 9.5)


def test_rooms_of_version_1_open_whole(pavilion, tmp_path):
    shutil.copy(FIXTURES / "rooms-1.db", tmp_path / "rooms.db")
    with closing(RoomStore(tmp_path / "rooms.db")) as store:
        pavilion.lobby.restore(store.load(), 0)
    home, away = (Bot(pavilion).say("create", name="X", rules="dice", key=letter * 32) for letter in "md")
    assert len(pavilion.lobby.rooms) == 2
    assert home.last("view")["paused"]
    away.say("resume")
    pavilion.wait(1)
    assert away.move(1).last("view")["match"] == "hand home=Mum away=Dad noball=0 2-2 bat 5-1"


def test_a_guest_who_leaves_before_the_toss_does_not_spend_the_code(pavilion):
    home, away = private(pavilion, "dice")
    code = home.move("black").last("seated")["code"]
    away.say("leave")
    pavilion.wait(100)
    pavilion.restart()
    home = Bot(pavilion).say("rejoin", token=home.last("seated")["token"])
    pavilion.wait(100)
    assert home.last("view").items() >= {"waiting": True, "computer": None, "turn": 1}.items()
    Bot(pavilion).say("join", name="Daddy", code=code)
    assert home.last("view").items() >= {"match": "dice home=Mum away=Daddy", "countdown": 10}.items()
    assert Bot(pavilion).say("rejoin", token=away.last("seated")["token"]).last("refused")["reason"] == "gone"


def test_a_guest_who_drops_before_the_toss_and_loses_their_token_can_use_the_code_again(pavilion):
    home, away = private(pavilion)
    away.drop()
    assert Bot(pavilion).say("join", name="Dad", code=home.last("seated")["code"]).last("view")["choices"]


def test_no_stand_in_can_be_called_for_a_stranger(pavilion):
    stayer, dropper = (Bot(pavilion).say("queue", name=name, game="hand") for name in "AB")
    dropper.drop()
    assert stayer.say("stand-in").last("view")["computer"] is None


def test_after_the_toss_a_seat_that_was_left_is_not_given_to_the_code(pavilion):
    home, away = past_the_toss(pavilion)
    away.say("leave").say("join", name="Dad", code=home.last("seated")["code"])
    assert away.last("refused")["reason"] == "full"


def test_a_stranger_who_is_not_back_after_a_restart_at_the_toss_is_replaced(pavilion):
    stayer, _ = (Bot(pavilion).say("queue", name=name, game="hand") for name in "AB")
    pavilion.restart()
    back = Bot(pavilion).say("rejoin", token=stayer.last("seated")["token"])
    for _ in range(70):
        pavilion.wait(1)
        if choices := back.last("view")["choices"]:
            back.move(choices[0])
    assert back.last("view")["computer"] == "away"


def test_the_computer_stands_in_on_request_only_for_somebody_who_is_not_there(pavilion):
    home = Bot(pavilion).say("create", name="Mum", rules="hand", clock=False)
    away = Bot(pavilion).say("join", name="Dad", code=home.last("seated")["code"])
    assert home.say("stand-in").last("refused")["message"] == "the other player is here"
    away.drop()
    home.say("stand-in")
    pavilion.wait(2)
    assert home.move(1).last("view").items() >= {"turn": 1, "computer": "away"}.items()
    Bot(pavilion).say("rejoin", token=away.last("seated")["token"])
    assert home.last("view")["computer"] is None


def test_rooms_of_version_2_open_whole(pavilion, tmp_path):
    shutil.copy(FIXTURES / "rooms-2.db", tmp_path / "rooms.db")
    RoomStore(tmp_path / "rooms.db").close()
    with closing(RoomStore(tmp_path / "rooms.db")) as store:
        pavilion.lobby.restore(store.load(), 0)
    home, away, solo = (
        Bot(pavilion).say("create", name="X", rules="dice", key=letter * 32) for letter in "mds"
    )
    assert (len(pavilion.lobby.rooms), solo.last("seated")["code"]) == (3, "531611")
    assert home.last("view")["paused_by"] == "home"
    assert 'homebatters=[Ann, "Mum and Dad"]' in home.last("view")["match"]
    away.say("resume")
    pavilion.wait(1)
    assert away.move(1).last("view")["match"].endswith(" 2-2 bat 5-1")


@pytest.mark.parametrize(
    "damage", ["'{'", "json_set(room, '$.left', json('[1]'))", "json_set(room, '$.sheet', 1)"]
)
def test_a_room_that_cannot_be_read_costs_no_other(pavilion, tmp_path, caplog, damage):
    private(pavilion)
    past_the_toss(pavilion)[1].say("pause")
    with closing(RoomStore(tmp_path / "rooms.db")) as store:
        store.save(pavilion.disk)
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db, db:
        db.execute(f"UPDATE rooms SET room = {damage} WHERE id = 1")
    with closing(RoomStore(tmp_path / "rooms.db")) as store:
        (room,) = store.load()
    assert (room.tokens, room.paused_by) == (pavilion.disk[2].tokens, "away")
    assert "room 1 in" in caplog.text
