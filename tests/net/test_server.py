import json
import signal
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.uri import parse_uri

from player import Player, everything_in, named, names
from pocket_cricket.common.messages import Found
from pocket_cricket.engine import notation, scorecard
from pocket_cricket.net import http, page_socket
from pocket_cricket.online.limits import Limits
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket_device.cli import main
from sockets import Page, RealGround, hear, program, say


def a_match(dial, url, home=None, rules="dice"):
    home, away = home or dial(url), dial(url)
    say(home, "create", name="Mum", rules=rules)
    seated = hear(home, "seated")
    say(away, "join", name="Dad", code=seated["code"])
    return home, away, seated["token"]


def deaf(url, stack, first_words):
    """A client that shakes hands and speaks, but never reads again, so answers no ping."""
    protocol, address = ClientProtocol(parse_uri(f"ws{url[4:]}/v1")), urlsplit(url)
    raw = stack.enter_context(socket.create_connection((address.hostname, address.port), 20))
    protocol.send_request(protocol.connect())
    raw.sendall(b"".join(protocol.data_to_send()))
    protocol.receive_data(raw.recv(4096))

    def speak(text):
        protocol.send_text(text.encode())
        raw.sendall(b"".join(protocol.data_to_send()))

    speak(first_words)
    return speak


@pytest.mark.parametrize(("how", "game"), [("Private", "Dice"), ("Private", "Hand"), ("Public", "Hand")])
def test_two_handhelds_finish_a_match_through_a_real_server(tmp_path, how, game):
    with closing(RealGround(Player(), Player(), server=tmp_path)) as ground:
        ground.players[0].settings.lengths = dict.fromkeys(Mode, (1, 3))
        one, other = (scorecard.as_text(player.match) for player in ground.meet(how, game).play().players)
    assert one == other
    assert "win" in one or "tied" in one


def hosted(stack, how="Host"):
    ground = stack.enter_context(closing(RealGround(host := Player(), guest := Player())))
    guest.settings.home = named("Priya")
    host.choose("Online", "Nearby", how, "Hand")
    address = ground.until(lambda: host.in_hand.token).players[0].in_hand.address
    guest.handheld.network.request, real = (
        lambda request: None,
        guest.handheld.network.request,
    )  # no multicast here
    guest.told(Found(guest.choose("Online", "Nearby", "Join").in_hand.connect, ((*names("Lions"), address),)))
    guest.handheld.network.request = real
    guest.after(1).choose("Lions")
    ground.until(lambda: "Priya" in host.text).wait(1)
    host.choose("Let them in")
    return ground.until(lambda: host.match and guest.match), address


def test_a_host_serves_with_its_panel_off_and_listens_only_while_hosting(stack):
    ground, address = hosted(stack, "Hotspot")
    host, guest = ground.players
    host.context.lock()
    assert ground.play(players=[guest]).players[1].match.result
    assert not host.bus.chip.lit
    host.unlock().choose("Home")
    ground.until(lambda: ground.hotspot.drop.called)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(address).port))


def test_a_hosted_match_survives_a_restart_of_the_host(stack):
    ground, address = hosted(stack)
    host, guest = ground.play(lambda match: match.move_count == 4).players
    host.handheld.network.close(20)
    again = ground.players[0] = ground.fit(host.restart(), urlsplit(address).port)
    again.now = guest.now
    again.handheld.network.request(again.in_hand.connect)
    ground.until(lambda: again.match and not again.view.presence.waiting)
    assert again.match.move_count == 4
    assert ground.play().players[0].moves == guest.moves


