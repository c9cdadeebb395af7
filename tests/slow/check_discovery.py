"""Nearby, with each player in a network namespace made here. It needs root."""

import json
import os
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image

from browser import Tab, chromium, installed, phone_context


def ip(*words):
    subprocess.run(["ip", *words], check=True)


class Handheld:
    def __init__(self, stack, namespace):
        # Seeded, since a no-ball would spoil the tie that the browser plays for.
        command = ["ip", "netns", "exec", namespace, sys.executable, "-m", "pocket_cricket_device"]
        command += ["drive", "--seed", namespace[-1], "-"]
        self.process = stack.enter_context(subprocess.Popen(command, stdin=-1, stdout=-1, text=True))

    def do(self, *steps, until):
        for _ in range(150):
            print(*steps, "wait 0.1", "show", sep="\n", file=self.process.stdin, flush=True)
            shown, steps = json.loads(self.process.stdout.readline()), ()
            if any(until in words for words in shown["text"]):
                return shown
        raise AssertionError(shown)

    def press(self, keys, until):
        return self.do(*(step for key in keys for step in (f"press {key}", "wait 0.1")), until=until)


@pytest.fixture
def spaces(stack):
    spaces = [f"cricket-{os.getpid()}-{number}" for number in (1, 2)]
    for space in spaces:
        ip("netns", "add", space)
        stack.callback(ip, "netns", "delete", space)
    ip("link", "add", "wlan0", "netns", spaces[0], "type", "veth", "peer", "wlan0", "netns", spaces[1])
    for number, space in enumerate(spaces, 1):
        ip("-n", space, "address", "add", f"192.168.66.{number}/24", "dev", "wlan0")
        ip("-n", space, "link", "set", "wlan0", "up")
    return spaces


def test_a_handheld_finds_a_host_and_sees_it_go(stack, spaces):
    host, guest = (Handheld(stack, space) for space in spaces)
    host.press("4112", until="192.168.66.1")
    guest.press("412", until="1 Lions")
    host.press("6", until="Nearby")
    guest.do(until="Nobody yet")
    host.press("112", until="192.168.66.1")
    guest.do(until="1 Lions")
    guest.do("wait 1", "press 1", until="Waiting for the host")
    host.do(until="Let them in")
    host.do("wait 0.8", "press 1", until="You are Lions")
    guest.do(until="You are Roos")
    host.do("wait 0.8", "press 2", until="Your pick is in")
    assert guest.do("wait 0.8", "press 5", until="won the toss")["match"].endswith("2-5")


def test_a_browser_reads_the_qr_code_and_plays_a_match(stack, spaces, tmp_path):
    host = Handheld(stack, spaces[0])
    host.press("4112", until="192.168.66.1")
    host.do(f"shot {tmp_path}/panel.png", until="Scan to play")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "panel.png").convert("L").resize((512, 256), 0))
    (elsewhere := tmp_path / "chromium").write_text(
        f'#!/bin/sh\nexec ip netns exec {spaces[1]} {installed("chromium")} "$@"\n'
    )
    elsewhere.chmod(0o755)
    context = stack.enter_context(phone_context(stack.enter_context(chromium(elsewhere))))
    tab = Tab(context, code.text, "Priya")
    host.do(until="Let them in")
    shown = host.do("wait 0.8", "press 1", until="You are Lions")
    for _ in range(300):
        # The page's server keeps the host's time, so the host must go on until both have the result.
        host_done, invited = "Match tied" in shown["text"], tab.key(1).count()
        page_done = "Match tied" in tab.words
        if host_done and page_done:
            break
        if invited and not page_done:
            tab.page.clock.run_for(700)  # or it might be a double tap
            tab.page.tap("[data-key='1']")  # it may have stopped being invited since
        presses = ["press 1"] if 1 in shown["keys"] and not host_done else []
        shown = host.do(*presses, "wait 0.4", until="")
    assert "Match tied" in shown["text"]
    assert "Priya" in shown["match"]
    assert not tab.sees("Match tied").errors
