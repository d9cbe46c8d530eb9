"""Gives the tests, and all that they start, the same surroundings however they were started."""

import os
import signal
import sys

CLOSED_RELAY = "ws://127.0.0.1:9/v1"


def pytest_configure():
    for name in list(os.environ):
        if name.startswith(("CE_AUDIO_", "LC_")) or name in ("LANGUAGE", "COLUMNS", "LINES"):
            del os.environ[name]
    os.environ.update(CE_AUDIO_RELAY=CLOSED_RELAY, LANG="C.UTF-8", TERM="xterm")
    os.umask(0o022)
    # A background shell or nohup starts us with signals ignored, and children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        for name in ("SIGHUP", "SIGQUIT", "SIGTERM", "SIGTSTP", "SIGTTIN", "SIGTTOU"):
            if signal.getsignal(signal.Signals[name]) == signal.SIG_IGN:
                signal.signal(signal.Signals[name], signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
