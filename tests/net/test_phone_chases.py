"""What phones may ask of a server's solver, and what they get back."""

import asyncio
import json
import threading

import pytest

from player import odds_for
from pocket_cricket.computer.odds import STANDARD_GAMES, Axes, solver_key
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import HIGHEST_TARGET, MOST_BALLS, MOST_WICKETS, Game
from pocket_cricket.net import solutions
from sockets import Page

EVERY_CHASE = {
    solver_key(Position(HIGHEST_TARGET, balls, MOST_WICKETS).rules(game))
    for game in Game
    for balls in (None, *range(1, MOST_BALLS + 1))
}


class Solver:
    """Notes each game that it is given, but for the standard ones. It works only while `free` is set."""

    def __init__(self):
        self.given, self.broken = [], False
        self.free, self.begun = threading.Event(), threading.Event()
        self.free.set()

    def __call__(self, rules):
        if rules in STANDARD_GAMES:
            return odds_for(rules)
        self.given.append(rules)
        self.begun.set()
        return odds_for(rules) if self.free.wait(20) and not self.broken else None


@pytest.fixture
def solver():
    yield (solver := Solver())
    solver.free.set()


@pytest.fixture
def server(serve, solver):
    return serve(find_odds=solver)


def finish_solving(server):
    async def finish():
        while working := server.served.runner.solutions._working:
            await working

    server.run(finish())


def hang_up(server, page):
    """Returns once the server knows."""
    (phone,) = (phone for phone in server.served.phones.present.values() if phone.page and phone.awaited)
    page.socket.close()
    while phone.page:
        server.run(asyncio.sleep(0))


def wind_until(server, page, words, key=None):
    """Winds the clock a second at a time, tapping `key` whenever it is invited."""
    for _ in range(200):
        server.wait(1)
        finish_solving(server)
        server.loop.call_soon_threadsafe(server.served.phones.tell_all, '{"type": "mark"}')
        while (message := json.loads(page.socket.recv(20)))["type"] != "mark":
            page.frame = message if message["type"] == "frame" else page.frame
        if words in page.frame["words"]:
            return
        if key in page.frame["keys"]:
            page.tap(key)
    raise AssertionError(page.frame["words"])


def the_computer_has_odds(server):
    (phone,) = server.served.phones.present.values()
    return phone._app._context.in_hand.table.briefing.opponent.odds is not None


def to_a_finish_with_no_limit(page):
    while "The Oval 2025" not in page.sees("Play")["words"]:
        page.turn()
    return page


def occupy_the_solver(server, solver):
    solver.free.clear()

    async def ask():
        server.served.runner.solutions.watchers.append(AlwaysWants(busy))
        server.served.runner.solutions.ask(busy)

    busy = solver_key(Position(1, 30, 1).rules(Game.DICE))
    server.run(ask())
    assert solver.begun.wait(20)
    solver.given.clear()


class AlwaysWants:
    def __init__(self, rules):
        self.wants = rules.__eq__

    def solution_changed(self, rules):
        pass


@pytest.mark.parametrize("game", ["Dice", "Hand", "Scorer"])
def test_a_games_menu_has_no_hole_and_offers_only_the_contests_that_need_no_records(server, dial, game):
    page = Page(dial, server.url).choose(game)
    assert page.sees("Chases")["keys"] == [1, 2, 3, 4, 5, 6]
    assert {"1 Play", "2 Invent", "6 Back"} <= set(page.tap(3).sees("Brisbane 1960")["words"])


def test_ten_solutions_serve_every_chase_and_leave_most_of_the_room_to_matches():
    assert len(EVERY_CHASE) == 10
    assert sum(Axes.of(rules).bytes for rules in EVERY_CHASE) < solutions.BYTES_KEPT / 3


def test_only_the_finish_on_show_is_solved_and_one_that_was_passed_over_is_asked_for_again(
    server, solver, dial
):
    occupy_the_solver(server, solver)
    page = to_a_finish_with_no_limit(Page(dial, server.url).choose("Hand", "Chases"))
    solver.free.set()
    page.sees("Chance")
    assert [rules.balls for rules in solver.given] == [None]
    while "Brisbane 1960" not in page.frame["words"]:
        page.turn()
    assert page.sees("Chance")


def test_nothing_is_solved_for_a_phone_that_has_gone_back_to_the_menu(server, solver, dial):
    occupy_the_solver(server, solver)
    Page(dial, server.url).choose("Hand", "Chases", "Back").sees("Two players")
    solver.free.set()
    finish_solving(server)
    assert solver.given == []


def test_a_chance_comes_though_the_page_was_away_when_its_turn_came(server, solver, dial):
    occupy_the_solver(server, solver)
    page = Page(dial, server.url).choose("Hand", "Chases")
    for _ in range(4):
        server.wait(1)
        page.turn()
    hang_up(server, page)
    solver.free.set()
    finish_solving(server)
    assert Page(dial, server.url).sees("Chance")


def test_a_solver_that_keeps_failing_is_rested_and_then_tried_again(server, solver, dial):
    solver.broken = True
    page = Page(dial, server.url).choose("Hand", "Chases")
    for _ in range(6):
        finish_solving(server)
        server.wait(1)
        page.turn()
    finish_solving(server)
    assert len(solver.given) == solutions.TRIES
    solver.broken = False
    server.wait(60)
    assert page.sees("Chance")


def test_a_match_gets_its_odds_once_a_failed_solver_works_again(server, solver, dial):
    solver.broken = True
    page = Page(dial, server.url).choose("Hand", "Chases", "Invent", "Play", "Computer")
    wind_until(server, page, "The computer will guess")
    solver.broken = False
    server.wait(60)
    finish_solving(server)
    assert the_computer_has_odds(server)


def test_a_famous_finish_is_played_to_its_end(server, dial):
    page = Page(dial, server.url).choose("Hand", "Chases")
    page.sees("Chance")
    page.choose("Play", "Computer")
    wind_until(server, page, "In 1960 they tied", key=2)


def test_paging_evicts_what_nobody_is_using_before_what_a_match_needs(server, solver, dial, monkeypatch):
    playing = Page(dial, server.url, "Kit").choose("Dice", "Chases")
    playing.sees("Chance")
    playing.choose("Play", "Computer")
    (needed,) = solver.given
    room = sum(Axes.of(rules).bytes for rules in (*STANDARD_GAMES, needed)) + 700_000  # and one finish
    monkeypatch.setattr(solutions, "BYTES_KEPT", room)
    page = Page(dial, server.url).choose("Hand", "Chases")
    page.sees("Chance")
    to_a_finish_with_no_limit(page).sees("Chance")
    finish_solving(server)
    assert [rules.game for rules in solver.given] == [Game.DICE, Game.HAND, Game.HAND]
    assert [rules for rules in solver.given if not server.served.runner.solutions.get(rules)] == [
        solver.given[1]
    ]


def test_a_chase_outlives_a_reload_and_the_server_and_its_computer_has_the_odds(serve, solver, dial):
    def resume(server):
        page = Page(dial, server.url).choose("Resume")
        assert page.sees("20 off 12")
        finish_solving(server)
        assert the_computer_has_odds(server)

    server = serve(find_odds=solver)
    page = Page(dial, server.url).choose("Hand", "Chases", "Invent", "Play", "Computer")
    page.sees("20 off 12")
    page.socket.close()
    resume(server)
    server.close()
    resume(serve(find_odds=solver))