def test_a_match_on_the_hotspot_waits_for_it_after_a_restart(stack, monkeypatch):
    monkeypatch.setattr("pocket_cricket.net.client.HOST_RETRIES", (0.001,))
    ground, address = hosted(stack, "Hotspot")
    host, guest = ground.play(lambda match: match.move_count == 4).players
    host.handheld.network.close(20)
    ground.hotspot.side_effect = OSError("NetworkManager is stopped")
    again = ground.players[0] = ground.fit(host.restart(), urlsplit(address).port)
    again.now = guest.now
    again.handheld.network.request(again.in_hand.connect)
    tries = ground.hotspot.call_count
    ground.until(lambda: ground.hotspot.call_count > tries + 2 and "Your match is kept." in again.frame.words)
    assert everything_in(again.data).ticket
    ground.hotspot.side_effect = None
    ground.until(lambda: again.match and not again.view.presence.waiting)
    assert again.match.move_count == 4


def test_when_the_host_leaves_the_guest_is_told(stack):
    ground, _ = hosted(stack)
    host, guest = ground.players
    host.umpire()
    ground.until(lambda: "Leave" in host.text).players[0].choose("Leave", "Leave")
    ground.until(lambda: "The host has gone." in guest.text)


def test_a_handheld_sets_damaged_rooms_aside_and_hosts(stack):
    ground = stack.enter_context(closing(RealGround(host := Player())))
    (host.data / "hosted.db").write_text("damaged" * 99)
    host.choose("Online", "Nearby", "Host", "Dice")
    ground.until(lambda: host.in_hand.token)
    assert (host.data / "hosted.damaged-1.db").exists()
    assert (host.data / "hosted.db").read_bytes().startswith(b"SQLite")


def test_a_second_server_on_one_folder_is_refused(start, tmp_path, capsys):
    start()
    assert main(["serve", "--port", "0", "--data", str(tmp_path)])
    assert "another server" in capsys.readouterr().err


def test_a_bug_on_a_phone_is_an_apology(start, dial, monkeypatch):
    monkeypatch.setattr("pocket_cricket.ui.screens.menus.more.More.tiles", lambda self: 1 / 0)
    assert Page(dial, start()).choose("More").sees("Sorry!")


def test_a_hotspot_that_fails_says_why(stack):
    ground = stack.enter_context(closing(RealGround(host := Player())))
    ground.hotspot.side_effect = OSError("Wi-Fi is switched off")
    host.choose("Online", "Nearby", "Hotspot", "Dice")
    ground.until(lambda: "Wi-Fi is switched off" in host.text)


def test_a_match_survives_a_killed_server(tmp_path, dial):
    with program("serve", "--port", 0, "--data", tmp_path) as (server, url):
        home, away, token = a_match(dial, url, rules="hand")
        say(home, "move", seat="home", turn=hear(home, "view")["turn"], choice=5)
        shown = hear(away, "view", picked="home")
        server.kill()
    with program("serve", "--port", 0, "--data", tmp_path) as (server, url):
        assert url.startswith("http://127.0.0.1:")
        say(home := dial(url), "rejoin", token=token)
        assert hear(home, "view", picked="home", waiting=True)["match"] == shown["match"]
        server.send_signal(signal.SIGTERM)
        assert server.wait(20) == 0


def test_a_silent_link_is_noticed(start, dial, stack):
    assert 2 * http.PING + http.CLOSING < 5
    url = start(ping=0.3)
    say(stayer := dial(url), "queue", name="A", game="dice")
    hear(stayer, "queued")
    deaf(url, stack, '{"type": "queue", "name": "B", "game": "dice"}')
    assert hear(stayer, "view", dropped=["away"])


def test_a_client_that_never_reads_harms_no_other_match(start, dial, stack, monkeypatch):
    monkeypatch.setattr(http, "BACKLOG", 1000)
    url = start(limits=Limits(messages_at_once=10**9), ping=3600)
    home, away, _ = a_match(dial, url)
    speak = deaf(url, stack, "{}")
    with pytest.raises(ConnectionError):
        for _ in range(1_000_000):
            speak(json.dumps({"type": "queue", "game": "x" * 900}))  # which its refusal quotes
    say(home, "move", seat="home", turn=0, choice="black")
    assert hear(away, "view", turn=1)


