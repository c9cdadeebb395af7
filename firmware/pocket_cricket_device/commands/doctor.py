"""`doctor`: checks a build, and says how to mend each thing that is wrong."""

import grp
import os
import pwd
import shutil
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from pocket_cricket.common.messages import Sound
from pocket_cricket.common.settings import BRIGHTNESSES, PanelType
from pocket_cricket.store.store import display_settings
from pocket_cricket.ui.draw.fonts import ON_CAP, TITLES
from pocket_cricket.ui.draw.frame import HEIGHT, WIDTH, Frame

from .. import PROGRAM
from ..errors import UserError
from ..hardware import pisugar
from ..hardware.battery import Gauge
from ..hardware.board import I2C_PORT, PANEL_ADDRESSES, BatteryType, Board
from ..hardware.buttons import Buttons, Edge
from ..hardware.buzzer import Buzzer
from ..hardware.panel import Panel, PanelLost
from ..hardware.pins import find_pins
from ..hardware.wiring import Wiring, panel_answers
from ..runtime.mounts import mount_of
from . import options as given

SERVICE_USER, SERVICE_DATA = "pocket-cricket", Path("/var/lib/pocket-cricket")
INSTALLER = "sudo pocket-cricket-install"
INSTALL = f"run `{INSTALLER} --reboot`"
TRANSFERS = 100
PANEL_PASSED = 3  # the exit status when there are faults, but none in the panel. install.sh reads it.
SLOWER = "clean the contacts; or put i2c_speed = 100000 in pocket-cricket.toml on the card"


class Finding(NamedTuple):
    subject: str
    found: str
    mend: str = ""


def pattern(kind: PanelType) -> Frame:
    frame = Frame(0)
    frame.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
    frame.centred(kind.upper(), 14, TITLES)
    frame.centred("A border on all four", 34)
    frame.centred("sides, and no noise?", 45)
    return frame


def _groups_of(name: str) -> list[str] | None:
    try:
        return [grp.getgrgid(gid).gr_name for gid in os.getgrouplist(name, pwd.getpwnam(name).pw_gid)]
    except KeyError:
        return None


def _kernel_log() -> str:
    with suppress(OSError):
        return subprocess.run(["dmesg"], capture_output=True, text=True, errors="replace", check=False).stdout
    return ""


