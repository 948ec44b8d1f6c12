"""Work on the other thread."""

import gc
from threading import current_thread, main_thread

from PySide6.QtCore import QObject
from shiboken6 import delete

from ashroad.ui.odds import worker
from ashroad.ui.odds.worker import Worker


def endless(pause):
    yield "stale"
    while True:
        pause()


def test_work_is_done_elsewhere_and_handed_over_on_the_windows_thread(qtbot):
    got, one, collecting = [], Worker(), gc.isenabled()
    one.start(lambda pause: iter([current_thread()]), lambda thread: got.append((thread, current_thread())))
    qtbot.waitUntil(lambda: not worker.is_busy())
    assert got[0][0] is not main_thread() and got[0][1] is main_thread()
    assert gc.isenabled() == collecting


def test_newer_work_stops_the_older_and_drops_its_answers(qtbot):
    got, one = [], Worker()

    def older(pause):
        yield from ["first", "stale"]
        yield from endless(pause)

    def take(result):
        got.append(result)
        one.start(lambda pause: iter(["fresh"]), got.append)

    one.start(older, take)
    qtbot.waitUntil(lambda: not worker.is_busy())
    assert got == ["first", "fresh"]


def test_work_ends_with_its_owner(qtbot):
    got, owner = [], QObject()
    Worker(owner).start(endless, got.append)
    qtbot.waitUntil(lambda: got == ["stale"])
    assert worker.is_busy()
    delete(owner)
    qtbot.waitUntil(lambda: not worker.is_busy())


def test_a_fault_in_the_work_is_raised_on_the_windows_thread(qtbot):
    one = Worker()
    with qtbot.captureExceptions() as faults:
        one.start(lambda pause: iter([1 / 0]), print)
        qtbot.waitUntil(lambda: not worker.is_busy())
    assert [kind for kind, _, _ in faults] == [ZeroDivisionError]
