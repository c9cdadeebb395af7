"""What each end makes of a message that is wrong, or that is from another version."""

import json

import pytest

from ground import Bot, Pavilion
from pocket_cricket.online import messages, protocol
from pocket_cricket.online.messages import Malformed

GOOD = {
    "queue": {"name": "Jo", "game": "hand"},
    "create": {"name": "Jo", "rules": "hand"},
    "join": {"name": "Jo", "code": "123456"},
    "rejoin": {"token": "a"},
    "move": {"seat": "home", "turn": 0, "choice": 1},
}


@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [
        ("queue", "type", "undo"),
        ("queue", "game", "chess"),
        ("queue", "name", " "),
        ("queue", "name", 1),
        ("queue", "key", "k" * 31),
        ("queue", "key", None),
        ("queue", "people", [1]),
        ("create", "rules", "hand 1-2"),
        ("create", "clock", 0),
        ("join", "code", 123456),
        ("join", "code", "123457"),
        ("join", "code", "123456\n"),
        ("move", "turn", False),
        ("move", "choice", True),
        ("move", "choice", 1.0),
    ],
)
def test_a_wrong_value_is_malformed_and_its_key_is_named(kind, key, value):
    (refusal,) = Bot(Pavilion()).say(kind, **GOOD[kind] | {key: value}).heard
    assert refusal["reason"] == "malformed"
    assert key in refusal["message"]


@pytest.mark.parametrize(("kind", "key"), [(kind, key) for kind in GOOD for key in GOOD[kind]])
def test_a_missing_key_is_named(kind, key):
    (refusal,) = Bot(Pavilion()).say(kind, **{k: v for k, v in GOOD[kind].items() if k != key}).heard
    assert refusal["reason"] == "malformed"
    assert key in refusal["message"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        b'{"type": "\xff"}',
        '{"type": "\ud800"}',
        r'{"type": "\ud800"}',
        '{"x":' + "[" * 60_000,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_no_message_is_malformed_at_either_end(text):
    with pytest.raises(Malformed):
        messages.read_from_player(text)
    with pytest.raises(Malformed):
        messages.read_from_server(text)


@pytest.fixture
def view():
    pavilion = Pavilion()
    Bot(pavilion).say("queue", **GOOD["queue"])
    return Bot(pavilion).say("queue", **GOOD["queue"], unknown=[{}]).last("view")


def read(message):
    return protocol.read_view(messages.read_from_server(json.dumps(message)), None)


def test_a_client_ignores_what_it_does_not_know_and_needs_no_people(view):
    assert messages.read_from_server('{"type": "weather", "match": 1}') == messages.Bare("weather")
    assert messages.read_from_server('{"type": "ended", "reason": "rain"}').reason == "rain"
    older = {key: value for key, value in view.items() if key != "people"}
    assert read(view | {"weather": "fine"}).view.match.rules == read(older).view.match.rules


def test_a_server_cannot_make_a_client_wait_for_ever(view):
    shown = read(view | {"guard": 1e300, "countdown": -1})
    assert (shown.view.guard, shown.view.countdown) == (protocol.LONGEST_WAIT, 0)


@pytest.mark.parametrize(
    "wrong",
    [
        {"guard": float("nan")},
        {"to_play": None},
        {"left": ["umpire"]},
        {"match": "chess"},
        {"people": [[9], []]},
        {"people": [[0, 0], []], "match": "hand homebatters=[Ann]"},
        {"match": "hand wickets=1 2-2 bat 1-1 1-1", "to_play": None, "movers": None},
    ],
    ids=str,
)
def test_a_view_that_makes_no_sense_is_malformed(view, wrong):
    with pytest.raises(Malformed):
        read(view | wrong)
