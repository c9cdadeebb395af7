"""Phones on a real server, with no browser. check_browser.py has the page's own half."""

import asyncio
import json
import math
import shutil
import sqlite3
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest

from disk import DISK
from player import FIXTURES, odds_for
from pocket_cricket.computer.odds import STANDARD_GAMES, Axes
from pocket_cricket.engine import notation
from pocket_cricket.net.phone import SOLVE_WAIT
from pocket_cricket.net.solutions import Solutions
from pocket_cricket.online.limits import Limits
from pocket_cricket.store import phones
from sockets import Page, hear, say


def at_the_toss_result(server, page):
    page.choose("Hand", "Computer").sees("Pick in secret")
    server.wait(1)
    page.until(lambda frame: frame["keys"])
    return page.tap(3).sees("won the toss")["words"][1:4]


def test_a_match_against_the_computer_outlives_the_tab_the_server_and_other_visitors(serve, dial):
    server = serve(limits=Limits(phones=1))
    toss = at_the_toss_result(server, page := Page(dial, server.url, "Jo"))
    page.socket.close()
    server.close()
    server = serve(limits=Limits(phones=1))
    back = Page(dial, server.url, "JO").choose("Resume")
    assert back.sees("won the toss")["words"][1:4] == toss


def in_rooms(folder, statement):
    with closing(sqlite3.connect(folder / "rooms.db")) as db, db:
        return db.execute(statement).fetchall()


def test_a_phones_settings_outlive_the_server_with_no_match_in_hand(serve, dial, tmp_path):
    server = serve()
    Page(dial, server.url, "Passer-by").choose("Hand")
    Page(dial, server.url, "Jo").choose("Hand", "Rules").tap(2).sees("Wickets: 4")
    server.close()
    assert in_rooms(tmp_path, "SELECT count(*) FROM phones") == [(1,)]
    assert {"Jo v Roos", "5 overs, 4 wickets"} <= set(
        Page(dial, serve().url, "Jo").choose("Hand").sees("Two players")["words"]
    )


@pytest.mark.parametrize("days", [-40, 40])
def test_a_jump_in_the_date_deletes_no_phone(serve, dial, tmp_path, days):
    server = serve()
    at_the_toss_result(server, Page(dial, server.url, "Old"))
    in_rooms(tmp_path, f"UPDATE phones SET at = datetime('now', '{days} days')")
    at_the_toss_result(server, Page(dial, server.url, "New"))
    server.close()
    assert Page(dial, serve().url, "Old").sees("Resume")


def test_on_a_full_server_only_the_oldest_expired_phone_makes_way(serve, dial, tmp_path):
    server = serve(limits=Limits(saved_phones=2))
    for name in ("Oldest", "Older"):
        at_the_toss_result(server, Page(dial, server.url, name))
    assert Page(dial, server.url, "Late").choose("Hand", "Computer").sees("The server has no room")
    in_rooms(tmp_path, "UPDATE phones SET at = datetime('now', '-32 days')")
    at_the_toss_result(server, Page(dial, server.url, "New"))
    server.close()
    url = serve().url
    assert Page(dial, url, "Oldest").sees("POCKET CRICKET")
    assert all(Page(dial, url, name).sees("Resume") for name in ("Older", "New"))


def test_a_phone_of_version_2_opens_whole_and_a_ball_does_not_rewrite_legend(
    serve, dial, tmp_path, monkeypatch
):
    shutil.copy(FIXTURES / "rooms-2.db", tmp_path / "rooms.db")
    ((text,),) = in_rooms(tmp_path, "SELECT saves FROM phones ORDER BY length(saves) DESC LIMIT 1")
    (habits,) = (value for kind, _, value in json.loads(text) if kind == "habits")
    monkeypatch.setattr(phones, "write", write := Mock(wraps=phones.write))
    server = serve()
    assert Page(dial, server.url, "Kit").sees("2 2 1 2 3 5")
    page = Page(dial, server.url, "Jo").choose("Resume")
    assert "5 v 4" in page.until(lambda frame: frame["countdown"])["words"]
    server.wait(2)
    write.reset_mock()
    page.until(lambda frame: frame["keys"])
    page.tap(2).until(lambda frame: "5 v 4" not in frame["words"])
    assert 0 < sum(len(value) for call in write.call_args_list for value in call.args[2].values()) < 2000
    assert in_rooms(tmp_path, "SELECT value FROM phone_rows WHERE kind = 'habits'") == [(habits,)]


