"""WebKitGTK on a display of its own, driven by the few WebDriver commands that a match needs."""

import base64
import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

from browser import SHOTS, installed

ENVIRONMENT = {"LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
# As in Chromium, no stall may turn a tap into a hold or a lost signal. No tap is a double tap.
PREPARE = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
    let now = performance.now();
    performance.now = () => (now += 1000);
    window.setTimeout = () => 0;
    const parse = JSON.parse;
    JSON.parse = (...given) => {
        const message = parse(...given);
        if (message?.type === "mark") document.body.dataset.mark = message.number;
        return message;
    };
"""
# A screenshot is of the last frame that reached the window, which is a few behind the page.
PAINTED = """
    const after = (frames) => (frames ? requestAnimationFrame(() => after(frames - 1)) : arguments[0]());
    after(4);
"""
UNTIL = """
    const done = arguments[0], $ = (selector) => document.querySelector(selector);
    const look = () => (%s) && (observer.disconnect(), (onresize = null), done());
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    onresize = look;
    look();
"""


@contextmanager
def running(*command, **options):
    """A program, which is ended with all that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    screen = installed("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"
    command = installed("WebKitWebDriver", "webkit2gtk-driver"), "--host=127.0.0.1", f"--port={port}"
    with ExitStack() as stack:
        display = stack.enter_context(running(*screen, stdout=subprocess.PIPE, text=True)).stdout.readline()
        environment = ENVIRONMENT | {"DISPLAY": f":{display.strip()}", "HOME": home}
        driver = stack.enter_context(running(*command, env=environment))
        while not listens(port):
            assert driver.poll() is None, "WebKitWebDriver did not start"
        yield Window(port)


def listens(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Window:
    def __init__(self, port):
        self._port, self._path, self._marks = port, "/session", 0
        wanted = {"proxy": {"proxyType": "direct"}}
        self._path += "/" + self._ask("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def _ask(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=60)) as driver:
            driver.request(method, self._path + path, json.dumps(body) if method == "POST" else None)
            response = driver.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def _element(self, selector):
        (found,) = self._ask("/element", using="css selector", value=selector).values()
        return f"/element/{found}"

    def open(self, url):
        self._ask("/url", url=url)
        self.run(PREPARE)
        return self

    def reload(self):
        self._ask("/refresh")
        self.run(PREPARE)
        return self

    def catch_up(self, send):
        """Returns once the page has all that was sent to it, which it knows by a mark that is sent last."""
        self._marks += 1
        send(json.dumps({"type": "mark", "number": self._marks}))
        self.until(f"document.body.dataset.mark == {self._marks}")

    def run(self, script):
        return self._ask("/execute/sync", script=script, args=[])

    def until(self, condition):
        self._ask("/execute/async", script=UNTIL % condition, args=[])
        return self

    @property
    def words(self):
        return self.run("return document.querySelector('#words').textContent")

    def sees(self, words):
        return self.until(f"$('#words').textContent.includes({json.dumps(words)})")

    def click(self, selector):
        self._ask(f"{self._element(selector)}/click")
        return self

    def type(self, selector, text):
        self._ask(f"{self._element(selector)}/value", text=text)
        return self

    def tap(self, key):
        selector = f".invited[data-key='{key}']"
        return self.until(f'$("{selector}")').click(selector)

    def resize(self, width, height):
        """Sizes the page, which is the window less its toolbar."""
        more = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._ask("/window/rect", width=width + more[0], height=height + more[1])
        self.until(f"innerWidth === {width} && innerHeight === {height}")

    def shoot(self, name):
        self._ask("/execute/async", script=PAINTED, args=[])
        SHOTS.mkdir(parents=True, exist_ok=True)
        (SHOTS / f"webkit-{name}.png").write_bytes(base64.b64decode(self._ask("/screenshot", "GET")))
        return self
