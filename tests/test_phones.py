"""Phones on a real server, with no browser. check_browser.py has the page's own half."""

import asyncio
import sqlite3
import threading
from contextlib import closing

from player import odds_for
from pocket_cricket.engine import notation
from pocket_cricket.net.solutions import KEPT, STANDARD, Solutions
from pocket_cricket.online.limits import Limits
from sockets import Page, hear, say


def at_the_toss_result(server, page):
    page.choose("Hand", "Computer").sees("pick 1-6")
    server.wait(1)
    return page.tap(3).sees("won the toss")["words"][1:4]


def test_a_match_against_the_computer_outlives_the_tab_the_server_and_other_visitors(serve, dial):
    server = serve(limits=Limits(phones=1))
    toss = at_the_toss_result(server, page := Page(dial, server.url, "Jo"))
    page.socket.close()
    server.close()
    server = serve(limits=Limits(phones=1))
    back = Page(dial, server.url, "JO").choose("Resume")
    assert back.sees("won the toss")["words"][1:4] == toss


def test_saves_are_forgotten_after_a_month_or_on_leaving(serve, dial, tmp_path):
    server = serve()
    at_the_toss_result(server, Page(dial, server.url, "Old"))
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db, db:
        db.execute("UPDATE phones SET at = datetime('now', '-32 days')")
    at_the_toss_result(server, page := Page(dial, server.url, "New"))
    say(page.socket, "button", label="Pause")
    page.choose("Leave", "Leave").sees("POCKET CRICKET")
    server.close()
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db:
        assert db.execute("SELECT count(*) FROM phones").fetchone() == (0,)


def test_with_no_room_to_save_a_phone_says_so(serve, dial):
    assert Page(dial, serve(limits=Limits(saved_phones=0)).url).choose("Hand", "Computer").sees("NOT SAVING")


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
    page.tap(1).sees("pick 1-6")
    server.wait(2)
    page.tap(1, again=True).tap(4, scene=menu)
    say(page.socket, "button", label="Resume")
    say(page.socket, "button", label="Pause")
    page.choose("Resume")
    assert page.sees(": pick 1-6")["words"][-1].startswith("Jo"), "it is still the first pick"


def test_a_phones_computer_guesses_rather_than_wait_for_the_solver(serve, dial):
    solved = threading.Event()
    server = serve(find_odds=lambda rules: solved.wait(20) and odds_for(rules))
    try:
        page = Page(dial, server.url)
        page.choose("Hand", "Computer").sees("pick 1-6")
        for _ in range(3):
            server.wait(1)
            say(page.socket, "button", label="Pause")
            page.choose("Resume").sees("pick 1-6")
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
        solutions = Solutions(lambda rules: solved.append(rules) or odds_for(STANDARD[1]))
        solutions.watchers.append(watcher := Watcher(wanted))
        watcher.solution_changed = lambda rules: handed_out.append(solutions.get(rules))
        for number in range(30):
            solutions.ask(notation.read(f"dice overs={1 + number % 20} wickets={1 + number // 20}").rules)
        solutions.ask(STANDARD[1])
        await solutions._working
        assert solutions.get(STANDARD[1])
        solutions.close()

    asyncio.run(main())
    return solved, [odds for odds in handed_out if odds]


def test_games_that_nobody_wants_any_more_are_not_solved():
    assert ask_for_thirty(wanted=False)[0] == [STANDARD[1]]


def test_a_standard_game_goes_first_and_nobody_can_hold_on_to_more_than_are_kept():
    solved, handed_out = ask_for_thirty(wanted=True)
    assert (solved[0], len(solved)) == (STANDARD[1], 31)
    assert sum(hasattr(odds, "_cells") for odds in handed_out) == KEPT


def test_a_tap_never_acts_on_a_screen_that_was_not_seen_but_a_code_can_be_typed_ahead(serve, dial):
    page = Page(dial, serve().url).choose("Online")
    page.tap(4).tap(6).until(lambda frame: "Public" not in frame["words"])
    for key in (1, 2, 3, 4, 5, 6):
        page.tap(key)
    assert page.sees("No game")


def test_animation_thins_with_the_crowd_and_a_reply_does_not(serve, dial, monkeypatch):
    monkeypatch.setattr("pocket_cricket.net.phones.ANIMATION_FRAMES_A_SECOND", 2)
    server = serve()
    Page(dial, server.url, "Kit").sees("POCKET CRICKET")
    page = Page(dial, server.url).choose("Dice", "Two players")
    before = page.sees("Roll to toss")["pixels"]
    page.tap(3).until(lambda frame: frame["pixels"] != before)
    _, rolling = server.served.phones.present.values()
    assert rolling.alarm._moment >= 1
