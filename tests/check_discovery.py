"""Two handhelds find each other and play, each in a network namespace made here. It needs root."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack


def ip(*words):
    subprocess.run(["ip", *words], check=True)


class Handheld:
    def __init__(self, stack, namespace):
        command = [
            "ip",
            "netns",
            "exec",
            namespace,
            sys.executable,
            "-m",
            "pocket_cricket_device",
            "drive",
            "-",
        ]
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


def test_a_handheld_finds_a_host_and_sees_it_go():
    spaces = [f"cricket-{os.getpid()}-{number}" for number in (1, 2)]
    with ExitStack() as stack:
        for space in spaces:
            ip("netns", "add", space)
            stack.callback(ip, "netns", "delete", space)
        ip("link", "add", "wlan0", "netns", spaces[0], "type", "veth", "peer", "wlan0", "netns", spaces[1])
        for number, space in enumerate(spaces, 1):
            ip("-n", space, "address", "add", f"192.168.66.{number}/24", "dev", "wlan0")
            ip("-n", space, "link", "set", "wlan0", "up")
        host, guest = (Handheld(stack, space) for space in spaces)
        host.press("4112", until="192.168.66.1")
        guest.press("412", until="1 Lions")
        host.press("6", until="POCKET CRICKET")
        guest.do(until="Nobody yet")
        host.press("4112", until="192.168.66.1")
        guest.do(until="1 Lions")
        guest.do("wait 1", "press 1", until="Waiting for the host")
        host.do(until="Let them in")
        host.do("wait 0.6", "press 1", until="You are Lions")
        guest.do(until="You are Roos")
        host.do("wait 0.6", "press 2", until="Your pick is in")
        assert guest.do("wait 0.6", "press 5", until="2 + 5 is odd")["match"].endswith("2-5")
