"""Runs a program in a real terminal under the real Orca, headless, and reports what Orca says.

Orca allows one instance for each user.
"""

import re
import time
from contextlib import contextmanager

from tests.rigs.desktop import desktop
from tests.rigs.sound_card import wait_until

# Loaded by Orca: flush its log line by line, and never reach for a real braille display.
CUSTOMISATIONS = """import orca.debug, orca.braille
orca.debug.debugFile.reconfigure(line_buffering=True)
orca.braille.init = lambda *args, **kwargs: False
"""
_SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(voice=\w+)?(\{|None|\[)", re.DOTALL)
_BRAILLE = re.compile(r"BRAILLE LINE: +'(.*)'")


class Orca:
    def __init__(self, xdotool, log):
        self.braille = None
        """The last line sent to the braille display."""
        self._xdotool = xdotool
        self._log = log
        self._seen = 0

    def key(self, name, until=""):
        self._xdotool("key", name)
        return self.heard(until)

    def type(self, text):
        self._xdotool("type", "--delay", "200", "--", text)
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
def under_orca(command, env, rows=24, *, terminal=True):
    """`env` is from `sound_card`. Without a `terminal`, the command is that of Chromium."""
    with desktop(env) as screen:
        log = screen.home / "orca.log"
        log.touch()
        (screen.home / "orca-customizations.py").write_text(CUSTOMISATIONS)
        screen.start("orca", "--user-prefs", screen.home, "--debug-file", log)
        orca = Orca(screen.xdotool, log)
        orca.logged("Starting (ATSPI )?registry|Starting Atspi")
        if not terminal:
            screen.env["ACCESSIBILITY_ENABLED"] = "1"
            screen.start(
                *command, "--force-renderer-accessibility", f"--user-data-dir={screen.home}/chromium"
            )
            screen.xdotool(
                "search", "--sync", "--onlyvisible", "--class", "chromium", "windowfocus", "--sync"
            )
            yield orca
            return
        screen.open_terminal(command, rows)
        orca.logged(r"locusOfFocus from .* to \[terminal")
        screen.xdotool("key", "Return")
        orca.heard(until="ready")
        screen.xdotool("key", "Return")
        yield orca