@dataclass
class Doctor:
    board: Board
    data: Path
    wire: Callable[[], Wiring]
    next_press: Callable[[Buttons, SimpleQueue[Edge]], int | None] | None
    users: dict[str, list[str]]  # who runs the game, and their groups
    root: Path = Path("/")
    say: Callable[[str], None] = print
    kernel_log: Callable[[], str] = _kernel_log

    def findings(self) -> Iterator[Finding]:
        yield from self.groups()
        buses = list(self.buses())
        yield from buses
        yield self.storage()
        self.radio()
        try:
            wiring = self.wire()
        except UserError:
            yield Finding("pins", "gpiozero finds no Raspberry Pi pins", f"on a Pi, {INSTALL}")
            return
        factory = type(wiring.pins).__name__
        mend = "`sudo apt install python3-lgpio`, and unset GPIOZERO_PIN_FACTORY"
        yield Finding("pins", factory, "" if factory == "LGPIOFactory" else mend)
        edges: SimpleQueue[Edge] = SimpleQueue()
        try:
            buttons = Buttons(self.board.key_pins, wiring.pins, time.monotonic, edges.put)
        except UserError as error:
            yield Finding("buttons", *str(error).split("; ", 1))
            return
        with closing(buttons):
            yield from self.battery(wiring)
            if self.board.buzzer is not None:
                yield self.buzzer(wiring)
            if not buses[0].mend:
                yield from self.panel(wiring)
            yield from self.buttons(buttons, edges)

    def groups(self) -> Iterator[Finding]:
        for user, groups in self.users.items():
            needed = ("gpio", "i2c", "spi") if self.board.spi else ("gpio", "i2c")
            missing = ",".join(group for group in needed if group not in groups)
            if missing:
                yield Finding(
                    "groups",
                    f"{user} is not in {missing}",
                    f"`sudo usermod -aG {missing} {user}`, then reboot",
                )
            else:
                yield Finding("groups", f"{user} may use the pins and the bus")

    def buses(self) -> Iterator[Finding]:
        if self.board.spi:
            on = (self.root / "dev/spidev0.0").exists()
            mend = f"run `{INSTALLER} --profile waveshare-hat --reboot`"
            yield Finding("SPI", "on") if on else Finding("SPI", "off: there is no /dev/spidev0.0", mend)
            return
        if not (self.root / f"dev/i2c-{I2C_PORT}").exists():
            yield Finding("I2C", f"off: there is no /dev/i2c-{I2C_PORT}", INSTALL)
            return
        yield Finding("I2C", "on")
        speed = self.root / f"sys/bus/i2c/devices/i2c-{I2C_PORT}/of_node/clock-frequency"
        hertz = int.from_bytes(speed.read_bytes()) if speed.exists() else 0
        yield Finding("bus speed", f"{hertz // 1000} kHz" if hertz else "unknown")

    def radio(self) -> None:
        if "BCM43430/2" in self.kernel_log():
            self.say("look  radio: this Pi has the BCM43430/2, whose hotspot is reported to pass no traffic.")
            self.say("      If so, join the Pi to the phone's hotspot, and choose Host.")

    def storage(self) -> Finding:
        folder = next(
            path for path in (self.data.resolve(), *self.data.resolve().parents) if os.access(path, os.F_OK)
        )
        mount = mount_of(folder, self.root / "proc/mounts")
        if not mount.lasting:
            mend = "turn off Overlay File System in raspi-config, or give --data a folder on the card"
            return Finding("storage", f"{self.data} is on {mount.kind}, and will not survive a reboot", mend)
        if mount.read_only:
            return Finding("storage", f"{self.data} is read-only", "check the card with fsck, or replace it")
        if not folder.is_dir():
            return Finding("storage", f"{folder} is a file", "give --data a folder")
        if not os.access(folder, os.W_OK):
            return Finding("storage", f"you cannot write to {self.data}", "run `sudo pocket-cricket doctor`")
        megabytes = shutil.disk_usage(folder).free // 10**6
        return Finding(
            "storage", f"{self.data}, {megabytes} MB free", "free some space" if megabytes < 10 else ""
        )

    def battery(self, wiring: Wiring) -> Iterator[Finding]:
        kind, gauge = self.board.battery, Gauge(self.board.battery, wiring.open_i2c)
        charges = [charge for _ in range(TRANSFERS) if (charge := gauge.read())]
        if charges:
            percent, plugged_in = charges[-1].percent, charges[-1].plugged_in
            yield Finding("battery", f"{percent}%, plugged in" if plugged_in else f"{percent}%")
            yield _errors("battery", TRANSFERS - len(charges))
            yield from self.pisugar(wiring)
        elif kind is BatteryType.AUTO:
            self.say("look  battery: no gauge answers, so nothing will warn of a flat one.")
            self.say("      That is right for a power bank. If you fitted a module, clean its spring pins.")
        elif kind is not BatteryType.NONE:
            yield Finding("battery", f"no {kind} answers", "switch it on, and clean its spring pins")

    def pisugar(self, wiring: Wiring) -> Iterator[Finding]:
        with suppress(OSError), wiring.open_i2c() as bus:
            if pisugar.is_surely_there(bus) and not pisugar.starts_on_charge(bus):
                yield Finding("PiSugar", "it can be switched off, and charging will not start the Pi")
            elif pisugar.read(bus):
                mend = "update its firmware; until then, hold its button after Power off"
                yield Finding("PiSugar", "it gives its charge, but does not take orders as a 3 does", mend)

    def buzzer(self, wiring: Wiring) -> Finding:
        with closing(Buzzer(self.board.buzzer, wiring.pins)) as buzzer:
            buzzer.play(Sound.KEY, 0)
            buzzer.tick(0)
        if buzzer.works:
            return Finding("buzzer", f"BCM {self.board.buzzer} is free for it")
        return Finding("buzzer", f"BCM {self.board.buzzer} is taken", "free it, or set pins.buzzer")

    def panel(self, wiring: Wiring) -> Iterator[Finding]:
        board = self.board
        if board.spi and any(panel_answers(wiring.open_i2c, address) for address in PANEL_ADDRESSES):
            mend = 'put profile = "pocket", or "adafruit-bonnet", in pocket-cricket.toml'
            yield Finding("panel", "is on I2C, but the profile is waveshare-hat", mend)
            return
        kind = board.panel or display_settings(self.data).panel or board.usual_panel
        try:
            picture = pattern(kind).image.rotate(180 if board.upside_down else 0)
            Panel(wiring.open_panel).show(picture, kind, BRIGHTNESSES["high"])
        except PanelLost as error:
            other = next(address for address in PANEL_ADDRESSES if address != board.address)
            if not board.spi and panel_answers(wiring.open_i2c, other):
                mend = f"put address = {other:#x} under [panel] in pocket-cricket.toml"
                yield Finding("panel", f"is at {other:#x}, not {board.address:#x}", mend)
            else:
                wires = "check the profile, and that VCC is on header pin 1, GND on 9, SDA on 3 and SCL on 5"
                yield Finding("panel", f"does not answer ({error})", INSTALL if board.spi else wires)
            return
        yield Finding(
            "panel", "on SPI, which cannot tell if it is there" if board.spi else f"at {board.address:#x}"
        )
        if not board.spi:
            answers = sum(panel_answers(wiring.open_i2c, board.address) for _ in range(TRANSFERS))
            yield _errors("panel", TRANSFERS - answers)
        self.say(f"look  panel: it should show a border and the word {kind.upper()}.")
        mend = "check panel.type and the profile" if board.panel else "hold key 2 as the game starts"
        self.say(f"      If not, it is an {kind.other.upper()}: {mend}.")

    def buttons(self, buttons: Buttons, edges: SimpleQueue[Edge]) -> Iterator[Finding]:
        stuck = buttons.held
        for key, pin in self.board.key_pins.items():
            subject = f"key {key}"
            if key in stuck:
                yield Finding(
                    subject,
                    "is always down",
                    f"turn the switch a quarter turn, or find the short on BCM {pin}",
                )
            elif self.next_press:
                self.say(
                    f"      Press key {key} {ON_CAP[self.board.keycaps[key - 1]].strip(str(key))}".rstrip()
                )
                heard = self.next_press(buttons, edges)
                if heard == key:
                    yield Finding(subject, "works")
                elif heard:
                    yield Finding(subject, f"came through as key {heard}", f"move its wire to BCM {pin}")
                else:
                    yield Finding(subject, "was not heard", f"check that it joins BCM {pin} to ground")


