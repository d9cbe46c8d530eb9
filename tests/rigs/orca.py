"""Runs a program in a real terminal under the real Orca, headless, and reports what Orca says.

The display, the buses and the home are private. Orca allows one instance for each user.
"""

import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.rigs.sound_card import wait_until

# Loaded by Orca: flush its log line by line, and never reach for a real braille display.
CUSTOMISATIONS = """import orca.debug, orca.braille
orca.debug.debugFile.reconfigure(line_buffering=True)
orca.braille.init = lambda *args, **kwargs: False
"""
_SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(voice=\w+)?(\{|None|\[)", re.DOTALL)
_BRAILLE = re.compile(r"BRAILLE LINE: +'(.*)'")


class Orca:
    def __init__(self, env, log):
        self.braille = None
        """The last line sent to the braille display."""
        self._env = env
        self._log = log
        self._seen = 0

    def xdotool(self, *words):
        subprocess.run(["xdotool", *words], env=self._env, check=True, timeout=40, stdout=subprocess.DEVNULL)

    def key(self, name, until=""):
        self.xdotool("key", name)
        return self.heard(until)

    def type(self, text):
        self.xdotool("type", "--delay", "200", "--", text)
        return self.heard()

    def logged(self, pattern):
        wait_until(lambda: re.search(pattern, self._log.read_text()), f"Orca never logged {pattern}", 60)

    def heard(self, until=""):
        """What Orca has said since last asked, once it has said `until` and gone quiet.

        Speech that Orca itself went on to cancel is followed by `CUT`.
        """
        wait_until(lambda: until in " ".join(self._new()[0]), lambda: f"no {until!r} in {self._new()[0]}")
        size = -1
        while size != (size := self._log.stat().st_size):
            time.sleep(0.6)
        said, self._seen = self._new()
        return said

    def _new(self):
        text = self._log.read_text()
        said = []
        new = text[self._seen :].replace("\n" + " " * 18, "\n")
        for entry in re.split(r"^\d\d:\d\d:\d\d\.\d+ - ", new, flags=re.MULTILINE):
            if speech := _SPEECH.match(entry):
                said.append(" ".join(speech[1].split()))
            elif braille := _BRAILLE.match(entry):
                self.braille = braille[1]
            elif entry.startswith("DEFAULT: Interrupting presentation") and said and said[-1] != "CUT":
                said.append("CUT")
        return said, len(text)


@contextmanager
def _group(command, env, stdout=subprocess.DEVNULL):
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, env=env, stdout=stdout, text=True, start_new_session=True, **quiet
    ) as process:
        try:
            yield process
        finally:
            for number in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, number)
                    process.wait(1)


@contextmanager
def under_orca(command, env, rows=24):
    """`env` is from `sound_card`. The program starts on an Enter, as it would from a shell."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        log = home / "orca.log"
        log.touch()
        (home / "orca-customizations.py").write_text(CUSTOMISATIONS)
        env = {
            name: value for name, value in env.items() if not re.match("AT_SPI|NO_AT_BRIDGE|SESSION_", name)
        }
        env |= {"XDG_RUNTIME_DIR": str(home), "LC_ALL": "C.UTF-8", "GSETTINGS_BACKEND": "memory"}

        def start(*words, **options):
            return stack.enter_context(_group(words, env, **options))

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE)
        env["DISPLAY"] = ":" + screen.stdout.readline().strip()
        address = f"--address=unix:path={home}/bus"
        bus = start(
            "dbus-daemon", "--session", "--nofork", "--print-address", address, stdout=subprocess.PIPE
        )
        env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        start("orca", "--user-prefs", home, "--debug-file", log)
        orca = Orca(env, log)
        orca.logged("Starting (ATSPI )?registry|Starting Atspi")
        shell = ("sh", "-c", 'read go; "$@"; exec cat', "sh", *map(str, command))
        start("xfce4-terminal", "--disable-server", "--title=listen", f"--geometry=80x{rows}", "-x", *shell)
        orca.xdotool("search", "--sync", "--onlyvisible", "--name", "^listen$", "windowfocus", "--sync")
        orca.logged(r"locusOfFocus from .* to \[terminal")
        time.sleep(1)
        orca.heard()
        orca.xdotool("key", "Return")
        yield orca
