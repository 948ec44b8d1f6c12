"""Long work on another thread, which runs only while the window has nothing to do.

Python runs one thread at a time, and a click lets go of that lock at many of its calls into Qt. A busy
thread would take it each time. So the thread works in short turns, which a timer of the window hands out:
while a click is being handled the timer is silent, and the thread stands still.
"""

import gc
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from threading import Event, Thread
from time import perf_counter
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer
from shiboken6 import isValid

T = TypeVar("T")
Work = Callable[[Callable[[], None]], Iterator[T]]  # it is given a function to call often
_TURN = 0.002
_FRAME = 0.016


class _Stale(Exception):
    """Nobody wants this answer any more."""


class _Job(Generic[T]):
    def __init__(self, owner: QObject, work: Work[T], take: Callable[[T], object]) -> None:
        self.owner, self.take = owner, take
        self.results = deque[T]()
        self.error: Exception | None = None
        self.stale = False
        self.thread = Thread(target=self._run, args=(work,), name="odds", daemon=True)
        self._go = Event()
        self._until = 0.0
        # Starting a thread takes a moment, so the click that asked for it is painted first.
        self._starts = perf_counter() + _FRAME

    @property
    def done(self) -> bool:
        return self.thread.ident is not None and not self.thread.is_alive()

    def give_turn(self) -> None:
        if self.thread.ident is None:
            if perf_counter() < self._starts:
                return
            self.thread.start()
        self._go.set()

    def _pause(self) -> None:
        if perf_counter() > self._until:
            self._go.clear()
            self._go.wait()
            self._until = perf_counter() + _TURN
        if self.stale:
            raise _Stale

    def _run(self, work: Work[T]) -> None:
        try:
            self._pause()
            for result in work(self._pause):
                self.results.append(result)
                self._pause()
        except _Stale:
            pass
        except Exception as error:
            self.error = error


class _Foreman(QObject):
    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.jobs: list[_Job[Any]] = []
        self._collecting = False
        self._timer = QTimer(self, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def add(self, job: _Job[Any]) -> None:
        if not self.jobs:
            # A collection on the other thread would hold the lock for long, and free Qt's objects there.
            self._collecting = gc.isenabled()
            gc.disable()
        self.jobs.append(job)
        self._timer.start()

    def _tick(self) -> None:
        for job in list(self.jobs):
            job.stale = job.stale or not isValid(job.owner)
            over = job.done or (job.stale and job.thread.ident is None)
            if over:
                self._dismiss(job)
            while job.results and not job.stale:
                job.take(job.results.popleft())
            if job.error and not job.stale and over:
                raise job.error
            if not over:
                job.give_turn()

    def _dismiss(self, job: _Job[Any]) -> None:
        self.jobs.remove(job)
        if not self.jobs:
            self._timer.stop()
            if self._collecting:
                gc.enable()


@cache
def _foreman() -> _Foreman:
    return _Foreman()


def is_busy() -> bool:
    return bool(_foreman().jobs)


class Worker(QObject):
    """One piece of work at a time. Starting another, or the end of its parent, drops the last."""

    _job: _Job[Any] | None = None

    def start(self, work: Work[T], take: Callable[[T], object]) -> None:
        """`take` gets each result on the window's thread."""
        self.stop()
        self._job = _Job(self, work, take)
        _foreman().add(self._job)

    def stop(self) -> None:
        if self._job:
            self._job.stale, self._job = True, None
