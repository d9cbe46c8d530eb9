"""Ends a worker when the game ends, even if the game was killed and the worker is stuck."""

import os
import signal
import sys
import threading
import time
from functools import cache

if sys.platform == "win32":
    import _winapi
    import ctypes
    from ctypes import wintypes

    _KILL_ON_JOB_CLOSE = 0x2000
    _EXTENDED_LIMIT_INFORMATION = 9

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    @cache
    def _job() -> wintypes.HANDLE:
        """Windows closes it when the game ends, and that kills what is in it."""
        job = wintypes.HANDLE(ctypes.windll.kernel32.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        ctypes.windll.kernel32.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        return job


def adopt(worker: int) -> None:
    """In the game, which does this part on Windows."""
    if sys.platform == "win32":
        process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, worker)
        ctypes.windll.kernel32.AssignProcessToJobObject(_job(), wintypes.HANDLE(process))
        _winapi.CloseHandle(process)


def end_with_game(game: int) -> None:
    """In the worker, which does this part elsewhere."""
    if sys.platform == "linux":
        import ctypes

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
        if os.getppid() != game:
            os._exit(0)
    elif sys.platform != "win32":
        threading.Thread(target=_watch, args=(game,), name="lifetime", daemon=True).start()


def _watch(game: int) -> None:
    while os.getppid() == game:
        time.sleep(0.5)
    os._exit(0)