def test_players_are_told_while_the_server_cannot_write_and_it_tries_again_by_itself(serve, dial):
    server = serve()
    say(home := dial(server.url), "create", name="Mum", rules="dice", clock=False)
    say(away := dial(server.url), "join", name="Dad", code=hear(home, "seated")["code"])
    assert hear(home, "view")["saving"]
    with DISK.full():
        say(home, "move", seat="home", turn=0, choice="black")
        assert hear(away, "view", turn=1)["saving"] is False
    server.wait(11)
    assert hear(away, "view", turn=1, saving=True)


def test_tabs_take_the_seat_from_each_other_and_never_lose_it(serve, dial):
    url = serve().url
    code = (
        (first := Page(dial, url, "Jo"))
        .choose("Online", "Private", "Dice")
        .sees("Tell your friend")["words"][0]
    )
    second = Page(dial, url, "jo")
    assert hear(first.socket, "ended")["reason"] == "replaced"
    assert second.sees(code)
    second.socket.close()
    assert Page(dial, url, "Jo").sees(code)
    assert Page(dial, url, "Sam").sees("POCKET CRICKET")
    assert Page(dial, url, "Jo", browser="c" * 32).sees("POCKET CRICKET")


def test_the_queue_outlives_the_server(serve, dial):
    server = serve()
    Page(dial, server.url).choose("Online", "Public", "Hand").sees("another player")
    server.close()
    url = serve().url
    (back := Page(dial, url)).sees("another player")
    say(dial(url), "queue", name="Bot", game="hand")
    assert back.sees("Toss")


def test_a_choice_made_on_an_old_frame_or_by_a_double_tap_is_dropped_however_late_it_comes(serve, dial):
    server = serve()
    page = Page(dial, server.url, "Jo").choose("Hand")
    menu = page.sees("Two players")["scene"]
    page.tap(1).sees("Pick in secret")
    server.wait(2)
    page.tap(1, gap=0.5).tap(4, scene=menu)
    say(page.socket, "button", label="Resume")
    say(page.socket, "button", label="Pause")
    page.choose("Resume").sees("Pick in secret")
    server.wait(1)
    assert page.sees(": pick 1 to 6")["words"][-1].startswith("Jo"), "it is still the first pick"


@pytest.mark.parametrize("gap", [math.nan, math.inf, -0.1, "0.5", True, pytest.param(10**400, id="huge")])
def test_a_tap_with_a_nonsense_gap_is_refused(serve, dial, gap):
    page = Page(dial, serve().url)
    page.sees("POCKET CRICKET")
    refusal = hear(page.tap(1, gap=gap).socket, "refused")
    assert refusal["reason"] == "malformed"
    assert "gap" in refusal["message"] or gap in (math.nan, math.inf), "only those two are not JSON at all"


def test_a_page_is_told_in_plain_words_what_is_wrong_with_a_name(serve, dial):
    page = Page(dial, serve().url, name="Wolverhampton")
    assert hear(page.socket, "refused")["message"] == "a name has at most 12 characters"


def test_a_phones_computer_guesses_rather_than_wait_for_the_solver(serve, dial):
    solved = threading.Event()
    server = serve(find_odds=lambda rules: solved.wait(20) and odds_for(rules))
    try:
        page = Page(dial, server.url)
        page.choose("Hand", "Computer").sees("Pick in secret")
        for _ in range(3):
            server.wait(1)
            say(page.socket, "button", label="Pause")
            page.choose("Resume").sees("Pick in secret")
        assert page.sees("The computer will guess")
    finally:
        solved.set()


class Watcher:
    def __init__(self, wanted):
        self.wanted, self.told = wanted, []

    def wants(self, rules):
        return self.wanted

    def solution_changed(self, rules):
        self.told.append(rules)


