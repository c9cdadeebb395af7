"""The page in real Chromium. Screenshots go to build/phone/."""

import json
import socket
import ssl
import subprocess
from contextlib import closing, suppress
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from browser import SHOTS, Link, Tab, chromium, installed, phone_context
from player import Player, named
from pocket_cricket.common.settings import Settings
from pocket_cricket.engine import notation, phrases
from pocket_cricket.online.limits import Limits
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Mode
from sockets import RealGround, hear, program, say

NAME = "<i>Jo&Co"
MARK = json.dumps({"type": "mark"})  # the page ignores a type that it does not know
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no'); } })"
RECORD_SENT = """() => {
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (text) { sent.push(text); send.call(this, text); };
}"""

# As Safari does, it grants nothing until there has been a tap. The system may take a lock back.
STRICT_WAKE_LOCK = """
    window.locks = [];
    addEventListener("pointerup", () => (window.tapped = true), true);
    navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new DOMException("no", "NotAllowedError");
        locks.push({ released: false, release() { this.released = true; } });
        return locks.at(-1);
    };
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Opens a tab."""
    tabs = []
    with phone_context(browser) as context:

        def open_tab(url, name="Jo"):
            tabs.append(Tab(context, url, name))
            return tabs[-1]

        open_tab.context = context
        yield open_tab
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def serve(serve):
    """Pings keep real time, so they would take a stalled browser for a lost one."""
    return partial(serve, ping=3600)


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def link(server):
    with closing(Link(server.served.port)) as link:
        yield link


class Hosting(RealGround):
    """One handheld, switched on with these settings saved, which will be the page's server."""

    def __init__(self, data, **settings):
        with closing(Store(data)) as saves:
            saves.load()
            saves.save([Settings(**settings)])
        self.host = Player(data=data)
        super().__init__(self.host)

    @property
    def loop(self):
        return self.host.handheld.network.loop

    @property
    def url(self):
        return f"http://127.0.0.1:{self.served.port}"


def host_a_game(ground, phone, name):
    host = ground.host.choose("Online", "Nearby", "Host", "Hand")
    ground.until(lambda: "Scan to play" in host.text)
    tab = phone(ground.url, name)
    ground.until(lambda: name in host.frame.words).wait(1)
    host.choose("Let them in")
    ground.until(lambda: host.frame.match)
    tab.sees("Toss")
    ground.wait(1)
    return tab


def make_a_code(tab):
    tab.choose("Online", "Private", "Hand").sees("Tell your friend")
    return "".join(filter(str.isdigit, tab.words))[:6]


def meet_a_friend(tab, server, friend):
    say(friend, "join", name="Kit", code=make_a_code(tab))
    tab.sees("Toss")
    server.wait(1)
    tab.key(6).wait_for()
    return friend


def play_out(tab, server, friend):
    """Both show a one every ball, so nobody scores."""
    view = hear(friend, "view", turn=0)
    while not view["winner"]:
        server.wait(view["guard"] + 1)
        if view["choices"]:
            say(friend, "move", seat="away", turn=view["turn"], choice=view["choices"][0])
        if view["choices"] != ["bat", "bowl"]:
            pick(tab, server, 1)
        view = hear(friend, "view", turn=view["turn"] + 1)
    assert {mover for movers in view["movers"] for mover in movers} == {"person"}
    return wind_until(tab, server, lambda: "Match tied" in tab.words)


def catch_up(tab, server):
    """Returns once the page has all that was sent to it, which it knows by a mark that is sent last."""
    with tab.socket.expect_event("framereceived", lambda text: text == MARK):
        server.loop.call_soon_threadsafe(server.served.phones.tell_all, MARK)


def wind_until(tab, server, condition):
    """Time on the server passes only when it is told to, and never while the page is behind."""
    for _ in range(200):
        catch_up(tab, server)
        if condition():
            return tab
        server.wait(0.1)
    raise AssertionError(tab.words)


def pick(tab, server, key):
    """Returns once the page has stopped inviting it, so that the next pick is not made on this frame."""
    wind_until(tab, server, lambda: tab.page.text_content("#timer") and tab.invited.count() in (2, 6))
    expect(tab.tap(key).invited).to_have_count(0)


