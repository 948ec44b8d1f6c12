"""Exact odds beside icepool, heavy situation files, and clicks while odds are being worked out."""

from contextlib import suppress
from statistics import median
from time import perf_counter

import icepool.math
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ashroad.engine.errors import Refused
from ashroad.engine.situation import Node
from ashroad.necromunda.situation import resolve
from ashroad.ui.odds import worker
from ashroad.ui.odds.worker import Worker
from tests.support import heavy, icepool_odds, questions
from tests.support.odds import worked_out


@pytest.mark.parametrize("name", questions.QUESTIONS)
def test_cold_beside_icepool(benchmark, name):
    """The two take turns, so that both meet the same noise. Each starts from the profiles, with no cache."""
    question, theirs, expected = questions.QUESTIONS[name], [], []

    def icepools_turn():
        icepool.math.comb_row_cache.clear()
        icepool.d6._sum_cache.clear()
        start = perf_counter()
        expected[:] = [icepool_odds.answer(question)]
        theirs.append(perf_counter() - start)
        questions.clear_caches()

    rounds = 5 if len(question.attacker.weapons) > 1 else 30
    answer = benchmark.pedantic(
        questions.answer, (question,), setup=icepools_turn, rounds=rounds, warmup_rounds=1
    )
    assert [answer] == expected
    benchmark.extra_info["icepool_ms"] = round(median(theirs[1:]) * 1000, 2)
    benchmark.extra_info["times_as_fast"] = round(median(theirs[1:]) / benchmark.stats.stats.median, 2)


@pytest.mark.parametrize("name", heavy.PLAUSIBLE | heavy.EXTREME)
def test_a_heavy_situation(benchmark, name):
    def resolved():
        with suppress(Refused):
            return resolve(Node(heavy.document((heavy.PLAUSIBLE | heavy.EXTREME)[name])))

    answer = benchmark.pedantic(resolved, rounds=1)
    benchmark.extra_info["ends"] = "resolved" if answer else "refused"
    assert answer or name in heavy.EXTREME


@pytest.mark.parametrize("busy", [False, True], ids=["idle", "while_working"])
def test_changing_a_fact_on_the_odds_screen(drive, frame, busy):
    def endless(pause):
        while True:
            pause()
        yield

    ui, other = drive(demo=True), Worker()
    ui.go("Odds")
    worked_out(ui)
    if busy:
        other.start(endless, print)
    widget, point = ui.point_at("Aimed")
    frame(ui, lambda: QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point))
    other.stop()
    worked_out(ui)
    assert not worker.is_busy()
