"""One run of the emulated Pi, from power on. Its panel and PiSugar are out here, so they outlast it."""

import socket
import struct
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from pocket_cricket_device.hardware.board import Board
from pocket_cricket_device.mock.bus import Bus
from pocket_cricket_device.mock.chips import SH1106
from pocket_cricket_device.mock.pisugar import PiSugar

from .card import BootDrive

BOARD = ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-smp", "1", "-m", "512"]
BOARD += ["-nodefaults", "-display", "none"]
COMMAND_LINE = "root=/dev/vda ro console=hvc0 loglevel=1"
COMMAND_LINE += " ds=nocloud;i=rpi-imager-1"  # as Imager adds it
# Each of these is dear to emulate.
COMMAND_LINE += " nokaslr mitigations=off init_on_alloc=0 lsm=capability audit=0 cryptomgr.notests"
# restrict=on answers DHCP, and passes nothing on.
NETWORK = ["-netdev", "user,id=lan,restrict=on,ipv6=off", "-device", "virtio-net-pci,netdev=lan,romfile="]
PATIENCE = 300
EXT4_FEATURES, NEEDS_RECOVERY = 0x460, 0x04


def make_device_tree(files):
    def run(*command):
        subprocess.run(command, cwd=files, check=True)

    run(*BOARD, "-M", "dumpdtb=virt.dtb")
    run("dtc", "-q", "-o", "virt.dts", "virt.dtb")
    run("dtc", "-q", "-i", ".", "-o", "zero.dtb", Path(__file__).with_name("zero.dts"))


class Machine:
    def __init__(self, files, network=False):
        self.files, self.pisugar, self.bus = files, PiSugar(), Bus(SH1106())
        self.bus.gauges[PiSugar.address] = self.pisugar
        self.cut_at = set()  # pictures: the power goes as the last byte of any of them arrives
        self.disk_was_safe = None  # when the PiSugar was told to cut its output
        self._register = 0
        # Of the card's own words, only systemd's suit this machine.
        added = [word for word in BootDrive(files).read("cmdline.txt").split() if word.startswith("systemd.")]
        command_line = " ".join([COMMAND_LINE, *added])
        (wires, their_wires), (shell, their_shell) = socket.socketpair(), socket.socketpair()
        with their_wires, their_shell:
            options = f"""
                -no-reboot -kernel vmlinuz -initrd initrd -dtb zero.dtb
                -drive file=disk,format=raw,if=virtio -drive file=boot-drive,format=raw,if=virtio
                -device virtio-rng-pci -device virtio-serial-pci
                -chardev file,id=console,path=console.log -device virtconsole,chardev=console
                -chardev socket,id=i2c,fd={their_wires.fileno()} -serial chardev:i2c
                -chardev socket,id=shell,fd={their_shell.fileno()}
                -device virtserialport,chardev=shell,nr=1"""
            self._qemu = subprocess.Popen(
                [*BOARD, *options.split(), "-append", command_line, *(NETWORK if network else ())],
                cwd=files,
                pass_fds=(their_wires.fileno(), their_shell.fileno()),
            )
        shell.settimeout(PATIENCE)
        self._shell, self._greeted = shell.makefile("rw", errors="replace"), False
        threading.Thread(target=self._carry_i2c, args=[wires], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.bus.chip.picture().save(self.files / "panel.png")
        self._qemu.kill()
        self._qemu.wait()

    def run(self, line):
        """Runs a line among the functions of inside.sh, and returns what it prints."""
        if not self._greeted:
            self._greeted = True
            self._answer("starting")
        print(line, file=self._shell, flush=True)
        return self._answer(line)

    def hold(self, keys, seconds):
        self.run(f"hold {seconds} {' '.join(str(Board().key_pins[key]) for key in keys)}")

    def until(self, condition, what, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not condition():
            assert self._qemu.poll() is None, f"the machine stopped before {what}"
            assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
            time.sleep(0.05)

    def wait_until_off(self, seconds=PATIENCE):
        self._qemu.wait(seconds)

    def console(self):
        return (self.files / "console.log").read_text(errors="replace")

    def _answer(self, line):
        said = ""
        for text in self._shell:
            if text.startswith("status "):
                assert text == "status 0\n", f"{line}\n{said}"
                return said.strip()
            said += text
        raise EOFError(f"the machine stopped during: {line}")

    def _carry_i2c(self, wires):
        """The far end of i2c-uart.c."""
        with wires, wires.makefile("rb") as incoming, suppress(ConnectionError):
            while len(header := incoming.read(4)) == 4:
                address, reading, length = struct.unpack(">B?H", header)
                written = b"" if reading else incoming.read(length)
                if not reading and len(written) < length:
                    return
                try:
                    reply = b"\1" + (
                        self._read(address, length) if reading else self._write(address, written)
                    )
                except OSError:
                    reply = b"\0"
                if self.cut_at and self.bus.chip.picture().tobytes() in self.cut_at:
                    self._qemu.kill()
                if self.pisugar.cuts_in is not None and self.disk_was_safe is None:
                    self.disk_was_safe = self._disk_is_safe()
                wires.sendall(reply)

    def _read(self, address, length):
        return bytes(self.bus.read_i2c_block_data(address, self._register, length))

    def _write(self, address, message):
        self._register, *values = message
        if address in self.bus.gauges:
            for register, value in enumerate(values, self._register):
                self.bus.write_byte_data(address, register, value)
        else:
            self.bus.write_i2c_block_data(address, self._register, values)
        return b""

    def _disk_is_safe(self):
        """ext4 sets this flag for as long as it is mounted for writing."""
        with (self.files / "disk").open("rb") as disk:
            disk.seek(EXT4_FEATURES)
            return not disk.read(1)[0] & NEEDS_RECOVERY
