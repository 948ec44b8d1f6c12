"""Whole processes: the launch, first visits to the screens, and the commands.

The window stands beside a script that opens an empty Qt window and runs one sqlmodel query. A command stands
beside the query alone.
"""

import json
import subprocess
import sys
from random import Random
from shutil import copy
from statistics import median
from time import perf_counter

import pytest

from ashroad.exchange import delimited
from ashroad.exchange.describing import describe
from ashroad.services import campaigns
from ashroad.store.store import Store
from tests.support.random_gangs import random_gang

pytest.importorskip("resource")

# Both programs stop once their first frame is painted, and any screens in TOUR have been visited.
STOP_WHEN_PAINTED = """
import gc, json, os, resource, sys, time
TOUR = ()

def painted():
    from PySide6.QtWidgets import QApplication

    def paint():
        for _ in range(3):
            QApplication.processEvents()

    paint()
    window, visits = next(window for window in QApplication.topLevelWidgets() if window.isVisible()), {}
    for screen in TOUR:
        # A player takes a moment to choose.
        until = time.perf_counter() + (0.2 if visits else 2)
        while time.perf_counter() < until:
            paint()
            time.sleep(0.001)
        began = time.perf_counter()
        window.go(screen)
        paint()
        visits[screen] = time.perf_counter() - began
    status = "/proc/self/status"
    if os.path.exists(status):
        # On Linux, getrusage also counts the process that started this one.
        peak = next(int(line.split()[1]) * 1024 for line in open(status) if line.startswith("VmHWM"))
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps({"cpu": time.process_time(), "memory": peak} | visits), flush=True)
    os._exit(0)

# Turning collection on is Ashroad's last act before its event loop, and hooking it loads no Qt early.
def ready(enable=gc.enable):
    gc.enable = enable
    enable()
    painted()

gc.enable = ready
"""
QUERY = """
from sqlmodel import Field, Session, SQLModel, create_engine, select

class Row(SQLModel, table=True):
    id: int = Field(primary_key=True)

engine = create_engine("sqlite://")
SQLModel.metadata.create_all(engine)
with Session(engine) as session:
    session.exec(select(Row)).all()
"""
EMPTY_WINDOW = f"""
from PySide6.QtWidgets import QApplication, QMainWindow
{QUERY}
app = QApplication([])
window = QMainWindow()
window.resize(1280, 720)
window.show()
painted()
"""
ASHROAD = """
from ashroad.cli import main
sys.exit(main(sys.argv[1:]))
"""


SIZES = ["new", "usual", "ten_times"]
SCREENS = ("battle", "aftermath", "campaign", "odds", "catalogue")


@pytest.fixture(autouse=True)
def _bytecode(tmp_path_factory, monkeypatch):
    """An installed program has its bytecode, which a warm-up round writes."""
    monkeypatch.delenv("PYDANTIC_DISABLE_PLUGINS")  # Ashroad sets it for itself.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


def run(script, *arguments):
    """How long it took, and what it printed."""
    began = perf_counter()
    done = subprocess.run([sys.executable, "-c", "import sys\n" + script, *arguments], capture_output=True)
    assert not done.returncode, done.stderr.decode()
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return perf_counter() - began, done.stdout


def start(script, *arguments):
    time, printed = run(STOP_WHEN_PAINTED + script, *arguments)
    return json.loads(printed) | {"time": time}


def beside_an_empty_window(benchmark, script, path, rounds):
    """The medians of ours and of the reference, which take turns."""
    ours, references = [], []

    def setup():
        # Or the window would open on the screen that the last round left it on.
        (campaigns.home() / "window.ini").unlink(missing_ok=True)
        references.append(start(EMPTY_WINDOW))

    benchmark.pedantic(
        lambda: ours.append(start(script, path)),
        setup=setup,
        rounds=rounds,
        warmup_rounds=1,
    )
    return [{key: median(each[key] for each in runs[1:]) for key in runs[0]} for runs in (ours, references)]


@pytest.mark.parametrize("size", SIZES)
def test_launch(benchmark, campaign_of, size):
    ours, reference = beside_an_empty_window(benchmark, ASHROAD, campaign_of(size), 5)
    benchmark.extra_info["reference_ms"] = round(reference["time"] * 1000)
    benchmark.extra_info["reference_mb"] = round(reference["memory"] / 1e6)
    for measure in ("time", "cpu", "memory"):
        benchmark.extra_info[f"x_{measure}"] = round(ours[measure] / reference[measure], 2)


@pytest.mark.parametrize("size", SIZES)
def test_first_visits(benchmark, campaign_of, size):
    """Its own time is mostly pauses. The memory is the peak, with every screen built."""
    ours, reference = beside_an_empty_window(benchmark, f"TOUR = {SCREENS}{ASHROAD}", campaign_of(size), 1)
    benchmark.extra_info.update({f"{screen}_ms": round(ours[screen] * 1000) for screen in SCREENS})
    benchmark.extra_info["x_memory"] = round(ours["memory"] / reference["memory"], 2)


def command(benchmark, *arguments, setup=None):
    benchmark.pedantic(lambda: run(ASHROAD, *arguments), setup=setup, rounds=2, warmup_rounds=1)
    benchmark.extra_info["one_query_ms"] = round(run(QUERY)[0] * 1000)


def test_resolve(benchmark, pytestconfig):
    cases = pytestconfig.rootpath / "tests" / "situations" / "cases"
    command(benchmark, "resolve", cases / "fighter-and-vehicle-melta-at-short-range.json")


@pytest.mark.parametrize("name", ["list", "check"])
def test_read(benchmark, played_campaign, name):
    command(benchmark, name, played_campaign)


@pytest.mark.parametrize("kind", ["json", "pdf"])
def test_export(benchmark, played_campaign, tmp_path, kind):
    with Store(played_campaign, read_only=True) as store:
        name = store.gangs()[0].name
    command(benchmark, "export", played_campaign, "--gang", name, "-o", tmp_path / f"gang.{kind}")


def test_import(benchmark, played_campaign, tmp_path):
    sheet, into = tmp_path / "gang.csv", copy(played_campaign, tmp_path)
    sheet.write_bytes(delimited.write(describe(random_gang(Random(1), [f"Model {n}" for n in range(20)]))))

    def restore():
        copy(played_campaign, into)

    command(benchmark, "import", sheet, "--into", into, setup=restore)
