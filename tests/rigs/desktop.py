"""A headless desktop with a real terminal, for a screen reader to read. Its display, bus and home are private."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

GUEST = "nobody"
"""The user as whom to run a program that must not be root."""

# One bus serves for accessibility too, since the usual one for that would not let the guest in.
_BUS = f"""<busconfig>
  <include>/usr/share/dbus-1/session.conf</include>
  <servicedir>/usr/share/dbus-1/accessibility-services</servicedir>
  <policy context="default"><allow user="{GUEST}"/></policy>
</busconfig>"""


@contextmanager
def _group(command, **options):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, text=True, start_new_session=True, **quiet | options) as process:
        try:
            yield process
        finally:
            for number in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, number)
                    process.wait(1)


class Desktop:
    def __init__(self, stack, env):
        self._stack = stack
        self.home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.env = {
            name: value for name, value in env.items() if not re.match("AT_SPI|NO_AT_BRIDGE|SESSION_", name)
        }
        self.env |= {"XDG_RUNTIME_DIR": str(self.home), "LC_ALL": "C.UTF-8", "GSETTINGS_BACKEND": "memory"}
        self.env["DISPLAY"] = ":" + self._first_line(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"
        )
        address = f"unix:path={self.home}/bus"
        self.env |= {"DBUS_SESSION_BUS_ADDRESS": address, "AT_SPI_BUS_ADDRESS": address}
        (config := self.home / "bus.conf").write_text(_BUS)
        self._first_line(
            "dbus-daemon", f"--config-file={config}", f"--address={address}", "--nofork", "--print-address"
        )

    def start(self, *words, **options):
        """It is ended with the desktop."""
        return self._stack.enter_context(_group(words, env=self.env, **options))

    def xdotool(self, *words):
        subprocess.run(["xdotool", *words], env=self.env, check=True, timeout=40, stdout=subprocess.DEVNULL)

    def open_terminal(self, command, rows):
        """An Enter shows `ready`, which is then news to a reader. Another starts the command, as from a shell."""
        shell = ("sh", "-c", 'read go; printf ready; read go; "$@"; exec cat', "sh", *map(str, command))
        self.start(
            "xfce4-terminal", "--disable-server", "--title=listen", f"--geometry=80x{rows}", "-x", *shell
        )
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "^listen$", "windowfocus", "--sync")

    def _first_line(self, *words):
        line = self.start(*words, stdout=subprocess.PIPE).stdout.readline().strip()
        assert line, f"{words[0]} did not start"
        return line


@contextmanager
def desktop(env):
    """`env` is from `sound_card`."""
    with ExitStack() as stack:
        yield Desktop(stack, env)
