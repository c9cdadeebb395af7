"""A guest drops before the toss, and somebody else uses the code."""

from ground import Bot, Ground, Pavilion
from player import Player
from sockets import Page, hear, say

TAKEN = "Somebody else took"


def test_a_handheld_is_told_that_its_seat_was_taken():
    ground = Ground(host := Player(), guest := Player()).meet("Private", "Hand")
    ground.clients[1].cut()
    Bot(ground).say("join", name="Sam", code=host.in_hand.seated.code)
    ground.clients[1].mend()
    assert TAKEN in ground.wait(1).players[1].text
    assert guest.in_hand.bookmark.ticket is None


def test_a_phone_is_told_that_its_seat_was_taken(serve, dial):
    url = serve().url
    say(host := dial(url), "create", name="Mum", rules="hand")
    code = hear(host, "seated")["code"]
    page = Page(dial, url).choose("Online", "Enter a code")
    for digit in code:
        page.tap(int(digit))
    page.sees("Toss")
    page.socket.close()
    hear(host, "view", dropped=["away"])
    say(dial(url), "join", name="Sam", code=code)
    hear(host, "view", number=2)
    assert Page(dial, url).sees(TAKEN)


def test_the_reason_is_one_that_older_handhelds_know_and_only_a_taken_seat_is_called_taken():
    pavilion = Pavilion()
    code = Bot(pavilion).say("create", name="Mum", rules="hand").last("seated")["code"]
    first = Bot(pavilion).say("join", name="Jo", code=code)
    first.drop()
    Bot(pavilion).say("join", name="Sam", code=code)
    for token, taken in ((first.last("seated")["token"], True), ("guess", False)):
        refusal = Bot(pavilion).say("rejoin", token=token).last("refused")
        assert (refusal["reason"], refusal.get("taken", False)) == ("gone", taken)