def ask_for_thirty(wanted):
    solved, handed_out = [], []

    async def main():
        solutions = Solutions(lambda rules: solved.append(rules) or odds_for(STANDARD_GAMES[1]), lambda: 0)
        solutions.watchers.append(watcher := Watcher(wanted))
        watcher.solution_changed = lambda rules: handed_out.append(solutions.get(rules))
        for number in range(30):
            solutions.ask(notation.read(f"dice overs={1 + number % 20} wickets={1 + number // 20}").rules)
        solutions.ask(STANDARD_GAMES[1])
        await solutions._working
        assert solutions.get(STANDARD_GAMES[1])
        solutions.close()

    asyncio.run(main())
    return solved, [odds for odds in handed_out if odds]


def test_games_that_nobody_wants_any_more_are_not_solved():
    assert ask_for_thirty(wanted=False)[0] == [STANDARD_GAMES[1]]


def test_a_standard_game_goes_first_and_nobody_can_hold_on_to_more_than_are_kept(monkeypatch):
    monkeypatch.setattr("pocket_cricket.net.solutions.BYTES_KEPT", 20_000_000)
    solved, handed_out = ask_for_thirty(wanted=True)
    assert (solved[0], len(solved)) == (STANDARD_GAMES[1], 31)
    held = [rules for rules, odds in zip(solved, handed_out, strict=True) if hasattr(odds, "_cells")]
    assert 10_000_000 < sum(Axes.of(rules).bytes for rules in held) <= 20_000_000


def test_a_tap_never_acts_on_a_screen_that_was_not_seen_but_a_code_can_be_typed_ahead(serve, dial):
    page = Page(dial, serve().url).choose("Online")
    page.tap(3).tap(6).until(lambda frame: "Public" not in frame["words"])
    for key in (1, 2, 3, 4, 5, 6):
        page.tap(key)
    assert page.sees("No game")


def wakes_at(server):
    """When each phone is to be woken. It is read on the server's loop, and so between frames."""

    async def read():
        return [phone.wakes_at for phone in server.served.phones.present.values()]

    return server.run(read())


def test_animation_thins_with_the_crowd_and_a_reply_does_not(serve, dial, monkeypatch):
    monkeypatch.setattr("pocket_cricket.net.phones.ANIMATION_FRAMES_A_SECOND", 2)
    server = serve()
    Page(dial, server.url, "Kit").sees("POCKET CRICKET")
    page = Page(dial, server.url).choose("Dice", "Two players")
    before = page.sees("Roll to toss")["pixels"]
    page.tap(3).until(lambda frame: frame["pixels"] != before)
    assert 1 <= wakes_at(server)[1] < math.inf


def test_a_phones_help_has_no_lock(serve, dial):
    page = Page(dial, serve().url).choose("More", "Help")
    titles = [page.frame["words"][0], *(page.turn().frame["words"][0] for _ in range(2))]
    assert titles == ["To pause", "The clock", "Dice cricket"]


@pytest.mark.parametrize("broken", ["draw", "take_requests"])  # inside its safety net, and outside
def test_a_phone_that_cannot_even_apologise_stops_no_other(serve, dial, broken):
    server = serve()
    pages = [Page(dial, server.url, name).choose("Roll") for name in ("Ann", "Bob")]
    server.wait(1)
    for page in pages:
        page.until(lambda frame: frame["keys"])
        page.tap(3).sees("Black")
    ann, _ = server.served.phones.present.values()
    setattr(ann._app, broken, Mock(side_effect=RuntimeError))
    server.wait(2)
    assert pages[1].sees("Rolled out of turn")


def test_a_crowd_does_not_lengthen_a_phones_wait_for_the_solver(serve, dial, monkeypatch):
    monkeypatch.setattr("pocket_cricket.net.phones.ANIMATION_FRAMES_A_SECOND", 0.1)
    solved = threading.Event()
    server = serve(find_odds=lambda rules: solved.wait(20) and odds_for(rules))
    try:
        Page(dial, server.url).choose("Hand", "Computer").sees("Pick in secret")
        assert wakes_at(server) == [SOLVE_WAIT]
    finally:
        solved.set()


def test_a_phone_with_a_lasting_bug_waits_for_a_press_and_does_not_fill_the_log(serve, dial):
    server = serve()
    page = Page(dial, server.url)
    page.sees("POCKET CRICKET")
    (phone,) = server.served.phones.present.values()
    phone._app.tick = Mock(side_effect=RuntimeError)
    page.tap(1).sees("Sorry!")
    assert wakes_at(server) == [math.inf]