def give_a_bad_name(tab, name):
    """Returns once the form has come back with an error."""
    tab.page.evaluate("document.querySelector('#problem').textContent = ''")
    tab.page.get_by_label("What is your name?").fill(name)
    tab.page.get_by_role("button", name="Play", exact=True).tap()
    expect(tab.page.locator("#problem")).not_to_be_empty()
    tab.page.clock.run_for(1)  # a name that the server refuses costs the connection
    expect(tab.page.get_by_role("alert")).to_be_visible()
    return tab


def sent(tab, kind):
    """The messages of one type that the page has sent since RECORD_SENT."""
    return [message for message in map(json.loads, tab.page.evaluate("sent")) if message["type"] == kind]


def test_a_phone_finishes_a_match_against_a_handheld_with_a_reload_in_the_middle(phone, tmp_path):
    with closing(Hosting(tmp_path, lengths={Mode.HAND: (2, 3)})) as ground:
        tab, whim = host_a_game(ground, phone, NAME), Random(2)
        host, page, address = ground.host, tab.page, ground.url
        assert host.frame.match.rules.wickets == 3
        while not host.frame.match.result:
            moves = host.frame.match.move_count
            if moves == 5:
                innings = host.frame.match.innings[-1]
                score = f"{innings.runs}/{innings.wickets}. {phrases.overs(innings.balls)} of 2 ov"
                wind_until(tab, ground, lambda: score in tab.words).page.reload()  # noqa: B023
                tab.sees(score).shoot("match")
            if "away" in host.frame.match.to_move:
                pick(tab, ground, whim.randint(1, 6) if len(host.frame.match.to_move) == 2 else 1)
            if "home" in host.frame.match.to_move:
                wind_until(tab, ground, lambda: host.frame.keys)
                host.tap(whim.choice(host.frame.keys))
            ground.until(lambda: host.frame.match.move_count > moves)  # noqa: B023
            ground.wait(3)
        assert host.frame.match.move_count > 5
        verdict = phrases.verdict(host.frame.match.result, host.frame.match.rules)[0]
        wind_until(tab, ground, lambda: verdict in tab.words).shoot("result")
        assert page.locator("i").count() == 0
        assert all(url.startswith(address) for url in tab.asked)
        ground.wait(1).host.choose("Home")
        tab.says("The host has closed the game").shoot("host-gone")


def test_the_manuals_picture(phone, request, tmp_path):
    with closing(Hosting(tmp_path, home=named("Grandad"))) as ground:
        tab = host_a_game(ground, phone, "Priya")
        expect(tab.invited).to_have_count(6)
        if request.config.getoption("record"):
            tab.page.screenshot(path=SHOTS.parents[1] / "docs/phone.png", scale="css")


def test_pause_on_a_stalled_link_picks_nothing(phone, server, link, dial):
    friend = meet_a_friend(tab := phone(link.url), server, dial(server.url))
    with link.stalled():
        tab.press_button("Pause")
        server.wait(0.7)
    assert hear(friend, "view", paused=True)["picked"] is None
    tab.sees("Paused")


def test_a_six_whose_release_is_late_pauses_nobody(phone, server, link, dial):
    friend = meet_a_friend(tab := phone(link.url), server, dial(server.url))
    tab.page.keyboard.down("6")
    with link.stalled():
        tab.page.keyboard.up("6")
        server.wait(2)
    say(friend, "move", seat="away", turn=0, choice=1)
    view = hear(friend, "view", turn=1)
    assert (view["match"][-3:], view["paused"]) == ("6-1", False)


def test_a_six_that_is_held_pauses_and_one_that_is_interrupted_does_nothing(phone, server, link, dial):
    friend = meet_a_friend(tab := phone(link.url), server, dial(server.url))
    tab.page.keyboard.down("6")
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    tab.page.keyboard.up("6")
    tab.page.clock.run_for(300)
    tab.page.keyboard.down("6")
    tab.page.clock.run_for(800)
    tab.page.keyboard.up("6")
    assert hear(friend, "view", paused=True)["picked"] is None


