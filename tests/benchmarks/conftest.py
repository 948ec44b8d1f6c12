"""Timing from an input to the finished paint."""

import shutil
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.ui import drive

__all__ = ["drive"]

# Gangs and battles.
SIZES = {"usual": (8, 60), "ten_times": (8, 600)}


@pytest.fixture(params=SIZES)
def played_campaign(request, tmp_path):
    """The path of a copy of a simulated Dominion campaign, in each size. One battle in twelve has a log.

    Playing one takes minutes, so it is kept in pytest's cache. `--cache-clear` has it played again.
    """
    from tests.support.simulation import simulate

    kept = request.config.cache.mkdir("campaigns") / f"{request.param}.ashroad"
    if not kept.exists():
        shutil.move(simulate(tmp_path / "new.ashroad", *SIZES[request.param]), kept)
    return Path(shutil.copy(kept, tmp_path))


@pytest.fixture
def frame(benchmark):
    """`frame(driver, act, setup=None)` times `act` and the paint that follows it.

    `setup` runs before each round, untimed. The medians of an empty repaint of the whole window and of the
    CPU time are recorded beside the result.
    """

    def measure(driver, act, setup=None, rounds=40):
        repaints, spent = [], []

        def prepare():
            if setup:
                setup()
            driver.settle()
            start = perf_counter()
            driver.window.repaint()
            repaints.append(perf_counter() - start)

        def timed():
            start = process_time()
            act()
            # The first pass lays out, which can ask for one more paint.
            QApplication.processEvents()
            QApplication.processEvents()
            spent.append(process_time() - start)

        benchmark.pedantic(timed, setup=prepare, rounds=rounds, warmup_rounds=2)
        benchmark.extra_info["empty_repaint_ms"] = round(median(repaints) * 1000, 2)
        benchmark.extra_info["cpu_ms"] = round(median(spent) * 1000, 2)

    return measure


def pytest_terminal_summary(terminalreporter, config):
    for result in getattr(getattr(config, "_benchmarksession", None), "benchmarks", ()):
        if result.extra_info and result.stats.data:
            beside = ", ".join(f"{name} {value}" for name, value in result.extra_info.items())
            terminalreporter.write_line(f"{result.name}: {result.stats.median * 1000:.2f} ms; {beside}")
