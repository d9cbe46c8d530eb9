"""Runs a program in a real terminal under the real BRLTTY, with a virtual display of 40 cells and its keys.

BRLTTY is unpacked and not installed, since its package starts a service. It never runs as root, who could
beep on the real console.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from scripts import tools
from tests.rigs.desktop import GUEST, desktop

PACKAGES = ["brltty", "brltty-x11", "libbluetooth3", "libgpm2", "libpcre2-32-0", "libpolkit-gobject-1-0"]
CELLS = 40
# North American computer braille, in the order of the dot patterns: dot 1 is the lowest bit.
_CHARACTERS = " a1b'k2l`cif/msp\"e3h9o6r~djg>ntq,*5<-u8v.%{$+x!&;:4|0z7(_?w}#y)="
_PATIENCE = 60


class Display:
    def __init__(self, connection):
        self.shown = []
        """All that it has shown since the last key."""
        self._connection = connection
        self._lines = connection.makefile(errors="replace")
        connection.settimeout(_PATIENCE)
        self.press(f"cells {CELLS}")

    def press(self, key):
        """One of BRLTTY's commands, such as `LNUP`. Expect its result before the next, or the driver may stall."""
        self.shown = []
        self._connection.sendall(f"{key}\n".encode())

    def chord(self, character):
        self.press(f"PASSDOTS {_CHARACTERS.index(character)}")

    def enter(self, word):
        """Each chord once the one before is on the display, and then Enter."""
        for length, character in enumerate(word, 1):
            self.chord(character)
            self.expect(word[:length])
        self.press("KEY_ENTER")

    def expect(self, text):
        """Wait until the cells hold just this."""
        try:
            for line in self._lines:
                if line.startswith("Visual"):
                    self.shown.append(line.strip().removeprefix("Visual ")[1:-1].rstrip())
                    if self.shown[-1] == text:
                        return
        except TimeoutError:
            pass
        raise AssertionError(f"no {text!r} in {self.shown}")


@contextmanager
def under_brltty(command, env):
    with desktop(env) as screen:
        folder, address = screen.home / "brltty", screen.home / "display"
        for archive in tools.debian_archives(PACKAGES):
            subprocess.run(["dpkg", "--extract", archive, folder], check=True)
        (program,) = folder.glob("**/bin/brltty")
        (driver,) = folder.glob("**/libbrlttybvr.so")
        libraries = os.pathsep.join(str(path) for path in folder.glob("**/lib/*-linux-gnu"))
        with socket.create_server(str(address), family=socket.AF_UNIX) as server:
            server.settimeout(_PATIENCE)
            user = {}
            if os.geteuid() == 0:
                screen.home.chmod(0o711)
                for path in (folder, address):
                    shutil.chown(path, GUEST)
                user = {"user": GUEST, "group": "nogroup", "extra_groups": []}
            screen.open_terminal(command, rows=24)
            screen.xdotool("key", "Return")
            screen.start(
                *("env", f"LD_LIBRARY_PATH={libraries}", f"HOME={folder}", program),
                *("--no-daemon", "--no-api", "--quiet", "--configuration-file=/dev/null"),
                *("--braille-driver=vr", f"--braille-device=client:{address}", "--text-table=en-nabcc"),
                *("--screen-driver=a2", "--speech-driver=no", "--override-preference=alert-tunes=off"),
                *(f"--drivers-directory={driver.parent}", f"--tables-directory={folder}/etc/brltty"),
                *(f"--updatable-directory={folder}", f"--writable-directory={folder}"),
                cwd=folder,
                **user,
            )
            with server.accept()[0] as connection:
                display = Display(connection)
                display.expect("ready")
                display.press("KEY_ENTER")
                yield display