def test_a_tap_says_how_long_ago_its_key_was_let_go(phone, server):
    page = (tab := phone(server.url).sees("POCKET CRICKET")).page
    page.evaluate(RECORD_SENT)
    for key, wait in (("6", 0), ("6", 500), ("6", 120), ("2", 40)):
        page.clock.run_for(wait)
        page.keyboard.down(key)
        page.clock.run_for(80)
        page.keyboard.up(key)
    gaps = [message["gap"] for message in sent(tab, "tap")]
    assert gaps == pytest.approx([None, 0.5, 0.12, None], abs=0.002)


def test_tabs_pass_the_seat_about_and_a_closed_one_loses_nothing(phone, server, link, dial):
    meet_a_friend(first := phone(link.url), server, dial(server.url))
    second = phone(link.url, "JO").sees("Toss")
    first.says("another tab").shoot("another-tab").page.get_by_role("button", name="Play here").tap()
    second.says("another tab")
    first.page.close()
    second.page.get_by_role("button", name="Play here").tap()
    expect(second.status).to_be_hidden()
    second.sees("You are Jo")


def test_play_waits_for_a_host_who_is_in_another_app(phone, server, link, dial):
    def look(away):
        tab.page.evaluate(
            """hidden => {
                Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
                document.dispatchEvent(new Event('visibilitychange'));
            }""",
            away,
        )

    code = make_a_code(tab := phone(link.url))
    with tab.socket.expect_event("close"):
        look(away=True)
    link.cut()  # so that the server too has heard of it before the friend comes
    say(friend := dial(server.url), "join", name="Kit", code=code)
    hear(friend, "view", dropped=["home"], waiting=True)
    server.wait(60)
    look(away=False)
    assert hear(friend, "view", dropped=[], waiting=False)["turn"] == 0
    tab.sees("Toss")


def test_a_match_against_the_computer_outlives_a_cut_a_restart_and_the_tab(phone, serve, server, link):
    tab = phone(link.url).choose("Hand", "Computer").sees("Pick in secret")
    server.wait(1)
    before = tab.tap(3).sees("won the toss").words.split(". ")[1]
    link.cut()
    tab.says("No signal").shoot("no-signal")
    server.close()
    link.port = (server := serve()).served.port
    tab.reconnects().sees("Resume").page.close()
    tab = phone(link.url).sees("Resume")
    server.wait(1)
    tab.tap(6).sees(before)


def test_a_restart_on_the_result_keeps_the_result(phone, serve, server, link, dial):
    play_out(tab := phone(link.url), server, meet_a_friend(tab, server, dial(server.url)))
    server.close()
    tab.says("No signal")
    link.port = (server := serve()).served.port
    tab.reconnects().sees("Match tied")


def test_with_storage_blocked_a_reload_still_comes_back(phone, server):
    phone.context.add_init_script(BLOCK_STORAGE)
    code = make_a_code(tab := phone(server.url))
    tab.page.reload()
    assert code in tab.sees("Tell your friend").words.replace(" ", "")


def test_an_azerty_top_row_works(phone, server):
    tab = phone(server.url).sees("POCKET CRICKET")
    tab.page.dispatch_event("body", "keydown", {"key": "é", "code": "Digit2"})
    tab.sees("Two players")


def test_the_name_and_its_errors_fit_every_screen(phone, server):
    tab = phone(server.url, None)
    expect(tab.page.get_by_label("What is your name?")).to_be_visible()
    tab.fits("name")
    for state, name in (("long", "Bartholomew the Third"), ("blank", " "), ("unseen", "\u200b")):
        give_a_bad_name(tab, name).fits(f"name-{state}")


def test_a_match_and_its_code_fit_every_screen(phone, server, dial):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab = phone(server.url).sees("POCKET CRICKET").fits("home")
    code = make_a_code(tab)
    tab.fits("code")
    say(friend := dial(server.url), "join", name="Kit", code=code)
    tab.sees("Toss").fits("toss")
    say(friend, "leave")
    tab.page.get_by_role("button", name="Copy").tap()
    expect(tab.page.get_by_role("button", name="Copied")).to_be_visible()
    expect(tab.button).to_be_enabled()
    tab.fits("guest-left")
    phone(server.url)
    tab.says("another tab").fits("another-tab")


