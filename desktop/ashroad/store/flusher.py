"""Gets commits from the system's cache onto the disk without making a click wait for it."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Timer

DELAY = 0.5  # Seconds.


class Flusher:
    """A commit survives a kill at once, and a power cut once its log is flushed.

    SQLite would either flush inside every commit, which can take several frames on a slow disk, or only
    every thousand pages. The log carries none of SQLite's locks, so it is safe to open.
    """

    def __init__(self, log: Path) -> None:
        self._log = log
        self._timer: Timer | None = None

    def soon(self) -> None:
        if not self._timer:
            self._timer = timer = Timer(DELAY, self._flush)
            timer.daemon = True
            timer.start()

    def close(self) -> None:
        if timer := self._timer:
            timer.cancel()
            timer.join()

    def _flush(self) -> None:
        self._timer = None  # A commit from here on needs a flush of its own.
        # A failing disk is reported by the next commit.
        with suppress(OSError), self._log.open("r+b") as log:
            os.fsync(log.fileno())
