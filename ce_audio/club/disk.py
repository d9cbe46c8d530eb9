"""Holds back all that the club would say until what it has saved is on the disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ce_audio.storage.club import ClubFile
from ce_audio.storage.errors import Unavailable

RETRY_SECONDS = 1.0
log = logging.getLogger(__name__)


class Disk:
    """One wait, on another thread, serves every commit since the last. So a slow disk costs no throughput."""

    def __init__(self, file: ClubFile) -> None:
        self.failing = False
        self._file = file
        self._thread = ThreadPoolExecutor(1, "disk")
        # A server that was killed may have left commits that it never synced.
        self._synced: int | None = None
        self._waiting: list[Callable[[], None]] = []
        self._syncing: asyncio.Task[None] | None = None
        file.sync_only_when_asked()

    def when_saved(self, tell: Callable[[], None]) -> None:
        """In the order asked."""
        if self._file.changes == self._synced:
            tell()
        else:
            self._waiting.append(tell)
            self._syncing = self._syncing or asyncio.create_task(self._keep_syncing())

    def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        self._thread.shutdown()

    async def _keep_syncing(self) -> None:
        while self._waiting:
            changes, covered = self._file.changes, len(self._waiting)
            await self._sync()
            self._synced = changes
            if changes == self._file.changes:
                covered = len(self._waiting)
            due, self._waiting = self._waiting[:covered], self._waiting[covered:]
            for tell in due:
                tell()
        self._syncing = None

    async def _sync(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._file.sync)
        except Unavailable as error:
            log.error("Nobody is told anything, since the disk is failing: %s.", error.detail)
            self.failing = True
        while self.failing:
            await asyncio.sleep(RETRY_SECONDS)
            # The system may have given up on those pages, and would call a second sync a success.
            with suppress(Unavailable):
                self._file.write_again()
                self.failing = False
                log.error("The disk works again.")
