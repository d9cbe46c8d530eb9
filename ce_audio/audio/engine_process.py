"""The game's end of the speech worker."""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

# The first start on Windows generates code, and can be slow.
START_TIMEOUT = 20
TIMEOUT = 3 if sys.platform == "linux" else 8


class WorkerLost(Exception):
    """It died, hung, or never started."""


class EngineProcess:
    def __init__(self) -> None:
        """Launch the worker, without waiting for it."""
        self.started = False
        self._folder = tempfile.mkdtemp(prefix="ce-audio-")
        self._process = subprocess.Popen(
            # -P keeps files in the current folder from being imported.
            [sys.executable, "-P", "-m", f"{__package__}.worker", self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl+C at the terminal is for the game alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def ask(self, request: Mapping[str, object]) -> tuple[dict[str, Any], bytes]:
        if not self.started:
            self._exchange(b"", START_TIMEOUT)
            self.started = True
        return self._exchange(json.dumps(request).encode() + b"\n", TIMEOUT)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        if self._process.stdin:
            with suppress(OSError):
                self._process.stdin.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _exchange(self, request: bytes, timeout: float) -> tuple[dict[str, Any], bytes]:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        # Killing the worker ends the read, on every platform.
        watchdog = threading.Timer(timeout, self._process.kill)
        watchdog.daemon = True
        try:
            requests.write(request)
            requests.flush()
            watchdog.start()
            facts = json.loads(answers.readline())
            samples = answers.read(facts["size"])
        except (OSError, ValueError) as error:
            raise WorkerLost from error
        finally:
            watchdog.cancel()
        if len(samples) != facts["size"]:
            raise WorkerLost
        return facts, samples
