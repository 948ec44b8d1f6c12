"""Timing from an input to the finished paint, the campaigns to do it in, and the summary.

pytest tests/benchmarks --benchmark-only --benchmark-quiet
"""

import shutil
import threading
from itertools import groupby
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import pytest
from PySide6.QtWidgets import QApplication

from ashroad.cli import tune_python
from ashroad.services.demo import fill_demo
from ashroad.store.store import Store
from tests.support.ui import drive

__all__ = ["drive"]

# Gangs and battles.
SIZES = {"usual": (8, 60), "ten_times": (8, 600)}


@pytest.fixture(scope="session", autouse=True)
def _as_the_program_runs():
    tune_python()


@pytest.fixture(scope="session")
def campaign_of(request, tmp_path_factory):
    """`campaign_of(size)` is the path of a fresh copy of a campaign.

    "new" is the demo. The others are simulated Dominion campaigns, in which one battle in twelve has a log.
    Playing one takes minutes, so it is kept in pytest's cache. `--cache-clear` has it played again.
    """

    def copy(size):
        from tests.support.simulation import simulate

        path = tmp_path_factory.mktemp("campaign") / f"{size}.ashroad"
        if size == "new":
            with Store.create(path, name="New", game="necromunda") as store:
                fill_demo(store)
            return path
        kept = request.config.cache.mkdir("campaigns") / path.name
        if not kept.exists():
            shutil.move(simulate(path, *SIZES[size]), kept)
        return Path(shutil.copy(kept, path))

    return copy


@pytest.fixture(params=SIZES)
def played_campaign(request, campaign_of):
    return campaign_of(request.param)


@pytest.fixture
def frame(benchmark):
    """`frame(driver, act, setup=None)` times `act` and the paint that follows it.

    `setup` runs before each round, untimed. The medians of an empty repaint of the whole window and of the
    CPU time are recorded beside the result.
    """

    def measure(driver, act, setup=None, rounds=20):
        repaints, spent = [], []
        # The copy that is made on opening would compete for the processor.
        for thread in threading.enumerate():
            if thread.name == "backup":
                thread.join()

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
        benchmark.extra_info["cpu_ms"] = round(median(spent[2:]) * 1000, 1)
        benchmark.extra_info["empty_repaint_ms"] = round(median(repaints) * 1000, 1)

    return measure


def pytest_terminal_summary(terminalreporter, config):
    """A line for each median, with its references. One at ten times the size stands beside the usual."""
    session = getattr(config, "_benchmarksession", None)
    results = {each.fullname: each for each in getattr(session, "benchmarks", ()) if each.stats.data}
    for file, names in groupby(sorted(results), key=lambda name: name.partition("::")[0]):
        terminalreporter.section(Path(file).stem.removeprefix("test_"), sep="-")
        for name in names:
            result, usual = results[name], results.get(name.replace("ten_times", "usual"))
            beside = [f"{key} {value}" for key, value in result.extra_info.items()]
            if usual and usual is not result:
                beside.append(f"x_usual {result.stats.median / usual.stats.median:.2f}")
            title = result.name.removeprefix("test_")
            terminalreporter.write_line(
                f"{title:58}{result.stats.median * 1000:8.1f} ms  {', '.join(beside)}"
            )