def test_the_longest_advice_fits_every_screen(phone, serve, monkeypatch):
    monkeypatch.setattr("pocket_cricket.net.server.local_name", lambda host: "pocket-cricket.local")
    server = serve(nearby=True)
    tab = phone(server.url).sees("No game")
    server.close()
    tab.says("No signal").fits("no-signal").page.clock.run_for(15_000)
    tab.says("Or try pocket-cricket.local").fits("advice")


def shakes_hands(port):
    """Caddy logs that it has a certificate a moment before it starts to use it."""
    tls = ssl.create_default_context()
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 20) as plain:
        tls.wrap_socket(plain, server_hostname="localhost").close()
        return True
    return False


def test_a_match_through_caddys_tls(phone, server, dial, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"https://localhost:{port}"
    options = "admin off\nskip_install_trust\nauto_https disable_redirects"
    site = f"bind 127.0.0.1\nreverse_proxy 127.0.0.1:{server.served.port}"
    (tmp_path / "Caddyfile").write_text(f"{{\n{options}\n}}\n{url} {{\n{site}\n}}\n")
    command = [installed("caddy"), "run"]
    with subprocess.Popen(command, cwd=tmp_path, env={"HOME": tmp_path}, stderr=-1, text=True) as caddy:
        try:
            assert any("certificate obtained" in line for line in caddy.stderr)
            assert any(shakes_hands(port) for _ in range(1000))
            tab = phone(url)
            play_out(tab, server, meet_a_friend(tab, server, dial(server.url)))
        finally:
            caddy.kill()


def test_play_on_the_web_is_the_whole_handheld(phone, tmp_path):
    with program("play", "--web", "--port", 0, "--data", tmp_path) as (_, url):
        tab = phone(url, name=None).choose("Dice", "Two players").sees("Roll to toss")
        tab.press_button("Pause").sees("Paused").press_button("Resume").sees("Roll to toss")
        tab.page.close()
        assert "Resume" in phone(url, name=None).sees("Paused").words, "nobody was watching"


def asks_to_unlock(tab, keys):
    """Whether the page sends Unlock when `keys` are held for just over a second."""
    # Only the page's clock is wound, so several holds on one load would look like a silent server.
    tab.page.reload()
    expect(tab.button).to_have_text("Unlock")
    tab.page.evaluate(RECORD_SENT)
    for key in keys:
        tab.page.keyboard.down(key)
    tab.page.clock.run_for(1100)
    for key in keys:
        tab.page.keyboard.up(key)
    return "Unlock" in str(tab.page.evaluate("sent"))


def test_the_lock_opens_to_1_and_6_and_to_no_single_key(phone, tmp_path):
    with program("play", "--web", "--port", 0, "--data", tmp_path) as (_, url):
        tab = phone(url, name=None).choose("Hand", "Two players").sees("pick 1 to 6")
        tab.press_button("Pause").choose("Lock").sees("Hold 1 and 6 together")
        for keys in ("1", "6", "3", "26", "136"):
            assert not asks_to_unlock(tab, keys), keys
        assert asks_to_unlock(tab, "16")
        tab.sees("pick 1 to 6")


def test_after_power_off_the_page_says_so(phone, tmp_path):
    with program("play", "--web", "--port", 0, "--data", tmp_path) as (_, url):
        tab = phone(url, name=None).choose("More", "Power off").sees("Power off?").tap(1)
        tab.says("Switched off")


def test_a_guest_is_told_when_the_host_powers_off(phone, tmp_path):
    with closing(Hosting(tmp_path)) as ground:
        tab, host = host_a_game(ground, phone, "Jo"), ground.host
        host.umpire()
        ground.until(lambda: "Paused" in host.frame.words)
        host.choose("Options", "Power off", "Power off").unchecked()
        assert not host.after(3).handheld.running
        host.handheld.network.close(20)
        tab.says("The host has switched off")


def test_a_silent_server_gives_no_advice_about_wi_fi(phone, server):
    tab = phone(server.url).sees("POCKET CRICKET")
    server.close()
    tab.says("No signal").page.clock.run_for(15_000)
    tab.says("The server is not answering")


def test_a_code_can_be_copied_and_the_phone_stays_awake_while_it_waits(phone, server):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.context.add_init_script(
        "window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release: () => locks-- })"
    )
    tab = phone(server.url).sees("POCKET CRICKET")
    assert tab.page.evaluate("locks") == 0
    code = make_a_code(tab)
    tab.page.get_by_role("button", name="Copy").tap()
    expect(tab.page.get_by_role("button", name="Copied")).to_be_visible()
    assert tab.shoot("code").page.evaluate("Promise.all([navigator.clipboard.readText(), locks])") == [
        code,
        1,
    ]
    tab.tap(6).sees("Private")
    assert tab.page.evaluate("locks") == 0


def test_a_name_is_counted_in_characters_and_never_cut(phone, server, dial):
    tab = phone(server.url, None)
    tab.page.evaluate(RECORD_SENT)
    for name, accepted in (("Bartholomew the Third", False), ("Jo" + "\N{CRICKET BAT AND BALL}" * 7, True)):
        tab.page.get_by_label("What is your name?").fill("")
        tab.page.keyboard.insert_text(name)
        tab.page.get_by_role("button", name="Play", exact=True).tap()
        if not accepted:
            expect(tab.page.get_by_role("alert")).to_contain_text("12 letters")
    tab.sees("POCKET CRICKET")
    assert [hello["name"] for hello in sent(tab, "hello")] == [name]
    view = hear(meet_a_friend(tab, server, dial(server.url)), "view", turn=0)
    assert notation.read(view["match"]).rules.home.name.spelt == name


def test_a_wake_lock_that_was_refused_or_taken_back_is_asked_for_at_the_next_tap(phone, server):
    def held_after_a_tap():
        tab.page.locator("[data-key='3']").tap()
        return tab.page.evaluate("locks.map(lock => !lock.released)")

    phone.context.add_init_script(STRICT_WAKE_LOCK)
    make_a_code(tab := phone(server.url))
    tab.page.reload()
    assert tab.sees("Tell your friend").page.evaluate("locks") == []
    assert held_after_a_tap() == held_after_a_tap() == [True]
    tab.page.evaluate("locks[0].release()")
    assert held_after_a_tap() == [False, True]
    tab.choose("Cancel")
    assert tab.page.evaluate("locks.every(lock => lock.released)")


def test_a_copy_that_is_refused_leaves_the_code_selected(phone, server):
    phone.context.add_init_script("navigator.clipboard.writeText = async () => { throw new Error('no'); }")
    make_a_code(tab := phone(server.url))
    tab.page.get_by_role("button", name="Copy").tap()
    assert tab.page.locator("#invitation input").evaluate("it => it.selectionEnd - it.selectionStart") == 6


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("", "Type your name first."),
        ("   ", "Type your name first."),
        ("Bartholomew the Third", "Too long. Use 12 letters or fewer."),
        ("\u200b", "Try plain letters."),
        ("\u2800", "Try plain letters."),
    ],
)
def test_a_bad_name_is_explained_in_a_childs_words_and_is_not_taken_for_the_last(phone, server, name, error):
    phone(server.url, "Mum").sees("POCKET CRICKET")
    tab = give_a_bad_name(phone(server.url, None), name)
    expect(tab.page.get_by_role("alert")).to_have_text(error)
    tab.page.get_by_label("What is your name?").fill("Jo")
    tab.page.keyboard.press("Enter")
    tab.sees("POCKET CRICKET")


def test_a_refusal_is_in_a_childs_words(phone, serve):
    server = serve(limits=Limits(phones=1))
    tab = phone(server.url).sees("POCKET CRICKET")
    phone(server.url, "Kit").says("Too many people are playing. Trying again")
    tab.page.evaluate("() => { JSON.stringify = () => '{}'; }")
    tab.tap(1).says("Something went wrong. Trying again")
