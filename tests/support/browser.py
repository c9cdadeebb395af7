"""Real Chromium at a phone's size, and a link to it that can stall or be cut."""

import re
import shutil
import socket
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

SHOTS = Path(__file__).parents[2] / "build" / "phone"
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}

SIZES = [(320, 568), (568, 320), (320, 454), (375, 553), (390, 664), (667, 331), (750, 342), (1024, 768)]
# Lists what is wrong with the layout, in any browser.
FAULTS = """() => {
    const faults = [], page = document.documentElement, box = (each) => each.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => box(each).width);
    const inside = (a, b) =>
        Math.min(a.left - b.left, b.right - a.right, a.top - b.top, b.bottom - a.bottom) > -1;
    const text = (node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return box(range);
    };
    const check = (fine, fault) => fine || faults.push(fault);
    const { width, height } = visualViewport;
    check(page.scrollWidth <= width + 1 && visualViewport.scale === 1, "too wide");
    check(page.scrollHeight <= height + 1, "too tall");
    for (const key of all("[data-key]")) {
        check(parseFloat(getComputedStyle(key).fontSize) >= 9, "tiny label");
        check(text(key.lastChild).width <= 0.9 * key.offsetWidth, "spilt label");
    }
    for (const each of all("button, input")) {
        check(Math.min(box(each).width, box(each).height) >= 42, `small ${each.outerHTML}`);
        check(each.scrollWidth <= each.clientWidth || each.id === "name", `cut ${each.outerHTML}`);
    }
    for (const each of all("form *, #status *, .extras *")) {
        const parent = each.closest(".window, .extras");
        check(inside(box(each), box(parent)), `spilt ${each.outerHTML}`);
    }
    for (const field of all("#name")) check(box(field).width >= 140, "narrow name");
    return faults;
}"""

expect.set_options(timeout=15_000)


def installed(name, package=None):
    path = shutil.which(name)
    assert path, f"install {name}: on Debian, apt install {package or name}"
    return path


@contextmanager
def chromium(program=None):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program or installed("chromium"), args=["--no-proxy-server"]
        )


@contextmanager
def phone_context(browser):
    """Its pages' clock moves only when it is wound, so no stall can turn a tap into a hold."""
    with closing(browser.new_context(**PHONE, ignore_https_errors=True)) as context:
        context.clock.install(time=0)
        context.clock.pause_at(86_400)  # it runs until it is paused, and cannot be turned back
        yield context


def key_for(label, words):
    return int(re.search(rf"\b([1-6])\.? {re.escape(label)}(\.|$)", words)[1])


class Tab:
    def __init__(self, context, url, name=None):
        self.page, self.errors, self.asked = context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.asked.append(request.url))
        self.socket = None  # the latest that the page has opened
        self.page.on("websocket", lambda opened: setattr(self, "socket", opened))
        self.page.goto(url)
        self.button, self.status = self.page.locator("#umpire"), self.page.get_by_role("status")
        self.invited = self.page.locator(".invited")
        if name:
            self.page.get_by_label("What is your name?").fill(name)
            self.page.get_by_role("button", name="Play", exact=True).tap()

    @property
    def words(self):
        return self.page.text_content("#words")

    def sees(self, words):
        expect(self.page.locator("#words")).to_contain_text(words)
        return self

    def says(self, words):
        expect(self.status).to_contain_text(words)
        return self

    def key(self, key):
        """Once it is invited."""
        return self.page.locator(f".invited[data-key='{key}']")

    def tap(self, key):
        self.page.clock.run_for(700)  # or it might be a double tap
        self.key(key).tap()
        return self

    def press_button(self, label):
        self.page.clock.run_for(300)
        expect(self.button).to_have_text(label)
        self.button.tap()
        return self

    def reconnects(self):
        """Call this once the page has lost its signal, and the server is back."""
        self.page.clock.run_for(3000)  # enough to try again, and too little to give that try up
        expect(self.status).to_be_hidden()
        return self

    def choose(self, *labels):
        for label in labels:
            before = self.sees(label).words
            self.tap(key_for(label, before))
            expect(self.page.locator("#words")).not_to_have_text(before)
        return self

    def fits(self, state):
        """Checks the layout at each size, and leaves a picture of it."""
        faults = {}
        for width, height in SIZES:
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.screenshot(path=SHOTS / "sizes" / f"{state}-{width}x{height}.png", scale="css")
            faults[width, height] = self.page.evaluate(FAULTS)
        assert not any(faults.values()), f"{state}: {faults}"
        return self

    def shoot(self, name):
        self.page.screenshot(path=SHOTS / f"{name}.png")
        return self


class Link:
    """A TCP proxy on loopback, to whichever port it is told."""

    def __init__(self, port):
        self.port, self.flowing, self._ends = port, threading.Event(), []
        self.flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def stalled(self):
        self.flowing.clear()
        yield
        self.flowing.set()

    def cut(self):
        while self._ends:
            _hang_up(self._ends.pop())

    def close(self):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(("127.0.0.1", self.port))
                except ConnectionRefusedError:
                    near.close()
                    continue
                self._ends += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and self.flowing.wait():
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