def _errors(device: str, count: int) -> Finding:
    return Finding(f"{device}'s bus", f"{count} errors in {TRANSFERS} tries", SLOWER if count else "")


def _listener(seconds: float) -> Callable[[Buttons, SimpleQueue[Edge]], int | None]:
    def next_press(buttons: Buttons, edges: SimpleQueue[Edge]) -> int | None:
        until = time.monotonic() + seconds
        while (now := time.monotonic()) < until:
            try:
                clean = list(buttons.accept(edges.get(timeout=max(0, min(until, buttons.deadline) - now))))
            except Empty:
                clean = list(buttons.settle(time.monotonic()))
            if pressed := [edge.key for edge in clean if edge.down]:
                return pressed[0]
        return None

    return next_press


def main(options: Namespace) -> None:
    data = SERVICE_DATA if not options.data and SERVICE_DATA.exists() else given.data(options)
    board, wait = given.real_board(options), options.wait
    names = (pwd.getpwuid(os.getuid()).pw_name, SERVICE_USER)
    users = {name: groups for name in names if name != "root" and (groups := _groups_of(name))}
    doctor = Doctor(
        board, data, lambda: Wiring(board, find_pins()), _listener(wait) if wait > 0 else None, users
    )
    doctor.say = lambda line: print(line, flush=True)
    findings = []
    for finding in doctor.findings():
        findings.append(finding)
        subject, found, mend = finding
        doctor.say(f"FAIL  {subject}: {found}\n      Mend: {mend}." if mend else f"ok    {subject}: {found}")
    if faults := sum(bool(finding.mend) for finding in findings):
        print(f"{PROGRAM}: {faults} to mend", file=sys.stderr)
        panel_mends = [finding.mend for finding in findings if finding.subject.startswith("panel")]
        sys.exit(PANEL_PASSED if panel_mends and not any(panel_mends) else 1)