def test_an_oversized_message_closes_only_that_connection(start, dial):
    (greedy := dial(url := start())).send(" " * 1025)
    with pytest.raises(ConnectionClosed, match="too big"):
        greedy.recv(20)
    assert hear(a_match(dial, url)[1], "view")


def test_connections_are_capped_by_the_address_that_a_proxy_saw(start, dial):
    url, answers = start(limits=Limits(connections_an_address=2, connections=4)), []
    for address in ["1.1", "1.1", "1.1", "1.2", "1.3", "1.4"]:
        client = dial(url, additional_headers={"X-Forwarded-For": f"claimed, 10.0.{address}"})
        client.send("{}") if len(answers) not in (2, 5) else None
        answers.append(hear(client, "refused")["reason"])
    assert answers == ["malformed", "malformed", "busy", "malformed", "malformed", "busy"]


@pytest.mark.parametrize("path", ["/v1", "/screen"])
def test_another_sites_page_cannot_drive_the_socket(start, dial, path):
    dial(url := start(), path, origin=url)
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            dial(url, path, origin=origin)


@pytest.mark.parametrize(
    ("host", "path", "status"),
    [
        ("localhost", "/", 200),
        ("Cricket.example:443", "/page.js", 200),
        ("rebound.example", "/", 403),
        ("localhost", "/v2", 404),
        ("localhost", "/../http.py", 404),
    ],
)
def test_it_answers_only_to_its_own_names(start, host, path, status):
    with closing(HTTPConnection(urlsplit(start(names=["cricket.example"])).netloc)) as client:
        client.request("GET", path, headers={"Host": host})
        assert client.getresponse().status == status


def test_a_guest_can_reach_no_record_power_switch_or_setting_of_the_hardware(start, dial):
    page = Page(dial, start()).choose("More")
    assert page.frame["words"] == ["More", "1", "Settings", "2", "Help", "3", "Names", "6", "Back"]
    rows = [word for word in page.choose("Settings").frame["words"] if word[0].isdigit()]
    assert rows == ["1 Clock", "2 Chance to win", "3 Score", "6 Back"]


def test_play_on_the_web_beyond_loopback_needs_its_token(tmp_path, dial):
    # A name for loopback that is not known to be one, so that nothing wider is opened.
    with program("play", "--web", "--host", "127.1", "--port", 0, "--data", tmp_path) as (_, printed):
        url, query = f"http://127.0.0.1:{urlsplit(printed).port}", urlsplit(printed).query
        with pytest.raises(InvalidStatus, match="403"):
            dial(url, "/screen?token=wrong")
        assert Page(dial, url, path=f"/screen?{query}").choose("Dice").sees("Two players")


def test_the_manuals_bot_plays_a_match(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")
    bot = page.partition("```python\n")[2].partition("```")[0]
    with closing(RealGround(player := Player(), server=tmp_path)) as ground:
        monkeypatch.setattr("sys.argv", ["bot", "ws" + ground.server.url[4:]])
        # The bot's waiting is in virtual time too.
        ticked = threading.Condition()

        def sleep(seconds):
            until = ground.clock() + seconds
            with ticked:
                ticked.wait_for(lambda: ground.clock() >= until, 20)

        def tick():
            with ticked:
                ticked.notify()

        player.after_step = tick
        monkeypatch.setattr("time.sleep", sleep)
        (playing := threading.Thread(target=exec, args=(bot, {}), daemon=True)).start()
        player.choose("Online", "Public", "Hand")
        ground.until(lambda: player.match).play()
        playing.join(20)
    assert capsys.readouterr().out == notation.write(player.match) + "\n"


def test_a_page_that_answers_no_beat_is_told_so_and_dropped(start, dial, monkeypatch):
    monkeypatch.setattr(page_socket, "HEARTBEAT_AFTER", 0.01)
    page = dial(start(), "/screen")
    heard = [json.loads(page.recv(20)) for _ in range(4)]
    assert [each.get("reason", each["type"]) for each in heard] == ["who", "beat", "beat", "gone"]
    with pytest.raises(ConnectionClosed):
        page.recv(20)
