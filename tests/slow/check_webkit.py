"""The page in WebKitGTK, which is Safari's engine and not Safari. Screenshots go to build/phone/."""

from random import Random

import pytest

from browser import FAULTS, key_for
from pocket_cricket.engine import notation, phrases
from sockets import hear, say
from webkit import webkit


@pytest.fixture
def window(tmp_path):
    with webkit(tmp_path) as window:
        yield window


def choose(window, *labels):
    for label in labels:
        before = window.sees(label).words
        window.tap(key_for(label, before)).until(f"$('#words').textContent !== {before!r}")
    return window


def fits(window, state):
    """The window will not go as narrow as an upright phone, so its page is narrowed instead."""
    for width, height in ((320, 568), (568, 320)):
        window.resize(568, height)
        window.run(f"document.body.style.width = '{width}px'")
        assert window.shoot(f"{state}-{width}x{height}").run(f"return ({FAULTS})()") == [], (state, width)


def wind_until(window, server, condition):
    """Time on the server passes only when it is told to, and never while the page is behind."""
    for _ in range(200):
        window.catch_up(lambda mark: server.loop.call_soon_threadsafe(server.served.phones.tell_all, mark))
        if window.run(f"const $ = (selector) => document.querySelector(selector); return !!({condition})"):
            return
        server.wait(0.25)
    raise AssertionError(window.words)


def test_a_whole_match_from_the_name_to_the_result(window, serve, dial):
    server, whim = serve(ping=3600), Random(1)
    window.open(server.url).until("!$('form').hidden")
    window.type("#name", "  ").click("form button").until("$('#problem').textContent")
    fits(window, "name")
    window.type("#name", "Zoë\ue007").sees("POCKET CRICKET")  # with Enter
    choose(window, "Online", "Private", "Hand").sees("Tell your friend")
    code = window.run("return document.querySelector('#invitation input').value")
    say(friend := dial(server.url), "join", name="Kit", code=code)
    window.sees("Toss")
    say(friend, "leave")
    window.until("!$('#invitation').hidden").click("#invitation button")
    window.until("$('#invitation button').textContent === 'Copied'")
    fits(window, "guest-left")

    say(friend, "join", name="Kit", code=code)
    view = hear(friend, "view", number=2, waiting=False)
    while not view["winner"]:
        if view["turn"] == 4:
            assert window.run("return errors") == []
            window.reload().until("$('#umpire').textContent === 'Pause' && !$('#umpire').disabled")
            window.click("#umpire")
            hear(friend, "view", paused=True)
            choose(window, "Resume")
            view = hear(friend, "view", paused=False)
            fits(window, "match")
        server.wait(view["guard"] + 1)
        if view["choices"]:
            say(friend, "move", seat="away", turn=view["turn"], choice=whim.choice(view["choices"]))
        if view["choices"] != ["bat", "bowl"]:
            wind_until(window, server, "$('#timer').textContent && $('.invited')")
            key = whim.randint(1, 6) if view["choices"] else 1
            if view["turn"] % 2:
                window.tap(key)
            else:
                window.type("body", str(key))
            window.until("!$('.invited')")
        view = hear(friend, "view", turn=view["turn"] + 1)

    match = notation.read(view["match"])
    assert (match.rules.home.name.spelt, match.move_count > 4) == ("Zoë", True)
    assert {mover for movers in view["movers"] for mover in movers} == {"person"}
    verdict = phrases.verdict(match.result, match.rules)[0]
    wind_until(window, server, f"$('#words').textContent.includes({verdict!r})")
    fits(window, "result")
    colours = "new Set(new Uint32Array($('canvas').getContext('2d').getImageData(0, 0, 128, 64).data.buffer))"
    window.until(f"{colours}.size === 3")
    assert window.run("return errors") == []
