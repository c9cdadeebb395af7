"""Real Chromium, at a phone's size. Screenshots go to build/phone/."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright

from player import Player
from pocket_cricket.engine import phrases
from pocket_cricket.ui.settings import Mode
from sockets import RealGround, program

SHOTS = Path(__file__).parents[1] / "build" / "phone"
NAME = "<i>Jo&Co"


@pytest.fixture
def page():
    chromium = shutil.which("chromium")
    assert chromium, "install Chromium: on Debian, apt install chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(
            viewport={"width": 390, "height": 664}, device_scale_factor=2, has_touch=True, is_mobile=True
        )
        page.errors, page.asked = [], []
        page.on("pageerror", page.errors.append)
        page.on("request", lambda request: page.asked.append(request.url))
        yield page
        assert not page.errors
        browser.close()


def words(page):
    return page.text_content("#words")


def test_a_phone_finishes_a_match_against_a_handheld_with_a_reload_in_the_middle(page):
    with closing(RealGround(host := Player())) as ground:
        host.settings.lengths[Mode.HAND] = (2, 3)
        host.choose("Online", "Nearby", "Host", "Hand")
        page.goto(address := ground.until(lambda: host.in_hand.token).players[0].in_hand.address)
        page.get_by_label("What is your name?").fill(NAME)
        page.screenshot(path=SHOTS / "name.png")
        page.get_by_role("button", name="Play").tap()
        ground.until(lambda: NAME in host.frame.words).wait(1).players[0].choose("Let them in")
        ground.until(lambda: host.match)
        expect(page.locator("#words")).to_contain_text("Toss")
        ground.wait(1)
        whim = Random(2)
        while not host.match.result:
            moves = host.match.move_count
            if moves == 5:
                before = words(page).split(". ")[:2]
                page.reload()
                expect(page.locator("#words")).to_contain_text(". ".join(before))
                page.screenshot(path=SHOTS / "match.png")
            if "away" in host.match.to_move:
                expect(page.locator(".invited").first).to_be_visible()
                key = str(whim.randint(1, page.locator(".invited").count()))
                page.locator(f"[data-key='{key}']").tap() if moves % 2 else page.keyboard.press(key)
            if "home" in host.match.to_move:
                host.tap(whim.choice(host.ready().frame.keys))
            ground.until(lambda: host.match.move_count > moves)  # noqa: B023
            # Until the phone has been shown the move, its guard has not begun.
            expect(page.locator(".invited")).to_have_count(0)
            ground.wait(3)
        assert host.match.move_count > 5
        expect(page.locator("#words")).to_contain_text(
            ". ".join(phrases.verdict(host.match.result, host.match.rules))
        )
        page.screenshot(path=SHOTS / "result.png")
        assert page.locator("i").count() == 0
        assert NAME in words(page)
        assert all(url.startswith(address) for url in page.asked)
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    page.screenshot(path=SHOTS / "no-signal.png")


def test_the_manuals_picture(page, request):
    with closing(RealGround(host := Player())) as ground:
        host.settings.home = "Grandad"
        host.choose("Online", "Nearby", "Host", "Hand")
        page.goto(ground.until(lambda: host.in_hand.token).players[0].in_hand.address)
        page.get_by_label("What is your name?").fill("Priya")
        page.get_by_role("button", name="Play").tap()
        ground.until(lambda: "Priya" in host.frame.words).wait(1).players[0].choose("Let them in")
        expect(page.locator("#words")).to_contain_text("Toss")
        ground.wait(1)
        expect(page.locator(".invited")).to_have_count(6)
        if request.config.getoption("record"):
            page.screenshot(path=SHOTS.parents[1] / "docs/phone.png", scale="css")


def test_play_on_the_web_is_the_whole_handheld(page, tmp_path):
    with program("play", "--web", "--port", 0, "--data", tmp_path) as (_, url):
        page.goto(url)
        for key, then in (("1", "Two players"), ("1", "Roll to toss")):
            expect(page.locator(".invited").first).to_be_visible()
            page.locator(f"[data-key='{key}']").click(delay=60)
            expect(page.locator("#words")).to_contain_text(then)
        page.get_by_role("button", name="Pause").click()
        expect(page.locator("#words")).to_contain_text("Paused")
        page.set_viewport_size({"width": 750, "height": 342})
        page.screenshot(path=SHOTS / "sideways.png")
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
